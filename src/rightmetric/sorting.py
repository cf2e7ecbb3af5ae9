"""Sorting and searching, which is where a ranking metric spends nearly all of its time.

A long column is split at its median, and the two halves are worked on at once.
"""

import numpy as np

from . import blocks
from .inputs import Array

# Below this many rows, a second thread costs more than it saves.
LONG = 50_000


def by_class(truth: Array, values: Array) -> tuple[Array, Array]:
    """Return copies of the positive rows' values and of the negative rows', in any order.

    Negatives from the end fill the places that positives leave, so most rows need no picking.
    """
    positives, copy = truth.nonzero()[0], np.empty_like(values)
    count = len(truth) - len(positives)
    copy[:count] = values[:count]
    copy[positives[: positives.searchsorted(count)]] = values[count:].compress(~truth[count:])
    return values.take(positives, out=copy[count:], mode="clip"), copy[:count]


def sort_in_place(values: Array) -> Array:
    """Sort the values where they are, and return them."""
    if len(values) < LONG:
        values.sort()
    else:
        values.partition(middle := len(values) // 2)
        blocks.at_once(np.ndarray.sort, values[:middle], values[middle:])
    return values


def sort_with_rows(values: Array, among: Array | None = None) -> tuple[Array, Array]:
    """Return the values (of the marked rows) in order, and the row that each came from."""
    # Sorting numbers is three times as fast as argsort, so each value carries its row in the last
    # bits of a float. That can misplace only values that agree in all their other bits.
    values, row_bits = np.ascontiguousarray(values), (1 << len(values).bit_length()) - 1

    def pack(rows: Array) -> None:
        rows |= _first_bits(values.take(rows), row_bits)

    rows = np.arange(len(values)) if among is None else among.nonzero()[0]
    blocks.each(pack, rows)
    sort_in_place(rows)
    negative = rows[: rows.searchsorted(0)]
    negative[:] = negative[::-1]  # read as integers, the floats below zero sort backwards
    rows &= row_bits
    ordered = blocks.take(values, rows)
    if (ordered[1:] < ordered[:-1]).any():
        bits = _first_bits(ordered.copy(), row_bits)
        alike = np.concatenate([[False], bits[1:] == bits[:-1], [False]])
        unsure = (alike[1:] | alike[:-1]).nonzero()[0]
        right = unsure[ordered[unsure].argsort(kind="stable")]
        rows[unsure], ordered[unsure] = rows[right], ordered[right]
    return ordered, rows


def _first_bits(spare: Array, row_bits: int) -> Array:
    """Return each value's bits with the last ones cleared. This may overwrite the values."""
    bits = spare.astype(np.float64, copy=False).view(np.int64)
    bits &= ~row_bits
    return bits


def search(ordered: Array, wanted: Array) -> Array:
    """Return how many of the ordered values lie below each wanted one, which are in order too."""
    if len(wanted) < LONG:
        return ordered.searchsorted(wanted)
    below = np.empty(len(wanted), dtype=np.intp)

    def work(half: slice) -> None:
        for keys, out in blocks.cut(wanted[half], below[half], rows=1 << 13):
            start, stop = ordered.searchsorted(keys[[0, -1]])
            np.add(ordered[start:stop].searchsorted(keys), start, out=out)

    blocks.at_once(work, slice(len(wanted) // 2), slice(len(wanted) // 2, None))
    return below


def run_starts(ordered: Array) -> Array:
    """Return the position at which each run of equal values starts."""
    is_new = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_new[1:])
    return is_new.nonzero()[0]
