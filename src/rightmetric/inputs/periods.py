"""Which day, hour or other period each row belongs to."""

from typing import Any

import numpy as np
import pandas as pd

from .columns import Array, refuse_missing

_DATED = r"\d:\d\d|^\d{4}-\d\d-\d\d|^\d{4}/\d\d/\d\d$|^\d{8}T\d|\d/\d+ +\d+h"
# A time and the zone after it: "Z", "UTC", "-03:00", "-0300" or PostgreSQL's "-03".
ZONED = r"(?i)(:\d\d(?:\.\d+)?) ?(?:z|utc|[+-]\d\d(?::?\d\d)?)$"
_EARLIEST_UNIX_TIME = 5e8  # in 1985. Numbers of days, weeks or shops are far smaller.


def group(period: Any, freq: str) -> tuple[Array, pd.Index]:
    """Return each row's period as a number, and the sorted periods that the numbers stand for."""
    refuse_missing("period", period)
    if period.dtype.kind == "f":
        period = np.asarray(period, dtype=np.float64)
    codes, distinct = pd.factorize(period) if period.dtype.kind not in "mM" else (None, period)
    values = pd.Index(np.asarray(distinct) if isinstance(distinct, pd.Categorical) else distinct)
    values = _read_times(values)
    if isinstance(values, pd.PeriodIndex) and freq != "D":  # by default they are labels
        values = values.to_timestamp()
    if isinstance(values, pd.DatetimeIndex | pd.TimedeltaIndex):
        values = _start_of_period(values, freq)
    elif values.dtype.kind in "iuf" and _may_be_instants(values):
        raise ValueError(
            f"period holds numbers such as {values[0]:.0f}, which look like Unix times, and each "
            "would be a period of its own. Convert them with pandas.to_datetime(..., unit='s'), "
            "or to text if they are labels."
        )
    elif freq != "D":
        raise ValueError(
            f"freq={freq!r} groups timestamps, but period holds labels such as {str(values[0])!r}. "
            "Convert them to timestamps, or leave freq out."
        )
    elif values.dtype.kind == "f" and (np.mod(values, 1) != 0).any():
        raise ValueError("period has fractions. Pass timestamps, or one label for each period.")
    grouped, periods = pd.factorize(values, sort=True)
    return (grouped if codes is None else grouped[codes]), periods.rename("period")


def _may_be_instants(numbers: pd.Index) -> bool:
    values = numbers.to_numpy(dtype=np.float64)
    if values.min() < _EARLIEST_UNIX_TIME:
        return False
    seconds = values / 1000 ** np.floor(np.log10(values.min() / _EARLIEST_UNIX_TIME) / 3)
    whole_days = (seconds % 86_400 == 0).all()
    hours = pd.Index(values[:1000]).map("{:.0f}".format)  # written as 2019123123
    written_hours = hours.str.fullmatch(r"(19|20)\d\d(0\d|1[0-2])[0-3]\d[0-2]\d").all()
    return not (whole_days or written_hours)


def _read_times(values: pd.Index) -> pd.Index:
    if isinstance(values.dtype, pd.ArrowDtype) and values.dtype.kind in "mM":
        return pd.DatetimeIndex(values) if values.dtype.kind == "M" else pd.TimedeltaIndex(values)
    if values.inferred_type == "bytes":
        values = values.str.decode("utf-8")
    kind = values.inferred_type
    # Text with a date in it, taken as a plain label, would put each time of day in its own period.
    dated = kind == "string" and values.str.contains(_DATED).any()
    if not dated and kind not in ("date", "datetime"):
        return values
    try:
        # A desk works by the local clock, whose offset changes with summer time.
        clock = values.astype(str).str.replace(ZONED, r"\1", regex=True)
        return pd.to_datetime(clock, format="ISO8601")
    except ValueError as error:
        raise ValueError(
            f"period holds times such as {values[0]!r} that cannot all be read in one way. "
            "Convert them with pandas.to_datetime, giving their format and time zone."
        ) from error


def _start_of_period(times: Any, freq: str) -> Any:
    if isinstance(times, pd.DatetimeIndex):
        times = times.tz_localize(None)
    try:
        if isinstance(times, pd.DatetimeIndex) and not freq[:1].isdigit():
            return times.to_period(freq).to_timestamp()
        return times.floor(freq)  # to_period would ignore the 8 of "8h"
    except (ValueError, TypeError) as error:
        raise ValueError(
            f"freq={freq!r} cannot group this period. Try 'h', '8h', 'D', 'W' or 'M'."
        ) from error
