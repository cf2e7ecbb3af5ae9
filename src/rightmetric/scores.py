"""Metrics of scores and probabilities, for a target with two classes."""

import math
import warnings
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from . import blocks, catalogue, inputs
from .confusion import NO_POSITIVES, Confusion
from .inputs import Array, Column
from .ranking import Ranking, Side, sorted_sides
from .results import UndefinedMetricWarning, as_html, ratio, undefined

_CALIBRATION_COLUMNS = pd.Index(["low", "high", "rows", "positives", "predicted", "observed"])


class Scores:
    """A model's scores beside the truth. A higher score means more likely positive.

    Parameters
    ----------
    y_true : column
        The true label of each row.
    y_score : column
        The model's score for each row.
    pos_label : optional
        The positive label. Needed unless the labels are 0/1, -1/1 or False/True.
    sample_weight : column, optional
        How many times each row counts.

    Examples
    --------
    >>> scores = rm.Scores([1, 0, 1, 0], [0.9, 0.6, 0.5, 0.1])
    >>> scores.roc_auc()
    0.75
    >>> scores.at(0.5)
    Confusion(tp=2, fp=1, fn=0, tn=1)
    """

    def __init__(
        self, y_true: Column, y_score: Column, pos_label: Any = None, sample_weight: Column = None
    ) -> None:
        labels, given, weights = inputs.paired(
            y_true=y_true, y_score=y_score, sample_weight=sample_weight
        )
        (self.truth,) = inputs.positives(pos_label, y_true=labels)
        # Copies, which the caller's later changes cannot reach.
        copies = np.empty((1 if weights is None else 2, len(labels)))
        self.scores = copies[0]
        given = inputs.numeric("y_score", given)
        low, high = self._ends = blocks.ends(given, copy=self.scores)
        if not -inputs.EXACT < low <= high < inputs.EXACT:  # the two ends check the whole column
            inputs.scores("y_score", given)
        # A float32 score of 0.7 is below the float64 0.7, yet it must count as at that cut-off.
        self._as_stored = given.dtype.type if given.dtype.kind == "f" else float
        self.weights, keep = inputs.counted(weights, copy=copies[-1])
        if keep is not None:
            columns = self.truth, *copies
            self.truth, self.scores, self.weights = (blocks.take(c, keep) for c in columns)
            self._ends = blocks.ends(self.scores)

    @cached_property
    def positives(self) -> float:
        """The number of positive rows, counting weights."""
        return blocks.count(self.weights, self.truth)

    @cached_property
    def negatives(self) -> float:
        """The number of negative rows, counting weights."""
        if self.weights is None:
            return len(self.truth) - self.positives
        return blocks.count(self.weights, ~self.truth)

    @property
    def total(self) -> float:
        """The number of rows, counting weights."""
        return self.positives + self.negatives

    @property
    def base_rate(self) -> float:
        """The share of rows that are positive."""
        return self.positives / self.total

    @cached_property
    def _sorted(self) -> tuple[Side, Side]:
        return sorted_sides(self.truth, self.scores, self.weights)

    @property
    def positive(self) -> Side:
        """The positive rows, in order of score."""
        return self._sorted[0]

    @property
    def negative(self) -> Side:
        """The negative rows, in order of score."""
        return self._sorted[1]

    @cached_property
    def _ranking(self) -> Ranking:
        return Ranking.of(self.positive, self.negative)

    def flagged(self, cutoff: float) -> Array:
        """Return, for each row that has any weight, whether it is at or above the cut-off."""
        stored = self._as_stored(inputs.cutoff(cutoff))
        return np.asarray(self.scores >= (stored or cutoff))  # a tiny cut-off must not round to 0

    def at(self, cutoff: float) -> Confusion:
        """Return the outcomes of flagging every score at or above the cut-off."""
        return Confusion._counted(self.truth, self.flagged(cutoff), self.weights)

    def curve(self) -> pd.DataFrame:
        """Return the outcomes at every distinct score, from the highest cut-off to the lowest.

        Examples
        --------
        >>> rm.Scores([1, 0, 1], [0.8, 0.8, 0.3]).curve()
           cutoff   tp   fp   fn   tn
        0     0.8  1.0  1.0  1.0  0.0
        1     0.3  2.0  1.0  0.0  0.0
        """
        positive, negative = self._sorted
        both = np.concatenate([positive.scores, negative.scores])
        order = both.argsort(kind="stable")  # two sorted runs: this is a merge, not a sort
        cutoffs = blocks.take(both, order[::-1])
        # From the highest score down: how many of each class have been passed, to each tie's end.
        positives = np.cumsum(order[::-1] < len(positive.scores))
        ends = np.append(cutoffs[1:] != cutoffs[:-1], True).nonzero()[0]
        if len(ends) < len(order):
            cutoffs, positives = cutoffs.take(ends), positives.take(ends)
        ends += 1
        tp, fp = positive.count_top(positives), negative.count_top(ends - positives)
        columns = {"cutoff": cutoffs, "tp": tp, "fp": fp, "fn": tp[-1] - tp, "tn": fp[-1] - fp}
        return pd.DataFrame(columns, copy=False)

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
        entry = catalogue.find(metric)
        if entry.needs != "labels":
            raise ValueError(f"{metric} does not depend on a cut-off. Try f1 or cost.")
        entry.check(settings)
        # Lowering a cut-off past negatives alone never helps, so only the steps are candidates.
        # The exception is an MCC that is never above zero.
        steps: Any = self._ranking
        cutoffs = steps.cutoffs
        if metric == "mcc" and 0 < self.base_rate < 1 and not self.ks():
            steps = self.curve()
            cutoffs = steps["cutoff"].to_numpy()
        tp, fp = np.append(0, steps.tp), np.append(0, steps.fp)
        tn = self.negative.count_from(np.array([0])) - fp  # summed as fp is, so it ends at just 0
        outcomes = Confusion(tp=tp, fp=fp, fn=tp[-1] - tp, tn=tn)
        values = entry.sign * getattr(outcomes, metric)(**settings)
        if np.isnan(values).all():
            return undefined(f"The best cut-off is undefined: {metric} has no value at any.")
        best = np.isclose(values, np.nanmax(values), rtol=1e-13, atol=0).argmax()
        return float(cutoffs[best - 1]) if best else math.inf

    def roc_auc(self) -> float:
        """Return the share of positive-negative pairs in the right order; a tie counts half."""
        return float(self._ranking.roc_auc())

    def gini(self) -> float:
        """Return 2 AUC - 1."""
        return float(self._ranking.gini())

    def average_precision(self) -> float:
        """Return the area under the precision-recall curve, taken in steps."""
        return float(self._ranking.average_precision())

    def ks(self) -> float:
        """Return the largest lead of recall over the false positive rate, at any cut-off.

        A gap the other way round is not counted, so a model that ranks backwards scores 0.
        This is SciPy's `ks_2samp(positives, negatives, alternative="less")`.
        """
        return float(self._ranking.ks())

    def lift(self, fraction: float = 0.1) -> float:
        """Return the rate of positives in the top fraction of the list, over the base rate.

        If the fraction ends inside a row or a tie, that row or tie counts in proportion.

        Examples
        --------
        >>> rm.Scores([1, 0, 0, 0], [0.9, 0.6, 0.5, 0.1]).lift(fraction=0.25)
        4.0
        """
        return float(self._ranking.lift(fraction))

    def precision_at(self, k: int = 10) -> float:
        """Return the share of positives in the top k rows, averaged over ways of breaking ties."""
        rows = round(self.total, 9)  # thirty weights of a third are ten rows
        return self.caught(inputs.whole("k", k, 1, rows)) / k

    def caught(self, capacity: int = 10) -> float:
        """Return the number of positives among at most `capacity` rows from the top."""
        return float(self._ranking.caught(inputs.whole("capacity", capacity)))

    def gains_table(self, bins: int = 10) -> pd.DataFrame:
        """Cut the list into equal bins, highest scores first. A tie is shared out between bins.

        Returns
        -------
        DataFrame
            For each bin its `rows`, `positives`, `rate` and `lift`; and, from the top of the list
            to the end of the bin, the `depth`, the `cumulative_lift`, and the share of all
            positives `captured`.
        """
        bins = inputs.whole("bins", bins, 1, 10_000)
        depth = np.arange(1, bins + 1) / bins
        caught = np.array([self._ranking.caught(k) for k in depth * self.total])
        per_positive = ratio(1, self.positives, "Lift", NO_POSITIVES)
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
        inputs.require_probabilities("y_score", self._ends, use)

    def brier(self) -> float:
        """Return the average squared gap between the probability and the outcome."""
        self.require_probabilities("the Brier score")
        outcomes = self.truth.view(np.uint8)  # which turn into floats faster than booleans do
        total = blocks.sum_of(np.subtract, self.weights, outcomes, self.scores, squared=True)
        return total / self.total

    def log_loss(self) -> float:
        """Return the average of minus the natural log of the probability given to what happened.

        Probabilities are not clipped: giving 0 to something that happened makes it infinite.
        """
        self.require_probabilities("the log loss")
        loss = blocks.sum_of(surprises, self.weights, self.truth, self.scores) / self.total
        if math.isinf(loss):
            why = "Log loss is infinite: something that happened was given a probability of 0."
            warnings.warn(why, UndefinedMetricWarning, stacklevel=2)
        return loss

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
        bins = inputs.whole("bins", bins, 1, 10_000)
        self.require_probabilities("a calibration table")
        edges = np.arange(bins + 1) / bins
        if strategy == "quantile":
            curve = self.curve()[::-1]
            first = np.searchsorted(curve["fn"] + curve["tn"], edges[1:-1] * self.total - 1e-9)
            inner = curve["cutoff"].to_numpy()[np.unique(first[first < len(curve)])]
            edges = np.concatenate([[0], inner, [1]])
        elif strategy != "uniform":
            raise ValueError(f"strategy must be 'uniform' or 'quantile', but it is {strategy!r}.")
        inner = edges[1:-1].astype(self._as_stored)
        (positives, positive_sum), (negatives, negative_sum) = (
            side.between(inner) for side in self._sorted
        )
        rows, sums = positives + negatives, positive_sum + negative_sum
        used = rows.nonzero()[0]
        table = np.array([edges[:-1], edges[1:], rows, positives, sums, positives])[:, used]
        table[4:] /= rows[used]
        index = pd.Index(used + 1, name="bin", copy=False)
        return pd.DataFrame(table.T, index, _CALIBRATION_COLUMNS.view(), copy=False)

    def __repr__(self) -> str:
        return f"Scores(rows={self.total:.12g}, positives={self.positives:.12g})"

    def _repr_html_(self) -> str:
        row = {"rows": self.total, "positives": self.positives}
        if 0 < self.base_rate < 1:
            row |= {m: getattr(self, m)() for m in ("roc_auc", "average_precision", "ks", "lift")}
        return as_html(pd.DataFrame([row]), index=False)


@np.errstate(divide="ignore")
def surprises(truth: Array, probabilities: Array) -> Array:
    """Return minus the log of the probability that each row gave to what happened."""
    logs = np.log1p(-probabilities)  # 1 - p would round a tiny p away
    logs[truth] = np.log(probabilities[truth])
    return np.asarray(-logs)
