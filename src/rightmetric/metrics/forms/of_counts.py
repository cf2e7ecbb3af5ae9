"""A metric of decisions, which is a function of the confusion matrix."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...inputs import Array, Sample
from ..definition import Metric, Needs, Policy, Purpose, RestsOn
from ..statistic import Statistic


def outcome_of_each_row(sample: Sample) -> Array:
    """Return 0, 1, 2 or 3 for a true positive, false positive, false negative or true negative."""
    return np.asarray(np.uint8(2) * ~sample.flagged + ~sample.truth)


def count_outcomes(sample: Sample) -> Array:
    """Return tp, fp, fn and tn."""
    return np.bincount(sample.derived(outcome_of_each_row), sample.mass, minlength=4)


def implied_cutoff(settings: Mapping[str, Any]) -> float | None:
    """Return the probability from which a flag is expected to pay, if the mistakes have prices."""
    false_alarm, miss = settings.get("cost_fp", 0), settings.get("cost_fn", 0)
    return float(false_alarm / (false_alarm + miss)) if false_alarm + miss else None


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class OfCounts(Metric):
    """`function(tp, fp, fn, tn)` returns the metric. Each count is a number or an array of them."""

    purpose: Purpose = "decide"
    needs: Needs = "labels"
    rests_on: RestsOn = "both classes"

    def check_sample(self, sample: Sample) -> None:
        """Raise if there are scores, and nowhere to cut them."""
        if sample.cutoff is None and not sample.labelled:
            raise ValueError(f"{self.name} judges decisions: pass cutoff to say which are flagged.")

    def of_counts(self, *counts: Any, **settings: Any) -> Any:
        """Return the metric of tp, fp, fn and tn.

        Arrays hold a count for each cut-off or each resample. Some of those are expected to be
        undefined, so they are NaN with no warning.
        """
        with np.errstate(all="ignore"):
            value = self.function(*(np.asarray(each, dtype=float) for each in counts), **settings)
        return value if np.ndim(value) else self._reported(value)

    def _compute(self, sample: Sample, **settings: Any) -> Any:
        return self.function(*sample.derived(count_outcomes).astype(float), **settings)

    def statistic(self, sample: Sample, **settings: Any) -> Statistic:
        """Return the function of the rows' mass, grouped by their outcome."""
        outcomes = sample.derived(outcome_of_each_row)
        return Statistic(lambda mass: self.function(*mass, **settings), groups=outcomes, size=4)

    def _trivial_policies(self, sample: Sample, **settings: Any) -> Iterator[Policy]:
        for name, label in (("flagging nothing", 0), ("flagging everything", 1)):
            yield self._policy(name, replace(sample.predicting(label), labelled=True), **settings)

        # Some metrics, such as MCC, have no value for a policy that always gives one answer.
        def at_random(classes: Array) -> Any:
            positives, negatives = classes / 2
            return self.function(positives, negatives, positives, negatives, **settings)

        value = at_random(np.array([sample.total_of(sample.truth), sample.total_of(~sample.truth)]))
        classes = (~sample.truth).astype(np.uint8)
        yield Policy("tossing a coin", float(value), Statistic(at_random, groups=classes, size=2))
