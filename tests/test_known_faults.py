"""Kinds of fault that other metric tools have had, each on an input small enough for a pencil."""

import math

import numpy as np
import pytest
from pytest import approx

import rightmetric as rm


def undefined(match):
    return pytest.warns(rm.UndefinedMetricWarning, match=match)


def test_roc_does_not_step_through_a_tie():
    assert rm.Scores([1, 0, 1, 0], [0.8, 0.8, 0.3, 0.3]).roc_auc() == 0.5


def test_top_k_shares_out_a_tie():
    y, s = [1, 1, 0, 0], [0.9, 0.5, 0.5, 0.5]
    assert rm.Scores(y, s).precision_at(2) == approx(2 / 3)
    assert rm.review_desk(y, s, capacity=2)["caught"].item() == approx(4 / 3)


def test_a_tie_is_not_split_across_deciles():
    scores = rm.Scores([1] * 4 + [0] * 16, [0.2] * 20)
    assert scores.gains_table()[["lift", "cumulative_lift"]].to_numpy() == approx(1)
    assert scores.ks() == 0
    assert len(scores.calibration_table(strategy="quantile")) == 1


def test_the_best_cutoff_is_not_inside_a_tie():
    scores = rm.Scores([1, 1, 0, 0], [0.9, 0.4, 0.4, 0.4])
    assert scores.at(scores.best_cutoff("f1")).f1() == approx(2 / 3)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("cutoff", [0.5, 0.7])
def test_a_score_at_the_cutoff_is_positive(dtype, cutoff):
    table = {"y": [1, 1, 0], "s": np.array([0.9, cutoff, 0.2], dtype)}
    assert rm.Scores(*table.values()).at(cutoff).recall() == 1
    assert rm.compare(table, "y", ["s"], metric="recall", cutoff=cutoff).table["recall"].item() == 1


def test_a_reversed_model_is_not_flipped():
    assert rm.Scores([1, 1, 0, 0], [0.1, 0.6, 0.4, 0.9]).roc_auc() == 0.25
    assert rm.Scores([1, 1, 0, 0], [0.1, 0.2, 0.8, 0.9]).ks() == 0


def test_text_labels_are_not_sorted_to_pick_the_positive():
    scores = rm.Scores(["fraud", "ok"], [0.8, 0.1], pos_label="fraud")
    assert scores.log_loss() == approx(0.16425, abs=1e-5)
    with pytest.raises(ValueError, match=r"\['fraud', 'ok'\].*pos_label"):
        rm.Scores(["fraud", "ok"], [0.8, 0.1])


def test_a_lone_class_is_not_recoded():
    scores = rm.Scores([1, 1], [0.9, 0.7])
    assert scores.brier() == approx(0.05)
    with undefined("both positives and negatives"):
        assert math.isnan(scores.roc_auc())
    assert rm.Scores([0, 0], [0.9, 0.7]).brier() == approx(0.65)


def test_nan_is_not_ranked():
    with pytest.raises(ValueError, match="y_score has missing values.*2 of 4 rows.*position 0"):
        rm.Scores([1, 0, 1, 0], [np.nan, 0.2, 0.7, np.nan])


def test_a_column_vector_does_not_broadcast():
    assert rm.Errors([[2], [4], [9]], [2, 4, 9]).mse() == 0


def test_integers_do_not_overflow():
    assert rm.Errors(np.int32([250000, 100000]), np.int32([150000, 100000])).mse() == 5e9
    assert rm.Errors(np.uint8([1]), np.uint8([3])).mae() == 2
    big = np.int32(2_000_000_000)
    assert rm.Confusion(tp=big, fp=np.int32(0), fn=np.int32(0), tn=big).mcc() == approx(1)


def test_trapezoids_do_not_flatter_a_constant_model():
    assert rm.Scores([1] + [0] * 9, [0.3] * 10).average_precision() == approx(0.1)


def test_a_zero_weight_leaves_no_point_on_the_curve():
    scores = rm.Scores([0, 1, 0], [0.9, 0.6, 0.2], sample_weight=[0, 1, 1])
    assert scores.curve()["cutoff"].tolist() == [0.6, 0.2]
    assert rm.Errors([0, 50], [2, 45], sample_weight=[0, 1]).mape() == approx(0.1)


def test_mape_at_zero_is_undefined():
    with undefined("zero"):
        assert math.isnan(rm.Errors([0, 50], [2, 45]).mape())


def test_a_probability_of_one_has_no_bin_of_its_own():
    table = rm.Scores([1, 1, 0, 1], [0.8, 0.9, 1, 1]).calibration_table(bins=4)
    assert table[["rows", "predicted", "observed"]].to_numpy().tolist() == [
        approx([4, 0.925, 0.75])
    ]


def test_one_positive_gives_no_interval():
    with undefined("two positives"):
        estimate, low, high = rm.interval(rm.Scores([1, 0, 0], [0.6, 0.7, 0.1]), "roc_auc")
    assert estimate == 0.5 and math.isnan(low) and math.isnan(high)


def test_ks_is_checked_between_decile_edges():
    assert rm.Scores([1] * 3 + [0] * 97, -np.arange(100)).ks() == 1


@pytest.mark.parametrize(
    ("result", "metric"),
    [
        (rm.Confusion(tp=0, fp=0, fn=3, tn=5), "precision"),
        (rm.Confusion(tp=0, fp=0, fn=3, tn=5), "mcc"),
        (rm.Confusion(tp=0, fp=2, fn=0, tn=5), "recall"),
        (rm.Confusion(tp=0, fp=2, fn=0, tn=5), "balanced_accuracy"),
        (rm.Confusion(tp=2, fp=0, fn=1, tn=0), "specificity"),
        (rm.Confusion(tp=0, fp=0, fn=0, tn=5), "f1"),
        (rm.Scores([0, 0], [0.1, 0.2]), "lift"),
        (rm.Scores([0, 0], [0.1, 0.2]), "average_precision"),
        (rm.Scores([0, 0], [0.1, 0.2]), "ks"),
        (rm.Errors([0.1, 0.1, 0.1], [1, 2, 3]), "r2"),
    ],
)
def test_an_undefined_value_is_nan_with_a_reason(result, metric):
    with undefined("is undefined: "):
        assert math.isnan(getattr(result, metric)())
    with undefined("is undefined: "):
        assert np.isnan(rm.interval(result, metric)).all()


def test_log_loss_is_not_clipped_to_a_large_number():
    with undefined("probability of 0"):
        assert rm.Scores([1, 0], [0.0, 0.5]).log_loss() == math.inf
    assert rm.Scores([1, 0], [1.0, 0.0]).log_loss() == 0


def test_hanley_and_mcneil_1982():
    ratings = np.tile([1, 2, 3, 4, 5], 2)
    truth, counts = np.repeat([0, 1], 5), [33, 6, 6, 11, 2, 3, 2, 2, 11, 33]
    assert rm.Scores(truth, ratings, sample_weight=counts).roc_auc() == approx(0.8932, abs=5e-5)
    # Against a constant model, the gap's standard error is that of the one AUC.
    gap = rm.delong(truth.repeat(counts), ratings.repeat(counts), np.zeros(sum(counts)))
    assert (gap.high - gap.low) / 2 / 1.959964 == approx(0.0307, abs=5e-5)


@pytest.mark.parametrize("weight", [1, 0.1])
@pytest.mark.parametrize("y", [[0, 0, 1], [0, 0, 0, 0, 1, 1], [0, 1, 0, 1], [1, 0, 1, 0]])
def test_the_best_mcc_is_found_even_if_the_model_ranks_backwards(y, weight):
    s = np.linspace(1, 0, len(y))
    scores = rm.Scores(y, s, sample_weight=[weight] * len(y))
    best = max(scores.at(cutoff).mcc() for cutoff in s[:-1])
    assert scores.at(scores.best_cutoff("mcc")).mcc() == approx(best)


def test_a_top_k_may_take_every_row_when_weights_are_fractions():
    scores = rm.Scores([1, 0, 0] * 10, range(30), sample_weight=[1 / 3] * 30)
    assert scores.precision_at(10) == approx(1 / 3)
