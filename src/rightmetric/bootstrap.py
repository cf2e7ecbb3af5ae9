"""The bootstrap: draw resamples, and measure each one.

In each resample every row counts a Poisson number of times, once on average. That is drawing
rows with replacement, except that the total varies a little, and it lets rows that a metric cannot
tell apart be drawn together as one cell.
"""

from collections.abc import Sequence
from functools import cache
from numbers import Integral
from typing import Any

import numpy as np
from scipy import sparse, special

from . import blocks, inputs, progress, sorting
from .inputs import Array
from .statistic import Statistic

_TABLE_MEANS = 32  # whole counts below this are drawn from a table, ten times faster
_TASK = 50  # resamples to a task; each task has its own seed, so threads change no result


def check(level: float, resamples: int = 1000, random_state: int | None = None) -> None:
    """Raise unless the level is a share, the resamples are enough, and the seed is a number."""
    if inputs.above_zero("level", level, 1) == 1:
        raise ValueError("level must be below 1: 0.95 gives a 95% interval.")
    inputs.whole("resamples", resamples, 20, 10**7)
    if random_state is not None and not (isinstance(random_state, Integral) and random_state >= 0):
        raise ValueError(
            f"random_state must be None or an integer of 0 or more, but it is {random_state!r}."
        )


def resample(
    statistics: Sequence[Statistic],
    weights: Array | None,
    resamples: int,
    random_state: Any,
    periods: Array | None = None,
) -> Array:
    """Return each statistic's value (a line each) on the same resamples (a column each).

    With `periods`, a number for each row, whole periods are drawn instead of rows.
    """
    rows = len(statistics[0].keys[0])
    weights = np.ones(rows) if weights is None else weights
    if periods is None:
        chosen, counts = _cells([key for each in statistics for key in each.keys], weights)
        matrices = [each.adds(chosen) for each in statistics]
    else:
        members = sparse.csr_array((weights, (np.arange(rows), periods)))
        counts = np.ones(members.shape[1])
        matrices = [each.adds(np.arange(rows)) @ members for each in statistics]
    poisson = _Poisson(counts)
    # Small tables are resampled many at a time, large ones singly: memory stays flat.
    batch = _TASK if max(max(matrix.shape) for matrix in matrices) < 8000 else 1

    def task(rng: np.random.Generator) -> Array:
        values = []
        for _ in range(_TASK // batch):
            drawn = poisson.draw(rng, batch)
            pairs = zip(statistics, matrices, strict=True)
            # Unlike @, dot lets the other thread run while it makes so few sums.
            values.append([each.formula(matrix.dot(drawn)) for each, matrix in pairs])
        return np.concatenate(values, axis=1)

    rounds = -(-int(resamples) // (2 * _TASK))
    seeds = iter(np.random.default_rng(random_state).spawn(2 * rounds))
    pairs = (blocks.at_once(task, next(seeds), next(seeds)) for _ in range(rounds))
    done = [values for pair in progress.shown(pairs, rounds, "Resampling") for values in pair]
    return np.concatenate(done, axis=1)[:, : int(resamples)]


def _cells(keys: list[Array], weights: Array) -> tuple[Array, Array]:
    """Pool equal rows, in an order that owes nothing to the order in which they came."""
    cell = np.zeros(len(weights), dtype=np.int64)
    for key in keys:
        cell = _dense_ranks(key if not cell.any() else cell * len(key) + _dense_ranks(key))
        if cell.max() == len(cell) - 1:
            break
    chosen = np.empty(cell.max() + 1, dtype=np.int64)
    chosen[cell] = np.arange(len(cell))
    # Weights of 0.1, 0.2 and 0.7 add up to 1 in some orders only, and whole counts are drawn apart.
    return chosen, np.bincount(cell, weights).round(10)


def _dense_ranks(key: Array) -> Array:
    ordered, order = sorting.sort_with_rows(key)
    starts = sorting.run_starts(ordered)
    ranks = np.empty(len(key), dtype=np.int64)
    ranks[order] = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(key)))
    return ranks


@cache
def _poisson_table() -> Array:
    """Return 65,536 evenly spaced quantiles of each small Poisson distribution, end to end."""
    values = np.arange(4 * _TABLE_MEANS)
    ends = np.rint(special.pdtr(values, np.arange(_TABLE_MEANS)[:, None]) * 2**16).astype(int)
    lengths = np.diff(ends, prepend=0).ravel()
    return np.repeat(np.tile(values, _TABLE_MEANS).astype(np.uint8), lengths)


class _Poisson:
    def __init__(self, counts: Array) -> None:
        in_table = (counts < _TABLE_MEANS) & (counts % 1 == 0)
        self.offsets = np.where(in_table, counts, 0).astype(np.intp)[:, None] << 16
        self.all_single = bool((counts == 1).all())
        self.others = (~in_table).nonzero()[0]
        self.other_counts = counts[self.others, None]

    def draw(self, rng: np.random.Generator, batch: int) -> Array:
        size = len(self.offsets) * batch
        bits = rng.bit_generator.random_raw(size // 4 + 1).view(np.uint16)[:size]
        bits, table = bits.reshape(-1, batch), _poisson_table()
        found = table[1 << 16 :].take(bits) if self.all_single else table.take(self.offsets + bits)
        drawn = found.astype(np.float64)
        if len(self.others):
            drawn[self.others] = rng.poisson(self.other_counts, (len(self.others), batch))
        if len(drawn) < 50:  # a resample of very few rows can come out empty: use each row once
            drawn[:, ~drawn.any(axis=0)] = 1
        return drawn
