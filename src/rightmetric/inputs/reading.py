"""From a caller's columns to a checked `Sample` for each model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, TypeAlias

import numpy as np

from . import columns, labels, periods
from .columns import Column
from .sample import Sample

Holds: TypeAlias = Literal["numbers", "scores", "labels", "scores or labels", "labels or scores"]


def read_samples(
    table: Mapping[Any, Column],
    truth: Any,
    models: Sequence[Any],
    holds: Holds,
    *,
    pos_label: Any = None,
    sample_weight: Any = "sample_weight",
    counts: Any = "counts",
    amount: Any = "amount",
    period: Any = "period",
    freq: str = "D",
) -> list[Sample]:
    """Check the table, and return a sample for each model.

    The other arguments are names of the table's columns, by which errors call them. `holds` says
    what the models gave; of two kinds, the first is the one expected.
    """
    optional = [sample_weight, counts, amount, period]
    used = [truth, *models, *(name for name in optional if table.get(name) is not None)]
    found = columns.paired({name: table[name] for name in used})
    if holds == "numbers":
        found |= columns.table_of_numbers({name: found[name] for name in [truth, *models]})
        true = found[truth]
    else:
        (true,) = labels.positives({truth: found[truth]}, pos_label)
    rows = Sample(
        true,
        predictions=true,
        weights=_checked(columns.weights, found, sample_weight),
        counts=_checked(columns.whole_counts, found, counts),
        amounts=_checked(columns.non_negative, found, amount),
        truth_name=truth,
    )
    if period in found:
        codes, names = periods.group(found[period], freq)
        rows = replace(rows, periods=codes, period_names=names)
    samples = [_with_model(rows, found, name, holds, pos_label) for name in models]
    if rows.mass is None or rows.mass.all():
        return samples
    if not rows.mass.any():
        names = " times ".join(str(name) for name in (sample_weight, counts) if name in found)
        raise ValueError(f"{names} is zero on every row, which leaves no rows.")
    return [sample.subset(rows.mass > 0) for sample in samples]


def _checked(check: Any, found: Mapping[Any, Any], name: Any) -> Any:
    return check(name, found[name]) if name in found else None


def _with_model(
    rows: Sample, found: Mapping[Any, Any], name: Any, holds: Holds, pos_label: Any
) -> Sample:
    column, truth = found[name], found[rows.truth_name]
    if holds == "numbers":
        return replace(rows, predictions=column, name=name)
    if holds == "labels" or (holds != "scores" and labels.holds_labels(column, truth)):
        _, flagged = labels.positives({rows.truth_name: truth, name: column}, pos_label)
        # Where the truth is in floats too, a classifier's labels are expected to be.
        if not (holds == "labels" or (holds == "labels or scores" and truth.dtype.kind == "f")):
            labels.refuse_ambiguous(name, column, pos_label)
        return replace(rows, predictions=flagged.astype(np.float64), labelled=True, name=name)
    given = columns.numeric(name, column)
    stored_as = given.dtype.type if given.dtype.kind == "f" else float
    return replace(rows, predictions=columns.scores(name, given), stored_as=stored_as, name=name)
