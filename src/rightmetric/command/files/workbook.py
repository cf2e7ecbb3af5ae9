"""An Excel or OpenDocument workbook."""

import re
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pandas as pd
from python_calamine import CalamineWorkbook, CellError, SheetVisibleEnum

from . import grid
from .grid import Grid, key

MOST_UNZIPPED_BYTES = 500 * 10**6  # Excel's cells take far more memory than a CSV's
_MOST_EMPTY_CELLS = 10_000_000
_FILLED_CELL = re.compile(rb'c r="([A-Z]+)(\d+)"[^>/]*><[^/]')


def read_workbook(path: Path, expected: Sequence[str], sheet: str | None) -> Grid:
    """Return the grid of the named sheet, or of the one visible sheet that can be meant."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
        grid.limit(size, MOST_UNZIPPED_BYTES, "bytes once unzipped")
    with CalamineWorkbook.from_path(path) as book:
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        every = book.sheet_names
        names = visible if sheet is None else [name for name in every if key(name) == key(sheet)]
        if path.suffix.lower() in (".xlsx", ".xlsm"):
            names = [name for name in names if not _is_only_strays(path, name)]
        sheets = {name: _cells(book, name) for name in names}
    tops = {name: cells[: grid.HEADER_WITHIN].to_numpy() for name, cells in sheets.items()}
    filled = [name for name, top in tops.items() if any(map(grid.filled, top))]
    fitting = [name for name in filled if grid.row_with(expected, tops[name]) is not None]
    if len(chosen := fitting or filled) != 1:
        choices = [name + " (hidden)" * (name not in visible) for name in every]
        raise ValueError(f"Say which sheet holds the table (--sheet): {choices}.")
    cells, top = sheets[chosen[0]], grid.find_header(list(tops[chosen[0]]), expected)
    header = ["" if name is None else str(name) for name in cells.iloc[top]]
    named_sheet = chosen[0] if len(every) > 1 else None
    return grid.grid_of(header, cells[top + 1 :].infer_objects(), named_sheet)


def _cells(book: Any, name: str) -> pd.DataFrame:
    """Return a sheet up to its last column that shows anything. An empty cell is None."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
    cells = np.array(rows, dtype=object, ndmin=2)
    used = np.not_equal(cells, None)  # type: ignore[call-overload]
    cells[used] = [_shown(cell) for cell in cells[used]]
    shows = np.flatnonzero(np.not_equal(cells, None).any(axis=0))  # type: ignore[call-overload]
    return pd.DataFrame(
        cells[:, : shows.max(initial=0) + 1], range(1, len(cells) + 1), dtype=object
    )


def _shown(cell: Any) -> Any:
    if isinstance(cell, CellError):
        return cell.value  # such as "#REF!", which must not pass for an empty cell
    return None if isinstance(cell, str) and not cell.strip() else cell


def _is_only_strays(path: Path, name: str) -> bool:
    """Say whether a sheet is a few cells far apart. Raise if it is a table and a far cell.

    The library makes room for every cell up to the furthest, so one stray can take gigabytes.
    """
    cells = _FILLED_CELL.findall(_xml_of_sheet(path, name)) or [(b"A", b"1")]
    column = max({column for column, _ in cells}, key=lambda each: (len(each), each)).decode()
    row = int(cells[-1][1])
    width = sum((ord(letter) - 64) * 26**i for i, letter in enumerate(reversed(column)))
    if width * row <= _MOST_EMPTY_CELLS + 2 * len(cells):
        return False
    if len(cells) < 6:
        return True
    raise ValueError(
        f"Sheet {name!r} reaches column {column} and row {row}, and is nearly all empty. Delete "
        "the stray cells that lie far from the table, or name another sheet (--sheet)."
    )


def _xml_of_sheet(path: Path, name: str) -> bytes:
    with zipfile.ZipFile(path) as archive:
        sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).findall(".//{*}sheet")
        fields = {sheet.get("name"): sheet.attrib for sheet in sheets}[name]
        link = next(value for field, value in fields.items() if field.endswith("}id"))
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        target = {each.get("Id"): each.attrib["Target"] for each in links}[link]
        return archive.read("xl/" + target.removeprefix("/").removeprefix("xl/"))
