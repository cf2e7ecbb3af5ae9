"""A file's columns by name, as the file has them. Each is fetched only when it is asked for."""

import csv
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from xml.etree.ElementTree import ParseError

import pandas as pd
import pyarrow as pa
from python_calamine import CalamineError

from . import cells
from .grid import Grid, key, looks_numeric
from .parquet import read_parquet
from .text import read_text
from .workbook import read_workbook

# What the libraries raise for a damaged file. A KeyError is a part missing from a workbook.
_DAMAGE = (
    pa.ArrowException,
    CalamineError,
    csv.Error,
    zipfile.error,
    zlib.error,
    ParseError,
    OSError,
    EOFError,
    KeyError,
)


class RawTable:
    """A file's cells, less its empty rows. `expected` names columns, to help find the header."""

    def __init__(self, path: str | Path, expected: Sequence[str], sheet: str | None) -> None:
        self._path = Path(path)
        with self._naming_damage():
            self._grid = _open(self._path, expected, sheet)
        self._places: dict[str, list[int]] = {}
        for place, name in enumerate(self._grid.header):
            self._places.setdefault(" ".join(name.split()) or f"Unnamed: {place}", []).append(place)
        self._cells: dict[int, pd.Series] = {}
        self._rows: pd.Index | None = None  # those in use, once any column has been loaded
        self._loaded_names: tuple[str, ...] = ()

    @contextmanager
    def _naming_damage(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            if getattr(error, "filename", None):  # the system's own: no such file, say
                raise
            raise ValueError(f"{self._path.name} cannot be read: {error}") from error

    @property
    def names(self) -> list[str]:
        """The names of the columns, without stray spaces."""
        return list(self._places)

    @property
    def sheet(self) -> str | None:
        """The sheet that was read, if the file has others."""
        return self._grid.sheet

    def find(self, name: str) -> str:
        """Return the file's own spelling of a column's name."""
        matches = [name] if name in self._places else [n for n in self.names if key(n) == key(name)]
        if len(matches) != 1:
            how_many = "more than one" if matches else "no"
            shown = str(self.names[:40]) + " and more" * (len(self.names) > 40)
            where = f" in sheet {self.sheet!r}" * bool(self.sheet)
            raise ValueError(
                f"There is {how_many} column {name!r}{where}. The columns are {shown}."
            )
        return matches[0]

    def first_cell(self, name: str) -> object:
        """Return a column's first cell, without loading the column."""
        return self._grid.first_row[self._places[name][0]]

    def starts_with_a_number(self, name: str) -> bool:
        """Say whether a column's first cell is a plain number."""
        return looks_numeric(self.first_cell(name))

    def is_padding(self, name: str) -> bool:
        """Say whether a column has neither a name nor a value, as after a line's last separator."""
        return not self._grid.header[self._places[name][0]].strip() and _blank(self.raw(name)).all()

    def load(self, names: Sequence[str]) -> None:
        """Fetch the columns' cells. Each call passes over the file, so ask for them together."""
        places = sorted({p for name in names if (p := self._places[name][0]) not in self._cells})
        if not places:
            return
        with self._naming_damage():
            loaded = self._grid.load(places)
            if self._rows is None:
                self._rows = self._rows_with_anything(loaded)
        self._cells |= dict(loaded.items())
        self._loaded_names += tuple(names)
        if len(self._cells) == len(self._grid.header):  # the file's bytes can be let go
            self._grid = self._grid._replace(load=lambda _: pd.DataFrame())
        self._drop_other_rows()

    def _rows_with_anything(self, loaded: pd.DataFrame) -> pd.Index:
        empty = _blank_rows(loaded)
        others = sorted(set(range(len(self._grid.header))) - set(loaded))
        if len(empty) and others:
            empty = _blank_rows(self._grid.load(others).loc[empty])
        if len(empty) == len(loaded):
            raise ValueError(f"{self._path.name} has no rows below its header.")
        return loaded.index.drop(empty) if len(empty) else loaded.index

    def keep(self, rows: pd.Index) -> None:
        """Use only these rows from now on."""
        self._rows = rows
        self._drop_other_rows()

    def _drop_other_rows(self) -> None:
        for place, column in self._cells.items():
            if self._rows is not None and len(column) != len(self._rows):
                self._cells[place] = column.loc[self._rows].infer_objects()

    def raw(self, name: str) -> pd.Series:
        """Return a column's cells as the file has them."""
        self.load([name])
        return self._cells[self._places[name][0]].rename(name)


def _open(path: Path, expected: Sequence[str], sheet: str | None) -> Grid:
    path.stat()  # a missing file gets the system's own message, whatever its format
    if path.is_dir() or path.suffix.lower() in (".parquet", ".pq"):
        return read_parquet(path)
    if path.suffix.lower() in (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"):
        return read_workbook(path, expected, sheet)
    return read_text(path, expected)


def _blank(column: pd.Series) -> pd.Series:
    if not cells.is_text(column):
        return column.isna()
    return (cells.as_text(column).str.strip() == "").fillna(True).astype(bool)


def _blank_rows(loaded: pd.DataFrame) -> pd.Index:
    rows = loaded.index
    for _, column in loaded.items():
        if len(rows):
            rows = rows[_blank(column if rows is loaded.index else column.loc[rows]).to_numpy()]
    return rows
