"""Metrics of yes-or-no decisions: everything that follows from the confusion matrix.

`tp`, `fp`, `fn` and `tn` count the true positives, false positives, false negatives and true
negatives. Dividing 0 by 0 gives NaN, which is reported as undefined.
"""

from typing import Any

import numpy as np

from ..inputs import Array
from ..inputs.settings import AboveZero, Price
from .definition import metric
from .forms import OfCounts


@metric(
    OfCounts,
    title="accuracy",
    better="higher",
    range=(0, 1),
    question="What share of the decisions were right?",
    use_when="All mistakes cost about the same, and the baseline leaves room to do better.",
    no_skill="the share of the largest class",
    beware="A rare class hardly moves it, and every mistake counts the same.",
    rests_on="rows",
)
def accuracy(tp: Array, fp: Array, fn: Array, tn: Array) -> Any:
    """Return the share of decisions that were right."""
    return (tp + tn) / (tp + fp + fn + tn)


@metric(
    OfCounts,
    title="misclassification rate",
    better="lower",
    range=(0, 1),
    question="What share of the decisions were wrong?",
    use_when="As for accuracy, when the mistakes are what you want to talk about.",
    no_skill="the share of the smaller class",
    beware="It is 1 minus accuracy, with the same blind spots.",
    rests_on="rows",
)
def misclassification(tp: Array, fp: Array, fn: Array, tn: Array) -> Any:
    """Return the share of decisions that were wrong."""
    return (fp + fn) / (tp + fp + fn + tn)


@metric(
    OfCounts,
    title="precision",
    better="higher",
    range=(0, 1),
    question="Of the cases flagged, what share were positive?",
    use_when="A false alarm is the costly mistake.",
    no_skill="the base rate",
    beware="It ignores misses, and falls as positives get rarer.",
    undefined="nothing was flagged as positive",
    rests_on="positives",
)
def precision(tp: Array, fp: Array, fn: Array, tn: Array) -> Any:
    """Return the share of flagged cases that were positive."""
    return tp / (tp + fp)


@metric(
    OfCounts,
    title="recall",
    better="higher",
    range=(0, 1),
    question="Of the positives, what share were flagged?",
    use_when="A miss is the costly mistake.",
    no_skill="the share of cases flagged",
    beware="Flagging everything scores 1.",
    undefined="there are no positives",
    rests_on="positives",
)
def recall(tp: Array, fp: Array, fn: Array, tn: Array) -> Any:
    """Return the share of positives that were flagged."""
    return tp / (tp + fn)


@metric(
    OfCounts,
    title="specificity",
    better="higher",
    range=(0, 1),
    question="Of the negatives, what share were left alone?",
    use_when="You must say how a test treats those who have nothing to find.",
    no_skill="the share of cases not flagged",
    beware="Flagging nothing scores 1.",
    undefined="there are no negatives",
    rests_on="negatives",
)
def specificity(tp: Array, fp: Array, fn: Array, tn: Array) -> Any:
    """Return the share of negatives that were left alone."""
    return tn / (tn + fp)


@metric(
    OfCounts,
    title="false positive rate",
    better="lower",
    range=(0, 1),
    question="Of the negatives, what share were flagged?",
    use_when="There is a limit on how many innocent cases may be disturbed.",
    no_skill="the share of cases flagged",
    beware="A tiny rate of a huge class is still many false alarms.",
    undefined="there are no negatives",
    rests_on="negatives",
)
def false_positive_rate(tp: Array, fp: Array, fn: Array, tn: Array) -> Any:
    """Return the share of negatives that were flagged."""
    return fp / (tn + fp)


@metric(
    OfCounts,
    title="F1",
    better="higher",
    range=(0, 1),
    question="Are precision and recall both high?",
    use_when="Positives are rare, both mistakes matter, and nobody can price them.",
    no_skill="2 × base rate / (1 + base rate), by flagging everything",
    beware="It ignores true negatives, and knows nothing of costs.",
    undefined="there are no positives and nothing was flagged",
    rests_on="positives",
)
def f1(tp: Array, fp: Array, fn: Array, tn: Array) -> Any:
    """Return the harmonic mean of precision and recall."""
    return 2 * tp / (2 * tp + fn + fp)


@metric(
    OfCounts,
    title="F-beta",
    better="higher",
    range=(0, 1),
    question="Are precision and recall both high, with recall weighted by beta?",
    use_when="One mistake matters more, but nobody can price it.",
    no_skill="what flagging everything scores",
    beware="Beta is not a ratio of costs.",
    undefined="there are no positives and nothing was flagged",
    rests_on="positives",
)
def fbeta(tp: Array, fp: Array, fn: Array, tn: Array, *, beta: AboveZero = 2) -> Any:
    """Return the F-score, in which a beta above 1 favours recall and one below 1 precision."""
    found = (1 + beta**2) * tp
    return found / (found + beta**2 * fn + fp)


@metric(
    OfCounts,
    title="balanced accuracy",
    better="higher",
    range=(0, 1),
    question="What is the average recall of the two classes?",
    use_when="Each class matters as much as the other, whatever its size.",
    no_skill="0.5",
    beware="It can be high while most alarms are false.",
    undefined="it needs both positives and negatives",
)
def balanced_accuracy(tp: Array, fp: Array, fn: Array, tn: Array) -> Any:
    """Return the mean of recall and specificity."""
    return (recall(tp, fp, fn, tn) + specificity(tp, fp, fn, tn)) / 2


@metric(
    OfCounts,
    title="MCC",
    better="higher",
    range=(-1, 1),
    question="How strongly do the decisions correlate with the truth?",
    use_when="You want one number that treats the two classes alike.",
    no_skill="0",
    beware="It is undefined for a model that gives one answer, and knows nothing of costs.",
    undefined="the truth or the decisions are all alike",
)
def mcc(tp: Array, fp: Array, fn: Array, tn: Array) -> Any:
    """Return the Matthews correlation between the decisions and the truth."""
    spread = ((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)) ** 0.5
    return (tp * tn - fp * fn) / spread


@metric(
    OfCounts,
    title="cost",
    better="lower",
    range=(0, np.inf),
    question="What did the mistakes cost in all?",
    use_when="Every flagged case is acted on, and the mistakes can be priced.",
    no_skill="the cheaper of flagging nothing and flagging everything",
    beware="It is only as good as the costs that you assume.",
    rests_on="rows",
)
def cost(tp: Array, fp: Array, fn: Array, tn: Array, *, cost_fp: Price, cost_fn: Price) -> Any:
    """Return the total cost, given that of one false positive and of one false negative.

    Examples
    --------
    >>> cats = rm.Confusion(tp=25, fp=10, fn=25, tn=40)
    >>> cats.cost(cost_fp=5, cost_fn=100)
    2550.0
    """
    return cost_fp * fp + cost_fn * fn
