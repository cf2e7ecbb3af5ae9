"""What every result has in common: how an undefined value is reported, and how it is shown."""

import math
import warnings
from collections.abc import Iterable
from typing import Any, NamedTuple

import pandas as pd


class UndefinedMetricWarning(UserWarning):
    """A metric or an interval has no value on these rows. The message says why."""


def undefined(why: str) -> float:
    """Warn, and return NaN."""
    warnings.warn(why, UndefinedMetricWarning, stacklevel=4)
    return math.nan


def readable(value: float) -> str:
    """Round a number for showing: four significant digits, or all of a large number's units."""
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value + 0:.4g}"


def listed(names: Iterable[object]) -> str:
    """Join names as a sentence would: "a, b and c"."""
    *others, last = map(str, names)
    return f"{', '.join(others)} and {last}" if others else last


def as_html(table: pd.DataFrame, index: bool = True) -> str:
    """Show a table of numbers in a notebook. Names in it are escaped."""
    return str(table.to_html(float_format=readable, index=index))


def _one_row(result: Any) -> str:
    return as_html(pd.DataFrame([result]), index=False)


def _fields(result: Any) -> str:
    shown = ", ".join(f"{name}={readable(value)}" for name, value in result._asdict().items())
    return f"{type(result).__name__}({shown})"


class Interval(NamedTuple):
    """A metric's `estimate`, and the `low` and `high` ends of its interval."""

    estimate: float
    low: float
    high: float

    def __repr__(self) -> str:
        return _fields(self)

    def _repr_html_(self) -> str:
        return _one_row(self)


class Difference(NamedTuple):
    """The `estimate` of a gap, its `low` and `high` ends, and a two-sided `p_value`."""

    estimate: float
    low: float
    high: float
    p_value: float

    def __repr__(self) -> str:
        return _fields(self)

    def _repr_html_(self) -> str:
        return _one_row(self)
