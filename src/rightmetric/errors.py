"""Metrics of numeric predictions."""

import math

import numpy as np
import pandas as pd

from . import blocks, inputs
from .inputs import Array, Column
from .results import as_html, undefined


class Errors:
    """Numeric predictions beside the truth.

    Parameters
    ----------
    y_true, y_pred : column
        The true and the predicted value of each row.
    sample_weight : column, optional
        How many times each row counts.

    Attributes
    ----------
    truth : array
        The true value of each row that has any weight.
    residuals : array
        The truth minus the prediction, for the same rows.

    Examples
    --------
    >>> errors = rm.Errors([100, 200, 300, 400], [110, 190, 300, 440])
    >>> errors.mae(), errors.mse()
    (15.0, 450.0)
    """

    def __init__(self, y_true: Column, y_pred: Column, sample_weight: Column = None) -> None:
        truth, predicted, weights = inputs.paired(
            y_true=y_true, y_pred=y_pred, sample_weight=sample_weight
        )
        truth, predicted = inputs.numeric("y_true", truth), inputs.numeric("y_pred", predicted)
        # Copies, which the caller's later changes cannot reach. One allocation is the quicker.
        copies = np.empty((2 if weights is None else 3, len(truth)))
        self.weights, keep = inputs.counted(weights, copy=copies[-1])
        sums = blocks.sums(_copy_and_square, truth, predicted, self.weights, *copies[:2])
        self.total, self._squared_error = map(float, sums)
        if not math.isfinite(self._squared_error):  # one sum checks both columns
            inputs.numbers("y_true", truth)
            inputs.numbers("y_pred", predicted)
        self.truth, self.residuals = copies[:2]
        if keep is not None:
            self.truth, self.residuals, self.weights = (blocks.take(c, keep) for c in copies)

    def mae(self) -> float:
        """Return the mean absolute error, in the target's units."""
        return blocks.sum_of(np.abs, self.weights, self.residuals) / self.total

    def mse(self) -> float:
        """Return the mean squared error, in the target's units squared."""
        return self._squared_error / self.total

    def rmse(self) -> float:
        """Return the square root of the mean squared error, in the target's units."""
        return math.sqrt(self.mse())

    def r2(self) -> float:
        """Return 1 minus the ratio of the model's squared error to that of predicting the mean."""
        truth = self.truth
        if truth[0] == truth[-1] and truth.min() == truth.max():
            return undefined("R² is undefined: y_true never varies.")
        first, squares = blocks.sums(_sum_and_squares, truth, self.weights)
        mean = first / self.total
        spread: float = squares - first * mean
        if spread < squares / 1000:  # that subtraction has lost digits: centre the truth first
            spread = blocks.sum_of(lambda y: y - mean, self.weights, truth, squared=True)
        return 1 - self._squared_error / spread

    def mape(self) -> float:
        """Return the mean absolute error relative to the truth, as a fraction: 0.1 is 10%."""
        total = blocks.sum_of(relative_errors, self.weights, self.truth, self.residuals)
        if not math.isfinite(total) and (self.truth == 0).any():
            return undefined("MAPE is undefined: y_true has a zero, which it would divide by.")
        return total / self.total

    def rmsle(self) -> float:
        """Return the root mean squared log error. As in scikit-learn, 1 is added to each value."""
        total = blocks.sum_of(log_errors, self.weights, self.truth, self.residuals, squared=True)
        if math.isnan(total):
            for name, values in (("y_true", self.truth), ("y_pred", self.truth - self.residuals)):
                inputs.refuse_rows(name, values < 0, "negative values, which have no log error")
        return math.sqrt(total / self.total)

    def __repr__(self) -> str:
        return f"Errors(rows={self.total:.12g})"

    def _repr_html_(self) -> str:
        row = {"rows": self.total, "mae": self.mae(), "rmse": self.rmse()}
        return as_html(pd.DataFrame([row]), index=False)


@np.errstate(divide="ignore", invalid="ignore")
def relative_errors(truth: Array, residuals: Array) -> Array:
    """Return the size of each error, as a fraction of the truth."""
    shares = residuals / truth
    return np.abs(shares, out=shares)


def log_errors(truth: Array, residuals: Array) -> Array:
    """Return how far each log(1 + prediction) is from log(1 + truth); NaN if one is negative."""
    # Over the smaller value: over the larger, a huge error would round to log(0).
    shares: Array = truth - residuals
    if np.minimum(truth, shares, out=shares).min() < 0:
        return np.full(len(truth), np.nan)
    shares += 1
    np.divide(residuals, shares, out=shares)
    return np.log1p(np.abs(shares, out=shares), out=shares)


def _sum_and_squares(values: Array, weights: Array | None) -> tuple[float, float]:
    return blocks.total(weights, values), blocks.total(weights, values, squared=True)


@np.errstate(invalid="ignore")
def _copy_and_square(
    given: Array, predicted: Array, weights: Array | None, truth: Array, residuals: Array
) -> tuple[float, float]:
    """Fill a block of the copies and, while it is in the cache, add up its rows and squares."""
    truth[:] = given
    np.subtract(truth, predicted, out=residuals)
    rows = len(truth) if weights is None else weights.sum()
    return rows, blocks.total(weights, residuals, squared=True)
