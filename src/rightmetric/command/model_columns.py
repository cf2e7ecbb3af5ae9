"""Which columns of a file are models, when the user has not said.

Entering a column that is no model does little harm, and leaving a model out changes the verdict. So
a column is judged by what it holds. A name can let it in, but keeps out only an ID.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..inputs import Array, Sample
from ..metrics import find
from ..results import listed
from .doubt import Doubt
from .files.grid import key

_NAMES_A_MODEL = re.compile(r"score|pred|previs|prob|model|forecast|estimat|logit|yhat")
_NAMES_AN_ID = re.compile(r"(.*[ _])?(id|idx|index|key)|unnamed.*|__index_level_\d+__")
_NAMES_A_COUNT = re.compile(
    r"n|(n|num)[ _]?(rows|cases|obs)|counts?(_star)?(\(.*\))?|cnt|len|freq(uency)?"
)
_NAMES_A_WEIGHT = re.compile(r"(sample[ _]?)?weights?|peso")


def choose(
    columns: Mapping[str, pd.Series], truth: pd.Series, positive: Array | None, any_score: bool
) -> tuple[list[str], dict[str, str]]:
    """Return the models, and why each other column is not one.

    `positive` marks the positive rows, and is None if the truth is a quantity. `any_score` says
    that the metric can take scores that are not probabilities.
    """
    labels = set() if positive is None else set(truth.unique())
    labelled = [name for name, column in columns.items() if holds_labels(column, labels)]
    reasons = {
        name: None if name in labelled else _not_a_prediction(column, positive is None)
        for name, column in columns.items()
    }
    numbers = {
        name: column.to_numpy(dtype=float, na_value=np.nan)
        for name, column in columns.items()
        if not reasons[name] and column.dtype.kind in "biuf"
    }
    strong: list[str] = []
    if positive is None:
        low, high = truth.min(), truth.max()
        for name, values in numbers.items():
            if not (low <= np.nanmedian(values) <= high or _NAMES_A_MODEL.search(key(name))):
                reasons[name] = "not on the scale of the truth"
    else:
        scores = {name: values for name, values in numbers.items() if name not in labelled}
        weak, strong = _sift_scores(scores, positive, any_score)
        reasons |= dict.fromkeys(weak, "not probabilities, and a poor ranking")
    models = [name for name, reason in reasons.items() if reason is None]

    _refuse_leaks([name for name in models if _is_leak(columns[name], truth, positive)], models)
    others = [name for name in models if name not in strong]
    if strong and others and not any_score:
        raise Doubt(
            f"Column {strong[0]!r} ranks the cases well, but does not hold probabilities, which "
            "this use needs. If it is a model, convert it, or compare with --purpose rank.",
            {"To go on without it": ["--models", *others]},
        )
    return models, {name: reason for name, reason in reasons.items() if reason}


def holds_labels(column: pd.Series, labels: set[Any]) -> bool:
    """Say whether nearly all of a column is in the truth's labels. A stray is refused later."""
    if not labels or column.dtype.kind in "mM":
        return False
    first = column.iloc[:500].dropna().tolist()
    return sum(value in labels for value in first) > 0.9 * len(first)


def _not_a_prediction(column: pd.Series, of_a_quantity: bool) -> str | None:
    if column.dtype.kind in "mM":
        return "dates"
    if column.isna().all():
        return "empty"
    if column.dtype.kind not in "biuf":
        return "not numbers"
    name, values = key(column.name), column.to_numpy(dtype=float, na_value=np.nan)
    if _NAMES_A_MODEL.search(name) or len(values) < 3 or (values != values.round()).any():
        return None
    steps = np.diff(values)
    counts_rows = (steps == 1).all() or (not of_a_quantity and (steps > 0).all())
    is_id = counts_rows or (_NAMES_AN_ID.fullmatch(name) and column.is_unique)
    return "an index or ID" if is_id else None


def _sift_scores(
    scores: Mapping[str, Array], positive: Array, any_score: bool
) -> tuple[list[str], list[str]]:
    """Of the columns that are not probabilities, return those to leave out, and the contenders."""
    outside = {name: (values < 0) | (values > 1) for name, values in scores.items()}
    others = {name for name in scores if outside[name].mean() >= 0.1}
    if not others:
        return [], []
    leads = {name: lead_over_chance(values, positive) for name, values in scores.items()}
    best = max((lead for name, lead in leads.items() if name not in others), default=0)
    weak, strong = [], []
    for name in (name for name in scores if name in others):
        values = scores[name][np.isfinite(scores[name])]
        log_odds = (values < 0).any() and (values % 1).any() and np.abs(values).max() < 100
        likely = log_odds or _NAMES_A_MODEL.search(key(name))
        if leads[name] >= best / 2 and (likely or leads[name] > luck(positive)):
            strong.append(name)
        elif not (likely and any_score):
            weak.append(name)
    return weak, strong


def lead_over_chance(scores: Array, positive: Array) -> float:
    """Return the ROC AUC less a half, on the rows that have a score."""
    known = np.isfinite(scores)
    sample = Sample(positive[known], scores[known])
    return find("roc_auc").value(sample) - 0.5 if sample.has_both_classes else 0


def luck(positive: Array) -> float:
    """Return three standard errors of the ROC AUC of a column of noise."""
    positives = np.count_nonzero(positive)
    pairs = max(int(positives) * (len(positive) - int(positives)), 1)
    return float(3 * np.sqrt(len(positive) / 12 / pairs))


def _is_leak(column: pd.Series, truth: pd.Series, positive: Array | None) -> bool:
    """Say whether a column copies the truth, or parts its classes too well for any model."""
    if len(truth) < 6:  # any model can be right on so few
        return False
    if column.dtype.kind not in "biuf":
        return bool((column == truth).fillna(False).all())
    values = column.to_numpy(dtype=float, na_value=np.nan)
    if positive is None:
        error = np.abs(values - truth.to_numpy(dtype=float)).max()
        digits = [d for d in range(7) if error <= 0.5001 * 10**-d < truth.std() / 10]
        is_rounded = any((values == values.round(d)).all() for d in digits)
        return is_rounded or bool(np.allclose(values, truth, rtol=1e-6, atol=0))
    ones, others = values[positive], values[~positive]
    if not (len(ones) and len(others)):
        return False
    apart = ones.min() > others.max() or ones.max() < others.min()
    is_copy = not np.ptp(ones) and not np.ptp(others)
    return bool(apart and (is_copy or min(len(ones), len(others)) >= 20))


def _refuse_leaks(leaks: Sequence[str], models: Sequence[str]) -> None:
    if leaks:
        others = [name for name in models if name not in leaks]
        ways = {"To go on without it": ["--models", *others]} if others else {}
        raise Doubt(
            f"The truth can be read off {listed(map(repr, leaks))} without one mistake. That is "
            "more likely a copy of the truth than a model.",
            ways | {"If it really is a model": ["--models", *models]},
        )


def refuse_unused_counts(columns: Mapping[str, pd.Series], models: Sequence[str]) -> None:
    """Raise if a column is named as the rows' counts or weights, which would be ignored."""
    for name, column in columns.items():
        counts, weights = (each.fullmatch(key(name)) for each in (_NAMES_A_COUNT, _NAMES_A_WEIGHT))
        if (counts or weights) and column.dtype.kind in "iuf" and (column != 1).any():
            ways = {"If each row stands for that many cases": ["--counts", name]}
            ways = ways if (column % 1 == 0).all() else {}
            ways["If they are relative weights"] = ["--weight", name]
            ways["To ignore it"] = ["--models", *(model for model in models if model != name)]
            raise Doubt(f"Column {name!r} may say how much each row counts.", ways)
