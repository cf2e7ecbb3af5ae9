"""The sorted table behind every ranking metric. Each class is sorted once."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from ...inputs import Array, Sample


def share_in_top(k: Any, ahead: Array, tied: Array) -> Array:
    """Return the chance of being in the top k, for one of `tied` rows that have others `ahead`.

    A tie is broken at random, so the places that are left are shared out equally.
    """
    return share(np.clip(k - ahead, 0, tied), tied)


def share(part: Array, whole: Array) -> Array:
    """Divide, taking 0 of 0 as 0: a resample can leave a step of the table empty."""
    return part / np.maximum(whole, np.finfo(float).tiny)


def starts_of_runs(*columns: Array) -> Array:
    """Return the positions at which any of the sorted columns takes a new value."""
    changes = np.logical_or.reduce([column[1:] != column[:-1] for column in columns])
    return np.flatnonzero(np.append(len(columns[0]) > 0, changes))


def _where(marked: Array, values: Array) -> Array:
    # These give the same rows. Indexing is the faster on long runs, and compress on a mixture.
    return (
        values[marked] if np.count_nonzero(marked) > 0.95 * len(marked) else values.compress(marked)
    )


@dataclass(frozen=True)
class SortedClass:
    """The scores of one class, lowest first, and the mass of each row unless all count once."""

    scores: Array
    mass: Array | None

    @classmethod
    def of(cls, sample: Sample, marked: Array) -> Self:
        """Sort the marked rows."""
        scores = _where(marked, sample.predictions)
        if sample.mass is None:
            scores.sort()  # several times as fast as finding the rows' order
            return cls(scores, None)
        order = scores.argsort()
        return cls(scores.take(order), _where(marked, sample.mass).take(order))

    @cached_property
    def total(self) -> Any:
        """The mass of the class."""
        return self.mass_from(np.array([0]))[0]

    def mass_from(self, positions: Array) -> Array:
        """Return the mass of the rows from each position up to the highest score."""
        if self.mass is None:
            return np.asarray(float(len(self.scores)) - positions)
        return np.asarray(self._running_mass.take(len(self.scores) - positions))

    @cached_property
    def _running_mass(self) -> Array:
        assert self.mass is not None
        running = np.zeros(len(self.mass) + 1)
        np.cumsum(self.mass[::-1], out=running[1:])
        return running

    def at_or_above(self, cutoffs: Array) -> Array:
        """Return the mass that each cut-off flags."""
        return self.mass_from(self.scores.searchsorted(cutoffs))

    def distinct(self) -> tuple[Array, Array]:
        """Return the distinct scores, and the mass of the rows that have each."""
        mass = np.broadcast_to(1.0, self.scores.shape) if self.mass is None else self.mass
        if (self.scores[1:] != self.scores[:-1]).all():
            return self.scores, mass
        starts = starts_of_runs(self.scores)
        return self.scores[starts], np.add.reduceat(mass, starts)

    def between(self, edges: Array) -> tuple[Array, Array]:
        """Cut the rows at the edges; return each piece's mass, and its sum of scores."""
        cuts = np.concatenate([[0], self.scores.searchsorted(edges), [len(self.scores)]])
        weighted = self.scores if self.mass is None else self.scores * self.mass
        sums = [piece.sum() for piece in np.split(weighted, cuts[1:-1])]
        return self.mass_from(cuts[:-1]) - self.mass_from(cuts[1:]), np.array(sums)


def sort_classes(sample: Sample) -> tuple[SortedClass, SortedClass]:
    """Return the positives and the negatives, each in order of score."""
    return SortedClass.of(sample, sample.truth), SortedClass.of(sample, ~sample.truth)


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
    def of(cls, sample: Sample) -> Self:
        """Build the table from the two sorted classes."""
        positive, negative = sample.derived(sort_classes)
        cutoffs, hits = positive.distinct()
        below = negative.scores.searchsorted(cutoffs)
        # Only the steps that tie with a negative need a second search.
        tied = len(negative.scores) and negative.scores.take(below, mode="clip") == cutoffs
        fp = fp_above = negative.mass_from(below)
        if np.any(tied):
            fp_above = fp.copy()
            fp_above[tied] = negative.mass_from(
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

    def sum_over_positives(self, values: Array) -> Any:
        """Add up a value of each step, once for each positive on it."""
        return np.einsum("i...,i...->...", self.hits, values)

    def share_in_top(self, k: Any) -> Array:
        """Return the chance that a row on each step is in the top k."""
        ahead = self.tp - self.hits + self.fp_above
        return share_in_top(k, ahead, tied=self.hits + (self.fp - self.fp_above))

    def positives_in_top(self, k: Any) -> Any:
        """Return the expected number of positives in the top k."""
        return self.sum_over_positives(self.share_in_top(k))
