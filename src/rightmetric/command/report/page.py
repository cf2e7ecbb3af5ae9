"""The report's words and tables."""

import math
from collections.abc import Iterator, Mapping
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

import pandas as pd

from ...choice.comparison import Comparison
from ...metrics import Confusion, Metric, find
from ...metrics.forms import OfCounts
from ...results import readable
from ..answer import undefined_values
from . import figures

_SETTINGS = {
    "cost_fp": ("Cost of a false alarm", "{}"),
    "cost_fn": ("Cost of a miss", "{}"),
    "capacity": ("Capacity", "{} cases can be reviewed in each period"),
    "fraction": ("Depth", "the top {} of the list"),
    "k": ("Depth", "the top {} cases"),
}
_ROLES = {"amount": "Money at stake", "sample_weight": "Weights", "counts": "Cases in each row"}


def page(
    result: Comparison, source: str, roles: Mapping[str, str], positive: Any, remarks: list[str]
) -> str:
    """Return the report. `roles` names the columns in use, and `remarks` say how they were read."""
    entry = find(result.metric)
    meanings = (find(name) for name in result.metrics)
    pictures = "".join(figures.of(result))
    notes = [*result.notes, *undefined_values(result), *remarks]
    return Template(files(__package__).joinpath("page.html").read_text("utf-8")).substitute(
        headline=escape(_headline(result)),
        source=escape(source),
        verdict=escape(result.verdict),
        metric=escape(f"{entry.heading} asks: {entry.question} {entry.better.title()} is better."),
        heading=escape(entry.heading),
        standings="".join(_standings(result)),
        level=f"{100 * result.level:g}%",
        together=" The gaps' ranges are widened, so that all hold at once."
        * (len(result.table) > 2),
        setup=_definitions(dict(_setup(result, roles, positive))),
        notes="".join(f"<li>{escape(note)}</li>" for note in notes),
        outcomes=_outcomes(result) if isinstance(entry, OfCounts) else "",
        figures=pictures and f"<h2>In pictures</h2>{pictures}",
        everything=result.metrics.rename(columns=lambda name: find(name).heading)
        .map(_number)
        .to_html(),
        meanings=_definitions(
            {f"{m.heading} ({m.better} is better)": _meaning(m, result) for m in meanings}
        ),
    )


def _meaning(entry: Metric, result: Comparison) -> str:
    settings = (_setting(*each) for each in entry.settings_from(result.settings).items())
    return " ".join([entry.question, *(f"{term}: {words}." for term, words in settings)])


def _setting(name: str, value: float) -> tuple[str, str]:
    term, words = _SETTINGS.get(name, (name.capitalize(), "{}"))
    return term, words.format(f"{100 * value:g}%" if name == "fraction" else f"{value:,.10g}")


def _number(value: float) -> str:
    if math.isfinite(value):
        return readable(value)
    return "undefined" if math.isnan(value) else "infinite"


def _definitions(terms: Mapping[str, str]) -> str:
    return "".join(f"<dt>{escape(term)}</dt><dd>{escape(terms[term])}</dd>" for term in terms)


def _headline(result: Comparison) -> str:
    best = result.table.iloc[0, 0]
    if find(result.metric).sign * (best - result.no_model) <= 1e-12 * abs(best):
        return f"No model beats {result.trivial_policy}"
    return "Too close to call" if result.too_close else f"{result.champion} comes first"


def _standings(result: Comparison) -> Iterator[str]:
    def stacked(text: str) -> str:
        value, bracket, ends = text.partition(" (")
        return f"{value}<small>{bracket.strip()}{ends}</small>"

    bars = figures.gap_bars(result)
    for name, (value, gap) in result.summary().iterrows():
        standing = "too close to call" if name in result.too_close else "behind"
        standing = "first" if name == result.champion else standing
        yield (
            f'<tr><th scope="row">{escape(str(name))}<small>{standing}</small></th>'
            f"<td>{stacked(value)}</td><td>{stacked(gap)}{bars.get(name, '')}</td></tr>"
        )
    yield (
        f'<tr class="quiet"><th scope="row">Without a model<small>{escape(result.trivial_policy)}'
        f"</small></th><td>{_number(result.no_model)}</td><td></td></tr>"
    )


def _setup(
    result: Comparison, roles: Mapping[str, str], positive: Any
) -> Iterator[tuple[str, str]]:
    sample, entry = result.samples[result.champion], find(result.metric)
    if sample.is_quantity:
        yield "Predicted", f"the number in column “{roles['truth']}”"
    else:
        label = "1 (or true)" if positive is None else f"“{positive}”"
        yield "Predicted", f"whether column “{roles['truth']}” is {label}"
        share = readable(round(100 * sample.mean(sample.truth), 12))
        yield "Positive cases", f"those that are {label}: {share}% of all"
    yield from (_setting(*each) for each in result.settings.items())
    scored = [each for each in result.samples.values() if not each.labelled]
    if scored and scored[0].cutoff is not None and not sample.is_quantity:
        which = "" if isinstance(entry, OfCounts) else ", for the metrics of yes-or-no decisions"
        yield "Cut-off", f"a score of {readable(scored[0].cutoff)} or more is flagged{which}"
    if sample.period_names is not None:
        ends = (str(each).removesuffix(" 00:00:00") for each in sample.period_names[[0, -1]])
        span = " to ".join(ends)
        yield "Periods", f"{len(sample.period_names):,}, from column “{roles['period']}”: {span}"
    yield from ((_ROLES[role], f"column “{roles[role]}”") for role in _ROLES if role in roles)


def _outcomes(result: Comparison) -> str:
    counts = Confusion._of(result.samples[result.champion])
    table = pd.DataFrame(
        [
            [f"{readable(counts.tn)} rightly", f"{readable(counts.fp)} false alarms"],
            [f"{readable(counts.fn)} missed", f"{readable(counts.tp)} caught"],
        ],
        index=["Negative", "Positive"],
        columns=["Left alone", "Flagged"],
    )
    return f"<h2>What {escape(str(result.champion))} got right and wrong</h2>{table.to_html()}"
