"""What the reader of every format returns, and what they share: limits, and finding the header."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import pandas as pd

MOST_BYTES = 2 * 10**9
MOST_ROWS = 20_000_000
HEADER_WITHIN = 200  # rows


class Grid(NamedTuple):
    """A file's cells, with the columns numbered from 0. Text is not yet interpreted."""

    header: list[str]
    first_row: Sequence[Any]
    load: Callable[[list[int]], pd.DataFrame]  # those columns, indexed by their row in the file
    separator: str | None = None
    sheet: str | None = None  # if the file has others


def grid_of(header: list[str], cells: pd.DataFrame, sheet: str | None = None) -> Grid:
    """Return the grid of cells that are all in memory already."""
    cells = cells.set_axis(range(len(header)), axis="columns")
    first_row = cells.iloc[0].tolist() if len(cells) else [None] * len(header)
    return Grid(header, first_row, lambda places: cells[places], sheet=sheet)


def key(name: object) -> str:
    """Return a name as it is matched: letter case and stray spaces do not count."""
    return unicodedata.normalize("NFC", " ".join(str(name).split())).casefold()


def limit(size: int, most: int, unit: str) -> None:
    """Raise if a file is too large."""
    if size > most:
        raise ValueError(
            f"The file has more than {most:,} {unit}, which is the limit. Reduce it with GROUP BY "
            "and pass the groups' sizes as counts: chapter 28 of The Right Metric shows how."
        )


def filled(row: Sequence[Any]) -> int:
    """Return the number of cells that have something in them."""
    return sum(cell is not None and bool(str(cell).strip()) for cell in row)


def row_with(expected: Sequence[str], rows: Sequence[Sequence[Any]]) -> int | None:
    """Return the first row that has all the expected names, if any has."""
    wanted = set(map(key, expected))
    fits = (i for i, row in enumerate(rows) if filled(row) > 1 and wanted <= set(map(key, row)))
    return next(fits, None) if wanted else None


def find_header(rows: Sequence[Sequence[Any]], expected: Sequence[str]) -> int:
    """Return the row that has the expected names, or else the first as full as most rows are."""
    if (found := row_with(expected, rows)) is not None:
        return found
    usual = Counter(filter(None, map(filled, reversed(rows)))).most_common(1)[0][0]
    for i, row in enumerate(rows):
        # A saved index has no name. R does not even leave it a place.
        unnamed_index = filled(row) > 0 and not filled(row[:1])
        below = rows[i + 1] if i + 1 < len(rows) else []
        as_in_r = 1 < filled(row) == len(row) == len(below) - 1 and any(map(looks_numeric, below))
        if filled(row) + (unnamed_index or as_in_r) >= usual:
            return i
    return 0


def looks_numeric(cell: Any) -> bool:
    """Say whether a cell is a plain number, with either decimal mark."""
    try:
        float(str(cell).replace(",", "."))
    except ValueError:
        return False
    return True
