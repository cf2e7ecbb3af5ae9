"""What chapters 22 to 25 conclude from the simulated year also holds in three other years."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

import rightmetric as rm
from rightmetric import fraud_case
from rightmetric.fraud_case import NAMES, best_cutoff, blocking, desk

SEEDS = [1, 2, 3]  # the chapters use 0
TWIN, TRUTH = "logistic, under", "true probability"
COST_FP = 150
every_year = pytest.mark.parametrize("seed", SEEDS)


@cache
def year(seed):
    return fraud_case.train_and_score(fraud_case.shop(seed))


def saving(rows, flagged, cost_fp=COST_FP):
    return blocking(rows, flagged, cost_fp)["saving"].sum()


def scenarios(validation, rows, names=NAMES):
    """Return each candidate's total in each scenario, as in chapter 25."""
    table = {
        name: {
            "block": saving(rows, rows[name] >= best_cutoff(validation, name, COST_FP)),
            "desk": desk(rows, rows[name])["caught"].sum(),
            "loss": desk(rows, rows[name] * rows["amount"])["amount_caught"].sum(),
        }
        for name in names
    }
    return pd.DataFrame(table).T


def metric(rows, read):
    return pd.Series({name: read(rm.Scores(rows["fraud"], rows[name])) for name in NAMES})


@pytest.mark.parametrize(
    ("load", "rows"), [(fraud_case.shop, 144_421), (fraud_case.cards, 284_807)]
)
def test_the_stretches_follow_each_other_and_no_feature_gives_the_answer(load, rows):
    case = load()
    assert case.train["period"].max() < case.validation["period"].min()
    assert case.validation["period"].max() < case.test["period"].min()
    assert len(case.train) + len(case.validation) + len(case.test) == rows
    assert not {"fraud", "Class", "period", TRUTH} & set(case.features)


def test_the_policies_agree_with_a_pencil():
    rows = pd.DataFrame(
        {
            "period": [1, 1, 1, 2, 2],
            "amount": [4000, 500, 100, 900, 50],
            "fraud": [1, 0, 1, 1, 0],
            "p": [0.9, 0.5, 0.4, 0.8, 0.1],
        }
    )
    assert blocking(rows, rows["p"] >= 0.5, 150).to_numpy().tolist() == [[1, 1, 3850], [1, 0, 900]]
    # Going down to 0.4 stops 100 more, for one false alarm.
    assert (best_cutoff(rows, "p", 150), best_cutoff(rows, "p", 50)) == (0.8, 0.4)
    assert desk(rows, rows["p"], capacity=1)["amount_caught"].tolist() == [4000, 900]


def test_a_scoreboard_pairs_the_periods():
    days = pd.DataFrame({"caught": [0, 50, 10, 90, 30, 70]})
    better = days.add([1, 2] * 3, axis=0)
    board = fraud_case.scoreboard({"a": better, "b": days}, "caught", champion="a")
    assert board.loc["b", "high"] > board.loc["a", "total"]
    assert board.loc["b", ["total", "gap"]].tolist() == [250, 9]
    assert board.loc["b", "gap_low"] > 0


@every_year
def test_the_metrics_of_decisions_disagree_and_recall_picks_a_loss(seed):
    validation, _ = year(seed)
    assert metric(validation, lambda scores: scores.at(0.5).recall()).idxmax() == TWIN
    assert metric(validation, lambda scores: scores.at(0.5).accuracy()).idxmin() == TWIN
    assert saving(validation, validation[TWIN] >= 0.5) < 0


@every_year
def test_the_cutoff_matters_more_than_the_model(seed):
    validation, test = year(seed)
    tuned = scenarios(validation, test)["block"]
    default = max(saving(test, test[name] >= 0.5) for name in NAMES)
    assert tuned.min() - default > np.ptp(tuned)


@every_year
def test_a_wrong_cost_hurts_through_the_cutoff_more_than_through_the_model(seed):
    validation, test = year(seed)
    for cost in [10, 50, 150, 300, 600]:
        saved = {
            name: saving(validation, validation[name] >= best_cutoff(validation, name, cost), cost)
            for name in NAMES
        }
        assert saved["boosting"] > 0.8 * max(saved.values())
    misled, informed = (
        saving(test, test["boosting"] >= best_cutoff(validation, "boosting", assumed), 600)
        for assumed in (COST_FP, 600)
    )
    assert misled < informed


@every_year
def test_lift_and_ks_look_below_the_desk_and_flatter_the_twin(seed):
    validation, _ = year(seed)
    curve = rm.Scores(validation["fraud"], validation["boosting"]).curve()
    peak = (curve["tp"] / curve["tp"].max() - curve["fp"] / curve["fp"].max()).idxmax()
    assert curve.loc[peak, ["tp", "fp"]].sum() > 5 * 10 * validation["period"].nunique()
    caught = scenarios(validation, validation)["desk"]
    assert caught.idxmin() == "tree"
    for values in (metric(validation, rm.Scores.lift), metric(validation, rm.Scores.ks)):
        assert values[TWIN] / values.max() > caught[TWIN] / caught.max()


@every_year
def test_a_second_investigator_pays_but_less_than_the_first(seed):
    validation, _ = year(seed)
    one, two = (
        desk(validation, validation["boosting"], n)["amount_caught"].mean() for n in (10, 20)
    )
    assert 500 < two - one < one


@every_year
def test_expected_loss_trades_cases_for_money(seed):
    _, test = year(seed)
    change = desk(test, test["boosting"] * test["amount"]) - desk(test, test["boosting"])
    assert rm.interval(change, "caught").high < 0 < rm.interval(change, "amount_caught").low


@every_year
def test_the_twin_stops_least_money_and_recalibration_wins_some_back(seed):
    validation, test = year(seed)
    errors, stopped = metric(validation, rm.Scores.brier), scenarios(validation, test)["loss"]
    assert errors[TWIN] > 10 * errors.drop(TWIN).max()
    assert stopped.idxmin() == TWIN
    repair = LogisticRegression(solver="newton-cholesky")
    repair.fit(logit(validation[[TWIN]]), validation["fraud"])
    repaired = repair.predict_proba(logit(test[[TWIN]]))[:, 1]
    assert desk(test, repaired * test["amount"])["amount_caught"].sum() > stopped[TWIN]


@every_year
def test_every_candidate_lies_between_no_model_and_the_truth(seed):
    validation, test = year(seed)
    table = scenarios(validation, test, ["amount", *NAMES, TRUTH])
    table.loc["amount", "desk"] = desk(test, np.zeros(len(test)))["caught"].sum()
    assert set(table.idxmin()) == {"amount"} and set(table.idxmax()) == {TRUTH}


@every_year
def test_drift_widens_the_lead_of_the_truth(seed):
    validation, test = year(seed)
    before, after = (
        scenarios(validation, rows, ["boosting", TRUTH]) for rows in (validation, test)
    )
    assert (after.diff().loc[TRUTH] > 2 * before.diff().loc[TRUTH]).all()


@every_year
def test_the_rule_has_a_price(seed):
    validation, test = year(seed)
    p, day = test["boosting"], test["period"]
    own = scenarios(validation, test, ["boosting"]).loc["boosting"]
    assert saving(test, p >= 0.5, cost_fp=0) < desk(test, test["amount"])["amount_caught"].sum()
    flagged = p >= best_cutoff(validation, "boosting", COST_FP)
    assert test["fraud"][flagged & (flagged.groupby(day).cumsum() <= 10)].sum() < own["desk"]
    top_losses = (p * test["amount"]).groupby(day).rank(ascending=False) <= 10
    assert saving(test, top_losses) > own["block"]
    assert saving(test, p * test["amount"] >= (1 - p) * COST_FP) > own["block"]


@every_year
def test_the_shipped_years_are_what_the_candidates_give(seed):
    validation, test = year(seed)
    shipped = rm.datasets.shop_years().query("year == @seed").set_index("model")
    for stretch, rows in {"validation": validation, "test": test}.items():
        for use, results in scenarios(validation, rows).items():
            assert list(shipped[f"{stretch}_{use}"]) == pytest.approx(list(results))
    for name in ("roc_auc", "lift", "ks", "brier"):
        values = metric(validation, getattr(rm.Scores, name))
        assert list(shipped[name]) == pytest.approx(list(values))
