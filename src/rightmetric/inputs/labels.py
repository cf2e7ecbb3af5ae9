"""What the truth holds, which of its labels is positive, and whether a model gave labels."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from .columns import Array, BadValue, plain, refuse_missing

_IF_QUANTITIES = " If they are quantities, pass metric='rmse'."


def is_quantity(name: Any, truth: Any, predictions: Iterable[Any], counts: Any = None) -> bool:
    """Say whether the truth is a quantity. Raise if its numbers may be codes for many classes."""
    values = pd.Series(pd.Series(truth).dropna().unique()).astype(object).infer_objects()
    if len(values) <= 2 or pd.api.types.infer_dtype(values) in ("string", "mixed", "mixed-integer"):
        return False
    cases = len(truth) if counts is None else pd.to_numeric(counts, errors="coerce").sum()
    few_and_whole = len(values) <= cases / 3 and values.dtype.kind in "iuf"
    if few_and_whole and (values % 1 == 0).all():
        # A model of a quantity predicts values in between. A classifier predicts the codes.
        only_codes = [pd.Series(column).isin(values).all() for column in predictions]
        if len(values) <= 10 or (only_codes and all(only_codes)):
            raise ValueError(
                f"{name} holds {len(values)} different whole numbers, which may be codes for "
                f"classes, and only two classes can be compared.{_IF_QUANTITIES}"
            )
    return True


def positives(columns: Mapping[Any, Any], pos_label: Any) -> list[Array]:
    """Return, for each column of labels, which rows are positive. All share one pair of labels."""
    found = {name: _rows_by_label(name, values) for name, values in columns.items()}
    labels = list(dict.fromkeys(label for rows in found.values() for label in rows))
    names = " and ".join(map(str, columns))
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


def _rows_by_label(name: Any, values: Any) -> dict[Any, Array]:
    # Two comparisons settle a valid column, with no sorting and no hashing.
    refuse_missing(name, values)
    first = np.asarray(values == values[0], dtype=bool)
    rows = {plain(values[0]): first}
    if not first.all():
        other = values[first.argmin()]
        second = rows[plain(other)] = np.asarray(values == other, dtype=bool)
        if not (first | second).all():
            raise _too_many_classes(name, values)
    if math.inf in rows or -math.inf in rows:
        raise ValueError(f"{name} has infinite values.")
    return rows


def _too_many_classes(name: Any, values: Any) -> BadValue:
    codes, distinct = pd.factorize(values)
    shown = [repr(plain(label)) for label in distinct[:6]] + ["..."] * (len(distinct) > 6)
    message = (
        f"{name} must hold at most two classes, but it has {len(distinct):,} different values: "
        f"{', '.join(shown)}."
    )
    message += _IF_QUANTITIES * (values.dtype.kind in "iuf" and len(distinct) > 3)
    third_commonest = np.argsort(-np.bincount(codes), stable=True)[2]
    return BadValue(message, name, distinct[third_commonest])


def holds_labels(column: Any, truth: Any) -> bool:
    """Say whether a model's column is written in the truth's own labels, not in scores."""
    first = set(column[:100])
    if any(isinstance(value, str) for value in first):  # a stray label is then refused by name
        return not first.isdisjoint(_distinct(truth))
    if len(first) > 2 or len(values := _distinct(column)) > 2:
        return False
    labels = _distinct(truth)
    return labels | values in (labels, {0, 1}, {-1, 1})  # the truth may lack one of its classes


def refuse_ambiguous(name: Any, column: Any, pos_label: Any) -> None:
    """Raise if labels could as well be probabilities, in which case 1 would mean the opposite."""
    if column.dtype.kind == "f" and pos_label == 0 and _distinct(column) <= {0, 1}:
        raise ValueError(
            f"{name} holds only 0.0 and 1.0, and pos_label is {pos_label!r}. If these are "
            "predicted labels, write them as integers. If they are probabilities, "
            "recode the truth so that 1 is positive."
        )


def _distinct(column: Any) -> set[Any]:
    return set(np.unique(column) if column.dtype.kind in "iuf" else pd.unique(column))
