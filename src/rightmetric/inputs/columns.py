"""From whatever holds a column to a checked array."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Column: TypeAlias = Any  # a list, an array, a pandas or Polars column, or a table of one column

_EXACT = 2.0**53  # beyond this, float64 has gaps between whole numbers


class BadValue(ValueError):
    """A column holds a value that cannot be right. A file's reader can say in which row."""

    def __init__(
        self, message: str, column: Any = None, value: Any = None, fault: str = ""
    ) -> None:
        super().__init__(message)
        self.column, self.value = column, value
        self.fault = fault  # what is wrong with that one value, if it is wrong in itself


def paired(columns: Mapping[Any, Column]) -> dict[Any, Any]:
    """Return each column in one dimension, checked to pair up with the first by position."""
    found = {name: _one_dimension(name, values) for name, values in columns.items()}
    first = next(iter(found))
    if len(found[first]) == 0:
        raise ValueError(f"{first} has no rows.")
    for name, values in found.items():
        if len(values) != len(found[first]):
            raise ValueError(
                f"{first} and {name} must have the same length, "
                f"but they have {len(found[first]):,} and {len(values):,} rows."
            )
    indexed = [name for name in columns if isinstance(columns[name], pd.Series | pd.DataFrame)]
    for one, other in combinations(indexed, 2):
        if clash := _clash(columns[one].index, columns[other].index):
            raise ValueError(
                f"{one} and {other} have {clash}. Use .reindex() to pair their rows by label, "
                "or .to_numpy() to pair them by position."
            )
    return found


def _clash(one: pd.Index, other: pd.Index) -> str | None:
    """Say why the rows at one position of two indexes may be different cases."""
    if one.equals(other):
        return None
    if one.isin(other).all() and other.isin(one).all():
        return "the same index labels in a different order"
    # A Series made from a model's output is numbered from 0, which says nothing about its cases.
    numbered = pd.RangeIndex(len(one))
    return None if one.equals(numbered) or other.equals(numbered) else "different index labels"


def _one_dimension(name: Any, values: Column) -> Any:
    if values is None:
        raise ValueError(f"{name} is required, but it is None.")
    if isinstance(values, pd.DataFrame) and values.shape[1] == 1:
        values = values.iloc[:, 0]
    if isinstance(values, pd.Series | pd.Index):
        # Text and categories compare many times faster in pandas' own arrays than as objects.
        return values.to_numpy() if isinstance(values.dtype, np.dtype) else values.array
    if isinstance(values, pd.api.extensions.ExtensionArray):
        return values
    if hasattr(values, "to_pandas") and getattr(values, "shape", ())[1:] == (1,):
        return _one_dimension(name, values.to_pandas())  # a Polars or Arrow table of one column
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


def refuse_rows(name: Any, values: Any, bad: Array, what: str) -> None:
    """Raise if any row is marked as bad, saying how many are and where the first is."""
    if bad.any():
        message = (
            f"{name} has {what}: {np.count_nonzero(bad):,} of {len(bad):,} rows, "
            f"the first at position {bad.argmax()}."
        )
        raise BadValue(message, name, values[bad.argmax()], f"is one of the column's {what}")


def refuse_missing(name: Any, values: Any) -> None:
    """Raise if any value is missing."""
    if not (isinstance(values, np.ndarray) and values.dtype.kind in "biuU"):
        refuse_rows(name, values, np.asarray(pd.isna(values)), "missing values (NaN)")


def numeric(name: Any, values: Any) -> Array:
    """Return an array of numbers. It may be the caller's own array: never write to it."""
    if isinstance(values, np.ndarray) and values.dtype.kind in "biuf":
        return values
    refuse_missing(name, values)
    array = np.asarray(values)
    kind = pd.api.types.infer_dtype(array)
    if kind not in ("floating", "integer", "mixed-integer-float", "boolean", "decimal"):
        message = f"{name} must hold numbers, but it holds {kind} values."
        raise BadValue(message, name, values[0], "is not a number")
    return array.astype(np.float64) if array.dtype == object else array


def numbers(name: Any, values: Any) -> Array:
    """Return finite float64 values, in a copy that the caller's later changes cannot reach."""
    return table_of_numbers({name: values})[name]


def table_of_numbers(columns: Mapping[Any, Any]) -> dict[Any, Array]:
    """Do the same for several columns. One block of memory is quicker to get than several."""
    block = np.array([numeric(name, values) for name, values in columns.items()], dtype=np.float64)
    copies = dict(zip(columns, block, strict=True))
    for name, copy in copies.items():
        if not np.isfinite(copy).all():
            refuse_missing(name, copy)
            refuse_rows(name, copy, np.isinf(copy), "infinite values")
    return copies


def scores(name: Any, values: Any) -> Array:
    """Return finite float64 values that tie only where the given ones do."""
    given = numeric(name, values)
    checked = numbers(name, given)
    inexact = given.dtype.kind in "iu" and np.abs(checked).max() >= _EXACT
    if inexact and len(np.unique(checked)) < len(np.unique(given)):
        raise ValueError(
            f"{name} has whole numbers too large to tell apart as floats. "
            "Pass their ranks, or subtract the smallest."
        )
    return checked


def non_negative(name: Any, values: Any) -> Array:
    """Return finite float64 values, none of them below zero."""
    checked = numbers(name, values)
    refuse_rows(name, checked, checked < 0, "negative values")
    return checked


def weights(name: Any, values: Any) -> Array:
    """Return relative weights, on a scale at which their products are still numbers."""
    checked = non_negative(name, values)
    if checked.any() and not 1e-60 < checked.max() < 1e60:
        raise ValueError(f"{name} reaches {checked.max():g}. Rescale it, to a mean of 1, say.")
    return checked


def whole_counts(name: Any, values: Any) -> Array:
    """Return whole numbers of cases, as float64."""
    checked = non_negative(name, values)
    what = "fractions, which are not counts of cases (pass relative weights as sample_weight)"
    refuse_rows(name, checked, checked != checked.round(), what)
    return checked


def require_probabilities(name: Any, values: Array, use: str) -> None:
    """Raise unless every value lies between 0 and 1."""
    low, high = values.min(), values.max()
    if low < 0 or high > 1:
        worst = low if low < 0 else high
        message = f"{name} must hold probabilities between 0 and 1 for {use}, but it holds"
        fault = f"is not a probability between 0 and 1, as it must be for {use}"
        raise BadValue(f"{message} {plain(worst)!r}.", name, worst, fault)


def plain(value: Any) -> Any:
    """Return a NumPy scalar as Python's own, which reads better in a message."""
    return value.item() if isinstance(value, np.generic) else value
