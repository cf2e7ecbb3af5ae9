import pickle

import numpy as np
import pytest
import sklearn
from sklearn.datasets import make_classification
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import (
    GridSearchCV,
    TunedThresholdClassifierCV,
    cross_val_score,
    cross_validate,
)
from sklearn.tree import DecisionTreeClassifier

import rightmetric as rm

X, Y = make_classification(300, weights=[0.8], flip_y=0.1, random_state=0)
TEXT = np.where(Y, "fraud", "ok")  # "fraud" sorts first, so it is not predict_proba's last column


@pytest.mark.parametrize(
    "model", [LogisticRegression(), DecisionTreeClassifier(max_depth=2, random_state=0)]
)
@pytest.mark.parametrize(
    ("ours", "theirs"), [("roc_auc",) * 2, ("f1",) * 2, ("brier", "neg_brier_score")]
)
def test_scorers_match_scikit_learns_whatever_the_labels(model, ours, theirs):
    expected = pytest.approx(cross_val_score(model, X, Y, scoring=theirs))
    assert cross_val_score(model, X, Y, scoring=rm.scorer(ours)) == expected
    assert cross_val_score(model, X, TEXT, scoring=rm.scorer(ours, pos_label="fraud")) == expected


def test_a_loss_is_negated():
    model = LinearRegression().fit(X, Y)
    assert rm.scorer("mae")(model, X, Y) == pytest.approx(-np.abs(Y - model.predict(X)).mean())


def test_a_grid_search_can_minimise_cost_at_a_cutoff():
    cost = rm.scorer("cost", cutoff=0.3, cost_fp=3, cost_fn=7)
    search = GridSearchCV(LogisticRegression(), {"C": [1e-6, 1]}, scoring=cost).fit(X, Y)
    assert search.best_params_ == {"C": 1}
    assert search.score(X, Y) == -rm.Scores(Y, search.predict_proba(X)[:, 1]).at(0.3).cost(3, 7)


@pytest.mark.parametrize(
    ("metric", "settings"), [("lift", {"k": 3}), ("cost", {}), ("ks", {"cutoff": 0.5})]
)
def test_a_bad_scorer_is_refused_before_any_fitting(metric, settings):
    with pytest.raises(ValueError, match=metric):
        rm.scorer(metric, **settings)


@pytest.mark.parametrize(
    ("metric", "name", "value"),
    [
        ("lift", "fraction", 10),
        ("fbeta", "beta", 0),
        ("precision_at", "k", 2.5),
        ("f1", "cutoff", 50),
    ],
)
def test_a_bad_setting_is_refused_before_any_fitting(metric, name, value):
    with pytest.raises(ValueError, match=f"{name} must be"):
        rm.scorer(metric, **{name: value})


def tuned(scoring):
    return TunedThresholdClassifierCV(LogisticRegression(), scoring=scoring, cv=2, thresholds=20)


def test_a_tuned_threshold_does_not_cut_its_labels_again():
    costs = {"cost_fp": 1, "cost_fn": 5}
    model = tuned(rm.scorer("cost", pos_label=0, cutoff=0.05, **costs)).fit(X, 1 - Y)
    plain = tuned(rm.scorer("cost", **costs)).fit(X, Y)
    assert (1 - model.predict(X) == plain.predict(X)).all()


@pytest.mark.parametrize("metric", ["lift", "brier"])
def test_a_metric_of_scores_cannot_tune_a_threshold(metric):
    with pytest.raises(ValueError, match="does not depend on a cut-off"):
        tuned(rm.scorer(metric)).fit(X, Y)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("ours", "theirs"), [("lift", "roc_auc"), ("brier", "neg_log_loss")])
def test_scorers_side_by_side_keep_their_own_positive_class(ours, theirs, order):
    scoring = dict([(ours, rm.scorer(ours, pos_label="fraud")), (theirs, theirs)][::order])
    together = cross_validate(LogisticRegression(), X, TEXT, scoring=scoring)
    for name, alone in scoring.items():
        expected = cross_val_score(LogisticRegression(), X, TEXT, scoring=alone)
        assert together[f"test_{name}"] == pytest.approx(expected)


@pytest.mark.filterwarnings("ignore:MCC is undefined")
def test_a_tuned_threshold_is_never_one_at_which_the_metric_is_undefined():
    ours, theirs = (
        TunedThresholdClassifierCV(LogisticRegression(), scoring=scoring, cv=2, thresholds=20)
        for scoring in (rm.scorer("mcc"), "matthews_corrcoef")
    )
    assert ours.fit(X, Y).best_threshold_ == theirs.fit(X, Y).best_threshold_


def test_a_scorer_can_be_pickled_and_have_weights_routed_to_it():
    weights = np.arange(len(Y)) % 3
    with sklearn.config_context(enable_metadata_routing=True):
        model = LogisticRegression().set_fit_request(sample_weight=False)
        both = {"ours": rm.scorer("roc_auc"), "theirs": sklearn.metrics.get_scorer("roc_auc")}
        both = {name: each.set_score_request(sample_weight=True) for name, each in both.items()}
        both = pickle.loads(pickle.dumps(both))
        found = cross_validate(model, X, Y, scoring=both, params={"sample_weight": weights})
    assert found["test_ours"] == pytest.approx(found["test_theirs"])
