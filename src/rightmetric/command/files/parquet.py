"""A Parquet file, or a folder of its parts."""

from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.dataset

from . import grid
from .grid import Grid


def read_parquet(path: Path) -> Grid:
    """Return the grid. A folder's name such as `year=2019` is a column too."""
    parts = pyarrow.dataset.dataset(path, format="parquet", partitioning="hive")
    if not parts.files:
        raise ValueError(f"The folder {path.name} has no Parquet files in it.")
    grid.limit(parts.count_rows(), grid.MOST_ROWS, "rows")
    names = parts.schema.names

    def load(places: list[int]) -> pd.DataFrame:
        table = parts.to_table(columns=[names[place] for place in places])
        cells = pd.DataFrame(dict(zip(places, map(_as_series, table.columns), strict=True)))
        return cells.set_axis(cells.index + 1)

    return Grid(names, [0 if _is_number(kind) else "" for kind in parts.schema.types], load)


def _is_number(kind: Any) -> bool:
    return bool(
        pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)
    )


def _as_words(cell: Any) -> str:
    """Let a cell that is no single value pass as a label. Some tools store text as bytes."""
    return (
        cell.decode(errors="backslashreplace")
        if isinstance(cell, bytes)
        else f"{type(cell).__name__}"
    )


def _as_series(column: Any) -> pd.Series:
    if isinstance(column.type, pa.BaseExtensionType):  # a UUID, say
        column = column.cast(column.type.storage_type)
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if pa.types.is_nested(column.type) or "binary" in str(column.type):
        return column.to_pandas().map(_as_words, na_action="ignore").astype(object)
    if pa.types.is_decimal(column.type):
        # By way of text, so that 0.3 becomes the float nearest to it.
        return column.cast(pa.string()).cast(pa.float64()).to_pandas()
    if pa.types.is_integer(column.type) and column.null_count:
        column = column.cast(pa.string())  # as floats, long IDs would lose their last digits
    return column.to_pandas(date_as_object=False)
