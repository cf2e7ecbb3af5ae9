"""Sorting and searching, which is where a ranking metric spends nearly all of its time.

A long column is split at its median, and the two halves are worked on at once.
"""

import numpy as np

from . import blocks
from .inputs import Array

# Below this many rows, starting a thread costs more than it saves.
LONG = 150_000


def by_class(truth: Array, values: Array) -> tuple[Array, Array]:
    """Return copies of the positive rows' values and of the negative rows', in any order.

    Negatives from the end fill the places that positives leave, so most rows need no picking.
    """
    positives, copy = truth.nonzero()[0], np.empty_like(values)
    count = len(truth) - len(positives)
    copy[:count] = values[:count]
    copy[positives[: positives.searchsorted(count)]] = values[count:].compress(~truth[count:])
    return values.take(positives, out=copy[count:], mode="clip"), copy[:count]


def sort_in_place(values: Array, split: bool = True) -> Array:
    """Sort the values where they are, and return them."""
    if len(values) < LONG or not split:
        values.sort()
    else:
        values.partition(len(values) // 2)
        blocks.in_halves(lambda half: values[half].sort(), len(values), LONG)
    return values


def sort_with_rows(
    values: Array, among: Array | None = None, split: bool = True
) -> tuple[Array, Array]:
    """Return the values (of the marked rows) in order, and the row that each came from."""
    # Sorting numbers is three times as fast as argsort, so each value carries its row in the last
    # bits of a float. That can misplace only values that agree in all their other bits.
    row_bits = (1 << len(values).bit_length()) - 1
    chosen = np.arange(len(values)) if among is None else among.nonzero()[0]
    rows = values.take(chosen).astype(np.float64, copy=False).view(np.int64)
    rows &= ~row_bits
    rows |= chosen
    sort_in_place(rows, split)
    negative = rows[: rows.searchsorted(0)]
    negative[:] = negative[::-1]  # read as integers, the floats below zero sort backwards
    rows &= row_bits
    ordered = values.take(rows)
    if (ordered[1:] < ordered[:-1]).any():
        # Nearly in order already, so a stable sort takes one pass.
        rows = rows.take(ordered.argsort(kind="stable"), out=chosen, mode="clip")
        ordered.sort(kind="stable")
    return ordered, rows


def search(ordered: Array, wanted: Array) -> Array:
    """Return how many of the ordered values lie below each wanted one, which are in order too."""
    if len(wanted) < LONG:
        return ordered.searchsorted(wanted)
    below = np.empty(len(wanted), dtype=np.intp)

    def work(half: slice) -> None:
        for keys, out in blocks.cut(wanted[half], below[half], rows=1 << 13):
            start, stop = ordered.searchsorted(keys[[0, -1]])
            np.add(ordered[start:stop].searchsorted(keys), start, out=out)

    blocks.in_halves(work, len(wanted), LONG)
    return below


def run_starts(ordered: Array) -> Array:
    """Return the position at which each run of equal values starts."""
    is_new = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_new[1:])
    return is_new.nonzero()[0]
