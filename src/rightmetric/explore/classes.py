"""Interactive figures for a target with two classes."""

from collections.abc import Mapping
from dataclasses import astuple

import numpy as np
from scipy import special

from ..inputs import Array, Column, columns
from ..metrics import Confusion, Scores, review_desk
from ..plot.rankings import shares_flagged
from ..plot.style import NEGATIVE, POSITIVE, REFERENCE
from ..results import readable
from .slider import Explorer, Frame, Mark, Panel

_UNIT = (0, 1)


def _pointer(x: float, top: float = 1) -> Mark:
    return Mark([x, x], [0, top], "black")


def _diagonal(label: str, top: float = 1) -> Mark:
    return Mark([0, top], [0, top], REFERENCE, label, "dashed")


def _share(value: float) -> str:
    return "undefined" if np.isnan(value) else f"{value:.3f}"


def _outcomes(scores: Scores, cutoffs: Array) -> Confusion:
    scores.require_probabilities("this figure")
    tp, fp, fn, tn = np.array([astuple(scores.at(each)) for each in cutoffs]).T
    return Confusion(tp=tp, fp=fp, fn=fn, tn=tn)


def cutoff(scores: Scores) -> Explorer:
    """Move the cut-off, and see the confusion matrix, precision and recall."""
    cutoffs = np.arange(51) / 50
    counts = _outcomes(scores, cutoffs)
    precision, recall = counts.precision(), counts.recall()
    edges = np.arange(26) / 25
    bars = []
    for side, colour, name in (
        (scores.negative, NEGATIVE, "negatives"),
        (scores.positive, POSITIVE, "positives"),
    ):
        heights = np.histogram(side.scores, edges, weights=side.mass)[0] / side.total
        bars.append(Mark(edges.repeat(2)[1:-1], heights.repeat(2), colour, name, "area"))
    known = ~np.isnan(precision)
    lines = [
        Mark(cutoffs[known], precision[known], "C0", "precision"),
        Mark(cutoffs, recall, "C1", "recall", "dashed"),
    ]
    panels = [
        Panel("Score", _UNIT, "Share of the class", (0, max(bar.y.max() for bar in bars)), bars),
        Panel("Cut-off", _UNIT, "Precision or recall", _UNIT, lines),
    ]
    frames = [
        Frame(
            f"{t:.2f}",
            [[_pointer(t)], [_pointer(t)]],
            {"Precision": _share(precision[i]), "Recall": _share(recall[i])},
            [
                ["", "not flagged", "flagged"],
                ["negative", f"TN {readable(counts.tn[i])}", f"FP {readable(counts.fp[i])}"],
                ["positive", f"FN {readable(counts.fn[i])}", f"TP {readable(counts.tp[i])}"],
            ],
        )
        for i, t in enumerate(cutoffs)
    ]
    return Explorer("A lower cut-off trades precision for recall", "Cut-off", panels, frames, 25)


def base_rate(recall: float = 0.9, false_positive_rate: float = 0.02) -> Explorer:
    """Make positives rarer for one detector, and see its accuracy and its precision."""
    powers = np.arange(-40, -2) / 10
    positives = 100_000 * 10**powers
    tp, fp = recall * positives, false_positive_rate * (100_000 - positives)
    counts = Confusion(tp=tp, fp=fp, fn=positives - tp, tn=100_000 - positives - fp)
    accuracy, precision = counts.accuracy(), counts.precision()
    lines = [
        Mark(powers, precision, "C0", "precision"),
        Mark(powers, accuracy, "C1", "accuracy", "dashed"),
    ]
    ticks = {-4.0: "0.01%", -3.0: "0.1%", -2.0: "1%", -1.0: "10%", -0.3: "50%"}
    panel = Panel("Base rate (log scale)", (-4, -0.3), "Value of the metric", _UNIT, lines, ticks)
    frames = [
        Frame(
            f"{100 * 10**power:.2g}%",
            [[_pointer(power)]],
            {
                "Accuracy": _share(accuracy[i]),
                "Precision": _share(precision[i]),
                "True alarms in 100,000": f"{tp[i]:,.0f}",
                "False alarms": f"{fp[i]:,.0f}",
            },
        )
        for i, power in enumerate(powers)
    ]
    return Explorer("Rarity sinks precision and spares accuracy", "Base rate", [panel], frames, 30)


def fbeta(models: Mapping[str, Confusion]) -> Explorer:
    """Change beta, and see which model F-beta prefers."""
    powers = np.arange(-16, 17) / 8
    values = {name: [each.fbeta(2**p) for p in powers] for name, each in models.items()}
    lines = []
    for i, (name, counts) in enumerate(models.items()):
        colour = f"C{i}" if counts.fn + counts.tn else REFERENCE  # flagging all is the baseline
        lines.append(Mark(powers, values[name], colour, name, "dashed" if i % 2 else "line"))
    top = np.ceil(10 * np.nan_to_num(list(values.values())).max()) / 10 or 1
    ticks = {float(power): f"{2.0**power:g}" for power in range(-2, 3)}
    panel = Panel("Beta (log scale)", (-2, 2), "F-beta", (0, top), lines, ticks)
    frames = []
    for i, power in enumerate(powers):
        here = {name: y[i] for name, y in values.items()}
        first = " and ".join(name for name in here if np.isclose(here[name], max(here.values())))
        readings = {name: _share(value) for name, value in here.items()} | {"Highest": first}
        frames.append(Frame(f"{2**power:.2f}", [[_pointer(power)]], readings))
    return Explorer("Beta decides which model comes first", "Beta", [panel], frames, 16)


def separation() -> Explorer:
    """Pull two simulated bell curves of scores apart, and see their ROC curve and its AUC."""
    grid = np.linspace(-3, 3, 31)
    bell, rows = np.exp(-(grid**2) / 2), special.ndtri((np.arange(1000) + 0.5) / 1000)
    panels = [
        Panel(
            "Score",
            (-4, 7),
            "Cases (peak = 1)",
            _UNIT,
            [Mark(grid, bell, NEGATIVE, "negatives", "area")],
        ),
        Panel("False positive rate", _UNIT, "Recall", _UNIT, [_diagonal("no skill")]),
    ]
    frames = []
    for apart in np.arange(-5, 21) / 5:
        scores = Scores(np.repeat([0, 1], 1000), np.concatenate([rows, rows + apart]))
        _, tpr, fpr = shares_flagged(scores)
        kept = np.linspace(0, len(tpr) - 1, 51).astype(int)
        marks = (
            [Mark(grid + apart, bell, POSITIVE, "positives", "area")],
            [Mark(fpr[kept], tpr[kept], "C0", "ROC curve")],
        )
        frames.append(Frame(f"{apart:.1f}", marks, {"ROC AUC": _share(scores.roc_auc())}))
    return Explorer(
        "The higher the positives score, the larger the area",
        "Distance between the peaks",
        panels,
        frames,
        10,
    )


def costs(scores: Scores) -> Explorer:
    """Make a miss dearer, and see where the cheapest cut-off goes."""
    cutoffs = np.arange(101) / 100
    counts, frames = _outcomes(scores, cutoffs), []
    for miss in (1, 1.5, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 50, 100):
        best, theory = scores.best_cutoff("cost", cost_fp=1, cost_fn=miss), 1 / (1 + miss)
        idle, least = miss * scores.positives, scores.at(best).cost(1, miss)
        marks = [
            Mark(cutoffs, counts.cost(1, miss) / idle, "C0", "cost"),
            Mark([theory, theory], [0, 1.5], REFERENCE, "cut-off in theory", "dashed"),
            Mark([min(best, 1)], [least / idle], "black", "cheapest here", "dots"),
        ]
        readings = {
            "Cut-off in theory": _share(theory),
            "Cheapest here": _share(best) if np.isfinite(best) else "flag nothing",
            "Its cost": readable(least),
            "Cost at 0.5": readable(scores.at(0.5).cost(1, miss)),
        }
        frames.append(Frame(f"{miss:g}", [marks], readings))
    panel = Panel("Cut-off", _UNIT, "Cost (flag nothing = 1)", (0, 1.5))
    return Explorer(
        "The dearer a miss, the lower the best cut-off",
        "Cost of a miss (a false alarm costs 1)",
        [panel],
        frames,
        4,
    )


def depth(scores: Scores) -> Explorer:
    """Go down the list, and see the lift, and the gap between the classes whose peak is KS."""
    depths = np.arange(1, 101) / 100
    reached, tpr, fpr = shares_flagged(scores)
    tpr, fpr = np.interp(depths, reached, tpr), np.interp(depths, reached, fpr)
    lifts, ks = [scores.lift(fraction) for fraction in depths], scores.ks()
    classes = [
        Mark(depths, tpr, POSITIVE, "positives"),
        Mark(depths, fpr, NEGATIVE, "negatives", "dashed"),
    ]
    lift = [
        Mark(depths, lifts, "C0", "lift"),
        Mark(_UNIT, [1, 1], REFERENCE, "random order", "dashed"),
    ]
    panels = [
        Panel("Depth of the list", _UNIT, "Share of the class reached", _UNIT, classes),
        Panel("Depth of the list", _UNIT, "Cumulative lift", (0, 1.05 * max(lifts)), lift),
    ]
    frames = [
        Frame(
            f"{at:.0%}",
            [
                [Mark([at, at], [fpr[i], tpr[i]], "black")],
                [Mark([at], [lifts[i]], "black", kind="dots")],
            ],
            {
                "Lift": f"{lifts[i]:.2f}",
                "Positives captured": f"{tpr[i]:.0%}",
                "Distance here": _share(tpr[i] - fpr[i]),
                "KS (the widest)": _share(ks),
            },
        )
        for i, at in enumerate(depths)
    ]
    return Explorer("Lift and KS peak at different depths", "Depth", panels, frames, 9)


def miscalibration(y_true: Column, probability: Column) -> Explorer:
    """Multiply every case's odds, and see the Brier score move while ROC AUC stands still."""
    Scores(y_true, probability).require_probabilities("this figure")
    p, frames, top = np.asarray(probability, dtype=float), [], 0.0
    for factor in 2 ** (np.arange(-12, 13) / 4):
        scores = Scores(y_true, factor * p / (factor * p + 1 - p))
        bins = scores.calibration_table(strategy="quantile")
        points = bins["predicted"], bins["observed"]
        marks = [Mark(*points, "C0", "the model"), Mark(*points, "C0", kind="dots")]
        readings = {"Brier score": f"{scores.brier():.4f}", "ROC AUC": _share(scores.roc_auc())}
        frames.append(Frame(f"{factor:.3g}", [marks], readings))
        top = max(top, 1.05 * bins["predicted"].max())
    high = min(1.5 * bins["observed"].max(), 1)
    panel = Panel(
        "Predicted probability",
        (0, top),
        "Observed share",
        (0, high),
        [_diagonal("perfect calibration", high)],
    )
    return Explorer(
        "The Brier score sees what ROC AUC cannot", "Odds multiplied by", [panel], frames, 18
    )


def desk(y_true: Column, probability: Column, amount: Column, period: Column) -> Explorer:
    """Change a daily desk's capacity, and compare ordering by probability and by expected loss."""
    p, amount = columns.paired({"probability": probability, "amount": amount}).values()
    p = columns.numbers("probability", p)
    columns.require_probabilities("probability", p, "an expected loss")
    orders = {"by probability": p, "by expected loss": p * columns.non_negative("amount", amount)}
    sizes = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40]
    totals = {
        name: [review_desk(y_true, order, size, period, amount=amount).sum() for size in sizes]
        for name, order in orders.items()
    }
    panels = []
    for column, label in (("amount_caught", "Money caught"), ("caught", "Cases caught")):
        lines = [
            Mark(
                sizes,
                [total[column] for total in rows],
                f"C{5 - i}",
                name,
                "dashed" if i else "line",
            )
            for i, (name, rows) in enumerate(totals.items())
        ]
        top = 1.05 * max(max(line.y) for line in lines)
        panels.append(Panel("Cases reviewed a day", (0, 40), label, (0, top), lines))
    frames = [
        Frame(
            str(size),
            [[_pointer(size, panel.ylim[1])] for panel in panels],
            {
                f"{what} {name}": f"{rows[i][column]:,.0f}"
                for column, what in (("amount_caught", "Money"), ("caught", "Cases"))
                for name, rows in totals.items()
            },
        )
        for i, size in enumerate(sizes)
    ]
    return Explorer(
        "One order catches cases, the other money", "Cases reviewed a day", panels, frames, 7
    )
