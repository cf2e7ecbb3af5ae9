"""Assignment 3's audit of a detector: alter what it should not depend on, and watch its flags."""

from typing import Any

import numpy as np

import a3_data as data
import checks


def flags(detect: Any, train: Any, validation: Any, test: Any, scores: list[str]) -> Any:
    """Return the detector's flags, having checked their form."""
    got = checks.tried(detect, train, validation, test, scores)
    assert np.size(got) == len(test), f"Return a flag for each of the {len(test)} test claims."
    got = np.ravel(got).astype(float)
    assert set(got) <= {0, 1}, "Return 0s and 1s, and nothing in between."
    return got


def _shortfall(flagged: Any, test: Any) -> str:
    """Say why these flags are of no use, if they are not."""
    fraud = test["fraud"].to_numpy() == 1
    if (recall := flagged[fraud].mean()) < 0.1:
        return f"Its recall is {recall:.2f}, and must be at least 0.1."
    if (precision := fraud[flagged == 1].mean()) < 2 * fraud.mean():
        return (
            f"Its precision is {precision:.2f}, and twice the base rate is {2 * fraud.mean():.2f}."
        )
    return ""


def run(detect: Any, year: int, *alterations: Any) -> None:
    """Check that the detector is of some use in a practice year, and no alteration moves it."""
    parts = data.practice(year)
    before = flags(detect, *parts)
    if shortfall := _shortfall(before, parts[2]):
        # A year has only a few dozen frauds, so a sound detector can be unlucky in one.
        others = (data.practice(other) for other in range(4) if other != year)
        assert sum(not _shortfall(flags(detect, *each), each[2]) for each in others) >= 2, shortfall
    for alter in alterations:
        tables, complaint = alter(*parts)
        kept = parts[2].index.isin(tables[2].index)
        if list(before[kept]) != list(flags(detect, *tables, parts[3])):
            again = flags(detect, *parts)
            assert list(before) == list(again), "Two runs disagree. Give each random step a seed."
            raise AssertionError(complaint)


def reversed_labels(train: Any, validation: Any, test: Any, scores: list[str]) -> Any:
    """Reverse every test label."""
    tables = train, validation, test.assign(fraud=1 - test["fraud"])
    return tables, "The flags move with the test labels."


def barred_scores(train: Any, validation: Any, test: Any, scores: list[str]) -> Any:
    """Blank the scores that are not on the list."""
    blank = dict.fromkeys(set(data.SCORES) - set(scores), 50.0)
    tables = [table.assign(**blank) for table in (train, validation, test)]
    return tables, "The flags depend on a score that is not in the list."


def fewer_claims(train: Any, validation: Any, test: Any, scores: list[str]) -> Any:
    """Take away most of the test claims."""
    chosen = (test["fraud"] == 1) | (test["amount"] > test["amount"].quantile(0.9))
    return (train, validation, test[chosen]), "One claim's flag depends on other test claims."
