"""Each metric in the form that can be resampled: sums over the rows, and a formula on the sums.

A resample changes only how many times each row counts. So the rows are sorted once, and each
resample is one multiplication by a matrix that says which sums a row adds to.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from .confusion import Confusion
from .errors import Errors, log_errors, relative_errors
from .inputs import Array
from .ranking import Ranking
from .results import ratio
from .scores import Scores, surprises


@dataclass(frozen=True)
class Statistic:
    """A metric, ready for resampling."""

    keys: tuple[Array, ...]  # rows that agree in all of these are interchangeable
    adds: Callable[[Array], Any]  # for the chosen rows, a matrix with a line for each sum
    formula: Callable[[Array], Array]  # from sums, a column for each resample, to the metric


def _quiet_ratio(top: Array, bottom: Array) -> Any:
    return ratio(top, bottom, "", "")


def of_means(formula: Callable[..., Array], *columns: Array) -> Statistic:
    """Return a formula on the means of some columns."""
    return Statistic(
        columns,
        lambda rows: np.stack([np.ones(len(rows)), *(column[rows] for column in columns)]),
        lambda sums: formula(*_quiet_ratio(sums[1:], sums[0])),
    )


def of_total(column: Array) -> Statistic:
    """Return the sum of a column."""
    return of_means(lambda mean: mean * len(column), column)


def of_errors(errors: Errors, metric: str) -> Statistic:
    """Return a metric of numeric predictions."""
    residuals = errors.residuals
    if metric == "r2":
        # Measured from a value inside the data, the two terms of the variance do not cancel.
        truth = errors.truth - errors.truth.min()
        return of_means(_r2, residuals**2, truth, truth**2)
    if metric in ("mse", "rmse"):
        return of_means(np.sqrt if metric == "rmse" else np.positive, residuals**2)
    if metric == "rmsle":
        return of_means(np.sqrt, log_errors(errors.truth, residuals) ** 2)
    if metric == "mape":
        return of_means(np.positive, relative_errors(errors.truth, residuals))
    return of_means(np.positive, np.abs(residuals))


def _r2(mse: Array, mean: Array, mean_square: Array) -> Any:
    variance = mean_square - mean**2
    return 1 - _quiet_ratio(mse, np.where(variance > 1e-12 * mean_square, variance, 0))


def _one_hot(cells: Array, lines: int, values: Array | None = None) -> Any:
    values = np.ones(len(cells)) if values is None else values
    return sparse.csc_array((values, cells, np.arange(len(cells) + 1)), shape=(lines, len(cells)))


def of_decisions(scores: Scores, cutoff: float, metric: str, **settings: Any) -> Statistic:
    """Return a metric of the decisions made at a cut-off."""
    cells = 2 * ~scores.flagged(cutoff) + ~scores.truth

    def formula(sums: Array) -> Any:
        tp, fp, fn, tn = sums * (scores.total / sums.sum(axis=0))
        return getattr(Confusion(tp=tp, fp=fp, fn=fn, tn=tn), metric)(**settings)

    return Statistic((cells,), lambda rows: _one_hot(cells[rows], 4), formula)


def of_scores(scores: Scores, metric: str, by_period: bool = False, **settings: Any) -> Statistic:
    """Return a metric of scores or of probabilities."""
    if metric == "brier":
        return of_means(np.positive, (scores.truth - scores.scores) ** 2)
    if metric == "log_loss":
        return of_means(np.positive, surprises(scores.truth, scores.scores))
    if metric in ("lift", "precision_at", "caught"):
        (size,) = settings.values() or [0.1 if metric == "lift" else 10]
        k = size * scores.total if metric == "lift" else size
        steps = _Steps(scores, near=None if by_period else k)
        if metric == "lift":
            return steps.statistic(lambda ranking: ranking.lift(size))
        unit = k if metric == "precision_at" else 1
        return steps.statistic(
            lambda ranking: (
                ranking.caught(k * ranking.rows / scores.total)
                * (scores.total / ranking.rows / unit)
            )
        )
    steps = _Steps(scores, merge_runs=metric != "average_precision")
    return steps.statistic(getattr(Ranking, metric))


def of_amount_caught(scores: Scores, capacity: int, amounts: Array) -> Statistic:
    """Return the money in the top of one list, given the amount of each row."""
    steps = _Steps(scores, near=capacity)
    lines, cells = len(steps.cutoffs), steps.cells
    stakes = amounts * scores.truth

    def adds(rows: Array) -> Any:
        money = _one_hot(np.minimum(cells[rows], lines - 1), lines, stakes[rows])
        return sparse.vstack([steps.adds(rows), money])

    def formula(sums: Array) -> Any:
        ranking = steps.ranking(sums[:-lines])
        scale = ranking.rows / scores.total
        return (ranking.share_in_top(capacity * scale) * sums[-lines:]).sum(axis=0) / scale

    return Statistic((cells, stakes), adds, formula)


class _Steps:
    """The cell of a `Ranking` that each row falls in: on a step, or (a negative) between two."""

    def __init__(self, scores: Scores, merge_runs: bool = True, near: float | None = None) -> None:
        whole = scores._ranking
        kept = np.ones(len(whole.cutoffs), dtype=bool)
        if merge_runs:  # positives with no negative among them can share one step
            kept[:-1] = whole.fp[1:] != whole.fp_above[:-1]
        self.cutoffs = whole.cutoffs[kept]
        step = np.searchsorted(-self.cutoffs, -scores.scores)
        slot = 2 * step + (self.cutoffs.take(step, mode="clip") == scores.scores)
        if near is not None:
            # Only order near the k-th place matters, and no resample moves that place by ten
            # standard deviations. Everything further away is pooled into the two outer steps.
            reach, depth = 10 * near**0.5 + 50, (whole.tp + whole.fp)[kept]
            first = max(depth.searchsorted(near - reach) - 1, 0)
            last = min(depth.searchsorted(near + reach) + 1, len(depth) - 1)
            self.cutoffs = self.cutoffs[first : last + 1]
            step = step.clip(first, last) - first
            slot = slot.clip(2 * first, 2 * last + 2) - 2 * first
        self.cells = np.where(scores.truth, step, len(self.cutoffs) + slot)

    def adds(self, rows: Array) -> Any:
        return _one_hot(self.cells[rows], 3 * len(self.cutoffs) + 1)

    def ranking(self, sums: Array) -> Ranking:
        hits = sums[: len(self.cutoffs)]
        fp = sums[len(self.cutoffs) :].cumsum(axis=0)
        return Ranking(self.cutoffs, hits, fp[:-1:2], fp[1::2], hits.sum(axis=0), fp[-1])

    def statistic(self, metric: Callable[[Ranking], Array]) -> Statistic:
        return Statistic((self.cells,), self.adds, lambda sums: metric(self.ranking(sums)))
