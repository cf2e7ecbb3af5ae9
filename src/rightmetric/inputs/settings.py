"""Checks of single numbers. A metric names the check of each setting in its signature."""

import math
from functools import partial
from numbers import Real
from typing import Annotated, Any, TypeAlias

from .columns import plain


def finite(name: str, value: Any) -> float:
    """Return a finite number."""
    if not (isinstance(value, Real) and math.isfinite(value)):
        raise ValueError(f"{name} must be a number, but it is {plain(value)!r}.")
    return float(value)


def between(name: str, value: Any, low: float = 0, high: float = math.inf) -> float:
    """Return a finite number from low to high, both included."""
    if not (isinstance(value, Real) and math.isfinite(value) and low <= float(value) <= high):
        span = f"of at least {low:g}" if high == math.inf else f"from {low:g} to {high:.12g}"
        raise ValueError(f"{name} must be a number {span}, but it is {plain(value)!r}.")
    return float(value)


def above_zero(name: str, value: Any, high: float = math.inf) -> float:
    """Return a finite number above zero and at most high."""
    if between(name, value, 0, high) == 0:
        raise ValueError(f"{name} must be above 0.")
    return float(value)


def whole(name: str, value: Any, low: int = 1, high: float = math.inf) -> int:
    """Return a whole number from low to high."""
    if not between(name, value, low, high).is_integer():
        raise ValueError(f"{name} must be a whole number, but it is {plain(value)!r}.")
    return int(value)


def cutoff(value: Any) -> float:
    """Return a cut-off, which may be infinite."""
    return float(value) if value in (math.inf, -math.inf) else finite("cutoff", value)


Price: TypeAlias = Annotated[float, between]
AboveZero: TypeAlias = Annotated[float, above_zero]
Share: TypeAlias = Annotated[float, partial(above_zero, high=1)]
Count: TypeAlias = Annotated[int, whole]
