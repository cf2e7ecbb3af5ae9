"""A comparison as one self-contained HTML page, for a reader who will not see the code."""

import base64
import io
from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure

from . import catalogue, plot
from .comparison import Comparison
from .plot.style import STYLE
from .results import as_html

_MOST_LINES = 6  # more models than this cannot be told apart in one plot


def page(result: Comparison, source: str, remarks: list[str]) -> str:
    """Return the report. `source` names the file, and `remarks` say how it was read."""
    entry = catalogue.find(result.metric)
    everything = result.metrics.rename(columns=lambda name: catalogue.find(name).heading)
    meanings = (catalogue.find(name) for name in result.metrics)
    headline = "Too close to call" if result.too_close else f"{result.champion} comes first"
    with matplotlib.style.context(STYLE):
        figures = "".join(_figure(*each) for each in _plots(result))
    return Template(files(__package__).joinpath("report.html").read_text("utf-8")).substitute(
        headline=escape(headline),
        source=escape(source),
        verdict=escape(result.verdict),
        metric=escape(f"{entry.heading} asks: {entry.question} {entry.better.title()} is better."),
        summary=result.summary().to_html(),
        notes="".join(f"<li>{escape(note)}</li>" for note in [*result.notes, *remarks]),
        figures=figures,
        everything=as_html(everything),
        meanings="".join(
            f"<dt>{m.heading} ({m.better} is better)</dt><dd>{escape(m.question)}</dd>"
            for m in meanings
        ),
    )


def _plots(result: Comparison) -> Iterator[tuple[Callable[..., Any], str]]:
    contest, entry = result.contest, catalogue.find(result.metric)
    models = {name: contest.results[name] for name in result.table.index[:_MOST_LINES]}
    best, settings = models[result.champion], contest.settings
    yield (
        partial(plot.intervals, result),
        f"{entry.heading} for each model, with its plausible range. Bars can overlap although "
        "a gap is real, as the models faced the same cases: the table above settles that.",
    )
    if contest.numeric:
        yield (
            partial(plot.residuals, best),
            f"The errors of {result.champion}. Above the line, it predicted too little.",
        )
    elif not 0 < best.base_rate < 1:
        return
    elif entry.purpose == "decide":
        how = f", flagging at {settings['cutoff']:g}" * (result.champion not in contest.labelled)
        yield (
            partial(plot.confusion_matrix, contest.decisions(result.champion)),
            f"What {result.champion} got right and wrong{how}.",
        )
        if settings["cost_fp"] is None:
            yield (
                partial(plot.precision_recall, models),
                "Finding more of the positives (to the right) makes more of the alarms false.",
            )
        elif contest.has_scores:
            yield (
                partial(plot.cost_by_cutoff, models, settings["cost_fp"], settings["cost_fn"]),
                "The cost at other cut-offs. One picked from this plot needs testing on new rows.",
            )
    elif entry.purpose == "rank":
        yield (
            partial(plot.gains, models),
            "The share of the positives found by working down each model's list.",
        )
    else:
        yield (
            partial(plot.reliability, models),
            "Probabilities that can be taken at face value lie on the dotted line.",
        )


def _figure(draw: Callable[..., Any], caption: str) -> str:
    figure, image = Figure(), io.BytesIO()
    draw(ax=figure.subplots())
    figure.savefig(image, format="png")
    source = f"data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}"
    text = escape(caption)
    return f'<figure><img src="{source}" alt="{text}"><figcaption>{text}</figcaption></figure>'
