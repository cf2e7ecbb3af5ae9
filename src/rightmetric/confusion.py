"""Metrics of yes-or-no decisions: everything that follows from four counts."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from . import blocks, inputs
from .inputs import Array, Column
from .results import as_html, ratio

NO_POSITIVES = "there are no positives"
NO_NEGATIVES = "there are no negatives"


@dataclass(frozen=True, kw_only=True)
class Confusion:
    """The four outcomes of a set of decisions.

    Parameters
    ----------
    tp, fp, fn, tn : float
        The counts of true positives, false positives, false negatives and true negatives.
        Given arrays of counts, say one for each cut-off, every metric returns an array.

    Examples
    --------
    >>> cats = rm.Confusion(tp=25, fp=10, fn=25, tn=40)
    >>> cats.accuracy(), cats.recall()
    (0.65, 0.5)
    """

    tp: Any
    fp: Any
    fn: Any
    tn: Any

    def __post_init__(self) -> None:
        columns = {name: count for name, count in vars(self).items() if _is_column(count)}
        if columns:
            columns = dict(zip(columns, inputs.paired(**columns), strict=True))
        for name, count in (vars(self) | columns).items():
            if name in columns or isinstance(count, np.ndarray):
                object.__setattr__(self, name, inputs.non_negative(name, count))
            else:
                # Python's own integers cannot overflow in MCC's product.
                checked = inputs.setting(name, count)
                object.__setattr__(self, name, int(checked) if checked.is_integer() else checked)
        if not np.any(self.total):
            raise ValueError("tp, fp, fn and tn are all zero, which leaves no rows.")

    @classmethod
    def from_labels(
        cls, y_true: Column, y_pred: Column, pos_label: Any = None, sample_weight: Column = None
    ) -> Self:
        """Count the outcomes of predicted labels.

        Parameters
        ----------
        y_true, y_pred : column
            The true and the predicted label of each row.
        pos_label : optional
            The positive label. Needed unless the labels are 0/1, -1/1 or False/True.
        sample_weight : column, optional
            How many times each row counts.

        Examples
        --------
        >>> truth, said = ["cat", "cat", "dog"], ["cat", "dog", "dog"]
        >>> rm.Confusion.from_labels(truth, said, pos_label="cat")
        Confusion(tp=1, fp=0, fn=1, tn=1)
        """
        truth, said, weights = inputs.paired(
            y_true=y_true, y_pred=y_pred, sample_weight=sample_weight
        )
        truth, said = inputs.positives(pos_label, y_true=truth, y_pred=said)
        return cls._counted(truth, said, inputs.weights(weights))

    @classmethod
    def _counted(cls, truth: Array, flagged: Array, weights: Array | None) -> Self:
        def count(truth: Array, flagged: Array, weights: Array | None) -> list[float]:
            outcomes = truth & flagged, flagged > truth, truth > flagged, ~(truth | flagged)
            return [blocks.count(weights, rows) for rows in outcomes]

        tp, fp, fn, tn = blocks.sums(count, truth, flagged, weights)
        return cls(tp=tp, fp=fp, fn=fn, tn=tn)

    @property
    def total(self) -> Any:
        """The number of rows."""
        return self.tp + self.fp + self.fn + self.tn

    def accuracy(self) -> Any:
        """Return the share of decisions that were right."""
        return ratio(self.tp + self.tn, self.total, "Accuracy", "there are no rows")

    def misclassification(self) -> Any:
        """Return the share of decisions that were wrong."""
        return ratio(self.fp + self.fn, self.total, "Misclassification", "there are no rows")

    def precision(self) -> Any:
        """Return the share of flagged cases that were positive."""
        return ratio(self.tp, self.tp + self.fp, "Precision", "nothing was flagged as positive")

    def recall(self) -> Any:
        """Return the share of positives that were flagged."""
        return ratio(self.tp, self.tp + self.fn, "Recall", NO_POSITIVES)

    def specificity(self) -> Any:
        """Return the share of negatives that were left alone."""
        return ratio(self.tn, self.tn + self.fp, "Specificity", NO_NEGATIVES)

    def false_positive_rate(self) -> Any:
        """Return the share of negatives that were flagged."""
        return ratio(self.fp, self.tn + self.fp, "The false positive rate", NO_NEGATIVES)

    def f1(self) -> Any:
        """Return the harmonic mean of precision and recall."""
        return self.fbeta(1)

    def fbeta(self, beta: float = 2) -> Any:
        """Return the F-score, in which a beta above 1 favours recall and one below 1 precision."""
        weight = inputs.above_zero("beta", beta) ** 2
        found = (1 + weight) * self.tp
        why = f"{NO_POSITIVES} and nothing was flagged"
        return ratio(found, found + weight * self.fn + self.fp, "The F-score", why)

    def balanced_accuracy(self) -> Any:
        """Return the mean of recall and specificity."""
        return (self.recall() + self.specificity()) / 2

    def mcc(self) -> Any:
        """Return the Matthews correlation between the decisions and the truth."""
        tp, fp, fn, tn = self.tp, self.fp, self.fn, self.tn
        spread = ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5
        return ratio(tp * tn - fp * fn, spread, "MCC", "the truth or the decisions are all alike")

    def cost(self, cost_fp: float, cost_fn: float) -> Any:
        """Return the total cost, given that of one false positive and of one false negative.

        Examples
        --------
        >>> cats = rm.Confusion(tp=25, fp=10, fn=25, tn=40)
        >>> cats.cost(cost_fp=5, cost_fn=100)
        2550.0
        """
        false_alarm, miss = inputs.setting("cost_fp", cost_fp), inputs.setting("cost_fn", cost_fn)
        return false_alarm * self.fp + miss * self.fn

    def table(self) -> pd.DataFrame:
        """Return the confusion matrix in scikit-learn's layout: truth in rows, negative first."""
        return pd.DataFrame(
            [[self.tn, self.fp], [self.fn, self.tp]],
            index=["truly negative", "truly positive"],
            columns=["predicted negative", "predicted positive"],
        )

    def _repr_html_(self) -> str | None:
        return None if np.ndim(self.total) else as_html(self.table().astype(float))


def _is_column(count: Any) -> bool:
    is_array = isinstance(count, np.ndarray | pd.Series)
    return is_array and count.shape in ((count.size,), (count.size, 1))
