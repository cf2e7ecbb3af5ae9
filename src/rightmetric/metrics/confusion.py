"""The confusion matrix, with a method for each metric in `decisions.py`."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from ..inputs import Array, Column, Sample, columns, read_samples, settings
from ..results import as_html
from .forms import OfCounts
from .forms.of_counts import count_outcomes, outcome_of_each_row
from .methods import HasMetrics


@dataclass(frozen=True, kw_only=True)
class Confusion(HasMetrics, holds=("labels",)):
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

    # For tp, fp, fn and tn, how much of the count is one case. Only relative weights change it.
    one_case: ClassVar[tuple[float, ...]] = (1, 1, 1, 1)

    def __post_init__(self) -> None:
        given = {name: count for name, count in vars(self).items() if _is_column(count)}
        for name, count in (vars(self) | (given and columns.paired(given))).items():
            if name in given or isinstance(count, np.ndarray):
                object.__setattr__(self, name, columns.non_negative(name, count))
            else:
                checked = settings.between(name, count)
                object.__setattr__(self, name, int(checked) if checked.is_integer() else checked)
        if not np.any(self.total):
            raise ValueError("tp, fp, fn and tn are all zero, which leaves no rows.")

    @classmethod
    def from_labels(
        cls,
        y_true: Column,
        y_pred: Column,
        pos_label: Any = None,
        sample_weight: Column = None,
        *,
        counts: Column = None,
    ) -> Self:
        """Count the outcomes of predicted labels.

        Parameters
        ----------
        y_true, y_pred : column
            The true and the predicted label of each row.
        pos_label : optional
            The positive label. Needed unless the labels are 0/1, -1/1 or False/True.
        sample_weight, counts : column, optional
            Each row's relative weight, and how many cases it stands for.

        Examples
        --------
        >>> truth, said = ["cat", "cat", "dog"], ["cat", "dog", "dog"]
        >>> rm.Confusion.from_labels(truth, said, pos_label="cat")
        Confusion(tp=1, fp=0, fn=1, tn=1)
        """
        given = {"y_true": y_true, "y_pred": y_pred}
        given |= {"sample_weight": sample_weight, "counts": counts}
        (sample,) = read_samples(given, "y_true", ["y_pred"], "labels", pos_label=pos_label)
        return cls._of(sample)

    @classmethod
    def _of(cls, sample: Sample) -> Self:
        tp, fp, fn, tn = sample.derived(count_outcomes)
        outcomes = cls(tp=tp, fp=fp, fn=fn, tn=tn)
        if sample.weights is not None:
            object.__setattr__(outcomes, "one_case", tuple(_weight_of_one_case(sample)))
        return outcomes

    @property
    def total(self) -> Any:
        """The number of rows."""
        return self.tp + self.fp + self.fn + self.tn

    def _measure(self, entry: OfCounts, **settings: Any) -> Any:
        return entry.of_counts(self.tp, self.fp, self.fn, self.tn, **settings)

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


def _weight_of_one_case(sample: Sample) -> Array:
    """Return each outcome's mass over its evidence. An empty one borrows from its class."""
    assert sample.mass is not None and sample.weights is not None
    mass = sample.derived(count_outcomes)
    squares = np.bincount(sample.derived(outcome_of_each_row), sample.mass * sample.weights, 4)
    own = np.divide(squares, mass, out=np.zeros(4), where=mass > 0)
    same_class = own[[2, 3, 0, 1]]
    return np.select([own > 0, same_class > 0], [own, same_class], own.max())
