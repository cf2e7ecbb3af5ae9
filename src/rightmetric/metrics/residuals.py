"""Predicted numbers, with a method for each of their metrics in `estimates.py`."""

from typing import Any

import pandas as pd

from ..inputs import Column, read_samples
from ..results import as_html
from .methods import OfSample


class Errors(OfSample, holds=("numbers",)):
    """Numeric predictions beside the truth.

    Parameters
    ----------
    y_true, y_pred : column
        The true and the predicted value of each row.
    sample_weight, counts : column, optional
        Each row's relative weight, and how many cases it stands for.

    Examples
    --------
    >>> errors = rm.Errors([100, 200, 300, 400], [110, 190, 300, 440])
    >>> errors.mae(), errors.mse()
    (15.0, 450.0)
    """

    def __init__(
        self, y_true: Column, y_pred: Column, sample_weight: Column = None, *, counts: Column = None
    ) -> None:
        given = {"y_true": y_true, "y_pred": y_pred}
        given |= {"sample_weight": sample_weight, "counts": counts}
        (self.sample,) = read_samples(given, "y_true", ["y_pred"], "numbers")

    @property
    def truth(self) -> Any:
        """The true value of each row that has any weight."""
        return self.sample.truth

    @property
    def residuals(self) -> Any:
        """The truth minus the prediction, for the same rows."""
        return self.sample.truth - self.sample.predictions

    def __repr__(self) -> str:
        return f"Errors(rows={self.total:.12g})"

    def _repr_html_(self) -> str:
        row = {"rows": self.total, "mae": self.mae(), "rmse": self.rmse()}
        return as_html(pd.DataFrame([row]), index=False)
