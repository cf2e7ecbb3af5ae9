"""Metrics of probabilities and of predicted numbers.

Each function returns a value for every row, and the metric is the mean of those values. `y` is the
truth: for two classes, True where the row is positive.
"""

from typing import Any

import numpy as np

from ..inputs import Array, Sample
from .definition import metric
from .forms import MeanOf


@metric(
    MeanOf,
    title="Brier score",
    better="lower",
    range=(0, 1),
    question="What is the average squared error of the probabilities?",
    use_when="The probability itself is multiplied by something.",
    no_skill="the base rate times (1 − the base rate)",
    beware="It is tiny for any rare event, and it mixes calibration with ranking.",
    needs="probabilities",
    requires=Sample.require_probabilities,
    rewards_the_mean=True,
)
def brier(y: Array, probability: Array) -> Any:
    """Return the average squared gap between the probability and the outcome."""
    return (y - probability) ** 2


@metric(
    MeanOf,
    title="log loss",
    better="lower",
    range=(0, np.inf),
    question="How surprised were the probabilities by what happened?",
    use_when="Small probabilities must be right too, and overconfidence is costly.",
    no_skill="the entropy of the base rate",
    beware="One wrong probability of exactly 0 or 1 makes it infinite.",
    needs="probabilities",
    requires=Sample.require_probabilities,
    undefined="something that happened was given a probability of 0",
    may_be_infinite=True,
    rewards_the_mean=True,
)
def log_loss(y: Array, probability: Array) -> Any:
    """Return the average of minus the natural log of the probability given to what happened.

    Probabilities are not clipped: giving 0 to something that happened makes it infinite.
    """
    # log1p(-p) is log(1 - p), without rounding a tiny p away.
    return -np.where(y, np.log(probability), np.log1p(-probability))


@metric(
    MeanOf,
    title="MAE",
    better="lower",
    range=(0, np.inf),
    question="How far off is a prediction, on average?",
    use_when="An error twice as large is twice as bad.",
    no_skill="what always predicting the median scores",
    beware="It rewards the median, so totals can come out biased.",
)
def mae(y: Array, predicted: Array) -> Any:
    """Return the mean absolute error, in the target's units."""
    return abs(y - predicted)


@metric(
    MeanOf,
    title="MSE",
    better="lower",
    range=(0, np.inf),
    question="What is the average squared error?",
    use_when="You need the mean, or something smooth to minimise.",
    no_skill="the variance of the target",
    beware="Its units are squared, and one outlier can decide it.",
    rewards_the_mean=True,
)
def mse(y: Array, predicted: Array) -> Any:
    """Return the mean squared error, in the target's units squared."""
    return (y - predicted) ** 2


@metric(
    MeanOf,
    title="RMSE",
    better="lower",
    range=(0, np.inf),
    question="How far off is a prediction, when large errors count for more?",
    use_when="One large error is worse than several small ones.",
    no_skill="the standard deviation of the target",
    beware="One outlier can decide it.",
    then=np.sqrt,
    rewards_the_mean=True,
)
def rmse(y: Array, predicted: Array) -> Any:
    """Return the square root of the mean squared error, in the target's units."""
    return (y - predicted) ** 2


def _share_of_variance_removed(mse: Any, mean: Any, mean_square: Any) -> Any:
    variance = mean_square - mean**2
    varies = variance > 1e-12 * mean_square  # anything less is rounding error
    return np.where(varies, 1 - mse / variance, np.nan)


@metric(
    MeanOf,
    title="R²",
    better="higher",
    range=(-np.inf, 1),
    question="What share of the mean's squared error does the model remove?",
    use_when="You want to see at a glance whether the model beats the mean.",
    no_skill="0",
    beware="It depends on how spread out the target is, and it can be negative.",
    undefined="the truth never varies",
    then=_share_of_variance_removed,
    rewards_the_mean=True,
)
def r2(y: Array, predicted: Array) -> Any:
    """Return 1 minus the ratio of the model's squared error to that of predicting the mean."""
    centred = y - y.mean()  # or a large mean would drown the variance
    return (y - predicted) ** 2, centred, centred**2


@metric(
    MeanOf,
    title="MAPE",
    better="lower",
    range=(0, np.inf),
    question="How far off is a prediction, as a share of the truth?",
    use_when="Errors matter in proportion to a target that stays well above zero.",
    no_skill="what the best constant scores",
    beware="It is undefined at a truth of zero, and it rewards predicting low.",
    undefined="the truth has a zero, which it would divide by",
)
def mape(y: Array, predicted: Array) -> Any:
    """Return the mean absolute error relative to the truth, as a fraction: 0.1 is 10%."""
    return abs((y - predicted) / y)


@metric(
    MeanOf,
    title="RMSLE",
    better="lower",
    range=(0, np.inf),
    question="By what factor is a prediction off?",
    use_when="Double and half are equally bad, whatever the size.",
    no_skill="what always predicting the mean of the logarithms scores",
    beware="It cannot take negative values, and it is blind to the size of an error in money.",
    requires=Sample.require_no_negatives,
    then=np.sqrt,
)
def rmsle(y: Array, predicted: Array) -> Any:
    """Return the root mean squared log error. As in scikit-learn, 1 is added to each value."""
    return (np.log1p(y) - np.log1p(predicted)) ** 2
