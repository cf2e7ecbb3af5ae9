"""Long columns: their sums keep their digits, every row is checked, and threads change nothing."""

import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics as sk

import rightmetric as rm

ROWS = 70_000
rng = np.random.default_rng(0)
Y = (rng.random(ROWS) < 0.3) * 1
S = (rng.random(ROWS) + 0.3 * Y) / 1.3
TRUTH = rng.lognormal(5, 1, ROWS) + 1
GUESS = TRUTH * rng.lognormal(0, 0.2, ROWS)
WEIGHTS = {"none": None, "fractions": rng.random(ROWS), "with zeros": rng.integers(3, size=ROWS)}
ERRORS = {
    "mae": sk.mean_absolute_error,
    "rmse": sk.root_mean_squared_error,
    "r2": sk.r2_score,
    "mape": sk.mean_absolute_percentage_error,
    "rmsle": sk.root_mean_squared_log_error,
}


@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.uint32])
@pytest.mark.parametrize("weights", WEIGHTS)
def test_errors_are_summed_in_float64_whatever_came_in(dtype, weights):
    truth, guess, w = TRUTH.astype(dtype), GUESS.astype(dtype), WEIGHTS[weights]
    errors = rm.Errors(truth, guess, w)
    for name, theirs in ERRORS.items():
        expected = theirs(truth.astype(float), guess.astype(float), sample_weight=w)
        assert getattr(errors, name)() == approx(expected, rel=1e-11)


@pytest.mark.parametrize("decimals", [3, 17])
@pytest.mark.parametrize("weights", WEIGHTS)
def test_scores_with_text_labels_match_scikit_learn(decimals, weights):
    s, w = S.round(decimals).clip(0.001, 0.999), WEIGHTS[weights]
    scores = rm.Scores(pd.Series(np.where(Y, "fraud", "ok")), s, "fraud", w)
    assert scores.brier() == approx(sk.brier_score_loss(Y, s, sample_weight=w), rel=1e-11)
    assert scores.log_loss() == approx(sk.log_loss(Y, s, sample_weight=w), rel=1e-11)
    matrix = sk.confusion_matrix(Y, s >= 0.5, sample_weight=w)
    np.testing.assert_allclose(scores.at(0.5).table(), matrix, rtol=1e-11)
    fpr, tpr, cutoffs = sk.roc_curve(Y, s, sample_weight=w, drop_intermediate=False)
    expected = np.c_[cutoffs, tpr * scores.positives, fpr * scores.negatives][1:]
    np.testing.assert_allclose(scores.curve()[["cutoff", "tp", "fp"]], expected, rtol=1e-9)


def ending_in(column, value):
    return np.append(column[:-1], value)


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda: rm.Errors(ending_in(TRUTH, np.nan), GUESS), "y_true has missing"),
        (lambda: rm.Errors(*[ending_in(TRUTH, np.inf)] * 2), "y_true has infinite"),
        (lambda: rm.Errors(TRUTH, GUESS, ending_in(S, -1)), "sample_weight has negative"),
        (lambda: rm.Errors(TRUTH, GUESS, ending_in(S, np.nan)), "sample_weight has missing"),
        (lambda: rm.Errors(TRUTH, ending_in(GUESS, -1)).rmsle(), "y_pred has negative"),
        (lambda: rm.Scores(Y, ending_in(S, np.nan)), "y_score has missing"),
        (lambda: rm.Scores(Y, ending_in(S, 1.5)).brier(), "holds 1.5"),
        (lambda: rm.Scores(ending_in(Y, 2), S), "at most two classes"),
    ],
)
def test_a_fault_in_the_last_row_is_found(work, message):
    with pytest.raises(ValueError, match=message):
        work()


def test_a_zero_in_the_last_row_leaves_mape_undefined():
    with pytest.warns(rm.UndefinedMetricWarning, match="zero") as caught:
        assert np.isnan(rm.Errors(ending_in(TRUTH, 0), GUESS).mape())
    assert len(caught) == 1


def test_changing_the_data_afterwards_changes_nothing():
    columns = [each.copy() for each in (TRUTH, GUESS, S)]
    errors, scores = rm.Errors(*columns), rm.Scores(Y, columns[2], None, columns[0])
    for column in columns:
        column[:] = 1
    assert errors.mape() == rm.Errors(TRUTH, GUESS, S).mape()
    assert scores.brier() == rm.Scores(Y, S, None, TRUTH).brier()


def weighted_auc(_=None):
    return rm.interval(rm.Scores(Y, S, sample_weight=TRUTH), "lift", resamples=100)


def test_callers_in_many_threads_all_get_the_same_answer():
    with ThreadPoolExecutor(12) as pool:
        assert set(pool.map(weighted_auc, range(12), timeout=120)) == {weighted_auc()}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_a_forked_process_does_not_wait_for_its_parents_threads():
    expected = weighted_auc()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(weighted_auc).get(timeout=120) == expected


def test_work_goes_on_after_the_main_thread_has_ended():
    script = """
import atexit, numpy as np, rightmetric as rm
scores = rm.Scores(np.arange(60_000) % 2, np.ones(60_000))
atexit.register(lambda: print(rm.interval(scores, "roc_auc").estimate))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "0.5"
