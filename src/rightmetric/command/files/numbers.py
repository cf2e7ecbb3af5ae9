"""From text to numbers: decimal commas, thousands marks, currency signs and percentages."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .cells import refuse
from .grid import looks_numeric

_DECORATION = "^(-?)(?:r\\$|us\\$|[$€£])|[€£]$|[ \u00a0\u202f']"
# A thousands mark has exactly three digits after it, and does not follow a lone zero.
_SHOWS_ITS_MARK = re.compile(r"-?0([.,])|-?\d*([.,])(?!\d{3}$)")


def is_number(text: pd.Series, decimal: str) -> pd.Series:
    """Say which cells can be read as numbers with this decimal mark."""
    return _fits(_bare(text), decimal)


def _bare(text: pd.Series) -> pd.Series:
    signed = text.str.replace(r"^\((.*)\)$", r"-\1", regex=True)  # as accountants write a loss
    return signed.str.replace("−", "-").str.replace(_DECORATION, r"\1", regex=True)


def _fits(bare: pd.Series, decimal: str) -> pd.Series:
    thousands = "," if decimal == "." else "."
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+)"
    return bare.str.fullmatch(
        rf"[+-]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:e[+-]?\d+)?%?"
    )


def decimal_mark(text: pd.Series) -> str | None:
    """Return the mark that most of the clear cells need: 0,5 needs the comma, and 1,500 neither."""
    bare = _bare(text.dropna())
    point, comma = _fits(bare, "."), _fits(bare, ",")
    if point.equals(comma):
        return None
    return "." if point.sum() >= comma.sum() else ","


def may_mark_thousands(text: pd.Series, mark: str) -> bool:
    """Say whether a mark seems to part thousands, as the point does if 998 stands beside 1.128."""
    bare = _bare(text.dropna())
    return bool(bare.str.fullmatch(r"-?\d{3}").any() and bare.str.contains(f"[{mark}]").any())


def evident_numbers(raw: pd.Series, decimal: str | None) -> pd.Series | None:
    """Read a column of bare numbers whose first cells show the decimal mark, as most columns do."""
    if not isinstance(raw.dtype, pd.StringDtype):
        return None
    first = pa.array(raw.array)[:100].drop_null().to_pylist()
    if not (first and looks_numeric(first[0])):
        return None
    marks = (found[1] or found[2] for found in map(_SHOWS_ITS_MARK.match, first) if found)
    return _cast(raw, decimal or next(marks, None))


def _cast(text: pd.Series, decimal: str | None) -> pd.Series | None:
    """Let Arrow read the numbers. With no mark, only whole ones. Return None if a cell is odd."""
    cells = pa.array(text.array)
    if decimal == ",":
        if pc.any(pc.match_substring(cells, ".")).as_py():
            return None
        cells = pc.replace_substring(cells, ",", ".")
    for kind in (pa.int64(), pa.float64()) if decimal else (pa.int64(),):
        try:
            cells[:100].cast(kind)  # a failure costs as much as the cells that it is tried on
            return _exactly(cells.cast(kind), text)
        except pa.ArrowInvalid:
            continue
    return None


def _exactly(numbers: pa.Array, text: pd.Series) -> pd.Series:
    """Return a Series in which long whole numbers, which are IDs, keep all of their digits."""
    values = np.require(numbers, requirements="W")
    column = pd.Series(values, text.index, name=text.name, copy=False)
    if values.dtype.kind == "i" or not (values >= 2**53).any():
        return column
    if pa.types.is_integer(numbers.type):
        return pd.Series(pd.Int64Dtype().__from_arrow__(numbers), text.index, name=text.name)
    return text if text.dropna().str.fullmatch(r"\d+").all() else column


def as_numbers(text: pd.Series, decimal: str | None) -> pd.Series:
    """Read tidied text as numbers, or name the first cell that is none."""
    present = text.dropna()
    if decimal is None:
        why = "could have decimals or thousands: give the decimal mark (--decimal)"
        refuse(text, present.str.contains("[.,]"), why)
        decimal = "."
    bare = _bare(present) if present.str.contains("[^-0-9.,e%]").any() else present
    refuse(text, ~_fits(bare, decimal), f"is not a number with the decimal mark {decimal!r}")
    bare = bare.str.replace("," if decimal == "." else ".", "").str.replace(",", ".")
    if bare.str.endswith("%").any():
        refuse(text, bare.str.contains("e.*%"), "is not a plain percentage")
        bare = bare.str.replace("%", "e-2")  # 57% must be exactly what 0.57 is
    return _cast(bare.str.removeprefix("+").reindex(text.index), ".")
