"""Plots of yes-or-no decisions, and of how they change with the cut-off."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from sklearn.metrics import ConfusionMatrixDisplay

from .. import catalogue
from ..inputs import Array
from ..metrics import Confusion, Scores
from ..results import readable
from .style import Models, as_text, finish, guide, lines, start


def confusion_matrix(
    confusion: Confusion,
    labels: Sequence[str] = ("negative", "positive"),
    *,
    ax: Axes | None = None,
    title: str | None = None,
) -> Axes:
    """Draw the four outcomes, truth in rows, each shaded by its share of the row."""
    ax = start(ax)
    counts = confusion.table().to_numpy(dtype=float)
    rows = counts.sum(axis=1, keepdims=True)
    shares = np.divide(counts, rows, out=np.zeros((2, 2)), where=rows > 0)
    display = ConfusionMatrixDisplay(shares, display_labels=[as_text(label) for label in labels])
    display.plot(
        ax=ax, cmap="Blues", colorbar=False, im_kw={"vmin": 0, "vmax": 1, "aspect": "auto"}
    )
    names = ["true negatives", "false positives", "false negatives", "true positives"]
    for text, count, share, name in zip(
        display.text_.flat, counts.flat, shares.flat, names, strict=True
    ):
        text.set(text=f"{readable(count)}\n{name}", color="white" if share > 0.6 else "black")
    ax.grid(False)
    return finish(ax, title, "Predicted", "Truth")


def _outcomes(scores: Scores) -> tuple[Array, Confusion]:
    curve = scores.curve()
    return curve.pop("cutoff").to_numpy(), Confusion(**curve)


def metrics_by_cutoff(
    scores: Scores,
    metrics: Sequence[str] = ("precision", "recall", "f1"),
    *,
    ax: Axes | None = None,
    title: str | None = None,
) -> Axes:
    """Draw metrics of decisions against the cut-off."""
    ax, metrics = start(ax), [metrics] if isinstance(metrics, str) else metrics
    cutoffs, outcomes = _outcomes(scores)
    for entry, look in lines(
        {catalogue.find(name).title: catalogue.find(name) for name in metrics}
    ):
        if entry.needs != "labels" or entry.name == "cost":
            raise ValueError(f"metrics must be rates of decisions, such as f1, not {entry.name}.")
        ax.plot(cutoffs, getattr(outcomes, entry.name)(), drawstyle="steps-post", **look)
    y = catalogue.find(metrics[0]).title if len(metrics) == 1 else "Value of the metric"
    return finish(ax, title, "Cut-off (flag at or above)", y)


def cost_by_cutoff(
    models: Models,
    cost_fp: float,
    cost_fn: float,
    *,
    ax: Axes | None = None,
    title: str | None = None,
) -> Axes:
    """Draw the total cost against the cut-off, with a dot at each model's lowest point."""
    ax, dips = start(ax), []
    for scores, look in lines(models):
        cutoffs, outcomes = _outcomes(scores)
        cost = outcomes.cost(cost_fp, cost_fn)
        (line,) = ax.plot(cutoffs, cost, drawstyle="steps-post", **look)
        ax.plot(cutoffs[cost.argmin()], cost.min(), "o", color=line.get_color())
        dips.append(cost.min())
    idle = scores.at(np.inf).cost(cost_fp, cost_fn)
    ax.axhline(idle, **guide("flag nothing"))
    # Flagging everything can cost so much that the dip would vanish under it.
    ax.set_ylim(0, min(ax.get_ylim()[1], 2 * max(idle, *dips)) or None)
    ax.yaxis.set_major_formatter(lambda value, _: readable(value))
    return finish(ax, title, "Cut-off (flag at or above)", "Total cost")
