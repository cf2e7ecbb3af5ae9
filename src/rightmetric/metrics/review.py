"""A review desk's work, period by period."""

from typing import Any

import numpy as np
import pandas as pd

from ..inputs import Column, read_samples, settings
from .forms.at_desk import chance_of_review, period_of_each_row, sum_over_positives


def review_desk(
    y_true: Column,
    priority: Column,
    capacity: int = 10,
    period: Column = None,
    freq: str = "D",
    amount: Column = None,
    pos_label: Any = None,
    sample_weight: Column = None,
    *,
    counts: Column = None,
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
    sample_weight, counts : column, optional
        Each row's weight, and how many cases it stands for. Either takes up that many places.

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
    capacity = settings.whole("capacity", capacity)
    given = {"y_true": y_true, "priority": priority, "period": period, "amount": amount}
    given |= {"sample_weight": sample_weight, "counts": counts}
    (sample,) = read_samples(
        given, "y_true", ["priority"], "scores", pos_label=pos_label, freq=freq
    )
    chance = chance_of_review(sample, capacity)
    cases = np.bincount(period_of_each_row(sample), sample.mass)
    columns = {
        "reviewed": np.minimum(cases, capacity),
        "caught": sum_over_positives(sample, chance, 1),
        "missed": sum_over_positives(sample, 1 - chance, 1),
    }
    if sample.amounts is not None:
        columns["amount_caught"] = sum_over_positives(sample, chance, sample.amounts)
        columns["amount_missed"] = sum_over_positives(sample, 1 - chance, sample.amounts)
    index = pd.Index(["all"], name="period") if period is None else sample.period_names
    table = pd.DataFrame(columns, index=index, dtype=float)
    # For `interval`. The totals tell this table from the difference of two, which can be negative.
    table.attrs["never_negative"] = table.sum().to_dict()
    return table
