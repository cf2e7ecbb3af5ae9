"""One metric with its interval."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..inputs import Array, Sample, columns
from ..metrics import Confusion, Errors, Metric, Scores, find
from ..metrics.forms import OfCounts
from ..metrics.forms.of_counts import implied_cutoff
from ..metrics.statistic import total_over_periods
from ..results import Interval, undefined
from . import ends, obstacles
from .bootstrap import Bootstrap
from .obstacles import NoInterval


def interval(
    result: Confusion | Scores | Errors | pd.DataFrame,
    metric: str,
    *,
    level: float = 0.95,
    resamples: int = 1000,
    random_state: Any = 0,
    **settings: Any,
) -> Interval:
    """Return a metric with its confidence interval.

    The interval allows for the luck of which rows were scored, taking them to be independent. It
    does not allow for the luck of training, or for a future that differs from the test set.

    Parameters
    ----------
    result : Confusion, Scores, Errors or DataFrame
        What was measured. A DataFrame has a row for each period, as from `review_desk`, or for
        each case, and its rows are resampled whole. Pass the difference of two for a paired
        interval of their gap.
    metric : str
        The name of one of the result's metrics; for a DataFrame, of the column to add up.
    level : float
        How often such intervals should cover the truth.
    resamples : int
        How many resamples to draw. More make the ends steadier, not closer together.
    random_state : int or None
        The seed. By default the same data always give the same interval.
    **settings
        The metric's own settings, such as `fraction` for lift. A metric of decisions on `Scores`
        also needs `cutoff`, unless costs imply one.

    Returns
    -------
    Interval
        Its ends are NaN, with a warning, when the rows cannot show how much the metric varies.

    Examples
    --------
    >>> cats = rm.Confusion(tp=25, fp=10, fn=25, tn=40)
    >>> recall = rm.interval(cats, "recall")
    >>> round(recall.low, 1), recall.estimate, round(recall.high, 1)
    (0.4, 0.5, 0.6)
    """
    bootstrap = Bootstrap(level, resamples, random_state)
    if isinstance(result, pd.DataFrame):
        if settings or metric not in result:
            raise ValueError(f"For a table, metric is one of {list(result)}, with no settings.")
        return _of_table(result, metric, bootstrap)

    entry = find(metric)
    if isinstance(result, Scores) and isinstance(entry, OfCounts):
        cutoff = settings.pop("cutoff", None)
        result = result.at(_implied(result, entry, settings) if cutoff is None else cutoff)
    if not isinstance(result, Confusion | Scores | Errors) or not hasattr(result, metric):
        raise ValueError(f"{metric} is not a metric of {type(result).__name__}.")
    if np.ndim(result.total):
        raise ValueError("An interval needs one Confusion, and this holds arrays of counts.")
    settings = entry.check(settings)
    estimate = getattr(result, metric)(**settings)
    if not math.isfinite(estimate):
        return Interval(estimate, math.nan, math.nan)
    if isinstance(result, Confusion):
        return of_counts(result, entry, bootstrap, settings)
    sample = result.sample

    def draw() -> Array:
        return np.asarray(bootstrap.draw([entry.statistic(sample, **settings)], sample)[0])

    try:
        return of_draws(entry, sample, estimate, draw, level)
    except NoInterval as why:
        return no_interval(estimate, why)


def _implied(scores: Scores, entry: Metric, settings: Mapping[str, Any]) -> float:
    cutoff = implied_cutoff(entry.check(settings))
    if cutoff is None:
        raise ValueError(f"{entry.name} judges decisions: pass cutoff=, or use scores.at(cutoff).")
    scores.require_probabilities("the cutoff that the costs imply")
    return cutoff


def no_interval(estimate: float, why: object) -> Interval:
    """Warn, and return an interval with no ends."""
    end = undefined(f"The interval is undefined: {why}.")
    return Interval(estimate, end, end)


def of_draws(
    entry: Metric, sample: Sample, estimate: float, draw: Callable[[], Array], level: float
) -> Interval:
    """Return a metric's interval from its resamples, or raise `NoInterval`."""
    units = obstacles.independent_units(entry, sample)
    draws = obstacles.usable(draw(), may_be_constant=obstacles.is_constant_model(sample))
    return ends.of_metric(entry, estimate, draws, level, units)


def of_counts(
    outcomes: Confusion, entry: Any, bootstrap: Bootstrap, settings: Mapping[str, Any]
) -> Interval:
    """Return the interval of a metric of decisions.

    Resampling 10 hits out of 10 can never produce a miss, and would claim certainty. Drawing the
    four shares with half a case added to each (Jeffreys' prior) stays honest at small counts.
    """
    counts = np.array([outcomes.tp, outcomes.fp, outcomes.fn, outcomes.tn], dtype=float)
    cases = (counts / outcomes.one_case).round(9)
    rng = np.random.default_rng(bootstrap.random_state)
    drawn = rng.dirichlet(cases + 0.5, bootstrap.resamples) * outcomes.one_case
    draws = entry.of_counts(*(drawn.T * outcomes.total / drawn.sum(axis=1)), **settings)
    tail = (1 - bootstrap.level) / 2
    low, high = np.nanquantile(draws, [tail, 1 - tail]).tolist()
    estimate = entry.of_counts(*counts, **settings)
    return Interval(estimate, min(low, estimate), max(high, estimate))


def gap_of_few_cases(
    one: Sample, other: Sample, entry: Any, bootstrap: Bootstrap, settings: Mapping[str, Any]
) -> tuple[float, float] | None:
    """Return the ends of one model's lead in a metric of decisions, if it rests on few cases.

    With two positives, both caught, no resample shows the cost of a miss. So half a case is added
    to each way in which the two models can disagree, as it is in `of_counts`.
    """
    flagged = [sample.evidence(sample.flagged) for sample in (one, other) if sample.flagged.any()]
    if min(*one.evidence_by_class, *flagged) >= 30:
        return None
    cell = 4 * ~one.truth + 2 * ~one.flagged + ~other.flagged
    cases = (np.bincount(cell, one.mass, 8) / one.one_case).round(9) + [0, 0.5, 0.5, 0] * 2
    drawn = np.random.default_rng(bootstrap.random_state).gamma(
        cases, size=(bootstrap.resamples, 8)
    )
    drawn = (drawn.T * one.total / drawn.sum(axis=1)).reshape(2, 2, 2, -1)
    values = []
    for by_truth_and_flag in (drawn.sum(axis=2), drawn.sum(axis=1)):
        (tp, fn), (fp, tn) = by_truth_and_flag
        values.append(entry.sign * entry.of_counts(tp, fp, fn, tn, **settings))
    tail = (1 - bootstrap.level) / 2
    low, high = np.quantile(values[0] - values[1], [tail, 1 - tail]).tolist()
    return low, high


def _of_table(table: pd.DataFrame, name: str, bootstrap: Bootstrap) -> Interval:
    column = columns.numbers(name, columns.paired({name: table[name]})[name])
    try:
        obstacles.enough_periods(len(column))
        (draws,) = bootstrap.draw([total_over_periods(column)])
        draws = obstacles.usable(draws, may_be_constant=not column.any())
    except NoInterval as why:
        return no_interval(float(column.sum()), why)
    found = ends.of_total(column, draws, bootstrap.level)
    return found._replace(low=max(found.low, 0.0)) if _never_negative(table, name) else found


def _never_negative(table: pd.DataFrame, name: str) -> bool:
    """Say whether the table's maker vouched for this column, and the table is still as it was made.

    A gap may be below zero although no row of it is, so the rows alone cannot say.
    """
    totals = table.attrs.get("never_negative", {})
    unchanged = (math.isclose(table[each].sum(), totals[each]) for each in totals if each in table)
    return name in totals and all(unchanged)
