"""The fraud case of chapters 22 to 25: five candidates, two data sets, the costs and the policies.

Nothing is stored: each chapter trains the candidates afresh. This module needs imbalanced-learn,
which comes with the `book` extra.
"""

from dataclasses import dataclass
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import RandomUnderSampler
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from . import datasets
from .metrics import Scores, review_desk
from .plot import REFERENCE
from .results import readable
from .uncertainty import interval

NAMES = ["logistic", "logistic, under", "tree", "forest", "boosting"]
# The book's default colours, in order, so that a plot of all five agrees with a plot of any two.
COLOURS = {name: f"C{place}" for place, name in enumerate(NAMES)}
COLOURS |= {"repaired": COLOURS["logistic, under"], "true probability": "black"}


def candidates() -> dict[str, Any]:
    """Return the five candidates, untrained, by name."""
    steps = {
        "logistic": [
            StandardScaler(),
            LogisticRegression(solver="newton-cholesky"),
        ],
        "logistic, under": [
            RandomUnderSampler(random_state=0),
            StandardScaler(),
            LogisticRegression(solver="newton-cholesky"),
        ],
        "tree": [
            DecisionTreeClassifier(
                criterion="entropy", max_depth=6, min_samples_leaf=20, random_state=0
            )
        ],
        "forest": [
            RandomForestClassifier(
                n_estimators=60,
                criterion="entropy",
                min_samples_leaf=5,
                max_samples=0.4,
                random_state=0,
            )
        ],
        "boosting": [
            HistGradientBoostingClassifier(
                learning_rate=0.05,
                max_iter=150,
                max_depth=4,
                l2_regularization=10,
                early_stopping=False,
                random_state=0,
            )
        ],
    }
    return {name: make_pipeline(SimpleImputer(), *steps[name]) for name in NAMES}


@dataclass(frozen=True)
class Case:
    """One data set, split by time, with the costs that we assume for it.

    Attributes
    ----------
    train, validation, test : DataFrame
        Three stretches of time, in that order. Beside the features, each row has its `period`
        (the desk's day or hour), its `amount` and the label `fraud`.
    features : list of str
        The columns that a candidate may see.
    false_alarm_cost : float
        The cost of blocking a genuine purchase. A missed fraud costs its amount.
    review_cost : float
        The cost of one review at the desk, whatever it finds.
    """

    train: pd.DataFrame
    validation: pd.DataFrame
    test: pd.DataFrame
    features: list[str]
    false_alarm_cost: float
    review_cost: float


def shop(random_state: int = 0) -> Case:
    """Return the simulated year: train to June, validate to September, and test on the rest.

    Money is in BRL, and a period is a day. The rows also have their `true probability`, which is
    not a feature.
    """
    year = datasets.retail_year(random_state, true_probability=True)
    time = year["timestamp"].dt
    skewed = ["amount", "monthly_income", "account_days", "past_purchases"]
    skewed += ["distance_km", "checkout_seconds"]
    plain = ["items", "instalments", "customer_age", "credit_score"]
    plain += ["failed_payments", "new_device"]
    features = year[skewed].apply(np.log1p).add_prefix("log_").join(year[plain])
    features["hour"] = time.hour
    rows = features.join(time.floor("D").rename("period")).join(year[["amount", "fraud"]])
    rows["true probability"] = year["true_probability"]
    return Case(
        train=rows[time.month <= 6],
        validation=rows[time.month.between(7, 9)],
        test=rows[time.month >= 10],
        features=list(features),
        false_alarm_cost=150,
        review_cost=50,
    )


def cards() -> Case:
    """Return the real transactions: train on 14 hours, validate on 10, and test on day 2.

    Money is in the unnamed currency of the amounts, and a period is an hour.
    """
    table = datasets.card_fraud()
    hour = table["Time"] // 3600
    features = table.filter(like="V").assign(log_amount=np.log1p(table["Amount"]))
    rows = features.assign(period=hour, amount=table["Amount"], fraud=table["Class"])
    return Case(
        train=rows[hour < 14],
        validation=rows[hour.between(14, 23)],
        test=rows[hour >= 24],
        features=list(features),
        false_alarm_cost=5,
        review_cost=2,
    )


def train_and_score(case: Case) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Fit every candidate on the training rows, and score the validation and the test rows.

    Returns
    -------
    validation, test : DataFrame
        The case's rows without their features, and with each candidate's probability of fraud.
    """
    validation = case.validation.drop(columns=case.features)
    test = case.test.drop(columns=case.features)
    for name, model in candidates().items():
        model.fit(case.train[case.features], case.train["fraud"])
        validation[name] = model.predict_proba(case.validation[case.features])[:, 1]
        test[name] = model.predict_proba(case.test[case.features])[:, 1]
    return validation, test


def blocking(rows: pd.DataFrame, flagged: Any, cost_fp: float) -> pd.DataFrame:
    """Block the flagged rows, and add up the outcome of each period."""
    caught = flagged & (rows["fraud"] == 1)
    false_alarm = flagged & (rows["fraud"] == 0)
    outcome = pd.DataFrame({"caught": caught, "false_alarms": false_alarm})
    outcome["saving"] = caught * rows["amount"] - false_alarm * cost_fp
    return outcome.groupby(rows["period"]).sum()


def best_cutoff(rows: pd.DataFrame, name: str, cost_fp: float) -> float:
    """Return the cut-off at which a candidate saves most on these rows."""
    weight = rows["amount"].where(rows["fraud"] == 1, other=1)
    scores = Scores(rows["fraud"], rows[name], sample_weight=weight)
    return scores.best_cutoff("cost", cost_fp=cost_fp, cost_fn=1)


def desk(rows: pd.DataFrame, priority: Any, capacity: int = 10) -> pd.DataFrame:
    """Review each period's rows of highest priority, and add up what is caught."""
    outcome = review_desk(rows["fraud"], priority, capacity, rows["period"], amount=rows["amount"])
    return outcome[["reviewed", "caught", "amount_caught"]]


def scoreboard(outcomes: dict[str, pd.DataFrame], column: str, champion: str) -> pd.DataFrame:
    """Add up one column of each policy's outcomes, with 95% intervals from whole periods.

    Returns
    -------
    DataFrame
        For each policy its `total`, from `low` to `high`; and the `gap` by which it trails the
        champion, with the paired interval from `gap_low` to `gap_high`.
    """
    rows = [
        [*interval(outcome, column), *interval(outcomes[champion] - outcome, column)]
        for outcome in outcomes.values()
    ]
    columns = ["total", "low", "high", "gap", "gap_low", "gap_high"]
    return pd.DataFrame(rows, index=list(outcomes), columns=columns)


def plot_scoreboard(board: pd.DataFrame, label: str, title: str) -> None:
    """Draw a scoreboard: the totals on the left, and the gaps to the champion on the right."""
    size = (6.2, 1.4 + 0.32 * len(board))
    figure, axes = plt.subplots(1, 2, sharey=True, figsize=size, gridspec_kw={"wspace": 0.1})
    colours = [COLOURS.get(name, REFERENCE) for name in board.index]
    panels = [board[["total", "low", "high"]], board[["gap", "gap_low", "gap_high"]]]
    for ax, panel in zip(axes, panels, strict=True):
        estimate, low, high = panel.to_numpy().T
        ax.axvline(0, color=REFERENCE, linestyle=":", linewidth=1)
        ax.hlines(board.index, low, high, colors=colours)
        ax.scatter(estimate, board.index, color=colours, zorder=3)
        ax.locator_params(axis="x", nbins=4)
        ax.xaxis.set_major_formatter(lambda value, _: readable(value))
        ax.tick_params(axis="x", labelsize=9)
    axes[0].set(xlabel=label, ylim=(len(board) - 0.5, -0.5))
    axes[1].set(xlabel="Gap behind the champion")
    figure.suptitle(title)
