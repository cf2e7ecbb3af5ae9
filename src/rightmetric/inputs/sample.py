"""The checked rows that every metric and interval is computed from."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np
import pandas as pd

from . import columns
from .columns import Array

Result = TypeVar("Result")


@dataclass(frozen=True, eq=False, repr=False)
class Sample:
    """One model's predictions beside the truth. It has been checked, and no row weighs nothing.

    A row stands for `counts` cases, and each of them has the relative weight `weights`. Both
    change a metric's value alike. Only counts add evidence, and so narrow its interval.
    """

    truth: Array  # whether each row is positive, or its true quantity
    predictions: Array
    weights: Array | None = None
    counts: Array | None = None
    amounts: Array | None = None
    periods: Array | None = None  # each row's place in `period_names`
    period_names: pd.Index | None = None
    cutoff: float | None = None  # where scores turn into decisions
    labelled: bool = False  # the model gave labels, which are now 1 for positive and 0 if not
    stored_as: type = float  # the predictions' type before they became float64
    name: Any = "y_pred"
    truth_name: Any = "y_true"
    _derived: dict[Any, Any] = field(default_factory=dict, init=False)

    @property
    def is_quantity(self) -> bool:
        """Whether the truth is a number rather than one of two classes."""
        return bool(self.truth.dtype != bool)

    @property
    def has_both_classes(self) -> bool:
        """Whether there are both positives and negatives."""
        return not self.is_quantity and bool(self.truth.any() and not self.truth.all())

    @cached_property
    def mass(self) -> Array | None:
        """How much each row counts in a metric's value. None means that each counts once."""
        if self.weights is None or self.counts is None:
            return self.counts if self.weights is None else self.weights
        return np.asarray(self.weights * self.counts)

    @cached_property
    def total(self) -> float:
        """The number of rows, counting each by its mass."""
        return float(len(self.truth) if self.mass is None else self.mass.sum())

    def total_of(self, marked: Array) -> float:
        """Return the number of marked rows, counting each by its mass."""
        return float(np.count_nonzero(marked) if self.mass is None else _dot(self.mass, marked))

    def mean(self, values: Array) -> Any:
        """Return the mean of one value for each row."""
        return values.mean() if self.mass is None else _dot(self.mass, values) / self.total

    def evidence(self, marked: Array | None = None) -> float:
        """Return how many equally weighted cases the rows, or the marked ones, are worth.

        This is Kish's effective sample size: the square of the weights' sum, over the sum of their
        squares. Scaling the weights does not change it.
        """
        total = self.total if marked is None else self.total_of(marked)
        if self.weights is None or self.mass is None or not total:
            return total
        mass = self.mass if marked is None else self.mass * marked
        return round(total / float(_dot(mass, self.weights) / total), 9)

    @cached_property
    def one_case(self) -> float:
        """The mass that is worth one case of evidence. Only relative weights change it from 1."""
        return self.total / self.evidence()

    @cached_property
    def evidence_by_class(self) -> tuple[float, float]:
        """What the positives are worth, and the negatives."""
        return self.evidence(self.truth), self.evidence(~self.truth)

    @cached_property
    def flagged(self) -> Array:
        """Whether each row is predicted to be positive: its score is at or above the cut-off."""
        if self.labelled:
            return np.asarray(self.predictions == 1)
        # A float32 score of 0.7 is below the float64 0.7, yet it must count as at that cut-off.
        # A tiny cut-off must not round to 0, though.
        with np.errstate(over="ignore"):
            return np.asarray(self.predictions >= (self.stored_as(self.cutoff) or self.cutoff))

    def subset(self, rows: Array) -> Self:
        """Return the marked rows, as a sample of their own."""
        by_row = ("truth", "predictions", "weights", "counts", "amounts", "periods")
        present = {name: vars(self)[name] for name in by_row if vars(self)[name] is not None}
        chosen = {name: values[rows] for name, values in present.items()}
        if self.period_names is not None:
            used, chosen["periods"] = np.unique(chosen["periods"], return_inverse=True)
            chosen["period_names"] = self.period_names[used]
        return replace(self, **chosen)

    def predicting(self, predictions: Array | float) -> Self:
        """Return the same rows with other predictions, or with one prediction for all."""
        predictions = np.broadcast_to(np.asarray(predictions, dtype=float), self.truth.shape)
        return replace(self, predictions=predictions, labelled=False, stored_as=float)

    def derived(self, work: Callable[..., Result], **settings: Any) -> Result:
        """Return `work(self, **settings)`, doing it only once. Metrics share a sort in this way."""
        key = work, *settings.items()
        if key not in self._derived:
            self._derived[key] = work(self, **settings)
        result: Result = self._derived[key]
        return result

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_derived": {}}  # a saved result need not carry its workings

    def require_probabilities(self, use: str) -> None:
        """Raise unless every prediction lies between 0 and 1."""
        columns.require_probabilities(self.name, self.predictions, use)

    def require_no_negatives(self, use: str) -> None:
        """Raise if a true or a predicted value is below zero."""
        for name, values in ((self.truth_name, self.truth), (self.name, self.predictions)):
            columns.refuse_rows(name, values, values < 0, f"negative values, which have no {use}")


def _dot(one: Array, other: Array) -> Any:
    # np.dot would add up in another order for each number of threads, and so round differently.
    return np.einsum("i,i->", one, other)
