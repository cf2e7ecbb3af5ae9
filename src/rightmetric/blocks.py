"""Passes over long columns, made on two threads and in blocks that fit the processor's cache.

On a million rows, moving an intermediate array through memory takes longer than the arithmetic.
"""

import math
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

ROWS = 1 << 18  # the longest block: on much shorter ones, the threads only wait for each other
# One long dot product would start BLAS's own threads, which slow ours. And NumPy lets another
# thread run only while it works through more than 500 short ones.
_DOT_ROWS = 1 << 8


@cache
def _helpers(process: int) -> ThreadPoolExecutor:
    # A forked process inherits none of the threads, so each process has its own.
    return ThreadPoolExecutor(thread_name_prefix="rightmetric")


def at_once(work: Callable[[Any], Any], first: Any, second: Any) -> tuple[Any, Any]:
    """Do the same work on two things: in two threads, unless no other thread gets to it in time."""
    try:
        later = _helpers(os.getpid()).submit(copy_context().run, work, second)  # keeps np.errstate
    except RuntimeError:  # once the main thread has ended, a pool takes no more work
        return work(first), work(second)
    done = work(first)
    return done, work(second) if later.cancel() else later.result()


def cut(*columns: Any, rows: int) -> Iterator[list[Any]]:
    """Yield the same block of rows from each column. None, for no weights, stays None."""
    for start in range(0, len(columns[0]), rows):
        yield [None if column is None else column[start : start + rows] for column in columns]


def each(work: Callable[..., Any], *columns: Any) -> list[Any]:
    """Return what the work gives for each block of the columns, in order."""
    rows = len(columns[0])
    if rows <= ROWS:
        return [work(*columns)]
    half = math.ceil(rows / (2 * ROWS))
    parts = list(cut(*columns, rows=math.ceil(rows / (2 * half * _DOT_ROWS)) * _DOT_ROWS))
    first, second = at_once(lambda some: [work(*p) for p in some], parts[:half], parts[half:])
    return [*first, *second]


def sums(work: Callable[..., Any], *columns: Any) -> Any:
    """Add up, over the blocks, the number or the numbers that the work gives."""
    first, *rest = each(work, *columns)
    return np.sum([first, *rest], axis=0).tolist() if rest else first


def total(weights: Array | None, column: Array, squared: bool = False) -> float:
    """Add up a column or its squares, counting weights."""
    if weights is None and not squared:
        return float(column.sum())
    a = b = column.astype(np.float64, copy=False)
    if weights is not None:
        b = weights * a if squared else weights
    odd = len(a) % _DOT_ROWS
    rest = np.vecdot(a[odd:].reshape(-1, _DOT_ROWS), b[odd:].reshape(-1, _DOT_ROWS))
    return float(rest.sum() + (a[:odd] @ b[:odd] if odd else 0))


def count(weights: Array | None, marked: Array) -> float:
    """Count the marked rows, by their weights if they have any."""
    if weights is None:
        return float(np.count_nonzero(marked))
    return sum_of(lambda rows: rows.view(np.uint8), weights, marked)


def sum_of(
    term: Callable[..., Array], weights: Array | None, *columns: Array, squared: bool = False
) -> float:
    """Add up a term that each row's values give, or its square, counting weights."""
    found = sums(lambda *block: total(block[-1], term(*block[:-1]), squared), *columns, weights)
    return float(found)


def ends(values: Array, copy: Array | None = None) -> Array:
    """Return the lowest and the highest value, or NaN if one is missing. Fill `copy` on the way."""

    def work(block: Array, copy: Array | None) -> tuple[Any, Any]:
        if copy is not None:
            copy[:], block = block, copy
        return block.min(), block.max()

    found = np.array(each(work, values, copy), dtype=np.float64)
    return found[0] if len(found) == 1 else np.array([found.min(), found.max()])


def take(values: Array, rows: Array) -> Array:
    """Return the values of some rows."""
    # Or NumPy would gather a table's column anew for every block.
    values, taken = np.ascontiguousarray(values), np.empty(len(rows), values.dtype)
    each(lambda block, out: values.take(block, out=out, mode="clip"), rows, taken)
    return taken
