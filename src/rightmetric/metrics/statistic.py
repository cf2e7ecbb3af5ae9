"""A metric in the form that can be resampled: sums over the rows, and a formula on the sums.

A resample changes only how many times each row counts. So whatever is slow, such as sorting, is
done once, and each resample only adds the rows up again.
"""

from collections.abc import Callable
from dataclasses import dataclass

from ..inputs import Array


@dataclass(frozen=True)
class Statistic:
    """A GROUP BY over the rows, and the formula that turns its sums into a metric.

    The formula is given the mass of the rows in each group, and then the sum of each column in each
    group. Each is an array with a line for each group and a column for each resample. Every
    resample is scaled to the total mass of the sample.
    """

    formula: Callable[..., Array]
    columns: tuple[Array, ...] = ()
    groups: Array | None = None  # each row's group, from 0. None puts them all in one.
    size: int = 1  # the number of groups
    of_periods: bool = False  # its rows are not the sample's, but one for each whole period

    @property
    def keys(self) -> tuple[Array, ...]:
        """The columns in which two rows must agree, to be interchangeable."""
        return self.columns if self.groups is None else (self.groups, *self.columns)


def total_over_periods(column: Array) -> Statistic:
    """Return the sum of a column that has a row for each period."""
    return Statistic(lambda _, total: total[0], (column,), of_periods=True)
