"""A review desk: a team that can look at only so many cases in each period."""

from typing import Any

import numpy as np
import pandas as pd

from . import inputs, periods, sorting
from .inputs import Array, Column


def review_desk(
    y_true: Column,
    priority: Column,
    capacity: int = 10,
    period: Column = None,
    freq: str = "D",
    amount: Column = None,
    pos_label: Any = None,
    sample_weight: Column = None,
) -> pd.DataFrame:
    """Review the cases of highest priority in each period, and count what is caught and missed.

    Where the last places fall among tied cases, each has the same chance of a review, and the
    counts are expected values.

    Parameters
    ----------
    y_true : column
        The true label of each case.
    priority : column
        Higher is reviewed first: a score, say, or probability times amount.
    capacity : int
        How many cases the desk reviews in one period. Unused places are not carried over.
    period : column, optional
        A timestamp, or the label of a period, for each case. Without it there is one period.
    freq : str
        How timestamps are grouped: "D" for days, "h", "8h", "W" or "M".
    amount : column, optional
        The money at stake in each case.
    pos_label : optional
        The positive label. Needed unless the labels are 0/1, -1/1 or False/True.
    sample_weight : column, optional
        How many cases each row stands for.

    Returns
    -------
    DataFrame
        A row for each period that has cases: `reviewed`, `caught`, `missed` and, with amounts,
        `amount_caught` and `amount_missed`.

    Examples
    --------
    >>> fraud, score = [1, 0, 1, 1], [0.9, 0.2, 0.6, 0.7]
    >>> rm.review_desk(fraud, score, capacity=1, period=[1, 1, 2, 2])
            reviewed  caught  missed
    period
    1            1.0     1.0     0.0
    2            1.0     1.0     1.0
    """
    labels, priority, period, amount, weights = inputs.paired(
        y_true=y_true, priority=priority, period=period, amount=amount, sample_weight=sample_weight
    )
    (truth,) = inputs.positives(pos_label, y_true=labels)
    priority, weights = inputs.scores("priority", priority), inputs.weights(weights)
    capacity = inputs.whole("capacity", capacity)
    stakes = {"": np.ones(np.count_nonzero(truth))}
    if amount is not None:
        stakes["amount_"] = inputs.non_negative("amount", amount)[truth]
    if period is None:
        codes, index = np.zeros(len(truth), dtype=int), pd.Index(["all"], name="period")
    else:
        codes, index = periods.group(period, freq)
    weights = np.ones(len(truth)) if weights is None else weights

    cases = np.bincount(codes, weights)
    chance = _chance_of_review(priority, codes, weights, capacity)[truth]
    table = {"reviewed": np.minimum(cases, capacity)}
    for prefix, stake in stakes.items():
        for outcome, share in (("caught", chance), ("missed", 1 - chance)):
            values = share * stake * weights[truth]
            table[prefix + outcome] = np.bincount(codes[truth], values, len(index))
    return pd.DataFrame(table, index=index, dtype=float)[cases > 0]


def _chance_of_review(priority: Array, codes: Array, weights: Array, capacity: int) -> Array:
    rows = np.bincount(codes)
    # By period, and within it by falling priority. Small integers sort in one pass.
    order = sorting.sort_with_rows(-priority)[1]
    order = order[codes.astype(np.min_scalar_type(len(rows)))[order].argsort(kind="stable")]
    ends = rows.cumsum()
    # No row takes more than every place, so one huge weight cannot drown the periods after it.
    places = np.minimum(weights[order], capacity).cumsum()
    last_place = places.searchsorted(np.append(0, places[ends[:-1] - 1]) + capacity)
    bar = priority[order[last_place.clip(ends - rows, ends - 1)]][codes]

    above, level = priority > bar, priority == bar
    places_left = capacity - np.bincount(codes, weights * above)
    tied = np.bincount(codes, weights * level)
    share = np.divide(places_left, tied, out=np.zeros(len(tied)), where=tied > 0).clip(0, 1)
    return np.where(level, share[codes], above)
