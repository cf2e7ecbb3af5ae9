"""Choose a champion by the metric that fits the use, and say who is too close to call."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..inputs import Sample, columns, labels, read_samples
from ..inputs import settings as checked
from ..inputs.reading import Holds
from ..metrics import METRICS, PURPOSES, Metric, find
from ..metrics.forms import OfCounts
from ..metrics.forms.of_counts import implied_cutoff
from ..results import UndefinedMetricWarning, readable
from ..uncertainty.bootstrap import Bootstrap, in_threads
from . import advice, standings, verdict
from .comparison import Comparison

# The metrics shown beside the deciding one: the purpose's usual ones, and one for each other.
_BESIDE = {
    "decide": ["f1", "precision", "recall", "accuracy", "roc_auc", "brier"],
    "rank": ["lift", "roc_auc", "average_precision", "ks", "f1", "brier"],
    "estimate": ["brier", "log_loss", "roc_auc", "lift", "f1"],
}
_IF_DESCRIBED = ["cost", "caught", "amount_caught", "amount_by_expected_loss"]
_BESIDE_A_QUANTITY = ["rmse", "mae", "r2"]


def compare(
    table: Any,
    truth: Any,
    models: Sequence[Any],
    purpose: str | None = None,
    *,
    metric: str | None = None,
    pos_label: Any = None,
    cutoff: float | None = None,
    period: Any = None,
    freq: str = "D",
    amount: Any = None,
    sample_weight: Any = None,
    counts: Any = None,
    level: float = 0.95,
    resamples: int = 1000,
    random_state: Any = 0,
    **settings: Any,
) -> Comparison:
    """Compare models on the same rows, by the metric that fits their purpose.

    Parameters
    ----------
    table : DataFrame or dict of columns
        Rows that none of the models was trained or tuned on.
    truth : str
        The column of true labels, or of true values.
    models : list of str
        The columns of scores, predicted labels or predicted values.
    purpose : {"decide", "rank", "estimate"}
        To **decide** is judged by cost if costs are given, and otherwise by F1. To **rank**, by
        cases caught if a capacity is given, and otherwise by lift. To **estimate**, by the Brier
        score, or by RMSE if the truth is a quantity.
    metric : str, optional
        A name from the catalogue, to decide by instead.
    pos_label : optional
        The positive label. Needed unless the labels are 0/1, -1/1 or False/True.
    cutoff : float, optional
        Decisions flag scores at or above this. Probabilities are cut where the costs imply or,
        with no costs, at 0.5. A column that holds only the truth's own labels is read as predicted
        labels, and needs none.
    period, freq : str, optional
        The column that says when each case arrived, and how to group it, as in `review_desk`.
        With a period, whole periods are resampled instead of rows.
    amount : str, optional
        The column with the money at stake in each row.
    sample_weight : str, optional
        The column of relative weights. They add no evidence.
    counts : str, optional
        The column that says how many cases each row stands for, as after GROUP BY.
    level, resamples, random_state
        As in `interval`.
    **settings
        The metrics' own settings: `cost_fp` and `cost_fn`, the cost of one false positive and of
        one false negative; `capacity`, the cases that a desk reviews in each period; `fraction` for
        lift (0.1), `beta` for F-beta (2) and `k` for precision at k (10).

    Examples
    --------
    >>> a, b = [0.9, 0.8, 0.3, 0.1], [0.9, 0.2, 0.3, 0.1]
    >>> table = {"fraud": [1, 1, 0, 0], "a": a, "b": b}
    >>> result = rm.compare(table, "fraud", ["a", "b"], purpose="decide")
    >>> result.metric, result.champion, result.too_close
    ('f1', 'a', ['b'])
    """
    bootstrap = Bootstrap(level, resamples, random_state)
    models = [models] if isinstance(models, str) else list(models)
    roles = {"period": period, "amount": amount, "sample_weight": sample_weight, "counts": counts}
    found = _named_columns(table, truth, models, roles)
    use = checked_use(settings)
    if amount is not None and "capacity" not in use:
        raise ValueError("amount is counted at a review desk, so it needs a capacity.")
    entry, reason = choose_metric(purpose, metric, use, found, truth, models, counts)
    own_settings = entry.settings_from(use)

    holds = _what_models_hold(entry)
    samples = read_samples(found, truth, models, holds, pos_label=pos_label, freq=freq, **roles)
    samples = [_with_cutoff(sample, cutoff, use, entry) for sample in samples]
    with warnings.catch_warnings():
        # The table shows an undefined value as NaN, and the notes explain it.
        warnings.simplefilter("ignore", UndefinedMetricWarning)
        ranked = standings.rank(samples, entry, own_settings, bootstrap)
        results = ranked.table.assign(**_other_metrics(ranked.samples, entry, use))
        notes = advice.notes(ranked, results, entry, use, chose_cutoff=cutoff is not None)
    return Comparison(
        table=results,
        metric=entry.name,
        champion=results.index[0],
        too_close=ranked.too_close,
        no_model=ranked.policy.value,
        verdict=verdict.in_words(ranked, entry, reason, level),
        notes=notes,
        trivial_policy=ranked.policy.name,
        level=level,
        settings=use | own_settings,
        samples={sample.name: sample for sample in ranked.samples},
    )


def _named_columns(
    table: Any, truth: Any, models: list[Any], roles: Mapping[str, Any]
) -> dict[Any, Any]:
    arrow = hasattr(type(table), "column_names")
    names = list(table.column_names if arrow else getattr(table, "columns", table))
    wanted = [("truth", truth), *((role, name) for role, name in roles.items() if name is not None)]
    for role, name in [*wanted, *(("models", name) for name in models)]:
        if np.ndim(name):
            raise ValueError(f"{role} must be the name of a column of the table, not its values.")
        if names.count(name) != 1:
            raise ValueError(f"{role}: {name!r} must name exactly one of the columns {names}.")
    if not models or len(set(models)) < len(models) or truth in models:
        raise ValueError("models must name one or more columns, each once, and not the truth.")
    return columns.paired({name: table[name] for name in [*dict(wanted).values(), *models]})


def checked_use(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Return the settings that were given, each checked by a metric that takes it."""
    takers = {name: entry for entry in METRICS.values() for name in entry.settings}
    if unknown := [name for name in settings if name not in takers]:
        raise TypeError(f"compare has no argument {unknown[0]!r}. Metrics take {list(takers)}.")
    given = {name: value for name, value in settings.items() if value is not None}
    if ("cost_fp" in given) != ("cost_fn" in given):
        raise ValueError("Give both cost_fp and cost_fn, or neither.")
    return {name: takers[name].check_setting(name, value) for name, value in given.items()}


def choose_metric(
    purpose: str | None,
    metric: str | None,
    use: Mapping[str, Any],
    table: Mapping[Any, Any],
    truth: Any,
    models: Sequence[Any] = (),
    counts: Any = None,
) -> tuple[Metric, str]:
    """Return the metric that decides, and the reason for it."""
    if purpose not in PURPOSES and (purpose is not None or metric is None):
        raise ValueError(f"purpose must be decide, rank or estimate, but it is {purpose!r}.")
    if metric is not None:
        return find(metric), "the metric asked for"
    if purpose == "decide":
        if "cost_fp" not in use:
            return find("f1"), "every flagged case is acted on, and no costs were given"
        return find("cost"), "every flagged case is acted on, and each mistake has its price"
    if purpose == "rank":
        if "capacity" not in use:
            share = find("lift").settings_from(use)["fraction"]
            return find("lift"), f"only the top {100 * share:g}% of the list is acted on"
        return find("caught"), f"the desk has room for {readable(use['capacity'])} cases a period"
    if labels.is_quantity(truth, table[truth], (table[name] for name in models), table.get(counts)):
        return find("rmse"), "the predicted number itself is used"
    return find("brier"), "the probability itself is used"


def _what_models_hold(entry: Metric) -> Holds:
    expected: dict[str, Holds] = {"numbers": "numbers", "labels": "labels or scores"}
    return expected.get(entry.needs, "scores or labels")


def _with_cutoff(
    sample: Sample, cutoff: float | None, use: Mapping[str, Any], entry: Metric
) -> Sample:
    """Cut scores where the caller says. Only probabilities have a cut-off by default."""
    if cutoff is not None:
        return replace(sample, cutoff=checked.cutoff(cutoff))
    implied = implied_cutoff(use)
    default = 0.5 if implied is None else implied
    try:
        sample.require_probabilities(f"the default cutoff of {readable(default)}")
    except ValueError:
        if isinstance(entry, OfCounts):
            raise
        return sample
    return replace(sample, cutoff=default)


def _other_metrics(
    samples: list[Sample], deciding: Metric, use: Mapping[str, Any]
) -> dict[str, list[float]]:
    names = _BESIDE[deciding.purpose] + _IF_DESCRIBED
    possible = {}
    for entry in map(find, _BESIDE_A_QUANTITY if samples[0].is_quantity else names):
        try:
            settings = entry.settings_from(use)
            for sample in samples:
                entry.check_sample(sample)
        except ValueError:
            continue  # it needs costs, a desk or probabilities, and there are none
        if entry is not deciding:
            possible[entry] = settings

    def measure(sample: Sample) -> dict[str, float]:
        return {entry.name: entry.value(sample, **possible[entry]) for entry in possible}

    rows = list(in_threads(measure, samples))
    return {name: [row[name] for row in rows] for name in rows[0]}
