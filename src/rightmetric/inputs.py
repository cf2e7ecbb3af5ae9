"""The one place where labels, scores, weights and settings are checked."""

import math
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from . import blocks

Array: TypeAlias = blocks.Array
Column: TypeAlias = Any  # a list, an array, a pandas or Polars column, or a table of one column

_PANDAS = (pd.Series, pd.DataFrame)
EXACT = 2.0**53  # beyond this, float64 has gaps between whole numbers


def paired(**columns: Column) -> list[Any]:
    """Return each column in one dimension, checked to pair up by position. None stays None."""
    given = {name: _column(name, values) for name, values in columns.items() if values is not None}
    first = next(iter(columns))
    if first not in given or len(given[first]) == 0:
        raise ValueError(f"{first} has no rows.")
    for name, values in given.items():
        if len(values) != len(given[first]):
            raise ValueError(
                f"{first} and {name} must have the same length, "
                f"but they have {len(given[first]):,} and {len(values):,} rows."
            )
    indexes = [(name, c.index) for name, c in columns.items() if isinstance(c, _PANDAS)]
    for position, (name, index) in enumerate(indexes):
        for earlier, other in indexes[:position]:
            if not index.equals(other) and index.isin(other).all() and other.isin(index).all():
                raise ValueError(
                    f"{earlier} and {name} have the same index labels in a different order. "
                    "Use .reindex() to pair them by label, or .to_numpy() to pair them by position."
                )
    return [given.get(name) for name in columns]


def _column(name: str, values: Column) -> Any:
    if isinstance(values, pd.DataFrame) and values.shape[1] == 1:
        values = values.iloc[:, 0]
    if isinstance(values, pd.Series | pd.Index):
        # Text and categories compare many times faster in pandas' own arrays than as objects.
        return values.to_numpy() if isinstance(values.dtype, np.dtype) else values.array
    if hasattr(values, "to_pandas") and getattr(values, "shape", ())[1:] == (1,):
        return _column(name, values.to_pandas())  # a Polars or Arrow table of one column
    polars, arrow = getattr(values, "dtype", None), getattr(values, "type", None)
    if getattr(polars, "time_zone", None) or getattr(arrow, "tz", None):
        return values.to_pandas().array  # NumPy would turn local times into UTC
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise ValueError(f"{name} has masked (missing) values.")
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"{name} must be one column, but its rows differ in length.") from error
    if array.dtype.kind == "U" and not isinstance(values, np.ndarray):
        array = np.asarray(values, dtype=object)  # or NaN among text would become the label "nan"
    if not array.dtype.isnative:  # pandas cannot count or group these
        array = array.astype(array.dtype.newbyteorder("="))
    if array.ndim == 2 and array.shape[1] == 1:
        return array[:, 0]
    if array.ndim != 1:
        hint = " From predict_proba, pass one column: [:, 1]." if array.shape[1:] == (2,) else ""
        raise ValueError(f"{name} must be one column, but its shape is {array.shape}.{hint}")
    return array


def refuse_rows(name: str, bad: Array, what: str) -> None:
    """Raise if any row is marked as bad, saying how many are and where the first is."""
    if bad.any():
        raise ValueError(
            f"{name} has {what}: {np.count_nonzero(bad):,} of {len(bad):,} rows, "
            f"the first at position {bad.argmax()}."
        )


def refuse_gaps(name: str, values: Any) -> None:
    """Raise if any value is missing."""
    if values is None:
        raise ValueError(f"{name} is required, but it is None.")
    if not (isinstance(values, np.ndarray) and values.dtype.kind in "biuU"):
        refuse_rows(name, np.asarray(pd.isna(values)), "missing values (NaN)")


def numeric(name: str, values: Any) -> Array:
    """Return an array of numbers. It may be the caller's own array: never write to it."""
    if isinstance(values, np.ndarray) and values.dtype.kind in "biuf":
        return values
    refuse_gaps(name, values)
    array = np.asarray(values)
    kind = pd.api.types.infer_dtype(array)
    if kind not in ("floating", "integer", "mixed-integer-float", "boolean", "decimal"):
        raise ValueError(f"{name} must hold numbers, but it holds {kind} values.")
    return array.astype(np.float64) if array.dtype == object else array


def numbers(name: str, values: Any) -> Array:
    """Return finite float64 values."""
    values = np.asarray(numeric(name, values), dtype=np.float64)
    if not np.isfinite(values).all():
        refuse_gaps(name, values)
        refuse_rows(name, np.isinf(values), "infinite values")
    return np.asarray(values)


def scores(name: str, values: Any) -> Array:
    """Return finite float64 values that tie only where the given ones do."""
    given = numeric(name, values)
    checked = numbers(name, given)
    inexact = given.dtype.kind in "iu" and np.abs(checked).max() >= EXACT
    if inexact and len(np.unique(checked)) < len(np.unique(given)):
        raise ValueError(
            f"{name} has whole numbers too large to tell apart as floats. "
            "Pass their ranks, or subtract the smallest."
        )
    return checked


def non_negative(name: str, values: Any) -> Array:
    """Return finite float64 values, none of them below zero."""
    checked = numbers(name, values)
    refuse_rows(name, checked < 0, "negative values")
    return checked


def counted(values: Any, copy: Array | None = None) -> tuple[Array | None, Array | None]:
    """Return checked weights (in `copy`, if given) and, if any is zero, the rows that do count."""
    if values is None:
        return None, None
    values = numeric("sample_weight", values)
    low, high = blocks.ends(values, copy)
    if not 0 <= low <= high < math.inf:
        non_negative("sample_weight", values)
    if not high:
        raise ValueError("sample_weight is zero on every row, which leaves no rows.")
    checked = np.asarray(values if copy is None else copy, dtype=np.float64)
    return checked, None if low else (checked > 0).nonzero()[0]


def weights(values: Any) -> Array | None:
    """Return checked weights, or None if there are none."""
    return counted(values)[0]


def require_probabilities(name: str, values: Array, use: str) -> None:
    """Raise unless every value lies between 0 and 1."""
    if len(values) and not 0 <= values.min() <= values.max() <= 1:
        worst = values.min() if values.min() < 0 else values.max()
        raise ValueError(
            f"{name} must hold probabilities between 0 and 1 for {use}, but it holds {worst:g}."
        )


def positives(pos_label: Any, /, **columns: Any) -> list[Array]:
    """Return, for each column of labels, which rows are positive. All share one pair of labels."""
    found = {name: _rows_by_label(name, values) for name, values in columns.items()}
    labels = list(dict.fromkeys(label for rows in found.values() for label in rows))
    names = " and ".join(columns)
    if len(labels) > 2:
        raise ValueError(f"{names} must share two classes, but the labels are {labels}.")
    if pos_label is None:
        if not (set(labels) <= {0, 1} or set(labels) <= {-1, 1}):
            raise ValueError(
                f"The labels of {names} are {labels}: pass pos_label to say which is positive."
            )
        pos_label = 1
    elif pos_label not in labels and (
        len(labels) == 2 or isinstance(pos_label, str) != isinstance(labels[0], str)
    ):
        raise ValueError(f"pos_label is {pos_label!r}, but the labels of {names} are {labels}.")
    return [
        rows[pos_label] if pos_label in rows else np.zeros(len(columns[name]), dtype=bool)
        for name, rows in found.items()
    ]


def _rows_by_label(name: str, values: Any) -> dict[Any, Array]:
    # Two comparisons settle a valid column, with no sorting and no hashing.
    refuse_gaps(name, values)
    first = _equal(values, values[0])
    rows = {_plain(values[0]): first}
    if not first.all():
        other = values[first.argmin()]
        second = rows[_plain(other)] = _equal(values, other)
        if np.count_nonzero(first) + np.count_nonzero(second) < len(values):
            labels = [_plain(label) for label in pd.unique(values)[:7]]
            shown = ", ".join(map(repr, labels[:6])) + (", ..." if len(labels) > 6 else "")
            raise ValueError(f"{name} must hold at most two classes, but its labels are {shown}.")
    if math.inf in rows or -math.inf in rows:
        raise ValueError(f"{name} has infinite values.")
    return rows


def _equal(values: Any, label: Any) -> Array:
    return np.concatenate(blocks.each(lambda block: np.asarray(block == label, dtype=bool), values))


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value


def setting(name: str, value: Any, low: float = 0, high: float = math.inf) -> float:
    """Return a finite number from low to high, both included."""
    if not (isinstance(value, Real) and math.isfinite(value) and low <= float(value) <= high):
        span = f"of at least {low:g}" if high == math.inf else f"from {low:g} to {high:.12g}"
        raise ValueError(f"{name} must be a number {span}, but it is {_plain(value)!r}.")
    return float(value)


def cutoff(value: Any) -> float:
    """Return a cut-off, which may be infinite."""
    if not isinstance(value, Real) or math.isnan(value):
        raise ValueError(f"cutoff must be a number, but it is {value!r}.")
    return float(value)


def above_zero(name: str, value: Any, high: float = math.inf) -> float:
    """Return a finite number above zero and at most high."""
    if setting(name, value, 0, high) == 0:
        raise ValueError(f"{name} must be above 0.")
    return float(value)


def whole(name: str, value: Any, low: int = 1, high: float = math.inf) -> int:
    """Return a whole number from low to high."""
    if not setting(name, value, low, high).is_integer():
        raise ValueError(f"{name} must be a whole number, but it is {_plain(value)!r}.")
    return int(value)
