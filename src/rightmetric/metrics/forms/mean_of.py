"""A metric that is a mean over the rows."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...inputs import Array, Sample
from ...results import readable
from ..definition import Metric, Needs, Policy, Purpose
from ..statistic import Statistic


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class MeanOf(Metric):
    """`function(y, predicted)` returns a value for each row, and the metric is their mean.

    `then` is applied to that mean, as the root is in RMSE. A function may return a tuple of
    columns, and `then` is given the mean of each.
    """

    purpose: Purpose = "estimate"
    needs: Needs = "numbers"
    then: Callable[..., Any] = np.positive
    rewards_the_mean: bool = False  # if not, the best constant prediction is searched for

    def _columns(self, sample: Sample, **settings: Any) -> tuple[Array, ...]:
        with np.errstate(all="ignore"):
            found = self.function(sample.truth, sample.predictions, **settings)
        return found if isinstance(found, tuple) else (found,)

    def _compute(self, sample: Sample, **settings: Any) -> Any:
        return self.then(*map(sample.mean, self._columns(sample, **settings)))

    def statistic(self, sample: Sample, **settings: Any) -> Statistic:
        """Return the sums of the function's columns, each over the mass of the rows."""

        def formula(mass: Array, *sums: Array) -> Any:
            return self.then(*(total[0] / mass[0] for total in sums))

        return Statistic(formula, self._columns(sample, **settings))

    def _trivial_policies(self, sample: Sample, **settings: Any) -> Iterator[Policy]:
        if self.rewards_the_mean:
            constant = float(sample.mean(sample.truth))
        else:
            constant = self._search_for_a_constant(sample, **settings)
        name = f"always predicting {readable(constant)}"
        yield self._policy(name, sample.predicting(constant), **settings)

    def _search_for_a_constant(self, sample: Sample, **settings: Any) -> float:
        from scipy.optimize import minimize_scalar  # slow to import, and seldom needed

        def loss(constant: float) -> Any:
            return -self.sign * self._compute(sample.predicting(constant), **settings)

        values = np.unique(sample.truth).astype(float)
        tolerance = {"xatol": 1e-12 * (values[-1] - values[0])}
        found = minimize_scalar(loss, bounds=values[[0, -1]], method="bounded", options=tolerance).x
        # The search only comes close to a corner, such as the median, which is a true value.
        return float(min(values[np.abs(values - found).argmin()], found, key=loss))
