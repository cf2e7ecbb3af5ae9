"""The forms that a metric's function can take. A form supplies its value and its resampling."""

from .at_desk import AtDesk, Desk
from .mean_of import MeanOf
from .of_counts import OfCounts
from .of_ranking import OfRanking
from .sorted_table import Ranking

__all__ = ["AtDesk", "Desk", "MeanOf", "OfCounts", "OfRanking", "Ranking"]
