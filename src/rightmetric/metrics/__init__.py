"""The metrics. Each is one function, beside its card, in the file of its family.

`decisions`, `rankings`, `desk` and `estimates` are the families. `forms/` turns such a function
into a value and into something that can be resampled. `Confusion`, `Scores` and `Errors` offer the
metrics as methods.
"""

# isort: off
# The families come first, in the catalogue's order: the classes take their methods from them.
from . import decisions, rankings, desk, estimates

# isort: on
from .confusion import Confusion
from .definition import METRICS, PURPOSES, Metric, find
from .residuals import Errors
from .review import review_desk
from .scores import Scores

__all__ = [
    "METRICS",
    "PURPOSES",
    "Confusion",
    "Errors",
    "Metric",
    "Scores",
    "decisions",
    "desk",
    "estimates",
    "find",
    "rankings",
    "review_desk",
]
