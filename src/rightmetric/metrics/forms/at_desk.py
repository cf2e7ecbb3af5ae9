"""A metric of a review desk: a team that can look at only so many cases in each period."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...inputs import Array, Sample
from ..definition import Metric, Needs, Policy, Purpose, RestsOn
from ..statistic import Statistic, total_over_periods
from .of_ranking import Steps
from .sorted_table import share_in_top, starts_of_runs


class Desk(NamedTuple):
    """How a desk works: in order of `priority`, gaining the `worth` of each positive it finds."""

    capacity: int
    priority: Array
    worth: Array | float


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class AtDesk(Metric):
    """`function(score, amount)` returns a `Desk`, and the metric is what that desk gains in all."""

    purpose: Purpose = "rank"
    needs: Needs = "scores"
    rests_on: RestsOn = "positives"

    def settings_from(self, use: Mapping[str, Any]) -> dict[str, Any]:
        """Return the settings. A choice of model depends on the desk's size, so none is assumed."""
        if "capacity" not in use:
            raise ValueError(f"{self.name} needs capacity.")
        return super().settings_from(use)

    def check_sample(self, sample: Sample) -> None:
        """Raise if the desk needs amounts, and there are none."""
        if self.needs == "amounts" and sample.amounts is None:
            raise ValueError(f"{self.name} needs amount.")
        super().check_sample(sample)

    def _queue(self, sample: Sample, **settings: Any) -> tuple[Desk, Sample]:
        desk = self.function(sample.predictions, sample.amounts, **settings)
        by_score = desk.priority is sample.predictions
        return desk, sample if by_score else sample.predicting(desk.priority)

    def _gains(self, sample: Sample, **settings: Any) -> Array:
        desk, queue = self._queue(sample, **settings)
        chance = queue.derived(chance_of_review, capacity=desk.capacity)
        return sum_over_positives(sample, chance, desk.worth)

    def _compute(self, sample: Sample, **settings: Any) -> Any:
        return sample.derived(self._gains, **settings).sum()

    def statistic(self, sample: Sample, **settings: Any) -> Statistic:
        """Return the sum of the periods' gains or, with no periods, the top of the one list."""
        if sample.periods is not None:
            return total_over_periods(sample.derived(self._gains, **settings))
        desk, queue = self._queue(sample, **settings)
        steps = Steps(queue, pools_runs=np.ndim(desk.worth) == 0, depth=desk.capacity)

        def formula(mass: Array, worth: Array) -> Any:
            reviewed = steps.ranking(mass).share_in_top(desk.capacity)
            return (reviewed * worth[: len(reviewed)]).sum(axis=0)

        return steps.statistic(formula, np.asarray(desk.worth * sample.truth, dtype=float))

    def _trivial_policies(self, sample: Sample, **settings: Any) -> Iterator[Policy]:
        # A desk that multiplies by the amount needs no model to put the largest first.
        same_for_all = sample.predicting(1)
        if np.ptp(self._queue(same_for_all, **settings)[0].priority):
            yield self._policy("reviewing the largest amounts", same_for_all, **settings)
            yield self._policy("a random order", sample.predicting(0), **settings)
            return
        yield self._policy("a random order", same_for_all, **settings)
        if sample.amounts is not None:
            by_amount = sample.predicting(sample.amounts)
            yield self._policy("reviewing the largest amounts", by_amount, **settings)


def period_of_each_row(sample: Sample) -> Array:
    """Return the periods' numbers. A sample with no periods is one period."""
    return np.zeros(len(sample.truth), dtype=int) if sample.periods is None else sample.periods


def sum_over_positives(sample: Sample, share: Array, worth: Array | float) -> Array:
    """Add up, for each period, a share of the worth of each positive row."""
    periods, rows = period_of_each_row(sample), np.flatnonzero(sample.truth)
    values = share[rows] * np.broadcast_to(worth, share.shape)[rows]
    if sample.mass is not None:
        values *= sample.mass[rows]
    return np.bincount(periods[rows], values, minlength=periods.max() + 1).astype(float)


def chance_of_review(sample: Sample, capacity: int) -> Array:
    """Return each row's chance of being among the `capacity` highest of its period."""
    periods, priority = period_of_each_row(sample), sample.predictions
    rows = _within_reach(sample, periods, capacity)
    small = periods[rows].astype(np.min_scalar_type(periods.max()))  # which sort in one pass
    rows = rows[np.lexsort((-priority[rows], small))]  # by period, then highest first
    ties = starts_of_runs(periods[rows], priority[rows])
    tied = np.add.reduceat(np.ones(len(rows)) if sample.mass is None else sample.mass[rows], ties)
    # No tie takes more than every place, so one huge weight cannot drown the periods after it.
    places = np.minimum(tied, capacity)
    before = np.append(0, places.cumsum()[:-1])
    period = periods[rows[ties]]
    ahead = before - before[starts_of_runs(period)][period]

    chance = np.zeros(len(priority))
    chance[rows] = share_in_top(capacity, ahead, tied).repeat(np.diff(ties, append=len(rows)))
    return chance


def _within_reach(sample: Sample, periods: Array, capacity: int) -> Array:
    """Return the rows worth sorting: the high ones, and all of a period that those do not fill."""
    enough = min(len(periods), 4 * capacity * (int(periods.max()) + 1))
    high = sample.predictions >= np.partition(sample.predictions, -enough)[-enough]
    filled = np.bincount(periods, high if sample.mass is None else high * sample.mass) >= capacity
    return np.flatnonzero(high | ~filled[periods])
