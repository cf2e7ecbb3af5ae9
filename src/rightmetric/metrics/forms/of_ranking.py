"""A metric of the order of the scores."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...inputs import Array, Sample
from ...results import listed, readable
from ..definition import Metric, Needs, Policy, Purpose, RestsOn
from ..statistic import Statistic
from .sorted_table import Ranking


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class OfRanking(Metric):
    """`function(ranking)` returns the metric, from the steps of a `Ranking`.

    Two optional facts about it make resampling faster. `depth(rows, **settings)` is the one place
    in the list at which it looks. `pools_runs` says that it cannot tell a run of positives, with no
    negative among them, from a tie.
    """

    purpose: Purpose = "rank"
    needs: Needs = "scores"
    rests_on: RestsOn = "both classes"
    depth: Callable[..., float] | None = None
    pools_runs: bool = False

    def _compute(self, sample: Sample, **settings: Any) -> Any:
        # Thirty weights of a third are ten rows, though their sum may fall just short.
        if self.depth and self.depth(sample.total, **settings) > sample.total * (1 + 1e-12):
            raise ValueError(
                f"{listed(settings)} must be within the list, which has "
                f"{readable(sample.total)} rows."
            )
        return self.function(sample.derived(Ranking.of), **settings)

    def statistic(self, sample: Sample, **settings: Any) -> Statistic:
        """Return the function of the rows' mass, grouped by their place among the steps."""
        depth = self.depth(sample.total, **settings) if self.depth else None
        steps = Steps(sample, self.pools_runs, depth)
        return steps.statistic(lambda mass: self.function(steps.ranking(mass), **settings))

    def _trivial_policies(self, sample: Sample, **settings: Any) -> Iterator[Policy]:
        yield self._policy("a random order", sample.predicting(0), **settings)


class Steps:
    """Where each row falls in a `Ranking`: on a step or, for a negative, between two."""

    def __init__(self, sample: Sample, pools_runs: bool, depth: float | None) -> None:
        whole = sample.derived(Ranking.of)
        kept = np.ones(len(whole.cutoffs), dtype=bool)
        if pools_runs:
            kept[:-1] = whole.fp[1:] != whole.fp_above[:-1]
        cutoffs = whole.cutoffs[kept]
        first, last = 0, len(cutoffs) - 1
        # Only order near the depth matters, so whatever is further off joins the two outer steps.
        # Drawing whole periods could move the depth by any distance.
        if depth is not None and sample.periods is None:
            reach, depths = _reach(sample, depth), (whole.tp + whole.fp)[kept]
            first = max(int(depths.searchsorted(depth - reach)) - 1, 0)
            last = min(int(depths.searchsorted(depth + reach)) + 1, last)
        self.cutoffs = cutoffs[first : last + 1]
        step = np.searchsorted(-self.cutoffs, -sample.predictions)
        slot = 2 * step + (np.append(self.cutoffs, np.nan)[step] == sample.predictions)
        step = np.minimum(step, len(self.cutoffs) - 1)
        self.groups = np.where(sample.truth, step, len(self.cutoffs) + slot)

    def ranking(self, mass: Array) -> Ranking:
        """Return the table of each resample, from the mass of its groups."""
        hits = mass[: len(self.cutoffs)]
        fp = mass[len(self.cutoffs) :].cumsum(axis=0)
        return Ranking(self.cutoffs, hits, fp[:-1:2], fp[1::2], hits.sum(axis=0), fp[-1])

    def statistic(self, formula: Callable[..., Array], *columns: Array) -> Statistic:
        """Return a formula on the sums of these groups."""
        return Statistic(formula, columns, self.groups, size=3 * len(self.cutoffs) + 1)


def _reach(sample: Sample, depth: float) -> float:
    """Return a distance by which no resample moves a depth: ten standard deviations, and more."""
    heaviest = 1 if sample.weights is None else sample.weights.max()
    return float(10 * (depth * sample.one_case) ** 0.5 + 40 * sample.one_case + 10 * heaviest)
