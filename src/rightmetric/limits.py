"""The two ends of an interval, from a metric's values on the resamples: its draws.

Every interval starts from percentiles of the draws. Where those cover the truth too seldom, a
second method may move an end outwards, but never inwards. `units` is the number of independent
rows, positives or periods behind the draws, and is at least 2.
"""

import math

import numpy as np
from scipy import special

from .catalogue import Metric
from .inputs import Array
from .results import Interval

# A maximum over cut-offs flatters its sample. A resample doubles the variance of the noise, and so
# multiplies that bias by at least √2 (for a model with no skill). The draws therefore lie above the
# truth by at most this many times their lead over the estimate.
_BIAS_OF_A_MAXIMUM = 1 / (1 - 0.5**0.5)


def of_metric(
    metric: Metric, estimate: float, draws: Array, level: float, units: float
) -> Interval:
    """Return the interval of one model's metric."""
    draws, z = draws[np.isfinite(draws)], _z(level, units)
    if len(draws) < 2:
        return Interval(estimate, math.nan, math.nan)
    found = [plain := _percentiles(draws, z)]
    # The correction needs a smooth metric, and a count of the top k is not one.
    if metric.needs == "amounts" or not {"fraction", "k", "capacity"} & {*metric.settings}:
        found.append(_corrected(estimate, draws, z))
    if metric.name == "ks":
        found.append(plain - _BIAS_OF_A_MAXIMUM * max(draws.mean() - estimate, 0))
    return _widest(estimate, np.maximum(found, metric.range[0]))


def of_gap(metric: Metric, estimate: float, draws: Array, level: float, units: float) -> Interval:
    """Return the interval of the gap between two models, from the gap on each resample."""
    draws, z = draws[np.isfinite(draws)], _z(level, units)
    if len(draws) < 2:
        return Interval(estimate, math.nan, math.nan)
    largest = metric.range[1] - metric.range[0]
    found = [_percentiles(draws, z), _students(estimate, draws, z)]
    return _widest(estimate, np.clip(found, -largest, largest))


def of_total(column: Array, draws: Array, level: float) -> Interval:
    """Return the interval of a column's sum, which may be one model's total or a gap."""
    estimate, z = float(column.sum()), _z(level, len(column))
    found = [_percentiles(draws, z), _students(estimate, draws, z)]
    if column.min() >= 0 or column.max() <= 0:
        found.append(_corrected(estimate, draws, z))
    return _widest(estimate, np.array(found))


def _z(level: float, units: float) -> Array:
    """Return about -1.96 and 1.96 for 95%, or more (Student's t) if there are few units."""
    return np.asarray(special.stdtrit(units - 1, (1 + level) / 2) * np.array([-1, 1]))


def _percentiles(draws: Array, z: Array) -> Array:
    return np.asarray(np.quantile(draws, special.ndtr(z)))


def _students(estimate: float, draws: Array, z: Array) -> Array:
    """Reach equally far each way: a gap's next huge case may favour either model."""
    return estimate + z * float(draws.std())


def _corrected(estimate: float, draws: Array, z: Array) -> Array:
    """Correct for bias and skew: Efron's BCa, with the acceleration from the draws' skewness."""
    if draws.std() > 0:
        equal = np.isclose(draws, estimate, rtol=1e-12, atol=0)
        below = np.mean((draws < estimate) & ~equal) + np.mean(equal) / 2
        bias = special.ndtri(np.clip(below, 0.05, 0.95))
        acceleration = np.mean(((draws - draws.mean()) / draws.std()) ** 3) / 6
        z = bias + (bias + z) / np.maximum(1 - acceleration * (bias + z), 0.1)
    return _percentiles(draws, z)


def _widest(estimate: float, ends: Array) -> Interval:
    return Interval(estimate, min(float(ends.min()), estimate), max(float(ends.max()), estimate))
