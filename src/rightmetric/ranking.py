"""The sorted table behind every ranking metric, and the metrics that are read from it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from . import blocks, inputs, sorting
from .confusion import NO_POSITIVES
from .inputs import Array
from .results import ratio

_ONE_CLASS = "it needs both positives and negatives"


@dataclass(frozen=True)
class Side:
    """The scores of one class, lowest first, and their weights if they have any."""

    scores: Array
    weights: Array | None

    @cached_property
    def total(self) -> float:
        """The number of rows, counting weights."""
        return float(len(self.scores) if self.weights is None else self.weights.sum())

    def distinct(self) -> tuple[Array, Array]:
        """Return the distinct scores, and how many rows have each."""
        weights = np.ones(len(self.scores)) if self.weights is None else self.weights
        if (self.scores[1:] != self.scores[:-1]).all():
            return self.scores, weights
        starts = sorting.run_starts(self.scores)
        return self.scores.take(starts), np.add.reduceat(weights, starts)

    def count_top(self, lengths: Array) -> Array:
        """Count, with their weights, the highest rows: as many of them as each length says."""
        if self.weights is None:
            return lengths.astype(np.float64)
        return blocks.take(self._top_sums, lengths)

    def count_from(self, positions: Array) -> Array:
        """Count the rows from each position to the end."""
        if self.weights is None:
            return self.total - positions
        return self.count_top(len(self.scores) - positions)

    def between(self, edges: Array) -> tuple[Array, Array]:
        """Cut the rows at the edges; return each piece's number of rows and sum of scores."""
        cuts = np.concatenate([[0], self.scores.searchsorted(edges), [len(self.scores)]])
        weighted = self.scores if self.weights is None else self.scores * self.weights
        counts, sums, used = self.count_from(cuts), np.zeros(len(edges) + 1), cuts[:-1] < cuts[1:]
        sums[used] = np.add.reduceat(weighted, cuts[:-1][used])
        return counts[:-1] - counts[1:], sums

    @cached_property
    def _top_sums(self) -> Array:
        assert self.weights is not None
        sums = np.zeros(len(self.weights) + 1)
        np.cumsum(self.weights[::-1], out=sums[1:])
        return sums


def sorted_sides(truth: Array, scores: Array, weights: Array | None) -> tuple[Side, Side]:
    """Return the positives and the negatives, each in order of score."""

    def side(part: Array) -> Side:
        if weights is None:
            return Side(sorting.sort_in_place(part), None)
        ordered, rows = sorting.sort_with_rows(scores, among=part)
        return Side(ordered, blocks.take(weights, rows))

    # Plain scores can be sorted by themselves. Weighted ones must keep track of their rows.
    positive, negative = sorting.by_class(truth, scores) if weights is None else (truth, ~truth)
    if len(truth) < sorting.LONG:
        return side(positive), side(negative)
    return blocks.at_once(side, negative, positive)[::-1]


@dataclass(frozen=True)
class Ranking:
    """A list from the highest score to the lowest, with a step for each score that a positive has.

    Between two steps there are only negatives, and only their number matters. Steps run along the
    first axis. A second axis, if there is one, holds resamples, so that one formula serves for a
    metric and for its interval.
    """

    cutoffs: Array
    hits: Array  # positives on the step
    fp_above: Array  # negatives above the step
    fp: Array  # negatives on the step or above it
    positives: Any
    negatives: Any

    @classmethod
    def of(cls, positive: Side, negative: Side) -> Self:
        """Build the table from the two classes."""
        cutoffs, hits = positive.distinct()
        below = sorting.search(negative.scores, cutoffs)
        fp = fp_above = negative.count_from(below)
        # Only the steps that tie with a negative need a second search.
        if (
            len(negative.scores)
            and (tied := negative.scores.take(below, mode="clip") == cutoffs).any()
        ):
            fp_above = fp.copy()
            fp_above[tied] = negative.count_from(
                negative.scores.searchsorted(cutoffs[tied], "right")
            )
        totals = positive.total, negative.total
        return cls(cutoffs[::-1], hits[::-1], fp_above[::-1], fp[::-1], *totals)

    @cached_property
    def tp(self) -> Array:
        """The positives on each step or above it."""
        return self.hits.cumsum(axis=0)

    @property
    def rows(self) -> Any:
        """The length of the list."""
        return self.positives + self.negatives

    def _sum_over_positives(self, values: Array) -> Any:
        return np.einsum("i...,i...->...", self.hits, values)

    def roc_auc(self) -> Any:
        """Return the share of positive-negative pairs in the right order; a tie counts half."""
        pairs = self.positives * self.negatives
        wrong = (self._sum_over_positives(self.fp_above) + self._sum_over_positives(self.fp)) / 2
        return ratio(pairs - wrong, pairs, "ROC AUC", _ONE_CLASS)

    def gini(self) -> Any:
        """Return ROC AUC, stretched so that chance is 0."""
        return 2 * self.roc_auc() - 1

    def average_precision(self) -> Any:
        """Return the mean, over the positives, of the precision at each one's score."""
        precisions = _share(self.tp, self.tp + self.fp)
        total = self._sum_over_positives(precisions)
        return ratio(total, self.positives, "Average precision", NO_POSITIVES)

    def ks(self) -> Any:
        """Return the largest lead of recall over the false positive rate."""
        lead = (self.tp * self.negatives - self.fp * self.positives).max(axis=0, initial=0)
        return ratio(lead, self.positives * self.negatives, "KS", _ONE_CLASS)

    @cached_property
    def _tie_spans(self) -> tuple[Array, Array]:
        return self.tp - self.hits + self.fp_above, self.hits + (self.fp - self.fp_above)

    def share_in_top(self, k: Any) -> Array:
        """Return the chance that a row on each step is in the top k, if ties break at random."""
        ahead, size = self._tie_spans
        return _share(np.clip(k - ahead, 0, size), size)

    def caught(self, k: Any) -> Any:
        """Return the expected number of positives in the top k."""
        return self._sum_over_positives(self.share_in_top(k))

    def lift(self, fraction: float = 0.1) -> Any:
        """Return the share of the positives in the top fraction, divided by that fraction."""
        fraction = inputs.above_zero("fraction", fraction, 1)
        caught = self.caught(fraction * self.rows)
        return ratio(caught, fraction * self.positives, "Lift", NO_POSITIVES)


def _share(part: Array, whole: Array) -> Array:
    # A resample can leave a step empty. It then has no positives, so any finite share will do.
    return part / np.maximum(whole, np.finfo(float).tiny)
