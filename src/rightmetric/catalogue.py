"""The one list of metrics: what each is for, which way is better, and what it needs."""

import html
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

PURPOSES = ("decide", "rank", "estimate")


@dataclass(frozen=True, repr=False)
class Metric:
    """One entry of the catalogue. `settings` are the keyword arguments that the metric takes."""

    name: str
    title: str
    purpose: Literal["decide", "rank", "estimate"]
    needs: Literal["labels", "scores", "probabilities", "numbers", "amounts"]
    better: Literal["higher", "lower"]
    range: tuple[float, float]
    question: str
    use_when: str
    no_skill: str
    beware: str
    settings: tuple[str, ...] = ()

    @property
    def sign(self) -> int:
        """1 or -1: multiply by it, and higher is always better."""
        return 1 if self.better == "higher" else -1

    def check(self, settings: Mapping[str, Any]) -> None:
        """Raise if a setting is not one of this metric's, or a cost is missing."""
        for name in settings:
            if name not in self.settings:
                takes = ", ".join(self.settings) or "no settings"
                raise ValueError(f"{self.name} has no setting {name!r}: it takes {takes}.")
        if self.name == "cost" and len(settings) < 2:
            raise ValueError("cost needs both cost_fp and cost_fn.")

    @property
    def heading(self) -> str:
        """The title, as it starts a sentence."""
        return self.title[0].upper() + self.title[1:]

    def card(self) -> dict[str, str]:
        """Return the lines of the metric's card, which is how a notebook shows it."""
        low, high = (f"{end:g}".replace("inf", "∞").replace("-", "−") for end in self.range)
        return {
            "Asks": self.question,
            "Range": f"{low} to {high}; {self.better} is better.",
            "No skill": f"{self.no_skill[0].upper()}{self.no_skill[1:]}.",
            "Use when": self.use_when,
            "Beware": self.beware,
        }

    def __repr__(self) -> str:
        return "\n".join([self.heading, *(f"  {key}: {text}" for key, text in self.card().items())])

    def _repr_html_(self) -> str:
        lines = "".join(
            f"<br><b>{key}:</b> {html.escape(text)}" for key, text in self.card().items()
        )
        return (
            f'<blockquote class="metric-card"><strong>{self.heading}</strong>{lines}</blockquote>'
        )


_SHARE, _SIGNED, _SIZE = (0, 1), (-1, 1), (0, math.inf)

# fmt: off
METRICS = {metric.name: metric for metric in [
    Metric("accuracy", "accuracy", "decide", "labels", "higher", _SHARE,
           "What share of the decisions were right?",
           "All mistakes cost about the same, and the baseline leaves room to do better.",
           "the share of the largest class",
           "A rare class hardly moves it, and every mistake counts the same."),
    Metric("misclassification", "misclassification rate", "decide", "labels", "lower", _SHARE,
           "What share of the decisions were wrong?",
           "As for accuracy, when the mistakes are what you want to talk about.",
           "the share of the smaller class",
           "It is 1 minus accuracy, with the same blind spots."),
    Metric("precision", "precision", "decide", "labels", "higher", _SHARE,
           "Of the cases flagged, what share were positive?",
           "A false alarm is the costly mistake.",
           "the base rate",
           "It ignores misses, and falls as positives get rarer."),
    Metric("recall", "recall", "decide", "labels", "higher", _SHARE,
           "Of the positives, what share were flagged?",
           "A miss is the costly mistake.",
           "the share of cases flagged",
           "Flagging everything scores 1."),
    Metric("specificity", "specificity", "decide", "labels", "higher", _SHARE,
           "Of the negatives, what share were left alone?",
           "You must say how a test treats those who have nothing to find.",
           "the share of cases not flagged",
           "Flagging nothing scores 1."),
    Metric("false_positive_rate", "false positive rate", "decide", "labels", "lower", _SHARE,
           "Of the negatives, what share were flagged?",
           "There is a limit on how many innocent cases may be disturbed.",
           "the share of cases flagged",
           "A tiny rate of a huge class is still many false alarms."),
    Metric("f1", "F1", "decide", "labels", "higher", _SHARE,
           "Are precision and recall both high?",
           "Positives are rare, both mistakes matter, and nobody can price them.",
           "2 × base rate / (1 + base rate), by flagging everything",
           "It ignores true negatives, and knows nothing of costs."),
    Metric("fbeta", "F-beta", "decide", "labels", "higher", _SHARE,
           "Are precision and recall both high, with recall weighted by beta?",
           "One mistake matters more, but nobody can price it.",
           "what flagging everything scores",
           "Beta is not a ratio of costs.", ("beta",)),
    Metric("balanced_accuracy", "balanced accuracy", "decide", "labels", "higher", _SHARE,
           "What is the average recall of the two classes?",
           "Each class matters as much as the other, whatever its size.",
           "0.5",
           "It can be high while most alarms are false."),
    Metric("mcc", "MCC", "decide", "labels", "higher", _SIGNED,
           "How strongly do the decisions correlate with the truth?",
           "You want one number that treats the two classes alike.",
           "0",
           "It is undefined for a model that gives one answer, and knows nothing of costs."),
    Metric("cost", "cost", "decide", "labels", "lower", _SIZE,
           "What did the mistakes cost in all?",
           "Every flagged case is acted on, and the mistakes can be priced.",
           "the cheaper of flagging nothing and flagging everything",
           "It is only as good as the costs that you assume.", ("cost_fp", "cost_fn")),
    Metric("roc_auc", "ROC AUC", "rank", "scores", "higher", _SHARE,
           "How often does a positive outscore a negative?",
           "The cut-off is not yet known, and could fall anywhere.",
           "0.5",
           "It judges the whole list, though you may only ever use the top."),
    Metric("gini", "Gini", "rank", "scores", "higher", _SIGNED,
           "How far is the ranking from chance, towards perfect?",
           "Your readers expect it, as they do in credit scoring.",
           "0",
           "It is 2 × AUC − 1, so it tells you nothing that AUC does not."),
    Metric("average_precision", "average precision", "rank", "scores", "higher", _SHARE,
           "How precise is the list, on average, as each positive is reached?",
           "Positives are rare, and the top of the list matters most.",
           "about the base rate",
           "It cannot be compared between data sets with different base rates."),
    Metric("ks", "KS", "rank", "scores", "higher", _SHARE,
           "At best, how far does recall get ahead of the false positive rate?",
           "You want one number for how far apart the two classes' scores lie.",
           "about 0",
           "The peak may lie far deeper in the list than you can reach."),
    Metric("lift", "lift", "rank", "scores", "higher", _SIZE,
           "How many times as many positives does the top of the list hold as a random pick?",
           "The budget covers a fixed share of the list.",
           "1",
           "It depends on the depth, and cannot pass 1 / depth or 1 / base rate.", ("fraction",)),
    Metric("precision_at", "precision at k", "rank", "scores", "higher", _SHARE,
           "What share of the top k cases are positive?",
           "The budget covers a fixed number of cases.",
           "the base rate",
           "With a small k it is very noisy.", ("k",)),
    Metric("caught", "cases caught", "rank", "scores", "higher", _SIZE,
           "How many positives does a desk of limited capacity find?",
           "A team reviews a fixed number of cases in each period.",
           "the cases reviewed times the base rate",
           "A small case counts as much as a large one.", ("capacity",)),
    Metric("amount_caught", "amount caught", "rank", "amounts", "higher", _SIZE,
           "How much money does the desk catch, working down the scores?",
           "The cases that a desk reviews differ in value.",
           "the share of cases reviewed times the total amount of the positives",
           "A few large cases can decide it.", ("capacity",)),
    Metric("amount_by_expected_loss", "amount caught by expected loss", "estimate", "amounts",
           "higher", _SIZE,
           "How much money does the desk catch, working down probability times amount?",
           "A desk is there to save money, and each case's amount is known.",
           "what reviewing the largest amounts catches",
           "Inflated probabilities send the desk to large, innocent cases.", ("capacity",)),
    Metric("brier", "Brier score", "estimate", "probabilities", "lower", _SHARE,
           "What is the average squared error of the probabilities?",
           "The probability itself is multiplied by something.",
           "the base rate times (1 − the base rate)",
           "It is tiny for any rare event, and it mixes calibration with ranking."),
    Metric("log_loss", "log loss", "estimate", "probabilities", "lower", _SIZE,
           "How surprised were the probabilities by what happened?",
           "Small probabilities must be right too, and overconfidence is costly.",
           "the entropy of the base rate",
           "One wrong probability of exactly 0 or 1 makes it infinite."),
    Metric("mae", "MAE", "estimate", "numbers", "lower", _SIZE,
           "How far off is a prediction, on average?",
           "An error twice as large is twice as bad.",
           "what always predicting the median scores",
           "It rewards the median, so totals can come out biased."),
    Metric("mse", "MSE", "estimate", "numbers", "lower", _SIZE,
           "What is the average squared error?",
           "You need the mean, or something smooth to minimise.",
           "the variance of the target",
           "Its units are squared, and one outlier can decide it."),
    Metric("rmse", "RMSE", "estimate", "numbers", "lower", _SIZE,
           "How far off is a prediction, when large errors count for more?",
           "One large error is worse than several small ones.",
           "the standard deviation of the target",
           "One outlier can decide it."),
    Metric("r2", "R²", "estimate", "numbers", "higher", (-math.inf, 1),
           "What share of the mean's squared error does the model remove?",
           "You want to see at a glance whether the model beats the mean.",
           "0",
           "It depends on how spread out the target is, and it can be negative."),
    Metric("mape", "MAPE", "estimate", "numbers", "lower", _SIZE,
           "How far off is a prediction, as a share of the truth?",
           "Errors matter in proportion to a target that stays well above zero.",
           "what the best constant scores",
           "It is undefined at a truth of zero, and it rewards predicting low."),
    Metric("rmsle", "RMSLE", "estimate", "numbers", "lower", _SIZE,
           "By what factor is a prediction off?",
           "Double and half are equally bad, whatever the size.",
           "what always predicting the mean of the logarithms scores",
           "It cannot take negative values, and it is blind to the size of an error in money."),
]}
# fmt: on


def find(name: str) -> Metric:
    """Return the entry for a metric.

    Examples
    --------
    >>> rm.catalogue.find("brier").better
    'lower'
    """
    if name not in METRICS:
        raise ValueError(f"There is no metric {name!r}. Choose from: {', '.join(METRICS)}.")
    return METRICS[name]
