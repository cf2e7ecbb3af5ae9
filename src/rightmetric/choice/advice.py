"""What a comparison should warn its reader about, in plain words."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..inputs import Sample
from ..metrics import METRICS, Metric, Scores
from ..metrics.forms import OfCounts
from ..metrics.forms.at_desk import period_of_each_row
from ..metrics.forms.of_counts import implied_cutoff
from ..results import listed, readable
from .standings import Standings


def notes(
    standings: Standings,
    table: pd.DataFrame,
    entry: Metric,
    use: Mapping[str, Any],
    chose_cutoff: bool,
) -> list[str]:
    """Return the remarks on a table of results, whose first row is the champion."""
    samples, settings = standings.samples, entry.settings_from(use)
    remarks: list[str] = []
    if isinstance(entry, OfCounts):
        remarks += _about_the_cutoff(samples, implied_cutoff(use), chose_cutoff)
    remarks += [*_disagreements(table, entry), *_missing_values(standings, entry)]
    remarks += _about_the_rows(samples[0], settings)
    if not samples[0].is_quantity:
        as_probabilities = entry.purpose == "estimate" or implied_cutoff(settings) is not None
        rarer = min(samples[0].evidence_by_class)
        for sample in samples:
            remarks += _about_a_model(sample, entry, as_probabilities, rarer)
    return remarks


def _disagreements(table: pd.DataFrame, deciding: Metric) -> Iterator[str]:
    choices: dict[str, list[str]] = {}
    for entry in (METRICS[name] for name in table if name in METRICS and name != deciding.name):
        merit = entry.sign * table[entry.name]
        if merit.max() > merit.iloc[0] and not np.isclose(merit.max(), merit.iloc[0], 1e-12, 0):
            choices.setdefault(str(merit.idxmax()), []).append(entry.title)
    for rival, titles in choices.items():
        yield f"The metrics disagree: {listed(titles)} would have chosen {rival}."


def _missing_values(standings: Standings, entry: Metric) -> Iterator[str]:
    table, reasons = standings.table, standings.no_interval
    for name in table.index[~np.isfinite(table[entry.name])]:
        yield f"{name} has no finite {entry.title}, so it comes last: {entry.undefined}."
    if table.index[0] in reasons:
        yield f"No gap has an interval: {reasons[table.index[0]]}."
    else:
        yield from (f"The gap to {name} has no interval: {why}." for name, why in reasons.items())


def _about_the_cutoff(samples: list[Sample], implied: float | None, chosen: bool) -> Iterator[str]:
    champion, cutoff = samples[0], samples[0].cutoff
    assert cutoff is not None
    if chosen and not 0 < cutoff <= 1:
        for sample in (sample for sample in samples if sample.labelled):
            yield f"{sample.name} holds predicted labels, so the cutoff does not apply to it."
    if implied is None:
        flagged, positives = champion.total_of(champion.flagged), champion.total_of(champion.truth)
        if flagged < positives / 10 and not champion.labelled:
            yield (
                f"{champion.name} flags only {readable(flagged)} cases, and there are "
                f"{readable(positives)} positives. Is {cutoff:g} too high a cutoff?"
            )
    elif not all(sample.labelled for sample in samples):
        flagged_at = f"Cases were flagged at {readable(cutoff)} or above"
        if not chosen:
            yield f"{flagged_at}, which is where these costs put the cut-off for a probability."
        elif abs(implied - cutoff) > 0.25 * implied:
            yield (
                f"{flagged_at}. With these costs, calibrated probabilities do best at a "
                f"cut-off of {readable(implied)}."
            )


def _about_the_rows(sample: Sample, settings: Mapping[str, Any]) -> Iterator[str]:
    weights = sample.weights
    whole = weights is not None and weights.max() > 1 and (weights == weights.round()).all()
    if whole and sample.counts is None:
        yield (
            "The weights are whole numbers, but weights are relative, and add no evidence. If "
            "each row stands for that many cases, pass them as counts instead."
        )
    if "capacity" in settings:
        cases = np.bincount(period_of_each_row(sample), sample.mass)
        reviewed = np.minimum(cases, settings["capacity"]).sum() / cases.sum()
        if reviewed == 1:
            yield "The desk has room for every case, so order makes no difference to it."
        elif reviewed > 0.5 and len(cases) > 1:
            yield f"The desk reviews {reviewed:.0%} of the cases. Are its periods too short?"


def _about_a_model(
    sample: Sample, entry: Metric, as_probabilities: bool, rarer: float
) -> Iterator[str]:
    name, column, scores = sample.name, sample.predictions, Scores._of(sample)
    low, high = column.min(), column.max()
    hard = low < high and ((column == low) | (column == high)).all()
    if hard and not isinstance(entry, OfCounts):
        yield (
            f"{name} has only two distinct scores, which look like hard labels. "
            "If it can give finer scores, compare those instead."
        )
    if not rarer:
        return
    auc = scores.roc_auc()
    if auc < 0.5 - 1 / rarer**0.5:
        yield f"{name} ranks worse than chance. Are its scores for the other class?"
    elif auc == 1 and rarer >= 20:
        yield f"{name} separates the classes perfectly. Has the truth leaked into it?"
    if 0.5 <= low < high <= 1 and scores.base_rate < 0.6 and rarer >= 20 and not hard:
        yield f"{name} is never below 0.5. Is it the confidence in the predicted label?"
    if as_probabilities and not hard and low >= 0 and high <= 1 and _is_miscalibrated(scores):
        yield (
            f"{name} is far from calibrated, and this use takes its scores as probabilities. "
            f"They average {readable(sample.mean(column))}, and the base rate is "
            f"{readable(scores.base_rate)}."
        )


def _is_miscalibrated(scores: Scores) -> bool:
    """Say whether the bins' errors, beyond chance, exceed a fifth of the rarer class's size."""
    bins, one_case = scores.calibration_table(), scores.sample.one_case
    expected = bins["predicted"] * bins["rows"]
    chance = 2 * np.sqrt((one_case * expected * (1 - bins["predicted"])).clip(lower=0)) + one_case
    misplaced = ((bins["positives"] - expected).abs() - chance).clip(lower=0).sum()
    return bool(misplaced > 0.2 * min(scores.positives, scores.negatives))
