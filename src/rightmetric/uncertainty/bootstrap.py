"""The bootstrap: draw resamples, and measure each one.

In each resample every case counts a Poisson number of times, once on average. That is drawing
cases with replacement, except that the total varies a little, and it lets cases that a metric
cannot tell apart be drawn together.
"""

import math
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from multiprocessing.pool import ThreadPool
from numbers import Integral
from typing import Any, TypeVar

import numpy as np
from scipy import special
from tqdm import tqdm

from ..inputs import Array, Sample, settings
from ..metrics.statistic import Statistic
from .units import units_of

Result = TypeVar("Result")

PATIENCE = 1.5  # seconds before progress is shown
_TABLE_MEANS = 32  # smaller counts are drawn from a table, ten times faster
_TASK = 50  # resamples to a task; each task has its own seed, so threads change no result


@dataclass(frozen=True)
class Bootstrap:
    """How intervals are drawn: their level, the number of resamples, and the seed."""

    level: float = 0.95
    resamples: int = 1000
    random_state: int | None = 0

    def __post_init__(self) -> None:
        if settings.above_zero("level", self.level, 1) == 1:
            raise ValueError("level must be below 1: 0.95 gives a 95% interval.")
        resamples = settings.whole("resamples", self.resamples, 20, 10**7)
        object.__setattr__(self, "resamples", resamples)
        seed = self.random_state
        if seed is not None and not (isinstance(seed, Integral) and seed >= 0):
            raise ValueError(f"random_state must be an integer of 0 or more, but it is {seed!r}.")

    def draw(self, statistics: Sequence[Statistic], sample: Sample | None = None) -> Array:
        """Return each statistic's value (a line each) on the same resamples (a column each)."""
        units = units_of(statistics, sample, self.random_state)
        matrices = [units.sums(statistic) for statistic in statistics]
        poisson = _Poisson(units.counts)
        mass = np.bincount(units.unit, units.mass, len(units.counts))
        total = (mass * units.counts).sum()
        # Small tables are resampled many at a time, large ones singly: memory stays flat.
        size = max(max(matrix.shape) for matrix in matrices)
        batch = _TASK if size < 8000 else 10 if size < 40_000 else 1

        @np.errstate(all="ignore")  # a metric may be undefined on some resamples
        def measure(drawn: Array) -> list[Array]:
            if units.last_is_steady:
                drawn[-1] = 1
            drawn *= total / np.einsum("i,ij->j", mass, drawn)
            # Unlike @, dot lets other threads run while it makes so few sums.
            return [
                statistic.formula(*matrix.dot(drawn).reshape(-1, statistic.size, batch))
                for statistic, matrix in zip(statistics, matrices, strict=True)
            ]

        def task(rng: np.random.Generator) -> Array:
            return np.hstack([measure(poisson.draw(rng, batch)) for _ in range(_TASK // batch)])

        seeds = np.random.default_rng(self.random_state).spawn(math.ceil(self.resamples / _TASK))
        shown = {"delay": PATIENCE, "leave": False, "disable": not _is_watched()}
        done = tqdm(in_threads(task, seeds), "Resampling", len(seeds), **shown)
        return np.hstack(list(done))[:, : self.resamples]


def in_threads(work: Callable[[Any], Result], items: Sequence[Any]) -> Iterator[Result]:
    """Yield the work's result for each item, in order. NumPy lets several run at once."""
    with ThreadPool(min(os.cpu_count() or 1, 4)) as threads:
        yield from threads.imap(work, items)


def _is_watched() -> bool:
    """Say whether a person is waiting, at a terminal or at a notebook."""
    shell: Any = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "kernel"):
        # A person's notebook accepts typing. nbval and nbconvert, which store outputs, do not.
        return bool(shell.get_parent().get("content", {}).get("allow_stdin"))
    return bool(sys.stderr and sys.stderr.isatty())


@cache
def _poisson_table() -> Array:
    """Return 65,536 evenly spaced quantiles of each small Poisson distribution, end to end."""
    values = np.arange(4 * _TABLE_MEANS)
    ends = np.rint(special.pdtr(values, np.arange(_TABLE_MEANS)[:, None]) * 2**16).astype(int)
    lengths = np.diff(ends, prepend=0).ravel()
    return np.repeat(np.tile(values, _TABLE_MEANS).astype(np.uint8), lengths)


class _Poisson:
    """Draws a Poisson number for each of some whole means, by 16 random bits and the table."""

    def __init__(self, counts: Array) -> None:
        in_table = counts < _TABLE_MEANS
        self.table = _poisson_table()
        self.offsets = np.where(in_table, counts, 0).astype(np.intp)[:, None] << 16
        self.all_single = bool((counts == 1).all())
        self.others = np.flatnonzero(~in_table)
        self.other_counts = counts[self.others, None]

    def draw(self, rng: np.random.Generator, batch: int) -> Array:
        size, table = len(self.offsets) * batch, self.table
        bits = rng.bit_generator.random_raw(size // 4 + 1).view(np.uint16)[:size].reshape(-1, batch)
        found = table[1 << 16 :].take(bits) if self.all_single else table.take(self.offsets + bits)
        drawn = found.astype(np.float64)
        if len(self.others):
            drawn[self.others] = rng.poisson(self.other_counts, (len(self.others), batch))
        if len(drawn) < 50:  # a resample of very few rows can come out empty: use each row once
            drawn[:, ~drawn.any(axis=0)] = 1
        return drawn
