"""What the bootstrap draws: whole periods, or rows that are pooled where that changes nothing."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from ..inputs import Array, Sample
from ..metrics.statistic import Statistic

_BUNDLES = 10_000  # so many that the dealing moves an interval's width by less than 1%


class Units(NamedTuple):
    """Some rows, each with a mass, in units that are drawn `counts` times on average."""

    rows: Array
    mass: Array
    unit: Array
    counts: Array
    last_is_steady: bool = False  # the last unit is in every resample exactly once

    def sums(self, statistic: Statistic) -> Any:
        """Return a matrix of what each unit (a column) adds to each of the statistic's sums."""
        parts = [self.mass, *(self.mass * column[self.rows] for column in statistic.columns)]
        if statistic.groups is None:
            return np.stack([np.bincount(self.unit, part, len(self.counts)) for part in parts])
        places = statistic.groups[self.rows], self.unit
        shape = statistic.size, len(self.counts)
        return sparse.vstack([sparse.csc_array((part, places), shape) for part in parts], "csc")


def units_of(statistics: Sequence[Statistic], sample: Sample | None, seed: Any) -> Units:
    """Return the units that all the statistics are resampled in."""
    if sample is None or statistics[0].of_periods:
        return _pooled(statistics, None, None)[0]
    if sample.periods is not None:
        rows = np.arange(len(sample.truth))
        mass = np.ones(len(rows)) if sample.mass is None else sample.mass
        return Units(rows, mass, sample.periods, np.ones(sample.periods.max() + 1))
    cells, rest = _pooled(statistics, sample.weights, sample.counts)
    only_means = all(statistic.groups is None for statistic in statistics)
    many = len(cells.counts) > 5 * _BUNDLES and cells.counts.mean() < 20
    units = _bundled(cells, seed) if only_means and many else cells
    return units if rest is None else _with_steady_unit(units, cells.rows, rest)


def _pooled(
    statistics: Sequence[Statistic], weights: Array | None, counts: Array | None
) -> tuple[Units, Array | None]:
    """Make one unit of the rows that no statistic can tell apart.

    Cases of unequal weight are drawn as fewer cases of equal weight, whose sum has the same
    variance and about the same skew. The rest of their mass, also returned, does not vary.
    """
    cell = _number_distinct([key for statistic in statistics for key in statistic.keys])
    rows, unit = _one_row_of_each(cell), np.arange(cell.max() + 1)
    if weights is None:
        return Units(rows, np.ones(len(rows)), unit, np.bincount(cell, counts).astype(float)), None
    mass = weights if counts is None else weights * counts
    total = np.bincount(cell, mass)
    share = weights / total[cell]  # whose powers cannot overflow
    squares, cubes = np.bincount(cell, mass * share), np.bincount(cell, mass * share * share)
    cases = np.floor((squares / cubes) ** 2 * squares / total + 1e-6)
    each = np.sqrt(squares / cases) * np.sqrt(total)
    rest = total - cases * each
    return Units(rows, each, unit, cases), np.where(rest > 1e-9 * total, rest, 0)


def _bundled(cells: Units, seed: Any) -> Units:
    """Deal the cases into bundles at random. A mean varies just as much if bundles are drawn."""
    each_case = cells.unit.repeat(cells.counts.astype(int))
    bundle = np.random.default_rng(seed).integers(_BUNDLES, size=len(each_case))
    return Units(cells.rows[each_case], cells.mass[each_case], bundle, np.ones(_BUNDLES))


def _with_steady_unit(units: Units, rows: Array, mass: Array) -> Units:
    rows, mass = rows[mass > 0], mass[mass > 0]
    if not len(rows):
        return units
    more = rows, mass, np.full(len(rows), len(units.counts)), np.ones(1)
    rows, mass, unit, counts = map(np.append, units[:4], more)
    return Units(rows, mass, unit, counts, last_is_steady=True)


def _number_distinct(keys: Sequence[Array]) -> Array:
    """Number the distinct rows in sorted order, which owes nothing to the order they came in."""
    cell = _ranks(keys[0])
    for key in keys[1:]:
        if cell.max() == len(cell) - 1:  # every row stands alone already
            break
        if (key[_one_row_of_each(cell)][cell] != key).any():
            rank = _ranks(key)
            cell = _ranks(cell * (rank.max() + 1) + rank)
    return cell


def _ranks(values: Array) -> Array:
    """Return 0 for the lowest value, 1 for the next, and so on."""
    if values.dtype.kind in "iu" and values.max() < 4 * len(values):  # counting beats sorting
        return np.asarray((np.bincount(values) > 0).cumsum()[values] - 1)
    return np.unique(values, return_inverse=True)[1]


def _one_row_of_each(cell: Array) -> Array:
    rows = np.empty(cell.max() + 1, dtype=np.intp)
    rows[cell] = np.arange(len(cell))
    return rows
