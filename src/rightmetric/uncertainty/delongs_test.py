"""DeLong's test of the gap between two ROC AUCs."""

import math
from typing import Any

import numpy as np
from scipy import special

from ..inputs import Array, Column, Sample, read_samples
from ..metrics import find
from ..results import Difference
from . import obstacles
from .bootstrap import Bootstrap
from .intervals import no_interval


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
    level = Bootstrap(level).level
    given = {"y_true": y_true, "score_a": score_a, "score_b": score_b}
    a, b = read_samples(given, "y_true", ["score_a", "score_b"], "scores", pos_label=pos_label)
    if not a.has_both_classes:
        return Difference(*[find("roc_auc").value(a)] * 4)  # NaN, with its reason
    gaps = _wins(a) - _wins(b)
    by_class = gaps.compress(a.truth), gaps.compress(~a.truth)
    estimate = float(by_class[0].mean())
    try:
        obstacles.independent_units(find("roc_auc"), a)
    except obstacles.NoInterval as why:
        return Difference(*no_interval(estimate, why), math.nan)
    error = math.sqrt(sum(gap.var(ddof=1) / len(gap) for gap in by_class))
    if error < 1e-15:
        if estimate == 0:
            return Difference(0.0, 0.0, 0.0, 1.0)
        return Difference(*no_interval(estimate, "every row shows the same gap"), math.nan)
    margin = float(special.ndtri((1 + level) / 2)) * error
    p_value = float(2 * special.ndtr(-abs(estimate) / error))
    return Difference(estimate, estimate - margin, estimate + margin, p_value)


def _wins(sample: Sample) -> Array:
    """Return the share of the other class that each row outscores; a tie counts half."""
    order = sample.predictions.argsort()
    scores, truth = sample.predictions[order], sample.truth[order]
    shares = np.empty(len(order))
    for own in (truth, ~truth):
        mine, others = scores.compress(own), scores.compress(~own)
        beaten = others.searchsorted(mine) + others.searchsorted(mine, "right")
        shares[order.compress(own)] = beaten / 2 / len(others)
    return shares
