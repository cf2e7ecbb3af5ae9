"""Answers to the questions of judgement that several tests share, with a hint for a wrong one.

Only the autograder gets this file. The pools of questions are in the data files.
"""

from typing import Any

import numpy as np
from sklearn.metrics import roc_curve

import checks
import rightmetric as rm

KINDS = {
    "archive": ("clustering", "Nobody has named the groups, so there is no target."),
    "battery": ("regression", "The target is known for past rows, and is a quantity."),
    "canteen": ("association rules", "There is no target, only items that occur together."),
    "depot": ("classification", "The target is written as a number, but it names a place."),
    "greenhouse": ("reinforcement", "It acts, and each action changes what it meets next."),
    "harvest": ("regression", "The target is known for past rows, and is a quantity."),
    "lifts": ("reinforcement", "No one supplies the right move, only a reward afterwards."),
    "meters": ("clustering", "The types are to be discovered, so there is no target."),
    "repairs": ("association rules", "There is no target, only parts that occur together."),
    "seeds": ("classification", "It may output a probability, but the target is yes or no."),
}
LABEL_METRICS = {
    "allergen": ("recall", "The requirement is a share of the real positives."),
    "auction": ("precision", "The requirement is a share of the cases flagged."),
    "birdsong": ("accuracy", "The classes are even, and all errors cost the same."),
    "donors": ("specificity", "The requirement is a share of the real negatives."),
    "library": ("roc auc", "There is no cut-off yet, so judge the order of the scores."),
    "pipes": ("precision", "The requirement is a share of the cases flagged."),
    "tyres": ("recall", "The requirement is a share of the real positives."),
    "turnstile": ("specificity", "The requirement is a share of the real negatives."),
}
ERROR_METRICS = {
    "catalogue": ("mape", "Errors count in proportion to the truth, which is never zero."),
    "frost": ("mae", "Each degree costs the same, and a percentage of 0 degrees is undefined."),
    "grid": ("rmse", "Twice the error costs four times as much."),
    "kiln": ("rmse", "One large error costs more than many small ones of the same total."),
    "quotes": ("mape", "Errors count in proportion to the truth, which is never zero."),
    "spares": ("mae", "Each unit costs the same, and the zeros rule out percentages."),
}
USES = {
    "audit": ("rank", "The budget is fixed, so only the order matters."),
    "bond": ("estimate", "The probability is multiplied by money, so its size matters."),
    "dogs": ("rank", "The budget is fixed, so only the order matters."),
    "forecast": ("estimate", "The probabilities are added up, so their size matters."),
    "gate": ("decide", "Every flagged parcel is acted on, however many there are."),
    "letters": ("decide", "Every flagged parcel is acted on, however many there are."),
}
BRIEF_USES = {
    "collections": ("rank", "The team can make only so many calls."),
    "finance": ("estimate", "The probabilities themselves go into the accounts."),
    "underwriting": ("decide", "Every flagged application is declined, with no limit."),
}
BRIEF_METRICS = {
    "collections": ("caught", "Only the loans within the team's reach count."),
    "finance": ("brier", "The size of each probability matters, as well as their order."),
    "underwriting": ("cost", "The two errors have known and unequal prices."),
}


def mark(answers: Any, key: dict[str, tuple[str, str]], name: str) -> None:
    """Mark one answer in a student's dictionary."""
    right, why = key[name]
    checks.pick(checks.entry(answers, name), right, f"{name}: {why}")


def mark_gap(answers: Any, name: str, advantage: Any) -> None:
    """Mark a verdict, given a column of how much better the rival did on each row or day."""
    z = advantage.mean() / advantage.sem()
    right = "too close to call" if abs(z) < 2 else "better" if z > 0 else "worse"
    side = "ahead" if z > 0 else "behind"
    why = f"When paired, {name} is {abs(z):.1f} standard errors {side}. Under 2 could be noise."
    checks.pick(checks.entry(answers, name), right, why)


def mark_residuals(answers: Any, name: str, panels: dict[str, Any]) -> None:
    """Mark the fault named for one residual plot."""
    left, middle, right = (
        panels[name]["residual"][panels[name]["prediction"].between(low, low + 14)]
        for low in (60, 83, 106)
    )
    if abs(left.median() - middle.median()) > 6:
        found = ("curved", "The middle and the ends lie on opposite sides of the line.")
    elif middle.median() > 4:
        found = ("too low", "The residuals are positive: the truth is above the prediction.")
    elif middle.median() < -4:
        found = ("too high", "The residuals are negative: the truth is below the prediction.")
    elif right.abs().median() > 2.5 * left.abs().median():
        found = ("fanning", "The band widens from left to right.")
    else:
        found = ("outliers", "The band is level and even, but for a few points.")
    mark(answers, {name: found}, name)


def mark_reliability(answers: Any, name: str, table: Any) -> None:
    """Mark the fault named for one model's probabilities."""
    ratio = table[name].mean() / table["fraud"].mean()
    right = "too high" if ratio > 1.5 else "too low" if ratio < 0.65 else "calibrated"
    why = f"It predicts {ratio:.1f} frauds for each that occurs, so it is {right}."
    mark(answers, {name: (right, why)}, name)


def brief_metric(brief: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """Return the metric that a capstone brief calls for, and its settings."""
    metric = BRIEF_METRICS[brief["department"]][0]
    if metric == "cost":
        fp, fn = brief["good_declined"], brief["bad_granted"]
        return metric, {"cost_fp": fp, "cost_fn": fn, "cutoff": fp / (fp + fn)}
    return metric, {"capacity": brief["calls"]} if metric == "caught" else {}


def brief_interval(brief: dict[str, Any], bad: Any, p: Any) -> rm.Interval:
    """Return that metric for one candidate, with its interval."""
    metric, settings = brief_metric(brief)
    return rm.interval(rm.Scores(bad, p), metric, **settings)


def with_rounded_cutoff(brief: dict[str, Any], bad: Any, p: Any) -> list[float]:
    """Return the costs that a brief's cut-off gives, if it is typed with fewer digits."""
    _, settings = brief_metric(brief)
    if "cutoff" not in settings:
        return []
    cutoffs = (float(f"{settings['cutoff']:.{digits}g}") for digits in (2, 3, 4))
    return [rm.Scores(bad, p).at(t).cost(settings["cost_fp"], settings["cost_fn"]) for t in cutoffs]


def mark_promise(reported: list[Any], parts: list[Any]) -> None:
    """Mark the recall and precision of a cut-off that aims to find 90% of scanner A's cracks."""
    # The scores have three decimals, so a cut-off is counted in thousandths.
    every = np.arange(1002)
    tables = []
    for part in parts:
        flagged = (1000 * part["A"]).round().to_numpy() >= every[:, None]
        caught = flagged[:, part["cracked"] == 1].sum(axis=1)
        precision = caught / np.maximum(flagged.sum(axis=1), 1)
        tables.append(np.column_stack([caught / part["cracked"].sum(), precision]))
    validation, test = tables  # each has the recall and the precision at every cut-off
    recall = validation[:, 0]
    best, on_test = every[recall >= 0.9].max(), every[test[:, 0] >= 0.9].max()
    mistakes = {
        "These are the figures of a cut-off set on the test rows.": test[on_test],
        "These figures are from the rows that set the cut-off.": validation[best],
        "These are the figures of a cut-off of 0.5.": test[500],
        "The recall and the precision are swapped.": test[best, ::-1],
    }
    # The usual ways: a quantile, a grid of hundredths, and the corners that roc_curve keeps.
    _, found, corners = roc_curve(parts[0]["cracked"], parts[0]["A"])
    usual = [*every[abs(recall - 0.9) < 0.005], best + 1, best // 10 * 10, best // 10 * 10 + 1]
    usual += [round(1000 * corners[found >= 0.9].max())]
    # Any other that comes as near is right too, unless the test rows would have chosen it.
    near = (recall >= 0.89) & (recall <= 0.92) & (test != test[on_test]).any(axis=1)
    checks.expect(reported, test[best], mistakes, also=[*test[usual], *test[near]])


def _whole(welds: float) -> set[float]:
    return {np.floor(welds), np.ceil(welds)}


def mark_elsewhere(precision: Any, rates: dict[str, float]) -> None:
    """Mark the precision at another base rate, by formula or by picturing whole welds."""
    found, alarmed, base = rates.values()
    true, false = found * base, alarmed * (1 - base)
    mistakes = {
        "This ignores the base rate.": found / (found + alarmed),
        "Only sound welds can raise false alarms.": true / (true + alarmed),
        "This is the ratio of true alarms to false ones. Divide by all the alarms.": true / false,
        "Give a fraction, not a percentage.": 100 * true / (true + false),
    }
    also = [
        caught / (caught + alarms)
        for welds in (10_000, 100_000, 1_000_000)
        for cracks in _whole(welds * base)
        for caught in _whole(cracks * found)
        for alarms in _whole((welds - cracks) * alarmed)
    ]
    checks.expect(precision, true / (true + false), mistakes, also)
