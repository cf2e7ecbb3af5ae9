"""The two ends of an interval, from a metric's values on the resamples: its draws.

Every interval starts from percentiles of the draws. Where those cover the truth too seldom, a
second method may move an end outwards, but never inwards. `units` is the number of independent
rows, positives or periods behind the draws, and is at least 2.
"""

from itertools import combinations

import numpy as np
from scipy import special

from ..inputs import Array
from ..metrics import Metric
from ..results import Interval

# A maximum over cut-offs flatters its sample. A resample doubles the variance of the noise, and so
# multiplies that bias by at least √2 (for a model with no skill). The draws therefore lie above the
# truth by at most this many times their lead over the estimate.
_BIAS_OF_A_MAXIMUM = 1 / (1 - 0.5**0.5)


def of_metric(
    metric: Metric, estimate: float, draws: Array, level: float, units: float
) -> Interval:
    """Return the interval of one model's metric."""
    z = _z(level, units)
    found = [plain := _percentiles(draws, z)]
    if not metric.in_steps:
        found.append(_corrected(estimate, draws, z))
    if metric.is_maximum:
        found.append(plain - _BIAS_OF_A_MAXIMUM * max(draws.mean() - estimate, 0))
    return _widest(estimate, np.maximum(found, metric.range[0]))


def of_gap(metric: Metric, estimate: float, draws: Array, level: float, units: float) -> Interval:
    """Return the interval of the gap between two models, from the gap on each resample."""
    z = _z(level, units)
    largest = metric.range[1] - metric.range[0]
    found = [plain := _percentiles(draws, z), _students(estimate, draws, z)]
    if metric.is_maximum:
        found.append(plain - _BIAS_OF_A_MAXIMUM * (draws.mean() - estimate))
    return _widest(estimate, np.clip(found, -largest, largest))


def of_total(column: Array, draws: Array, level: float) -> Interval:
    """Return the interval of a column's sum, which may be one model's total or a gap."""
    estimate, z = float(column.sum()), _z(level, len(column))
    found = [_percentiles(draws, z), _students(estimate, draws, z)]
    if column.min() >= 0 or column.max() <= 0:
        found.append(_corrected(estimate, draws, z))
    return _widest(estimate, np.array(found))


def joint_level(draws: Array, level: float) -> float:
    """Return the level that each gap needs, for all the gaps' intervals to hold together.

    `draws` has a line for each model. Any of them might have come first, so every pair counts. This
    is Tukey's method, with the largest of the pairs' standardised errors read from the resamples.
    """
    draws = draws[:, np.isfinite(draws).all(axis=0)]
    pairs = list(combinations(draws, 2))
    if len(pairs) < 2:
        return level
    bonferroni = 1 - (1 - level) / len(pairs)
    if draws.shape[1] < 2:
        return bonferroni
    largest = np.zeros(draws.shape[1])
    for one, other in pairs:
        gaps = one - other
        if gaps.std() > 1e-12 * np.abs(one).max():
            largest = np.maximum(largest, np.abs(gaps - gaps.mean()) / gaps.std())
    return float(np.clip(2 * special.ndtr(np.quantile(largest, level)) - 1, level, bonferroni))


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
