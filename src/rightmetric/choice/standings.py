"""The models in order, each with its interval and its gap to the first."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..inputs import Array, Sample
from ..metrics import Confusion, Metric
from ..metrics.definition import Policy
from ..metrics.forms import OfCounts
from ..results import Interval
from ..uncertainty import ends, intervals, obstacles
from ..uncertainty.bootstrap import Bootstrap, in_threads
from ..uncertainty.obstacles import NoInterval


class Standings(NamedTuple):
    """How the models stand by the deciding metric. `table` and `samples` have the best first."""

    table: pd.DataFrame
    samples: list[Sample]
    policy: Policy  # the best that needs no model
    lead_over_policy: Interval
    no_interval: dict[Any, str]  # for each model whose gap has none, why

    @property
    def too_close(self) -> list[Any]:
        """The rivals that have a value, and are not shown to be behind."""
        rivals = self.table.iloc[1:]
        return list(rivals.index[np.isfinite(rivals.iloc[:, 0]) & ~(rivals["gap_low"] > 0)])


def rank(
    samples: list[Sample], entry: Metric, settings: Mapping[str, Any], bootstrap: Bootstrap
) -> Standings:
    """Measure the models, and the best trivial policy, on the same resamples."""
    values = dict(zip(samples, in_threads(partial(entry.value, **settings), samples), strict=True))
    if not np.isfinite(list(values.values())).any():
        one_class = not samples[0].is_quantity and not samples[0].has_both_classes
        why = "the truth has only one class" if one_class else entry.undefined
        raise ValueError(f"No model has a finite {entry.title} on these rows: {why}.")
    samples = [samples[i] for i in _best_first(entry.sign * np.array(list(values.values())))]
    policy = entry.best_trivial_policy(samples[0], **settings)
    contest = _Contest(entry, settings, bootstrap, {s: values[s] for s in samples}, policy)

    rows, no_interval = [], {}
    for sample in samples:
        gap, obstacle = contest.gap(sample)
        rows.append([*contest.own_interval(sample), *gap])
        if obstacle:
            no_interval[sample.name] = obstacle
    columns = [entry.name, "low", "high", "gap", "gap_low", "gap_high"]
    names = pd.Index([sample.name for sample in samples], tupleize_cols=False)
    table = pd.DataFrame(rows, names, columns)
    return Standings(table, samples, policy, contest.gap(None)[0], no_interval)


def _best_first(merits: Array) -> Array:
    """Return the models' order. Of those that differ only by rounding, the first named leads."""
    equal = np.isclose(merits[:, None], merits, rtol=1e-12, atol=0, equal_nan=True)
    first_equal = equal.argmax(axis=1)
    return np.argsort(-merits[first_equal], stable=True)


@dataclass
class _Contest:
    """The resamples that all the intervals share. The rival None is the trivial policy."""

    entry: Metric
    settings: Mapping[str, Any]
    bootstrap: Bootstrap
    values: dict[Sample, float]  # best first
    policy: Policy

    @cached_property
    def champion(self) -> Sample:
        return next(iter(self.values))

    @cached_property
    def draws(self) -> dict[Sample | None, Array]:
        # By name, because the order in which the models were given must not change the draws.
        measured = (sample for sample, value in self.values.items() if math.isfinite(value))
        models = sorted(measured, key=lambda sample: str(sample.name))
        statistics = [self.entry.statistic(sample, **self.settings) for sample in models]
        draws = self.bootstrap.draw([*statistics, self.policy.statistic], self.champion)
        return dict(zip([*models, None], draws, strict=True))

    @cached_property
    def joint_level(self) -> float:
        of_models = [draws for rival, draws in self.draws.items() if rival is not None]
        return ends.joint_level(np.array(of_models), self.bootstrap.level)

    def own_interval(self, sample: Sample) -> Interval:
        value, entry = self.values[sample], self.entry
        if not math.isfinite(value):
            return Interval(value, math.nan, math.nan)
        if isinstance(entry, OfCounts) and sample.periods is None:
            return intervals.of_counts(Confusion._of(sample), entry, self.bootstrap, self.settings)
        try:
            level = self.bootstrap.level
            return intervals.of_draws(entry, sample, value, lambda: self.draws[sample], level)
        except NoInterval:
            return Interval(value, math.nan, math.nan)

    def gap(self, rival: Sample | None) -> tuple[Interval, str | None]:
        """Return the champion's lead over a rival and, if it has no interval, the reason."""
        best = self.values[self.champion]
        value = self.policy.value if rival is None else self.values[rival]
        gap, why = Interval(self.entry.sign * (best - value), math.nan, math.nan), None
        if math.isfinite(value):
            try:
                gap = self._gap_with_ends(gap.estimate, rival)
            except NoInterval as reason:
                why = str(reason)
        # Rounding error must not pass for a gap between models that do exactly as well.
        return Interval(*(0.0 if abs(each) <= 1e-12 * abs(best) else each for each in gap)), why

    def _gap_with_ends(self, estimate: float, rival: Sample | None) -> Interval:
        units = obstacles.independent_units(self.entry, self.champion)
        with np.errstate(invalid="ignore"):
            leads = self.entry.sign * (self.draws[self.champion] - self.draws[rival])
        # A lead that is the same on every resample says nothing, if it rests on a handful.
        handful = obstacles.could_be_luck(units, self.joint_level)
        leads = obstacles.usable(leads, may_be_constant=not (handful and np.any(abs(leads) > 0)))
        gap = ends.of_gap(self.entry, estimate, leads, self.joint_level, units)
        other = self.policy.sample if rival is None else rival
        if not isinstance(self.entry, OfCounts) or other is None:
            return gap

        differ = self.champion.flagged != other.flagged
        jointly = replace(self.bootstrap, level=self.joint_level)
        pair = self.champion, other
        few = differ.any() and intervals.gap_of_few_cases(*pair, self.entry, jointly, self.settings)
        if few:
            gap = Interval(estimate, min(gap.low, few[0]), max(gap.high, few[1]))
        # If two models are equal, each case that they decide differently is a coin toss. Four or
        # five tosses can all fall one way by luck, which resampling so few does not show.
        if obstacles.could_be_luck(self.champion.evidence(differ), self.joint_level):
            return gap._replace(low=min(gap.low, 0.0))
        return gap
