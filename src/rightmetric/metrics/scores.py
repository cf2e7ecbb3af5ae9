"""Scores for two classes: their tables, and a method for each of their metrics."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..inputs import Array, Column, Sample, read_samples
from ..inputs import settings as checked
from ..results import as_html, undefined
from .confusion import Confusion
from .definition import find
from .forms import OfCounts, Ranking
from .forms.sorted_table import SortedClass, sort_classes, starts_of_runs
from .methods import OfSample


class Scores(OfSample, holds=("scores", "probabilities")):
    """A model's scores beside the truth. A higher score means more likely positive.

    Parameters
    ----------
    y_true : column
        The true label of each row.
    y_score : column
        The model's score for each row.
    pos_label : optional
        The positive label. Needed unless the labels are 0/1, -1/1 or False/True.
    sample_weight, counts : column, optional
        Each row's relative weight, and how many cases it stands for.

    Examples
    --------
    >>> scores = rm.Scores([1, 0, 1, 0], [0.9, 0.6, 0.5, 0.1])
    >>> scores.roc_auc()
    0.75
    >>> scores.at(0.5)
    Confusion(tp=2, fp=1, fn=0, tn=1)
    """

    def __init__(
        self,
        y_true: Column,
        y_score: Column,
        pos_label: Any = None,
        sample_weight: Column = None,
        *,
        counts: Column = None,
    ) -> None:
        given = {"y_true": y_true, "y_score": y_score}
        given |= {"sample_weight": sample_weight, "counts": counts}
        (self.sample,) = read_samples(given, "y_true", ["y_score"], "scores", pos_label=pos_label)

    @property
    def positives(self) -> float:
        """The number of positive rows, counting weights."""
        return self.sample.total_of(self.sample.truth)

    @property
    def negatives(self) -> float:
        """The number of negative rows, counting weights."""
        return self.sample.total_of(~self.sample.truth)

    @property
    def base_rate(self) -> float:
        """The share of rows that are positive."""
        return self.positives / self.total

    @property
    def positive(self) -> SortedClass:
        """The positive rows, in order of score."""
        return self.sample.derived(sort_classes)[0]

    @property
    def negative(self) -> SortedClass:
        """The negative rows, in order of score."""
        return self.sample.derived(sort_classes)[1]

    def _cut(self, cutoff: float) -> Sample:
        return replace(self.sample, cutoff=checked.cutoff(cutoff), labelled=False)

    def flagged(self, cutoff: float) -> Array:
        """Return, for each row that has any weight, whether it is at or above the cut-off."""
        return self._cut(cutoff).flagged

    def at(self, cutoff: float) -> Confusion:
        """Return the outcomes of flagging every score at or above the cut-off."""
        return Confusion._of(self._cut(cutoff))

    def curve(self) -> pd.DataFrame:
        """Return the outcomes at every distinct score, from the highest cut-off to the lowest.

        Examples
        --------
        >>> rm.Scores([1, 0, 1], [0.8, 0.8, 0.3]).curve()
           cutoff   tp   fp   fn   tn
        0     0.8  1.0  1.0  1.0  0.0
        1     0.3  2.0  1.0  0.0  0.0
        """
        both = np.concatenate([self.positive.scores, self.negative.scores])
        both.sort(kind="stable")  # two sorted runs: this is a merge, not a sort
        cutoffs = both[starts_of_runs(both)]
        tp, fp = self.positive.at_or_above(cutoffs), self.negative.at_or_above(cutoffs)
        columns = {"cutoff": cutoffs, "tp": tp, "fp": fp, "fn": tp[0] - tp, "tn": fp[0] - fp}
        return pd.DataFrame({name: values[::-1] for name, values in columns.items()})

    def best_cutoff(self, metric: str, **settings: float) -> float:
        """Return the cut-off at which a metric of `Confusion` is best; the highest, if several are.

        It is infinite when flagging nothing is best. Choose it on validation rows, and score it
        on others.

        Examples
        --------
        >>> scores = rm.Scores([1, 0, 1, 0], [0.9, 0.6, 0.5, 0.1])
        >>> scores.best_cutoff("cost", cost_fp=5, cost_fn=100)
        0.5
        """
        entry = find(metric)
        if not isinstance(entry, OfCounts):
            raise ValueError(f"{metric} does not depend on a cut-off. Try f1 or cost.")
        curve = self.curve()
        tp, fp = np.append(0, curve["tp"]), np.append(0, curve["fp"])  # first, flag nothing
        values = entry.of_counts(tp, fp, tp[-1] - tp, fp[-1] - fp, **entry.check(settings))
        if np.isnan(values if self.positives else values[0]).all():
            return undefined(f"The best cut-off is undefined: {entry.undefined}.")
        merits = entry.sign * values
        best = np.isclose(merits, np.nanmax(merits), rtol=1e-13, atol=0).argmax()
        return float(curve["cutoff"][best - 1]) if best else math.inf

    def gains_table(self, bins: int = 10) -> pd.DataFrame:
        """Cut the list into equal bins, highest scores first. A tie is shared out between bins.

        Returns
        -------
        DataFrame
            For each bin its `rows`, `positives`, `rate` and `lift`; and, from the top of the list
            to the end of the bin, the `depth`, the `cumulative_lift`, and the share of all
            positives `captured`.
        """
        bins = checked.whole("bins", bins, 1, 10_000)
        depth = np.arange(1, bins + 1) / bins
        ranking = self.sample.derived(Ranking.of)
        caught = np.array([ranking.positives_in_top(k) for k in depth * self.total])
        per_positive = 1 / (
            self.positives or undefined("Lift is undefined: there are no positives.")
        )
        rows, positives = self.total / bins, np.diff(caught, prepend=0)
        columns = {
            "rows": rows,
            "positives": positives,
            "rate": positives / rows,
            "lift": positives * per_positive * bins,
            "depth": depth,
            "cumulative_lift": caught * per_positive / depth,
            "captured": caught * per_positive,
        }
        return pd.DataFrame(columns, index=pd.RangeIndex(1, bins + 1, name="bin"))

    def require_probabilities(self, use: str) -> None:
        """Raise unless every score lies between 0 and 1. The message names the `use`."""
        self.sample.require_probabilities(use)

    def calibration_table(self, bins: int = 10, strategy: str = "uniform") -> pd.DataFrame:
        """Set the average probability beside the observed rate, bin by bin.

        Parameters
        ----------
        bins : int
            The number of bins. Empty ones are left out, and a tie is never split.
        strategy : {"uniform", "quantile"}
            Bins of equal width, or of about equal numbers of rows, which suit rare events.

        Returns
        -------
        DataFrame
            For each bin its edges `low` (included) and `high` (included only in the last), its
            `rows` and `positives`, the mean probability `predicted`, and the rate `observed`.
        """
        bins = checked.whole("bins", bins, 1, 10_000)
        self.require_probabilities("a calibration table")
        edges = np.arange(bins + 1) / bins
        if strategy == "quantile":
            curve = self.curve()[::-1]
            first = np.searchsorted(curve["fn"] + curve["tn"], (edges[1:-1] - 1e-12) * self.total)
            inner = curve["cutoff"].to_numpy()[np.unique(first[first < len(curve)])]
            edges = np.concatenate([[0], inner, [1]])
        elif strategy != "uniform":
            raise ValueError(f"strategy must be 'uniform' or 'quantile', but it is {strategy!r}.")
        inner = edges[1:-1].astype(self.sample.stored_as)
        positives, positive_sum = self.positive.between(inner)
        negatives, negative_sum = self.negative.between(inner)
        rows = positives + negatives
        with np.errstate(invalid="ignore"):  # an empty bin is left out below
            predicted, observed = (positive_sum + negative_sum) / rows, positives / rows
        columns = {"low": edges[:-1], "high": edges[1:], "rows": rows, "positives": positives}
        columns |= {"predicted": predicted, "observed": observed}
        table = pd.DataFrame(columns, index=pd.Index(np.arange(len(rows)) + 1, name="bin"))
        return table[rows > 0]

    def __repr__(self) -> str:
        return f"Scores(rows={self.total:.12g}, positives={self.positives:.12g})"

    def _repr_html_(self) -> str:
        row = {"rows": self.total, "positives": self.positives}
        if 0 < self.base_rate < 1:
            row |= {m: getattr(self, m)() for m in ("roc_auc", "average_precision", "ks", "lift")}
        return as_html(pd.DataFrame([row]), index=False)
