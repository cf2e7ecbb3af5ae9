"""The report's pictures. Names are written in HTML, where a browser has a font for any script."""

import base64
import io
import math
from collections.abc import Callable, Iterator
from html import escape
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from ... import plot
from ...choice.comparison import Comparison
from ...metrics import Confusion, Errors, Scores, find
from ...metrics.forms import AtDesk, OfCounts, OfRanking
from ...plot.rankings import shares_flagged
from ...plot.style import STYLE, finish, lines
from ...results import listed, readable

_GREY = "#b5b5b5"  # for the models beyond the six that colours can tell apart
_MOST_DOTS = 5000
_MARK: dict[str, Any] = {"color": "black", "linewidth": 1}

# Each of these draws on the Axes, given the models by number, and returns its caption.
Drawing = Callable[[Axes, dict[str, Any], Comparison], str]


def of(result: Comparison) -> Iterator[str]:
    """Yield the figures that bear on the deciding metric."""
    entry, best = find(result.metric), result.samples[result.champion]
    if best.is_quantity:
        yield _figure(_residuals, result)
    elif not best.has_both_classes:
        return
    elif isinstance(entry, OfCounts):
        if "cost_fp" in result.settings and not all(s.labelled for s in result.samples.values()):
            yield _figure(_costs, result)
        yield _figure(_precision_and_recall, result)
    elif isinstance(entry, AtDesk):
        yield _figure(_desk, result)
    else:
        yield _figure(_gains if isinstance(entry, OfRanking) else _reliability, result)


def _residuals(ax: Axes, models: dict[str, Any], result: Comparison) -> str:
    sample = result.samples[result.champion]
    shown = np.random.default_rng(0).permutation(len(sample.truth)) < _MOST_DOTS
    plot.residuals(Errors._of(sample.subset(shown)), ax=ax)
    which = "" if shown.all() else f", on {_MOST_DOTS:,} cases picked at random"
    return f"The errors of {result.champion}{which}. Above the line, it predicted too little."


def _costs(ax: Axes, models: dict[str, Any], result: Comparison) -> str:
    plot.cost_by_cutoff(models, result.settings["cost_fp"], result.settings["cost_fn"], ax=ax)
    cutoff = result.samples[result.champion].cutoff
    assert cutoff is not None
    ax.axvline(cutoff, label=f"the cut-off used, {readable(cutoff)}", **_MARK)
    return (
        "The cost at other cut-offs. A dot marks each model's lowest, but a cut-off picked from "
        "this plot needs testing on new cases."
    )


def _precision_and_recall(ax: Axes, models: dict[str, Any], result: Comparison) -> str:
    plot.precision_recall(models, ax=ax)
    for line, sample in zip(list(ax.lines), result.samples.values(), strict=False):
        counts = Confusion._of(sample)
        if counts.tp + counts.fp:
            look: dict[str, Any] = {
                "color": line.get_color(),
                "mec": "black",
                "markersize": 8,
                "zorder": 4,
            }
            ax.plot(counts.recall(), counts.precision(), "o", **look)
    return (
        "Finding more of the positives (to the right) makes more of the alarms false (lower down). "
        "A dot marks where each model was judged. AP is the area under its line."
    )


def _desk(ax: Axes, models: dict[str, Any], result: Comparison) -> str:
    entry, capacity = find(result.metric), result.settings["capacity"]
    sizes = np.unique(np.ceil(capacity * np.array([0.25, 0.5, 0.75, 1, 1.5, 2])).astype(int))
    for model, look in lines(models):
        settings = (entry.settings_from(result.settings | {"capacity": size}) for size in sizes)
        ax.plot(sizes, [entry.value(model.sample, **each) for each in settings], **look)
    ax.axvline(capacity, label=f"the capacity used, {capacity:,}", **_MARK)
    ax.set_ylim(bottom=0)
    ax.locator_params(axis="x", integer=True, nbins=6)
    ax.yaxis.set_major_formatter(lambda value, _: readable(value))
    finish(ax, None, "Cases reviewed in a period", entry.heading)
    return "What a smaller or a larger desk would catch."


def _gains(ax: Axes, models: dict[str, Any], result: Comparison) -> str:
    plot.gains(models, ax=ax)
    entry, total = find(result.metric), result.samples[result.champion].total
    if isinstance(entry, OfRanking) and entry.depth:
        depth = entry.depth(total, **entry.settings_from(result.settings)) / total
        ax.axvline(depth, label=f"the depth that decides, {readable(100 * depth)}%", **_MARK)
        if depth < 0.05:  # or the part that decides would be lost against the axis
            ax.set_xlim(0, 5 * depth)
            reached = (np.interp(5 * depth, *shares_flagged(each)[:2]) for each in models.values())
            ax.set_ylim(0, 1.1 * max(5 * depth, *reached))
    return "The share of the positives found by working down each model's list."


def _reliability(ax: Axes, models: dict[str, Any], result: Comparison) -> str:
    plot.reliability(models, ax=ax)
    return "Probabilities that can be taken at face value lie on the dotted line."


def _figure(draw: Drawing, result: Comparison) -> str:
    models = {f"#{i}": Scores._of(sample) for i, sample in enumerate(result.samples.values())}
    with matplotlib.style.context(STYLE):
        figure, image = Figure(figsize=(5, 3.2)), io.BytesIO()
        ax = figure.subplots()
        colours = matplotlib.rcParams["axes.prop_cycle"].by_key()["color"]
        ax.set_prop_cycle(color=[*colours, *[_GREY] * len(models)])
        caption = escape(draw(ax, models, result))
        for line in ax.lines:
            if line.get_color() == _GREY:
                line.set(linewidth=1, linestyle="-", zorder=1.9)
        legend = _legend(ax, list(result.samples))
        ax.legend([], [], frameon=False)
        figure.savefig(image, format="png", dpi=200)
    picture = _image("png", image.getvalue(), caption)
    return f"<figure>{picture}{legend}<figcaption>{caption}</figcaption></figure>"


def _legend(ax: Axes, names: list[Any]) -> str:
    by_look: dict[tuple[str, str], list[str]] = {}
    for line in ax.lines:
        label = str(line.get_label())
        if label.startswith("#"):
            number, space, rest = label[1:].partition(" ")
            label = f"{names[int(number)]}{space}{rest}"
        elif not label or label.startswith("_"):
            continue
        style = {"-": "solid", ":": "dotted"}.get(str(line.get_linestyle()), "dashed")
        by_look.setdefault((to_hex(line.get_color()), style), []).append(label)
    items = (
        f'<li><i style="border-top: 3px {style} {colour}"></i>{escape(listed(labels))}</li>'
        for (colour, style), labels in by_look.items()
    )
    return f'<ul class="legend">{"".join(items)}</ul>'


def gap_bars(result: Comparison) -> dict[Any, str]:
    """Return, for each rival, a small picture of its gap's interval against zero."""
    gaps = result.table[["gap", "gap_low", "gap_high"]].iloc[1:].dropna()
    left, right = min([0, *gaps["gap_low"]]), max([0, *gaps["gap_high"]])
    if left == right or not math.isfinite(right - left):
        return {}
    bars = {}
    for name, row in gaps.iterrows():
        zero, gap, low, high = (5 + 110 * (x - left) / (right - left) for x in (0, *row))
        drawing = (
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 14">'
            f'<path d="M{zero:.1f} 0v14" stroke="#222"/>'
            f'<path d="M{low:.1f} 7H{high:.1f}" stroke="#0072b2" stroke-width="2.5"/>'
            f'<circle cx="{gap:.1f}" cy="7" r="3" fill="#0072b2"/></svg>'
        )
        side = "includes" if name in result.too_close else "excludes"
        bars[name] = _image("svg+xml", drawing.encode(), f"The range {side} zero.")
    return bars


def _image(kind: str, content: bytes, alt: str) -> str:
    return f'<img src="data:image/{kind};base64,{base64.b64encode(content).decode()}" alt="{alt}">'
