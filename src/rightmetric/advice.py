"""What a comparison should warn its reader about, in plain words."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from . import catalogue
from .contest import Contest
from .results import readable
from .scores import Scores
from .uncertainty import FEWEST_PERIODS


def notes(contest: Contest, table: pd.DataFrame, metric: str) -> list[str]:
    """Return the remarks on a table of results, whose first row is the champion."""
    remarks = [*_disagreements(table, metric), *_about_the_setup(contest, table, metric)]
    if not contest.numeric:
        for name in table.index:
            remarks += _about_a_model(str(name), contest.results[name], metric)
    return remarks


def listed(names: list[str]) -> str:
    """Join names as a sentence would: "a, b and c"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _disagreements(table: pd.DataFrame, metric: str) -> Iterator[str]:
    choices: dict[str, list[str]] = {}
    for other in (name for name in table if name in catalogue.METRICS and name != metric):
        entry = catalogue.find(other)
        merit = entry.sign * table[other]
        if merit.max() > merit.iloc[0] and not np.isclose(merit.max(), merit.iloc[0], 1e-12, 0):
            choices.setdefault(str(merit.idxmax()), []).append(entry.title)
    for rival, titles in choices.items():
        yield f"The metrics disagree: {listed(titles)} would have chosen {rival}."


def _about_the_setup(contest: Contest, table: pd.DataFrame, metric: str) -> Iterator[str]:
    entry, settings = catalogue.find(metric), contest.settings
    for name in table.index[~np.isfinite(table[metric])]:
        yield f"{name} has no finite {entry.title} on these rows, so it comes last."
    if contest.units(metric) < 2:
        yield (
            "There is too little data for an interval, which needs two rows of each class and, "
            f"with a period, {FEWEST_PERIODS} periods. Shorter periods (freq) may give enough."
        )
    else:
        for name in table.index[np.isfinite(table[metric]) & table["gap_low"].isna()]:
            yield (
                f"The gap to {name} has no interval: it is the same in every resample, and so few "
                "rows or periods can agree by luck."
            )
    if "capacity" in entry.settings:
        codes = np.zeros(len(contest.truth), int) if contest.periods is None else contest.periods
        if np.bincount(codes, contest.weights).max() <= settings["capacity"]:
            yield "The desk has room for every case, so order makes no difference to it."
    if not 0 < settings["cutoff"] <= 1:
        for name in contest.labelled:
            yield f"{name} holds predicted labels, so the cutoff does not apply to it."
    if entry.needs == "labels" and metric != "cost" and table.index[0] not in contest.labelled:
        best_model = contest.decisions(table.index[0])
        flagged, positives = best_model.tp + best_model.fp, best_model.tp + best_model.fn
        if flagged < positives / 10:
            yield (
                f"{table.index[0]} flags only {readable(flagged)} cases, and there are "
                f"{readable(positives)} positives. Is {settings['cutoff']:g} too high a cutoff?"
            )
    costs = settings["cost_fp"] + settings["cost_fn"] if metric == "cost" else 0
    if costs and contest.has_scores:
        best = settings["cost_fp"] / costs
        if abs(best - settings["cutoff"]) > 0.25 * best:
            yield (
                f"Cases were flagged at {readable(settings['cutoff'])} or above. With these "
                f"costs, calibrated probabilities do best at a cut-off of {readable(best)}."
            )


def _about_a_model(name: str, scores: Scores, metric: str) -> Iterator[str]:
    entry, column = catalogue.find(metric), scores.scores
    low, high = column.min(), column.max()
    hard = low < high and ((column == low) | (column == high)).all()
    if hard and entry.needs != "labels":
        yield (
            f"{name} has only two distinct scores, which look like hard labels. "
            "If it can give finer scores, compare those instead."
        )
    if not 0 < scores.base_rate < 1:
        return
    if scores.roc_auc() < 0.5 - 1 / min(scores.positives, scores.negatives) ** 0.5:
        yield f"{name} ranks worse than chance. Are its scores for the other class?"
    read_as_probability = entry.purpose == "estimate" or metric == "cost"
    if read_as_probability and not hard and low >= 0 and high <= 1 and _is_miscalibrated(scores):
        mean = np.average(scores.scores, weights=scores.weights)
        yield (
            f"{name} is far from calibrated, and this use takes its scores as probabilities. "
            f"They average {readable(mean)}, and the base rate is "
            f"{readable(scores.base_rate)}."
        )


def _is_miscalibrated(scores: Scores) -> bool:
    """Say whether the bins' errors, beyond chance, exceed a fifth of the rarer class's size."""
    bins = scores.calibration_table()
    expected = bins["predicted"] * bins["rows"]
    chance = 2 * np.sqrt((expected * (1 - bins["predicted"])).clip(lower=0)) + 1
    misplaced = ((bins["positives"] - expected).abs() - chance).clip(lower=0).sum()
    return bool(misplaced > 0.2 * min(scores.positives, scores.negatives))
