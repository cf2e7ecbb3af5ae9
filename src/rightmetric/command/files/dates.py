"""From text to dates, by the clock that wrote them. Day, month and year are never guessed."""

import numpy as np
import pandas as pd
import pyarrow as pa

from ...inputs.periods import ZONED
from .cells import as_text, refuse, tidy

ANY_DATE = (
    r"^\d\d?[/.-]\d\d?[/.-](?:\d{4}|\d\d)\b|^\d{4}[/.-]\d\d?[/.-]\d"
    r"|^\d\d?[ /-](?:de )?[a-zç]{3,10}\.?[ /-](?:de )?\d|^[a-z]{3,9} \d\d?, \d"
    r"|^\d{8}[t_ ]\d{4}|^\d\d[a-z]{3}\d{4}\b|^[a-z]{3,9}, \d\d? [a-z]{3,9} \d{4}"
)
_IN_NUMBERS = r"^(\d\d?)[/.-](\d\d?)[/.-](\d{4}|\d\d)\b(.*)"
_ORDERS = {"day-first": [2, 1, 0], "month-first": [2, 0, 1], "year-first": [0, 1, 2]}
# How each month's name starts in English, Portuguese and Spanish.
_MONTHS = "jan|ene feb|fev mar apr|abr may|mai jun jul aug|ago sep|set oct|out nov dec|dez|dic"


def as_dates(raw: pd.Series, order: str | None) -> pd.Series:
    """Read a column as dates. `order` is a key of `_ORDERS`, or None if the dates must show it."""
    if (dates := _plain_iso(as_text(raw))) is not None:
        return dates
    text = tidy(raw)
    written = _year_first(text, order).rename(raw.name)
    if (dates := _plain_iso(written)) is not None:
        return dates
    written = written.str.upper().str.replace(ZONED, r"\1", regex=True)
    written = written.str.replace(r"^(\d{8})_|^(\d\d[A-Z]{3}\d{4}):| GMT$", r"\1\2 ", regex=True)
    dates = pd.to_datetime(written.str.strip(), format="ISO8601", errors="coerce")
    spelled = written[dates.isna() & written.str.contains(r"\d.*[A-Z]|[A-Z].*\d", na=False)]
    if len(spelled):  # month names and a 12-hour clock need the slow parser
        english = _in_english(spelled.str.lower())
        dates = dates.combine_first(pd.to_datetime(english, format="mixed", errors="coerce"))
    refuse(text, dates.isna() & text.notna(), "is not a date that can be read; 2019-12-31 can")
    return dates.rename(text.name)


def _plain_iso(text: pd.Series) -> pd.Series | None:
    """Let Arrow read dates such as 2019-12-31 23:59, with no zone. Return None for any others."""
    cells = pa.array(text.array)
    try:
        cells[:100].cast(pa.timestamp("us"))  # a failure costs as much as the cells it is tried on
        times = np.require(cells.cast(pa.timestamp("us")), requirements="W")
    except pa.ArrowInvalid:
        return None
    return pd.Series(times, text.index, name=text.name, copy=False)


def _in_english(text: pd.Series) -> pd.Series:
    for starts in _MONTHS.split():
        text = text.str.replace(rf"\b(?:{starts})[a-zç]*\.?", starts[:3], regex=True)
    return text.str.replace(" de ", " ")


def _year_first(text: pd.Series, order: str | None) -> pd.Series:
    """Rewrite each date such as 31/12/99 as 1999-12-31, and leave the time after it as it is."""
    # A date fits in ten letters. Those repeat, so each is worked on once.
    codes, starts = pd.factorize(text.str[:10].fillna(""))
    parts = pd.Series(starts).str.extract(_IN_NUMBERS).dropna()
    if parts.empty:
        return text

    def rows(marked: pd.Series) -> pd.Series:
        return pd.Series(np.isin(codes, marked.index[marked]), text.index)

    readings = {name: _read(parts, places) for name, places in _ORDERS.items()}
    if order is None:
        order = _likeliest(readings)
        for other, differs in _rivals(readings, order).items():
            refuse(text, rows(differs), f"could be {order} or {other}: say which (--dates)")
    refuse(text, rows(readings[order].isna()), f"is not a {order} date")
    rewritten = pd.Series(starts)
    rewritten[parts.index] = readings[order].dt.strftime("%Y-%m-%d") + parts[3]
    return pd.Series(rewritten.array.take(codes), text.index) + text.str[10:]


def _read(parts: pd.DataFrame, places: list[int]) -> pd.Series:
    year, month, day = (parts[place].astype(int) for place in places)
    # As in C and Python, the years 69 to 99 are in the last century.
    year = year + np.select([year < 69, year < 100], [2000, 1900])
    written = year.astype(str) + "-" + month.astype(str) + "-" + day.astype(str)
    dates = pd.to_datetime(written, format="%Y-%m-%d", errors="coerce")
    return dates.where(parts[places[0]].str.len() > 1)


def _likeliest(readings: dict[str, pd.Series]) -> str:
    return max(readings, key=lambda order: readings[order].count())


def _rivals(readings: dict[str, pd.Series], order: str) -> dict[str, pd.Series]:
    """Return the other orders that fit as well, with the dates that they would change."""
    chosen = readings[order]
    fit = {name: dates for name, dates in readings.items() if dates.count() == chosen.count()}
    # Most short dates can be read year-first. That is plausible only if it draws them together.
    if "year-first" in fit and not _span(fit["year-first"]) < _span(chosen):
        del fit["year-first"]
    return {name: (dates != chosen) & chosen.notna() for name, dates in fit.items()}


def _span(dates: pd.Series) -> pd.Timedelta:
    return dates.max() - dates.min()
