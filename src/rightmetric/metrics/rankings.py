"""Metrics of a ranked list. A `Ranking` has a step for each score that a positive has."""

from typing import Any

import numpy as np

from ..inputs.settings import Count, Share
from .definition import metric
from .forms import OfRanking, Ranking
from .forms.sorted_table import share


@metric(
    OfRanking,
    title="ROC AUC",
    better="higher",
    range=(0, 1),
    question="How often does a positive outscore a negative?",
    use_when="The cut-off is not yet known, and could fall anywhere.",
    no_skill="0.5",
    beware="It judges the whole list, though you may only ever use the top.",
    undefined="it needs both positives and negatives",
    pools_runs=True,
)
def roc_auc(ranking: Ranking) -> Any:
    """Return the share of positive-negative pairs in the right order; a tie counts half."""
    pairs = ranking.positives * ranking.negatives
    wrong = ranking.sum_over_positives(ranking.fp_above)
    wrong_or_tied = ranking.sum_over_positives(ranking.fp)
    return (pairs - (wrong + wrong_or_tied) / 2) / pairs


@metric(
    OfRanking,
    title="Gini",
    better="higher",
    range=(-1, 1),
    question="How far is the ranking from chance, towards perfect?",
    use_when="Your readers expect it, as they do in credit scoring.",
    no_skill="0",
    beware="It is 2 × AUC − 1, so it tells you nothing that AUC does not.",
    undefined="it needs both positives and negatives",
    pools_runs=True,
)
def gini(ranking: Ranking) -> Any:
    """Return 2 AUC - 1."""
    return 2 * roc_auc(ranking) - 1


@metric(
    OfRanking,
    title="average precision",
    better="higher",
    range=(0, 1),
    question="How precise is the list, on average, as each positive is reached?",
    use_when="Positives are rare, and the top of the list matters most.",
    no_skill="about the base rate",
    beware="It cannot be compared between data sets with different base rates.",
    undefined="there are no positives",
)
def average_precision(ranking: Ranking) -> Any:
    """Return the area under the precision-recall curve, taken in steps."""
    precision = share(ranking.tp, ranking.tp + ranking.fp)
    return ranking.sum_over_positives(precision) / ranking.positives


@metric(
    OfRanking,
    title="KS",
    better="higher",
    range=(0, 1),
    question="At best, how far does recall get ahead of the false positive rate?",
    use_when="You want one number for how far apart the two classes' scores lie.",
    no_skill="about 0",
    beware="The peak may lie far deeper in the list than you can reach.",
    undefined="it needs both positives and negatives",
    pools_runs=True,
    is_maximum=True,
)
def ks(ranking: Ranking) -> Any:
    """Return the largest lead of recall over the false positive rate, at any cut-off.

    A gap the other way round is not counted, so a model that ranks backwards scores 0.
    This is SciPy's `ks_2samp(positives, negatives, alternative="less")`.
    """
    # Over a common denominator, so that one class alone gives 0 / 0.
    lead = ranking.tp * ranking.negatives - ranking.fp * ranking.positives
    return lead.max(axis=0, initial=0) / (ranking.positives * ranking.negatives)


@metric(
    OfRanking,
    title="lift",
    better="higher",
    range=(0, np.inf),
    question="How many times as many positives does the top of the list hold as a random pick?",
    use_when="The budget covers a fixed share of the list.",
    no_skill="1",
    beware="It depends on the depth, and cannot pass 1 / depth or 1 / base rate.",
    undefined="there are no positives",
    depth=lambda rows, fraction: fraction * rows,
    pools_runs=True,
    in_steps=True,
)
def lift(ranking: Ranking, *, fraction: Share = 0.1) -> Any:
    """Return the rate of positives in the top fraction of the list, over the base rate.

    If the fraction ends inside a row or a tie, that row or tie counts in proportion.

    Examples
    --------
    >>> rm.Scores([1, 0, 0, 0], [0.9, 0.6, 0.5, 0.1]).lift(fraction=0.25)
    4.0
    """
    return ranking.positives_in_top(fraction * ranking.rows) / (fraction * ranking.positives)


@metric(
    OfRanking,
    title="precision at k",
    better="higher",
    range=(0, 1),
    question="What share of the top k cases are positive?",
    use_when="The budget covers a fixed number of cases.",
    no_skill="the base rate",
    beware="With a small k it is very noisy.",
    depth=lambda rows, k: k,
    pools_runs=True,
    in_steps=True,
)
def precision_at(ranking: Ranking, *, k: Count = 10) -> Any:
    """Return the share of positives in the top k rows, averaged over ways of breaking ties."""
    return ranking.positives_in_top(k) / k
