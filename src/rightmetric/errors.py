"""Metrics of numeric predictions."""

import math
from collections.abc import Callable

import numpy as np
import pandas as pd

from . import blocks, inputs
from .inputs import Array, Column
from .results import as_html, undefined

_LONG = 400_000  # below this many rows, a second thread costs more than it saves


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
    truth, residuals : array
        For each row that has any weight, the truth, and the truth minus the prediction.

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
        truth, predicted = inputs.floats("y_true", truth), inputs.floats("y_pred", predicted)
        weights = inputs.weights(weights)
        # Copies, which the caller's later changes cannot reach. One allocation is the quicker.
        self.truth, self.residuals = np.empty((2, len(truth)))

        @np.errstate(invalid="ignore")
        def fill(rows: slice) -> float:
            self.truth[rows] = truth[rows]
            errors = np.subtract(truth[rows], predicted[rows], out=self.residuals[rows])
            return blocks.total(None if weights is None else weights[rows], errors, errors)

        self._squared_error = float(sum(blocks.in_halves(fill, len(truth), _LONG)))
        if not math.isfinite(self._squared_error):  # one sum checks both columns
            inputs.numbers("y_true", truth)
            inputs.numbers("y_pred", predicted)
        self.weights, self.truth, self.residuals = inputs.counted(
            weights, self.truth, self.residuals
        )
        self.total = float(len(truth) if self.weights is None else self.weights.sum())

    def _mean_size(self, term: Callable[[Array, Array], Array]) -> float:
        # BLAS adds up absolute values in one pass, where NumPy takes two. It is slow to import.
        from scipy.linalg import blas

        total = 0.0
        for truth, errors, weights in blocks.cut(self.truth, self.residuals, self.weights):
            total += blas.dasum(term(truth, errors if weights is None else errors * weights))
        return total / self.total

    def mae(self) -> float:
        """Return the mean absolute error, in the target's units."""
        return self._mean_size(lambda _, errors: errors)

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
        first = squares = 0.0
        for y, weights in blocks.cut(truth, self.weights):
            first, squares = first + blocks.total(weights, y), squares + blocks.total(weights, y, y)
        mean = first / self.total
        spread = squares - first * mean
        if spread < squares / 1000:  # that subtraction has lost digits: centre the truth first
            spread = blocks.sum_of(lambda y: y - mean, self.weights, truth, power=2)
        return 1 - self._squared_error / spread

    def mape(self) -> float:
        """Return the mean absolute error relative to the truth, as a fraction: 0.1 is 10%."""
        with np.errstate(divide="ignore", invalid="ignore"):
            mean = self._mean_size(lambda truth, errors: errors / truth)
        if not math.isfinite(mean) and (self.truth == 0).any():
            return undefined("MAPE is undefined: y_true has a zero, which it would divide by.")
        return mean

    @property
    def log_errors(self) -> Array:
        """How far apart log(1 + truth) and log(1 + prediction) are. No value may be negative."""
        predicted = self.truth - self.residuals
        for name, values in (("y_true", self.truth), ("y_pred", predicted)):
            inputs.refuse_rows(name, values < 0, "negative values, which have no log error")
        # Over the smaller value: over the larger, a huge error would round to log(0).
        shares: Array = np.minimum(self.truth, predicted, out=predicted)
        shares += 1
        np.divide(self.residuals, shares, out=shares)
        return np.log1p(np.abs(shares, out=shares), out=shares)

    def rmsle(self) -> float:
        """Return the root mean squared log error. As in scikit-learn, 1 is added to each value."""
        errors = self.log_errors
        return math.sqrt(blocks.total(self.weights, errors, errors) / self.total)

    def __repr__(self) -> str:
        return f"Errors(rows={self.total:.12g})"

    def _repr_html_(self) -> str:
        row = {"rows": self.total, "mae": self.mae(), "rmse": self.rmse()}
        return as_html(pd.DataFrame([row]), index=False)
