"""Passes over long columns, made on two threads and in blocks that fit the processor's cache.

On a million rows, moving an intermediate array through memory takes longer than the arithmetic.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from .inputs import Array

_DOT_ROWS = 1 << 13  # a longer dot product starts BLAS's own threads, which slow ours


def at_once(work: Callable[[Any], Any], first: Any, second: Any) -> tuple[Any, Any]:
    """Do the same work on two things, in two threads."""
    with ThreadPoolExecutor(1) as pool:
        later = pool.submit(work, second)
        return work(first), later.result()


def in_halves(work: Callable[[slice], Any], rows: int, long: int) -> tuple[Any, ...]:
    """Do the work on each half of the rows at once or, if they are not long, on them all."""
    if rows < long:
        return (work(slice(0, rows)),)
    return at_once(work, slice(0, rows // 2), slice(rows // 2, rows))


def cut(*columns: Any, rows: int = 1 << 16) -> Iterator[list[Any]]:
    """Yield the same block of rows from each column. None, for no weights, stays None."""
    for start in range(0, len(columns[0]), rows):
        yield [None if each is None else each[start : start + rows] for each in columns]


def total(weights: Array | None, *factors: Array) -> float:
    """Add up the product of some columns, counting weights, with no array in between."""
    columns = factors if weights is None else (*factors, weights)
    if len(columns) != 2 or columns[0].dtype == bool:
        return float(np.einsum(",".join("i" * len(columns)) + "->", *columns))
    (a, b), odd = columns, len(columns[0]) % _DOT_ROWS
    rest = np.vecdot(a[odd:].reshape(-1, _DOT_ROWS), b[odd:].reshape(-1, _DOT_ROWS))
    return float(a[:odd] @ b[:odd] + rest.sum())


def count(weights: Array | None, marked: Array) -> float:
    """Count the marked rows, by their weights if they have any."""
    return float(np.count_nonzero(marked)) if weights is None else total(weights, marked)


def sum_of(
    term: Callable[..., Array], weights: Array | None, *columns: Array, power: int = 1
) -> float:
    """Add up a power of a term that each row's values give, counting weights."""
    return sum(total(counts, *[term(*block)] * power) for *block, counts in cut(*columns, weights))
