"""Files of text: CSV and its relatives, and JSON. They may be compressed."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import charset_normalizer
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from . import grid
from .grid import Grid, filled


def read_text(path: Path, expected: Sequence[str]) -> Grid:
    """Return a text file's grid. `expected` names columns, which helps to find the header."""
    data = _as_utf8(path)
    if re.match(rb'\s*\[?\s*\{\s*"', data):
        return _read_json(data)

    start = data[: 1 << 22].decode(errors="ignore")  # the cut may fall inside a letter
    # The comma is tried last, as it may be the decimal mark of a file with another separator.
    for separator in "\t;|,":
        reader = csv.reader(io.StringIO(start, newline=""), delimiter=separator)
        rows = list(islice(reader, grid.HEADER_WITHIN))
        widths = Counter(len(row) for row in reversed(rows) if any(map(str.strip, row)))
        if not widths:
            raise ValueError(f"{path.name} is empty.")
        if (width := widths.most_common(1)[0][0]) > 1:
            break
    top = grid.find_header(rows, expected)
    reader = csv.reader(rest := io.StringIO(start, newline=""), delimiter=separator)
    header = next(islice(reader, top, None))
    below = [row for row in rows[top + 1 :] if len(row) == width and any(map(str.strip, row))]
    body = _Body(data, len(start[: rest.tell()].encode()), separator, width, first_row=top + 2)
    header = _fitted(header, below, body)
    return Grid(header, below[0] if below else [""] * width, body.load, separator)


def _as_utf8(path: Path) -> bytes:
    grid.limit(path.stat().st_size, grid.MOST_BYTES, "bytes")
    unpacked, lines = io.BytesIO(), 0
    with pa.input_stream(path) as stream:  # which undoes gzip, bz2 and zstd, by the file's ending
        while piece := stream.read(1 << 20):
            unpacked.write(piece)
            lines += int(np.count_nonzero(np.frombuffer(piece, np.uint8) == ord("\n")))
            grid.limit(unpacked.tell(), grid.MOST_BYTES, "bytes")
            grid.limit(lines - 1, grid.MOST_ROWS, "lines")
    tried: dict[str, Any] = {"cp_isolation": ["utf_8", "utf_16", "cp1252"], "threshold": 10}
    text = charset_normalizer.from_bytes(unpacked.getvalue(), **tried).best()
    if text is None or "\0" in str(text):
        raise ValueError(
            f"{path.name} is not text in UTF-8, UTF-16 or Windows-1252. If it is an archive, "
            "unpack it: only .gz, .bz2 and .zst are read as they are."
        )
    return str(text).encode()


def _read_json(data: bytes) -> Grid:
    if data.lstrip().startswith(b"{") and re.search(
        rb"\}\s*\n\s*\{", data
    ):  # an object on each line
        data = b"[" + b",\n".join(line for line in data.splitlines() if line.strip()) + b"]"
    try:
        table = pd.DataFrame(json.loads(data), dtype=object).reset_index(drop=True)
    except (ValueError, TypeError, AttributeError) as error:
        raise ValueError(f"The file cannot be read as JSON, an object a row: {error}") from error
    table = table.map(lambda cell: str(cell) if isinstance(cell, list | dict) else cell)
    table = table.infer_objects()
    return grid.grid_of(list(map(str, table)), table.set_axis(table.index + 1))


@dataclass(frozen=True)
class _Body:
    """The rows below a header."""

    data: bytes
    start: int
    separator: str
    width: int
    first_row: int

    def load(self, places: list[int]) -> pd.DataFrame:
        if self.start == len(self.data):
            return pd.DataFrame(columns=places)
        blank: list[int] = []
        try:
            table = self._parse(places)
        except pa.ArrowInvalid:
            # Only a single thread knows the number of the row that it is reading.
            table = self._parse_row_by_row(places, blank)
        cells = table.to_pandas(types_mapper=lambda _: pd.StringDtype("pyarrow"))
        index = pd.RangeIndex(self.first_row, self.first_row + len(cells) + len(blank))
        cells.columns, cells.index = places, index.delete(blank)
        quoted = self.data.find(b'"', self.start) >= 0
        if quoted and len(index) < self.data.count(b"\n", self.start, len(self.data) - 1) + 1:
            self._refuse_an_open_quote(places, cells)
        return cells

    def _parse(self, places: list[int], odd_row: Any = None) -> Any:
        names = [str(place) for place in places]
        return pyarrow.csv.read_csv(
            pa.py_buffer(self.data)[self.start :],
            pyarrow.csv.ReadOptions(
                column_names=[str(place) for place in range(self.width)],
                use_threads=odd_row is None,
                block_size=1 << 22,
            ),
            pyarrow.csv.ParseOptions(
                delimiter=self.separator,
                newlines_in_values=b'"' in self.data,
                ignore_empty_lines=False,
                invalid_row_handler=odd_row,
            ),
            # As text, because a library that types 1.250 never asks whether it means 1250.
            pyarrow.csv.ConvertOptions(
                include_columns=names,
                column_types=dict.fromkeys(names, pa.large_string()),
                null_values=[""],
                strings_can_be_null=True,
            ),
        )

    def _parse_row_by_row(self, places: list[int], blank: list[int]) -> Any:
        ragged: list[Any] = []

        def odd_row(row: Any) -> str:
            if row.text.replace(self.separator, "").strip():
                ragged.append(row)
                return "error"
            blank.append(row.number - 1)
            return "skip"

        try:
            return self._parse(places, odd_row)
        except pa.ArrowInvalid as error:
            if not ragged:
                raise
            raise ValueError(
                f"Row {ragged[0].number + self.first_row - 1} does not have the table's "
                f"{self.width} columns, but {ragged[0].actual_columns}: {ragged[0].text[:80]!r}"
            ) from error

    def _refuse_an_open_quote(self, places: list[int], cells: pd.DataFrame) -> None:
        """A quote that is never closed swallows the rows after it, with their separators."""
        if len(places) < self.width:
            self.load(list(range(self.width)))  # it may be in a column that is not in use
            return
        for _, column in cells.items():
            for row, cell in column[column.str.contains("\n", regex=False, na=False)].items():
                if any(
                    line.count(self.separator) >= self.width - 1 for line in cell.split("\n")[1:]
                ):
                    raise ValueError(f"Row {row} opens a quote that it does not close.")


def _fitted(header: list[str], below: list[list[str]], body: _Body) -> list[str]:
    """Allow for separators at the ends of lines and for R's row names, but for no other misfit."""
    unnamed = list(range(len(header), body.width))
    if not filled(header[body.width :]) and not (unnamed and body.load(unnamed).count().any()):
        return (header + [""] * body.width)[: body.width]
    row_names = len(unnamed) == 1 and len({row[0] for row in below}) == len(below)
    # Between commas, the extra cell may be half of a number, unless others show a decimal point.
    points = any(re.fullmatch(r"-?\d*\.\d+", cell) for row in below for cell in row)
    if row_names and (body.separator != "," or points):
        return ["", *header]
    raise ValueError(
        f"The header has {len(header)} names, but row {body.first_row} has {body.width} cells. "
        "Is a decimal comma being read as a separator?"
    )
