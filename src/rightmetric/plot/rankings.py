"""Plots of a ranked list."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from sklearn.metrics import PrecisionRecallDisplay, RocCurveDisplay

from ..inputs import Array, Column
from ..metrics import Scores, review_desk
from ..results import readable
from .style import NEGATIVE, POSITIVE, Models, finish, guide, lines, start

_DEPTH = "Share of the list, from the top"


def shares_flagged(scores: Scores) -> tuple[Array, Array, Array]:
    """Return the shares of all rows, of positives and of negatives flagged, from none to all."""
    if not 0 < scores.base_rate < 1:
        raise ValueError("This plot needs both positives and negatives.")
    curve = scores.curve()
    tp, fp = np.append(0, curve["tp"]), np.append(0, curve["fp"])
    return (tp + fp) / scores.total, tp / tp[-1], fp / fp[-1]


def roc(models: Models, *, ax: Axes | None = None, title: str | None = None) -> Axes:
    """Draw ROC curves, with each AUC in the legend."""
    ax = start(ax)
    for scores, look in lines(models):
        _, tpr, fpr = shares_flagged(scores)
        look["label"] += f" (AUC {scores.roc_auc():.3f})"
        RocCurveDisplay(fpr=fpr, tpr=tpr).plot(ax=ax, name="model").line_.set(**look)
    ax.plot([0, 1], [0, 1], **guide("no skill"))
    ax.set_aspect("auto")
    return finish(
        ax, title, "False positive rate", "Recall (true positive rate)", legend="lower right"
    )


def precision_recall(models: Models, *, ax: Axes | None = None, title: str | None = None) -> Axes:
    """Draw precision against recall, in the steps whose area is the average precision (AP)."""
    ax, base_rates = start(ax), set()
    for scores, look in lines(models):
        base_rates.add(round(scores.base_rate, 12))
        depth, recall, _ = shares_flagged(scores)
        precision = recall[1:] * scores.base_rate / depth[1:]
        look["label"] += f" (AP {scores.average_precision():.2f})"
        display = PrecisionRecallDisplay(np.append(precision[::-1], precision[0]), recall[::-1])
        display.plot(ax=ax, name="model").line_.set(**look)
    for line, rate in enumerate(base_rates):
        ax.axhline(rate, **guide("" if line else "no skill"))
    ax.set(aspect="auto", ylim=(-0.02, 1.02))
    return finish(ax, title, "Recall", "Precision")


def gains(models: Models, *, ax: Axes | None = None, title: str | None = None) -> Axes:
    """Draw the share of all positives captured against the depth of the list."""
    ax = start(ax)
    for scores, look in lines(models):
        ax.plot(*shares_flagged(scores)[:2], **look)
    ax.plot([0, 1], [0, 1], **guide("random order"))
    return finish(ax, title, _DEPTH, "Share of positives captured", "xy", "lower right")


def lift(models: Models, *, ax: Axes | None = None, title: str | None = None) -> Axes:
    """Draw cumulative lift against the depth of the list, from the top 1% down."""
    ax = start(ax)
    fractions = np.arange(2, 201) / 200
    for scores, look in lines(models):
        ax.plot(fractions, np.interp(fractions, *shares_flagged(scores)[:2]) / fractions, **look)
    ax.axhline(1, **guide("random order"))
    ax.set_ylim(bottom=0)
    return finish(ax, title, _DEPTH, "Cumulative lift", "x", "upper right")


def ks(scores: Scores, *, ax: Axes | None = None, title: str | None = None) -> Axes:
    """Draw the share of each class reached against the depth, and mark their widest gap."""
    ax = start(ax)
    depth, tpr, fpr = shares_flagged(scores)
    ax.plot(depth, tpr, color=POSITIVE, label="positives")
    ax.plot(depth, fpr, color=NEGATIVE, linestyle="--", label="negatives")
    peak = (tpr - fpr).argmax()
    label = f"KS {scores.ks():.2f}, at depth {depth[peak]:.1%}"
    ax.vlines(depth[peak], fpr[peak], tpr[peak], color="black", label=label)
    return finish(ax, title, _DEPTH, "Share of the class reached", "xy", "lower right")


def desk_capacity(
    y_true: Column,
    priorities: Any,
    capacities: Iterable[int] = (1, 2, 5, 10, 15, 20, 30),
    *,
    ax: Axes | None = None,
    title: str | None = None,
    **desk: Any,
) -> Axes:
    """Draw what a desk catches against its capacity: money if `amount` is given, otherwise cases.

    `priorities` is one column, or a dict of them by name. Other arguments go to `review_desk`.
    """
    ax, capacities = start(ax), list(capacities)
    column = "caught" if desk.get("amount") is None else "amount_caught"
    for priority, look in lines(priorities):
        caught = [review_desk(y_true, priority, size, **desk)[column].sum() for size in capacities]
        ax.plot(capacities, caught, marker="o", markersize=4, **look)
    ax.set_ylim(bottom=0)
    ax.yaxis.set_major_formatter(lambda value, _: readable(value))
    y = "Cases caught" if column == "caught" else "Amount caught"
    return finish(ax, title, "Capacity (cases reviewed in a period)", y)
