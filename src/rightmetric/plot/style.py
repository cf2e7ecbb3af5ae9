"""The book's look, and the steps that every plot shares."""

import textwrap
from collections.abc import Iterator, Mapping
from itertools import cycle
from pathlib import Path
from typing import Any, TypeAlias

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from ..metrics import Scores

Models: TypeAlias = Scores | Mapping[str, Scores]

STYLE = Path(__file__).with_name("book.mplstyle")
POSITIVE = "#D55E00"  # fraud, disease, default: the class that we are looking for
NEGATIVE = "#8FA3B3"
REFERENCE = "#777777"  # baselines and guides

_DASHES = ["-", "--", "-.", (0, (5, 1)), (0, (3, 1, 1, 1, 1, 1)), (0, (1, 1))]


def use_style() -> None:
    """Give every later figure the book's size, fonts and colours."""
    plt.style.use(STYLE)


def start(ax: Axes | None) -> Axes:
    """Return the given Axes, or those of a new figure."""
    return plt.subplots()[1] if ax is None else ax


def as_text(name: object) -> str:
    """Keep matplotlib from reading dollar signs as mathematics, or hiding a name like "_x"."""
    text = str(name).replace("$", r"\$")
    return f" {text}" if text.startswith("_") else text


def lines(models: Any) -> Iterator[tuple[Any, dict[str, Any]]]:
    """Yield each model with its line's label and dashes, so that colour is not the only cue."""
    if isinstance(models, list | tuple) and any(isinstance(each, Scores) for each in models):
        raise ValueError("Pass several models as a dict, with a name for each.")
    named = models if isinstance(models, Mapping) else {"model": models}
    for (name, model), dashes in zip(named.items(), cycle(_DASHES)):
        yield model, {"label": as_text(name), "linestyle": dashes}


def guide(label: str) -> dict[str, Any]:
    """Return the look of a baseline."""
    return {"color": REFERENCE, "linestyle": ":", "linewidth": 1.5, "label": label}


def finish(
    ax: Axes, title: str | None, x: str, y: str, percent: str = "", legend: str = "best"
) -> Axes:
    """Add the axes' names, the title and the legend. Axes in `percent` show percentages."""
    ax.set(xlabel=x, ylabel=y)
    for axis in percent:
        getattr(ax, f"{axis}axis").set_major_formatter(PercentFormatter(1))
    if len(ax.get_legend_handles_labels()[1]) > 1:
        ax.legend(loc=legend)  # type: ignore[call-overload]
    if title:
        letters = int(ax.bbox.width / ax.figure.dpi * 9.3)
        ax.set_title(title if "\n" in title else textwrap.fill(title, letters))
    return ax
