"""A file's columns, each read as what it holds."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from . import cells, dates, numbers, totals
from .cells import refuse
from .grid import looks_numeric
from .raw_table import RawTable


def read_table(
    path: str | Path,
    columns: Sequence[str] | None = None,
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    year_first: bool = False,
    all_rows: bool = False,
) -> pd.DataFrame:
    """Read a CSV, Excel, Parquet or JSON file, as the `rightmetric compare` command does.

    It copes with semicolons, decimal commas, percentages, day-first dates, Windows encodings, a
    title above the header and empty rows. Labels come back in lower case, without stray spaces.
    What it cannot read, or could read in two ways, raises a `ValueError` naming column and row.

    Parameters
    ----------
    path : str or Path
        The file, or a folder of Parquet parts. Its ending says whether it is Excel or Parquet, or
        compressed; any other is read as text.
    columns : list of str, optional
        The columns that you will use, in any letter case. A missing value in one is an error.
        By default every column is read, and missing values are kept as missing.
    sheet : str, optional
        The Excel sheet, if more than one could be meant, or if it is hidden.
    decimal : {".", ","}, optional
        The decimal mark, if the file does not settle it.
    day_first : bool, optional
        Whether 01/02/2019 is in February, if the file does not settle it.
    year_first : bool
        Read 24/03/01 as 1 March 2024.
    all_rows : bool
        Keep a row that looks like the total of others. By default it is an error.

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
    order = None if day_first is None else "day-first" if day_first else "month-first"
    order = "year-first" if year_first else order
    file = FileTable(path, columns or (), sheet=sheet, decimal=decimal, date_order=order)
    names = file.names if columns is None else [file.find(name) for name in columns]
    file.load([*names, file.names[0]])
    if columns is None:
        names = [name for name in names if not file.is_padding(name)]
    table = file.read(names, complete=columns is not None, all_rows=all_rows)
    return table if columns is None else table[names].set_axis(columns, axis="columns")


class FileTable(RawTable):
    """A file's table. A column is read only when asked for, so an unused one cannot fail."""

    def __init__(
        self,
        path: str | Path,
        expected: Sequence[str] = (),
        *,
        sheet: str | None = None,
        decimal: str | None = None,
        date_order: str | None = None,
    ) -> None:
        if decimal not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ',', but it is {decimal!r}.")
        super().__init__(path, expected, sheet)
        self._decimal, self._date_order = decimal, date_order
        self._unambiguous: dict[str, pd.Series] = {}  # columns that owe nothing to the others
        self._usual_decimals: dict[tuple[str, ...], str | None] = {}

    def keep(self, rows: pd.Index) -> None:
        """Use only these rows from now on."""
        super().keep(rows)
        self._unambiguous, self._usual_decimals = {}, {}

    def rough(self, name: str) -> pd.Series:
        """Return a column as well as it can be read, to see what it is. This never fails."""
        raw = self.raw(name)
        try:
            # Dates are slow to read, and it is enough to know that they are dates.
            first = str(self.first_cell(name)).strip().lower()
            if re.search(dates.ANY_DATE, first):
                return pd.Series(pd.NaT, raw.index, name=name)
            return self.interpreted(name)
        except ValueError:
            text, first_cells = cells.tidy(raw), cells.first_cells(raw)
            if _kind_of(first_cells) != "number":
                return text
            mark = numbers.decimal_mark(first_cells) or self._decimal or "."
            readable = numbers.is_number(text, mark) & ~text.str.contains("e.*%")
            return numbers.as_numbers(text.where(readable), mark)

    def refuse_named_totals(self, names: Sequence[str]) -> None:
        """Raise if one of these columns, the file's first, or an odd last cell calls a total."""
        loaded = filter(self.starts_with_a_number, self._loaded_names)
        ends_in_words = [name for name in loaded if not looks_numeric(self.raw(name).iloc[-1])]
        for column in map(self.raw, dict.fromkeys([self.names[0], *names, *ends_in_words])):
            if cells.is_text(column):
                totals.refuse_named(column)

    def read(
        self, names: Sequence[str], complete: bool = True, all_rows: bool = False
    ) -> pd.DataFrame:
        """Return the columns as numbers, dates or labels. If `complete`, none may miss a value."""
        for name in names:
            if len(self._places[name]) > 1:
                raise ValueError(f"There is more than one column {name!r}: rename all but one.")
        self.load(names)
        if not all_rows:
            self.refuse_named_totals([n for n in names if not self.starts_with_a_number(n)])
        found = {name: self.interpreted(name, among=tuple(names)) for name in names}
        for column in found.values():
            if complete:
                refuse(column, column.isna(), "the value is missing")
            if column.dtype.kind == "f":
                refuse(column, np.isinf(column), "is not a finite number")
        table = pd.DataFrame(found, copy=False)
        if not all_rows:
            totals.refuse_sums(table)
        return table

    def interpreted(self, name: str, among: tuple[str, ...] | None = None) -> pd.Series:
        """Return one column. Those that it is `among` may settle its decimal mark."""
        if name in self._unambiguous:
            return self._unambiguous[name]
        raw = self.raw(name)
        found = numbers.evident_numbers(raw, self._decimal) if cells.is_text(raw) else raw
        if found is None:
            kind = _kind_of(cells.first_cells(raw))
            if kind == "number":
                return self._as_numbers(raw, among or self._loaded_names)
            order = self._date_order
            found = dates.as_dates(raw, order) if kind == "date" else cells.as_labels(raw)
        return self._unambiguous.setdefault(name, found)

    def _as_numbers(self, raw: pd.Series, among: tuple[str, ...]) -> pd.Series:
        """Read by the given decimal mark, else the column's own, else that of the others."""
        typed, text = _numbers_and_text(raw)
        text = cells.tidy(text)
        first = text.dropna().head(cells.SAMPLE)
        own = mark = self._decimal or numbers.decimal_mark(first) or numbers.decimal_mark(text)
        if not own:
            if among not in self._usual_decimals:
                self._usual_decimals[among] = self._usual_decimal(among)
            usual = self._usual_decimals[among]
            mark = None if usual and numbers.may_mark_thousands(text, usual) else usual
        found = numbers.as_numbers(text, mark)
        found = found if typed is None else typed.fillna(found.astype(float))
        return self._unambiguous.setdefault(str(raw.name), found) if own else found

    def _usual_decimal(self, names: Sequence[str]) -> str | None:
        """Return the decimal mark that the clear columns agree on, for those that are not clear."""
        texts = (_numbers_and_text(raw)[1] for raw in map(self.raw, names) if cells.is_text(raw))
        numeric = [each for each in map(cells.first_cells, texts) if _kind_of(each) == "number"]
        marks = set(map(numbers.decimal_mark, numeric)) - {None}
        no_commas = not any(each.str.contains(",").any() for each in numeric)
        if not marks and self._grid.separator == "," and no_commas:
            return "."
        return marks.pop() if len(marks) == 1 else None


def _kind_of(first: pd.Series) -> str:
    """Say what most of a column's first cells are: "number", "date" or "label"."""
    if not len(first):
        return "label"
    if first.str.contains(dates.ANY_DATE).mean() > 0.5:
        return "date"
    numeric = numbers.is_number(first, ".") | numbers.is_number(first, ",")
    return "number" if numeric.mean() > 0.5 else "label"


def _numbers_and_text(raw: pd.Series) -> tuple[pd.Series | None, pd.Series]:
    """Part the cells that a spreadsheet holds as numbers, which have no decimal mark, from text."""
    if raw.dtype != object:
        return None, cells.as_text(raw)
    is_number = raw.map(type).isin([int, float]) & raw.notna()
    typed = raw.where(is_number).astype(float) if is_number.any() else None
    return typed, cells.as_text(raw.mask(is_number))
