"""Choose a champion by the metric that fits the use, and say who is too close to call."""

import html
import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from . import advice, bootstrap, catalogue, inputs, limits, uncertainty
from .contest import Contest
from .results import Interval, UndefinedMetricWarning, as_html, readable


@dataclass(frozen=True, repr=False)
class Comparison:
    """The result of `compare`.

    Attributes
    ----------
    table : DataFrame
        A row for each model, best first: the deciding metric with its interval (`low`, `high`);
        how far the model is behind the champion (`gap`), with that gap's paired interval
        (`gap_low`, `gap_high`); and then the other metrics.
    metric : str
        The metric that decided.
    champion : str
        The model with the best value of it.
    too_close : list
        The rivals that the data cannot tell from the champion: their gap's interval includes zero,
        there is too little data for one, or their decisions differ on only a handful of cases.
        Each interval stands alone, with no allowance for the number of rivals.
    verdict : str
        The conclusion in words.
    notes : list of str
        Where metrics disagree, and what looks wrong with a model's scores.
    """

    table: pd.DataFrame
    metric: str
    champion: Any
    too_close: list[Any]
    verdict: str
    notes: list[str]
    contest: Contest

    @property
    def metrics(self) -> pd.DataFrame:
        """The table's metrics alone, the deciding one first."""
        return self.table[[name for name in self.table if name in catalogue.METRICS]]

    def summary(self) -> pd.DataFrame:
        """Return the deciding metric and each model's gap, written out with their intervals."""
        # Two digits of the narrowest interval are all that the data can support.
        widths = [*(self.table.high - self.table.low), *(self.table.gap_high - self.table.gap_low)]
        narrowest = min((width for width in widths if width > 0), default=0.01)
        decimals = min(max(1 - math.floor(math.log10(narrowest)), 0), 12)

        def written(*numbers: float) -> str:
            value, low, high = (f"{number:,.{decimals}f}" for number in numbers)
            return f"{value} (no interval)" if low == "nan" else f"{value} ({low} to {high})"

        rows = [(written(*row[:3]), written(*row[3:6])) for row in self.table.to_numpy()]
        rows[0] = rows[0][0], ""
        columns = [catalogue.find(self.metric).heading, "Gap to the first"]
        return pd.DataFrame(rows, self.table.index, columns)

    def __repr__(self) -> str:
        return "\n".join(
            [self.table.to_string(float_format=readable), "", self.verdict, *self.notes]
        )

    def _repr_html_(self) -> str:
        notes = "".join(f"<li>{html.escape(note)}</li>" for note in self.notes)
        verdict = f"<p><strong>{html.escape(self.verdict)}</strong></p>"
        body = as_html(self.table) + verdict + (notes and f"<ul>{notes}</ul>")
        # Dollar signs in a model's name must not turn into mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


def compare(
    table: Any,
    truth: Any,
    models: Sequence[Any],
    purpose: str | None = None,
    *,
    metric: str | None = None,
    pos_label: Any = None,
    cutoff: float | None = None,
    cost_fp: float | None = None,
    cost_fn: float | None = None,
    capacity: int | None = None,
    period: Any = None,
    freq: str = "D",
    amount: Any = None,
    sample_weight: Any = None,
    fraction: float = 0.1,
    beta: float = 2,
    k: int = 10,
    level: float = 0.95,
    resamples: int = 1000,
    random_state: Any = 0,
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
        score, or by RMSE if the truth has more than two values.
    metric : str, optional
        A name from the catalogue, to decide by instead.
    pos_label : optional
        The positive label. Needed unless the labels are 0/1, -1/1 or False/True.
    cutoff : float, optional
        Decisions flag scores at or above this. For probabilities it is 0.5 unless given. A column
        that holds only the truth's own labels is read as predicted labels, and needs none.
    cost_fp, cost_fn : float, optional
        The cost of one false positive, and of one false negative.
    capacity : int, optional
        How many cases a desk reviews in each period.
    period, freq : str, optional
        The column that says when each case arrived, and how to group it, as in `review_desk`.
        With a period, whole periods are resampled instead of rows.
    amount, sample_weight : str, optional
        The columns with the money at stake in each row, and with how many times it counts.
    fraction, beta, k : float
        The settings of lift, F-beta and precision at k.
    level, resamples, random_state
        As in `interval`.

    Examples
    --------
    >>> a, b = [0.9, 0.8, 0.3, 0.1], [0.9, 0.2, 0.3, 0.1]
    >>> table = {"fraud": [1, 1, 0, 0], "a": a, "b": b}
    >>> result = rm.compare(table, "fraud", ["a", "b"], purpose="decide")
    >>> result.metric, result.champion, result.too_close
    ('f1', 'a', ['b'])
    """
    bootstrap.check(level, resamples, random_state)
    models = [models] if isinstance(models, str) else list(models)
    roles = {"truth": truth, "period": period, "amount": amount, "sample_weight": sample_weight}
    _check_names(table, roles, models)
    if (cost_fp is None) != (cost_fn is None):
        raise ValueError("Give both cost_fp and cost_fn, or neither.")
    if amount is not None and capacity is None:
        raise ValueError("amount is counted at a review desk, so it needs a capacity.")
    settings = {"cost_fp": cost_fp, "cost_fn": cost_fn, "capacity": capacity, "fraction": fraction}
    settings |= {"cutoff": 0.5 if cutoff is None else inputs.cutoff(cutoff), "beta": beta, "k": k}
    metric, reason = _choose(purpose, metric, settings, table[truth])
    entry = catalogue.find(metric)
    missing = [name for name in entry.settings if settings[name] is None]
    if missing := missing + ["amount"] * (entry.needs == "amounts" and amount is None):
        raise ValueError(f"{metric} needs {advice.listed(missing)}.")

    contest = Contest.read(table, roles, models, entry.needs, pos_label, freq, settings)
    if entry.needs == "labels" and cutoff is None:
        for name, column in contest.models.items():
            inputs.require_probabilities(str(name), column, "the default cutoff of 0.5")
    with warnings.catch_warnings():
        # The table shows an undefined value as NaN, and the notes explain the ones that matter.
        warnings.simplefilter("ignore", UndefinedMetricWarning)
        results = _decide(contest, metric, level, resamples, random_state)
        for other in _beside(contest, entry.purpose, cutoff is not None):
            results[other] = [contest.value(name, other) for name in results.index]
        notes = advice.notes(contest, results, metric)
    champion, *rivals = results.index
    in_doubt = ~(results["gap_low"] > 0) & np.isfinite(results[metric])
    if entry.needs == "labels":
        # If two models are equal, each case that they disagree on is a coin toss. Four or five
        # tosses can all fall one way by luck, which resampling so few does not show.
        tosses = np.array([contest.decided_differently(champion, name) for name in results.index])
        in_doubt |= _could_be_luck(tosses, level)
    too_close = [name for name in rivals if in_doubt[name]]
    verdict = _verdict(str(champion), rivals, too_close, f"{entry.title} ({reason})", level)
    return Comparison(results, metric, champion, too_close, verdict, notes, contest)


def _could_be_luck(tosses: Any, level: float) -> Any:
    """Say whether so few tosses of a fair coin might all fall one way."""
    return 2 * 0.5**tosses > 1 - level


def _check_names(table: Any, roles: dict[str, Any], models: list[Any]) -> None:
    arrow = hasattr(type(table), "column_names")
    columns = list(table.column_names if arrow else getattr(table, "columns", table))
    if not models or len(set(models)) < len(models) or roles["truth"] in models:
        raise ValueError("models must name one or more columns, each once, and not the truth.")
    for role, name in [*roles.items(), *(("models", name) for name in models)]:
        if name is None and role != "truth":
            continue
        if np.ndim(name):
            raise ValueError(f"{role} must be the name of a column of the table, not its values.")
        if columns.count(name) != 1:
            raise ValueError(f"{role}: {name!r} must name exactly one of the columns {columns}.")


def _choose(
    purpose: str | None, metric: str | None, settings: dict[str, Any], truth: Any
) -> tuple[str, str]:
    if purpose not in catalogue.PURPOSES and (purpose is not None or metric is None):
        raise ValueError(f"purpose must be decide, rank or estimate, but it is {purpose!r}.")
    if metric is not None:
        return metric, "the metric asked for"
    if purpose == "decide":
        if settings["cost_fp"] is None:
            return "f1", "every flagged case is acted on, and no costs were given"
        return "cost", "every flagged case is acted on, and each mistake has its price"
    if purpose == "rank":
        if settings["capacity"] is None:
            share = inputs.above_zero("fraction", settings["fraction"], 1)
            return "lift", f"only the top {100 * share:g}% of the list is acted on"
        return "caught", f"the desk has room for {settings['capacity']} cases a period"
    values = pd.Series(inputs.paired(truth=truth)[0]).infer_objects()
    if pd.api.types.is_numeric_dtype(values) and values.nunique() > 2:
        return "rmse", "the predicted number itself is used"
    return "brier", "the probability itself is used"


def _decide(contest: Contest, metric: str, level: float, resamples: int, seed: Any) -> pd.DataFrame:
    entry = catalogue.find(metric)
    values = pd.Series({name: contest.value(name, metric) for name in contest.models})
    if not np.isfinite(values).any():
        one_class = not contest.numeric and len(np.unique(contest.truth)) == 1
        why = "The truth has only one class." if one_class else entry.beware
        raise ValueError(f"No model has a finite {entry.title} on these rows. {why}")
    values = values.iloc[_best_first(entry.sign * values.to_numpy())]
    champion, units = values.index[0], contest.units(metric)
    draws = contest.resample(metric, resamples, seed) if units >= 2 else {}
    rows = []
    for name, value in values.items():
        own, result = Interval(value, math.nan, math.nan), contest.results[name]
        gap = Interval(abs(values[champion] - value), math.nan, math.nan)
        if draws and math.isfinite(value):
            leads = entry.sign * (draws[champion] - draws[name])
            # A lead that is the same on every resample says nothing, if it rests on a handful.
            fixed = np.any(abs(leads) > 0) and uncertainty.never_varies(leads)
            if not (fixed and _could_be_luck(units, level)):
                gap = limits.of_gap(entry, gap.estimate, leads, level, units)
            if entry.needs == "labels" and contest.periods is None:
                counts = contest.decisions(name)
                options = {"level": level, "resamples": resamples, "random_state": seed}
                own = uncertainty.interval(counts, metric, **options, **contest.settings_of(metric))
            elif not uncertainty.never_varies(draws[name]) or uncertainty.is_constant(result):
                own = limits.of_metric(entry, value, draws[name], level, units)
        # Rounding error must not pass for a gap between models that do exactly as well.
        gaps = np.array([*gap])
        rows.append([*own, *np.where(abs(gaps) <= 1e-12 * abs(values[champion]), 0, gaps)])
    columns = [metric, "low", "high", "gap", "gap_low", "gap_high"]
    return pd.DataFrame(rows, index=values.index, columns=columns)


def _best_first(merits: inputs.Array) -> inputs.Array:
    """Return the models' order. Of those that differ only by rounding, the first named leads."""
    equal = np.isclose(merits[:, None], merits, rtol=1e-12, atol=0, equal_nan=True)
    first_equal = equal.argmax(axis=1)
    return np.argsort(-merits[first_equal], stable=True)


def _beside(contest: Contest, purpose: str, has_cutoff: bool) -> list[str]:
    """Return the metrics to show: the purpose's usual ones, and one for each other purpose."""
    if contest.numeric:
        return ["rmse", "mae", "r2"]
    names = {
        "decide": ["f1", "precision", "recall", "accuracy", "roc_auc", "brier"],
        "rank": ["lift", "roc_auc", "average_precision", "ks", "f1", "brier"],
        "estimate": ["brier", "log_loss", "roc_auc", "lift", "f1"],
    }[purpose]
    if contest.settings["cost_fp"] is not None:
        names.append("cost")
    if contest.settings["capacity"] is not None:
        names.append("caught")
    if contest.amounts is not None:
        names += ["amount_caught", "amount_by_expected_loss"]
    if all(column.min() >= 0 and column.max() <= 1 for column in contest.models.values()):
        return names
    barred = ("probabilities",) if has_cutoff else ("probabilities", "labels")
    names = [name for name in names if name != "amount_by_expected_loss"]
    return [name for name in names if catalogue.find(name).needs not in barred]


def _verdict(champion: str, rivals: list[Any], too_close: list[Any], by: str, level: float) -> str:
    if not rivals:
        return f"{champion} is the only model, measured by {by}."
    if too_close:
        others = advice.listed([str(name) for name in too_close])
        return f"{champion} comes first by {by}, but it is too close to call against {others}."
    return (
        f"{champion} is the champion by {by}. The {100 * level:g}% interval of its lead over "
        "each rival excludes zero."
    )
