"""When resamples can give no interval, and why."""

import numpy as np

from ..inputs import Array, Sample
from ..metrics import Metric

FEWEST_PERIODS = 5


class NoInterval(Exception):
    """The rows cannot show how much a value varies. The message says why."""


def independent_units(metric: Metric, sample: Sample) -> float:
    """Return the number of independent cases or periods behind a metric. Raise if too few."""
    units = metric.evidence(sample)
    if units < 2:
        what = metric.rests_on.replace("both classes", "positives and two negatives")
        weighted = "" if sample.weights is None else ", and one heavy row can outweigh all the rest"
        raise NoInterval(f"there is too little data, as it needs at least two {what}{weighted}")
    if sample.period_names is None:
        return units
    return min(units, enough_periods(len(sample.period_names)))


def enough_periods(periods: int) -> int:
    """Return the number of periods. Raise if it is too small."""
    if periods < FEWEST_PERIODS:
        raise NoInterval(f"there is too little data, as it needs {FEWEST_PERIODS} periods or more")
    return periods


def usable(draws: Array, may_be_constant: bool) -> Array:
    """Return the draws that have a value. Raise if they do not show the doubt that there is."""
    draws = draws[np.isfinite(draws)]
    if len(draws) < 2:
        raise NoInterval("the metric is undefined on nearly every resample")
    if not may_be_constant and np.allclose(draws, draws[0], rtol=1e-12, atol=0):
        raise NoInterval("every resample gives the same value, which hides the doubt")
    return draws


def is_constant_model(sample: Sample) -> bool:
    """Say whether a model gives both classes one score, so that a metric may truly not vary."""
    return sample.has_both_classes and not np.ptp(sample.predictions)


def could_be_luck(tosses: float, level: float) -> bool:
    """Say whether so few tosses of a fair coin might all fall one way."""
    return bool(2 * 0.5**tosses > 1 - level)
