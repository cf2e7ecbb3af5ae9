"""Metrics of a review desk, which looks at only so many cases in each period."""

import numpy as np

from ..inputs import Array, Sample
from ..inputs.settings import Count
from .definition import metric
from .forms import AtDesk, Desk


@metric(
    AtDesk,
    title="cases caught",
    better="higher",
    range=(0, np.inf),
    question="How many positives does a desk of limited capacity find?",
    use_when="A team reviews a fixed number of cases in each period.",
    no_skill="the cases reviewed times the base rate",
    beware="A small case counts as much as a large one.",
    in_steps=True,
)
def caught(score: Array, amount: Array, *, capacity: Count = 10) -> Desk:
    """Return the number of positives among at most `capacity` rows from the top."""
    return Desk(capacity, priority=score, worth=1)


@metric(
    AtDesk,
    title="amount caught",
    better="higher",
    range=(0, np.inf),
    question="How much money does the desk catch, working down the scores?",
    use_when="The cases that a desk reviews differ in value.",
    no_skill="the share of cases reviewed times the total amount of the positives",
    beware="A few large cases can decide it.",
    needs="amounts",
)
def amount_caught(score: Array, amount: Array, *, capacity: Count = 10) -> Desk:
    """Return the money in the positives that are reviewed, highest score first."""
    return Desk(capacity, priority=score, worth=amount)


@metric(
    AtDesk,
    title="amount caught by expected loss",
    better="higher",
    range=(0, np.inf),
    question="How much money does the desk catch, working down probability times amount?",
    use_when="A desk is there to save money, and each case's amount is known.",
    no_skill="what reviewing the largest amounts catches",
    beware="Inflated probabilities send the desk to large, innocent cases.",
    purpose="estimate",
    needs="amounts",
    requires=Sample.require_probabilities,
)
def amount_by_expected_loss(probability: Array, amount: Array, *, capacity: Count = 10) -> Desk:
    """Return the money in the positives that are reviewed, highest expected loss first."""
    return Desk(capacity, priority=probability * amount, worth=amount)
