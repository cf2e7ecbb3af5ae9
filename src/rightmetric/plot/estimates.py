"""Plots of probabilities, of numeric errors, and of metrics with their intervals."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes

from .. import catalogue
from ..metrics import Errors
from ..results import Interval, readable
from .style import Models, as_text, finish, guide, lines, start


def reliability(
    models: Models,
    bins: int = 10,
    strategy: str = "quantile",
    *,
    ax: Axes | None = None,
    title: str | None = None,
) -> Axes:
    """Draw the observed rate against the predicted one, in the bins of `calibration_table`."""
    ax = start(ax)
    for scores, look in lines(models):
        table = scores.calibration_table(bins, strategy)
        ax.plot(table["predicted"], table["observed"], marker="o", markersize=5, **look)
    # Two ends, not axline, so that the diagonal survives a change to logarithmic axes.
    ends = [max(ax.dataLim.x0, 1e-9), min(ax.dataLim.x1, max(2 * ax.dataLim.y1, ax.dataLim.x0))]
    ax.plot(ends, ends, **guide("perfect calibration"))
    return finish(ax, title, "Predicted probability", "Observed share of positives")


def residuals(errors: Errors, *, ax: Axes | None = None, title: str | None = None) -> Axes:
    """Draw each residual against its prediction. A weight sets the size of the dot."""
    ax = start(ax)
    mass, predicted = errors.sample.mass, errors.sample.predictions
    size = {"s": 16} if mass is None else {"size": mass, "legend": False}
    sns.scatterplot(x=predicted, y=errors.residuals, alpha=0.5, linewidth=0, ax=ax, **size)
    ax.axhline(0, **guide("no error"))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(lambda value, _: readable(value))
    ax.locator_params(axis="x", nbins=5)  # prices are long, and would run into each other
    return finish(ax, title, "Prediction", "Residual (truth − prediction)")


def intervals(
    results: Any, xlabel: str | None = None, *, ax: Axes | None = None, title: str | None = None
) -> Axes:
    """Draw a dot and a bar for each model, from a `Comparison` or a dict of `Interval` by name.

    Bars that overlap can still hide a real gap: judge that by the paired interval of the gap.
    """
    if isinstance(results, Interval):
        results = {"model": results}
    if isinstance(results, Mapping):
        table = pd.DataFrame([each[:3] for each in results.values()], index=list(results))
    else:
        table = results.table[[results.metric, "low", "high"]]
        xlabel = xlabel or catalogue.find(results.metric).heading
    if ax is None:
        ax = start(None)
        ax.figure.set_figheight(1.3 + 0.38 * len(table))  # type: ignore[union-attr]
    estimate, low, high = table.to_numpy(dtype=float).T
    places = np.arange(len(table))
    ax.hlines(places, low, high, color="C0")
    ax.plot(estimate, places, "o", color="C0")
    ax.set_yticks(places, [as_text(name) for name in table.index])
    ax.set_ylim(len(table) - 0.5, -0.5)
    ax.xaxis.set_major_formatter(lambda value, _: readable(round(value, 12)))
    ax.locator_params(axis="x", nbins=5)
    return finish(ax, title, xlabel or "Estimate, with its interval", "")
