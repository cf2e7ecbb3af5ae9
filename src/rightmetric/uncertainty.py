"""How far a metric would move on another test set of the same size."""

import math
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from . import bootstrap, catalogue, inputs, limits, sorting, statistic
from .confusion import Confusion
from .errors import Errors
from .inputs import Array, Column
from .results import Difference, Interval, undefined
from .scores import Scores

FEWEST_PERIODS = 5
_NEVER_VARIES = "every resample gives the same value, which hides the doubt"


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
        also needs `cutoff`.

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
    bootstrap.check(level, resamples, random_state)
    if isinstance(result, pd.DataFrame):
        if settings or metric not in result:
            raise ValueError(f"For a table, metric is one of {list(result)}, with no settings.")
        return _from_table(result, metric, level, resamples, random_state)

    entry = catalogue.find(metric)
    if isinstance(result, Scores) and entry.needs == "labels":
        if "cutoff" not in settings:
            raise ValueError(f"{metric} judges decisions: pass cutoff=, or use scores.at(cutoff).")
        result = result.at(settings.pop("cutoff"))
    if not isinstance(result, Confusion | Scores | Errors) or not hasattr(result, metric):
        raise ValueError(f"{metric} is not a metric of {type(result).__name__}.")
    entry.check(settings)
    estimate = getattr(result, metric)(**settings)
    if not math.isfinite(estimate):
        return Interval(estimate, math.nan, math.nan)
    if isinstance(result, Confusion):
        return _from_counts(result, metric, level, resamples, random_state, settings)

    if (units := units_of(result, metric)) < 2:
        what = "rows" if result.total < 2 else "positives and two negatives"
        return _no_interval(estimate, f"it needs at least two {what} (a weight is a count)")
    if isinstance(result, Errors):
        prepared = statistic.of_errors(result, metric)
    else:
        prepared = statistic.of_scores(result, metric, **settings)
    (draws,) = bootstrap.resample([prepared], result.weights, resamples, random_state)
    if never_varies(draws) and not is_constant(result):
        return _no_interval(estimate, _NEVER_VARIES)
    return limits.of_metric(entry, estimate, draws, level, units)


def never_varies(draws: Array) -> bool:
    """Say whether the resamples all agree, as they do when the classes are perfectly apart."""
    finite = draws[np.isfinite(draws)]
    return bool(np.allclose(finite, finite[:1], rtol=1e-12, atol=0))


def is_constant(result: Scores | Errors) -> bool:
    """Say whether a model gives both classes one score, so that a metric may truly not vary."""
    return isinstance(result, Scores) and not np.ptp(result.scores) and 0 < result.base_rate < 1


def units_of(result: Scores | Errors, metric: str) -> float:
    """Return the number of rows that limits what is known: for two classes, the rarer one's."""
    if isinstance(result, Errors):
        return result.total
    rarer = min(result.positives, result.negatives)
    # A mean over the rows has an interval even when one class is all but absent.
    needs_both = catalogue.find(metric).purpose == "rank"
    return rarer if needs_both else min(result.total, max(rarer, 2))


def _no_interval(estimate: float, why: str) -> Interval:
    end = undefined(f"The interval is undefined: {why}.")
    return Interval(estimate, end, end)


def _from_table(
    table: pd.DataFrame, name: str, level: float, resamples: int, seed: Any
) -> Interval:
    (column,) = inputs.paired(**{str(name): table[name]})
    column = inputs.numbers(name, column)
    if len(column) < FEWEST_PERIODS:
        return _no_interval(float(column.sum()), f"it needs {FEWEST_PERIODS} periods or more")
    if column.any() and never_varies(column):
        return _no_interval(float(column.sum()), _NEVER_VARIES)
    (draws,) = bootstrap.resample([statistic.of_total(column)], None, resamples, seed)
    found = limits.of_total(column, draws, level)
    # A gap may be below zero although no row is. What a desk's reviews yield may not. In the
    # difference of two rivals' tables, the reviews cancel.
    of_desk = str(name).removeprefix("amount_") in ("reviewed", "caught", "missed")
    if of_desk and column.min() >= 0 and "reviewed" in table and table["reviewed"].any():
        return found._replace(low=max(found.low, 0.0))
    return found


def _from_counts(
    counts: Confusion, metric: str, level: float, resamples: int, seed: Any, settings: Any
) -> Interval:
    # Resampling 10 hits out of 10 can never produce a miss, and would claim certainty. Drawing the
    # four shares with half a case added to each (Jeffreys' prior) stays honest at small counts.
    cells = np.array([counts.tp, counts.fp, counts.fn, counts.tn])
    shares = np.random.default_rng(seed).dirichlet(cells + 0.5, int(resamples))
    tp, fp, fn, tn = shares.T * counts.total
    draws = getattr(Confusion(tp=tp, fp=fp, fn=fn, tn=tn), metric)(**settings)
    low, high = np.nanquantile(draws, [(1 - level) / 2, (1 + level) / 2]).tolist()
    estimate = getattr(counts, metric)(**settings)
    return Interval(estimate, min(low, estimate), max(high, estimate))


def delong(
    y_true: Column, score_a: Column, score_b: Column, pos_label: Any = None, level: float = 0.95
) -> Difference:
    """Test the gap in ROC AUC between two models scored on the same rows, by DeLong's method.

    Parameters
    ----------
    y_true : column
        The true label of each row.
    score_a, score_b : column
        The two models' scores.
    pos_label : optional
        The positive label. Needed unless the labels are 0/1, -1/1 or False/True.
    level : float
        How often such intervals should cover the truth.

    Returns
    -------
    Difference
        AUC(a) - AUC(b), with its interval and its two-sided p-value. The interval is symmetric,
        so on a handful of rows it can reach past 1 or -1.

    Examples
    --------
    >>> a, b = [6, 5, 3, 4, 2, 1], [6, 2, 3, 4, 5, 1]
    >>> rm.delong([1, 1, 1, 0, 0, 0], a, b)
    Difference(estimate=0.3333, low=-0.2001, high=0.8668, p_value=0.2207)
    """
    bootstrap.check(level)
    labels, a, b = inputs.paired(y_true=y_true, score_a=score_a, score_b=score_b)
    (truth,) = inputs.positives(pos_label, y_true=labels)
    a, b = inputs.scores("score_a", a), inputs.scores("score_b", b)
    if truth.all() or not truth.any():
        value = undefined("ROC AUC is undefined: it needs both positives and negatives.")
        return Difference(value, value, value, value)
    gaps = sorting.by_class(truth, _wins(truth, a) - _wins(truth, b))
    estimate = float(gaps[0].mean())
    if min(map(len, gaps)) < 2:
        why = "it needs at least two positives and two negatives"
        return Difference(*_no_interval(estimate, why), math.nan)
    error = math.sqrt(sum(gap.var(ddof=1) / len(gap) for gap in gaps))
    if error < 1e-15:
        if estimate == 0:
            return Difference(0.0, 0.0, 0.0, 1.0)
        return Difference(*_no_interval(estimate, "every row shows the same gap"), math.nan)
    margin = float(special.ndtri((1 + level) / 2)) * error
    p_value = float(2 * special.ndtr(-abs(estimate) / error))
    return Difference(estimate, estimate - margin, estimate + margin, p_value)


def _wins(truth: Array, scores: Array) -> Array:
    """Return the share of the other class that each row outscores."""
    sides = [sorting.sort_with_rows(scores, among) for among in (truth, ~truth)]
    shares = np.empty(len(scores))
    for (own, rows), (other, _) in (sides, sides[::-1]):
        shares[rows] = (other.searchsorted(own) + other.searchsorted(own, "right")) / 2 / len(other)
    return shares
