"""Rows that add up the others. Scored as a case, one of them can decide a comparison."""

import re

import numpy as np
import pandas as pd

from . import cells

_TOTAL = r"(grand |sub-? ?)?totals?( geral| general| \(.*\))?:?"
_SUMMARY = r"sum|soma|average|mean|média|overall|.* total"  # ordinary labels too, except last
_WAY_OUT = "Delete it from the file or, if it is a case like the others, pass --all-rows."


def refuse_sums(table: pd.DataFrame) -> None:
    """Raise if, in two or more columns of numbers, one row is the sum of those above or below."""
    numeric = [column for _, column in table.items() if column.dtype.kind in "if"]
    if len(table) < 5 or len(numeric) < 2:
        return
    # The first rows are left out: any of them can be the sum of so few by chance.
    rows = np.append(0, np.arange(4, len(table)))
    agreeing = np.zeros(len(rows), dtype=int)
    for column in numeric:
        values = column.to_numpy(dtype=float, na_value=np.nan)
        sums = np.nancumsum(values)
        own = values[rows]
        others = np.where(rows == 0, sums[-1], sums[rows]) - own
        is_sum = np.abs(own - others) < 1e-3 * np.abs(own)
        is_sum &= np.abs(own) > 1  # or it could be the second of two labels
        # A model may forecast the total itself, and so be only near the sum of its parts.
        possible = (np.abs(own - others) <= 0.2 * np.abs(own)) | np.isnan(own)
        rows, agreeing = rows[possible], (agreeing + is_sum)[possible]
    at_an_end = np.isin(rows, [0, len(table) - 1]) & (len(table) >= 10)
    if (found := (agreeing >= 2) | ((agreeing == 1) & at_an_end)).any():
        row = table.index[rows[found.argmax()]]
        raise ValueError(f"Row {row} is the total of other rows. {_WAY_OUT}")


def refuse_named(column: pd.Series) -> None:
    """Raise if the last row, or a few others, are called a total. A common label is left alone."""
    # A subtotal is followed by a grand total, so the two ends of a long column are enough.
    ends = pd.concat([column.head(cells.SAMPLE), column[cells.SAMPLE :].tail(cells.SAMPLE)])
    text = cells.tidy(ends).fillna("")
    named = text.str.fullmatch(_TOTAL)
    if re.fullmatch(_SUMMARY, text.iloc[-1]) and (text == text.iloc[-1]).sum() == 1:
        named.iloc[-1] = True
    if named.any() and (named.sum() == 1 < len(named) or named.mean() < 0.01):
        row = named.idxmax()
        raise ValueError(
            f"Row {row} looks like a total: column {column.name!r} says {str(ends[row])[:40]!r}. "
            f"{_WAY_OUT}"
        )
