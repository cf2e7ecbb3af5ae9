"""A file's columns by name, each read as what it holds."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from . import cells
from .formats import key, read_grid


def read_table(
    path: str | Path,
    columns: Sequence[str] | None = None,
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
) -> pd.DataFrame:
    """Read a CSV, Excel or Parquet file, as the `rightmetric compare` command does.

    It copes with semicolons, decimal commas, percentages, day-first dates, Windows encodings, a
    title above the header and empty rows. Labels come back in lower case, without stray spaces.
    What it cannot read, or could read in two ways, raises a `ValueError` naming column and row.

    Parameters
    ----------
    path : str or Path
        The file. Its ending says whether it is Excel or Parquet; any other is read as text.
    columns : list of str, optional
        The columns that you will use, in any letter case. A missing value in one is an error.
        By default every column is read, and missing values are kept as missing.
    sheet : str, optional
        The Excel sheet, if more than one could be meant.
    decimal : {".", ","}, optional
        The decimal mark, if the file does not settle it.
    day_first : bool, optional
        Whether 01/02/2019 is in February, if the file does not settle it.

    Returns
    -------
    DataFrame
        Its index is the number of each row in the file.

    Examples
    --------
    >>> path = rm.datasets.example_file()
    >>> rm.read_table(path, ["outcome", "logistic"]).shape
    (2958, 2)
    """
    table = FileTable(path, columns or (), sheet=sheet, decimal=decimal, day_first=day_first)
    if columns is None:
        return pd.DataFrame({name: table.column(name, complete=False) for name in table.names})
    return pd.DataFrame({name: table.column(table.find(name)) for name in columns})


class FileTable:
    """A file's table. A column is interpreted only when asked for, so an unused one cannot fail."""

    def __init__(
        self,
        path: str | Path,
        expected: Sequence[str] = (),
        *,
        sheet: str | None = None,
        decimal: str | None = None,
        day_first: bool | None = None,
    ) -> None:
        if decimal not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ',', but it is {decimal!r}.")
        self._decimal, self._day_first = decimal, day_first
        header, grid, self._separator = read_grid(Path(path), expected, sheet)
        # A row is left out only if it has nothing in it at all.
        empty = grid.index
        for _, column in grid.items():
            rest = column if empty is grid.index else column[empty]
            blank = rest.isna() | (
                rest.astype("string").str.strip() == "" if _is_text(rest) else False
            )
            empty = empty[blank.to_numpy(dtype=bool)]
        self._grid = grid.drop(index=empty) if len(empty) else grid
        if self._grid.empty:
            raise ValueError(f"{Path(path).name} has no rows below its header.")
        self._places: dict[str, list[int]] = {}
        for place, name in enumerate(header):
            if name.strip() or cells.tidy(self._grid[place]).notna().any():
                self._places.setdefault(" ".join(name.split()) or f"Unnamed: {place}", []).append(
                    place
                )

    @property
    def names(self) -> list[str]:
        """The names of the columns, without stray spaces."""
        return list(self._places)

    def find(self, name: str) -> str:
        """Return the file's own spelling of a column's name."""
        matches = [name] if name in self._places else [n for n in self.names if key(n) == key(name)]
        if len(matches) != 1:
            how_many = "more than one" if matches else "no"
            raise ValueError(f"There is {how_many} column {name!r}. The columns are {self.names}.")
        return matches[0]

    def _raw(self, name: str) -> pd.Series:
        place, *others = self._places[name]
        if others:
            raise ValueError(f"There is more than one column {name!r}: rename all but one.")
        return self._grid[place].rename(name)

    def sample(self, name: str) -> pd.Series:
        """Return a rough reading of a column's first cells. It never fails."""
        raw = self._grid[self._places[name][0]].head(cells.SAMPLE)
        if not _is_text(raw):
            return raw.dropna()
        text = cells.tidy(raw).dropna()
        if cells.kind_of(text) != "number":
            return cells.as_labels(text)
        mark = self._decimal or min(cells.decimal_marks(text), default=self._usual_decimal or ".")
        return cells.as_numbers(text[cells.is_number(text, mark)], mark, None)

    def column(self, name: str, complete: bool = True) -> pd.Series:
        """Return a column as numbers, dates or labels. If `complete`, no value may be missing."""
        column = self._raw(name)
        if _is_text(column):
            column = cells.tidy(column)
            kind = cells.kind_of(column)
            if kind == "number":
                column = cells.as_numbers(column, self._decimal, self._usual_decimal)
            elif kind == "date":
                column = cells.as_dates(column, self._day_first)
            else:
                column = cells.as_labels(column)
        if complete:
            cells.refuse(column, column.isna(), "the value is missing")
        if column.dtype.kind == "f":
            cells.refuse(column, np.isinf(column), "is not a finite number")
        return column

    @cached_property
    def _usual_decimal(self) -> str | None:
        """The decimal mark that the file's clear columns agree on, for those that are not clear."""
        samples = (column.head(cells.SAMPLE) for _, column in self._grid.items())
        texts = [cells.tidy(sample) for sample in samples if _is_text(sample)]
        numeric = [text for text in texts if cells.kind_of(text) == "number"]
        marks = {mark for text in numeric for mark in cells.decimal_marks(text)}
        if (
            not marks
            and self._separator == ","
            and not any(t.str.contains(",").any() for t in numeric)
        ):
            return "."
        return marks.pop() if len(marks) == 1 else None


def _is_text(column: pd.Series) -> bool:
    return column.dtype.kind not in "biufMm"
