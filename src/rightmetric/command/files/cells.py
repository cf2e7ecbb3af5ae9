"""Cells of text: tidying them, and reading them as labels. The index is the row in the file."""

import pandas as pd

SAMPLE = 2000  # the kind of a column is judged on this many of its cells
_MISSING = ["", "na", "n/a", "#n/a", "#n/d", "nan", "null", "<na>", "nat", "-"]
_TRUTHS = {"true": True, "false": False, "verdadeiro": True, "falso": False}
_SPREADSHEET_ERROR = r"#[a-zú/0]+[!?]"


def refuse(column: pd.Series, bad: pd.Series, why: str) -> None:
    """Raise if any cell is marked as bad, naming the column, the first such row and its text."""
    if bad.any():
        row, others = bad.idxmax(), int(bad.sum()) - 1
        value = "" if pd.isna(column[row]) else f"{str(column[row])[:40]!r} "
        more = f" Other rows like it: {others:,}." if others else ""
        raise ValueError(f"Column {column.name!r}, row {row}: {value}{why}.{more}")


def is_text(column: pd.Series) -> bool:
    """Say whether the file left the column's type open."""
    return column.dtype.kind not in "biufMm"


def as_text(column: pd.Series) -> pd.Series:
    """Return the cells as text, in the form that is fast to work on."""
    return column.astype("string[pyarrow]")


def tidy(column: pd.Series) -> pd.Series:
    """Return the text in lower case without stray spaces, and missing values as missing."""
    text = as_text(column).str.strip().str.lower()
    return text.mask(text.isin(_MISSING))


def first_cells(column: pd.Series) -> pd.Series:
    """Return the first cells that have a value, tidied."""
    found = tidy(column.head(SAMPLE)).dropna()
    return found if len(found) else tidy(column).dropna().head(SAMPLE)


def as_labels(column: pd.Series) -> pd.Series:
    """Return the labels, tidied. A spreadsheet's TRUE and FALSE become booleans."""
    codes, written = pd.factorize(as_text(column))
    distinct = pd.Series(written).str.strip().str.lower().str.normalize("NFC")
    missing = distinct.isin(_MISSING)
    others = set(distinct[~missing])
    # "NA" may be North America, and "-" the opposite of "+".
    codes_of_places = any(len(label) == 2 for label in others - {"no", "ok"})
    if (len(others) == 1 and not others & {*_TRUTHS}) or codes_of_places:
        missing &= distinct != "na"
    if "+" in others:
        missing &= distinct != "-"
    distinct = as_text(distinct.mask(missing))
    labels = pd.Series(distinct.array.take(codes, allow_fill=True), column.index, name=column.name)
    errors = distinct[distinct.str.fullmatch(_SPREADSHEET_ERROR, na=False)]
    if len(errors):
        refuse(labels, labels.isin(errors), "is a spreadsheet's error")
    if len(distinct) and distinct.isin(list(_TRUTHS)).all() and codes.min() >= 0:
        return labels.isin([word for word, truth in _TRUTHS.items() if truth]).astype(bool)
    return labels
