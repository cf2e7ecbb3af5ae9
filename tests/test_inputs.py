import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest

import rightmetric as rm

Y, S = [1, 0, 1, 0], [0.9, 0.6, 0.5, 0.1]
TEXT = ["fraud", "ok", "fraud", "ok"]
CONTAINERS = [
    list,
    tuple,
    np.array,
    lambda values: np.array(values)[:, None],
    pd.Series,
    pd.Index,
    pd.array,
    pd.DataFrame,
    lambda values: pd.Series(values, dtype=object),
    lambda values: pd.Series(values, dtype="category"),
    lambda values: pd.Series(values).convert_dtypes(dtype_backend="pyarrow"),
    pl.Series,
    pl.DataFrame,
]


def compare_columns(y, s, **options):
    return rm.compare({"y_true": y, "s": s}, "y_true", ["s"], "rank", **options)


TAKE_SCORES = [rm.Scores, rm.review_desk, compare_columns, lambda y, s: rm.delong(y, s, s)]


@pytest.mark.parametrize("wrap", CONTAINERS)
@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        (Y, None),
        ([1, -1, 1, -1], None),
        ([True, False] * 2, None),
        (TEXT, "fraud"),
        ([0, 1] * 2, 0),
    ],
)
def test_any_container_and_coding_gives_one_answer(wrap, labels, positive):
    assert rm.Scores(wrap(labels), wrap(S), positive).roc_auc() == 0.75
    assert rm.Confusion.from_labels(wrap(labels), wrap(labels), positive).tp == 2
    assert rm.review_desk(wrap(labels), wrap(S), 3, pos_label=positive)["caught"].item() == 2
    assert (
        compare_columns(wrap(labels), wrap(S), pos_label=positive).table["roc_auc"].item() == 0.75
    )
    assert rm.Errors(wrap(Y), wrap(S), wrap([1, 1, 1, 1])).mae() == pytest.approx(0.325)


@pytest.mark.parametrize("function", TAKE_SCORES)
@pytest.mark.parametrize(
    ("y", "s", "message"),
    [
        ([], [], "y_true has no rows"),
        (Y, S[:3], "same length.*4 and 3"),
        ([0, 1, 2, 1], S, "at most two classes.*0, 1, 2"),
        ([1, 2, 1, 2], S, r"\[1, 2\].*pos_label"),
        ([1, np.nan, 0, 1], S, "y_true has missing"),
        (["a", np.nan, "a", "a"], S, "y_true has missing"),
        (pd.array([1, None, 0, 1]), S, "y_true has missing"),
        (pl.Series(["a", None, "b", "a"]), S, "y_true has missing"),
        (Y, [0.1, None, 0.2, 0.3], "has missing"),
        (Y, [0.1, np.inf, 0.2, 0.3], "has infinite"),
        (Y, np.ma.array(S, mask=[0, 1, 0, 0]), "masked"),
        (Y, ["0.9", "0.6", "0.5", "0.1"], "must hold numbers"),
        (Y, np.ones((4, 2)), "one column.*predict_proba"),
        (pd.Series(Y), pd.Series(S)[::-1], "different order"),
        (pd.Series(Y, [1, 2, 3, 4]), pd.Series(S, [2, 3, 4, 5]), "different index labels"),
    ],
)
def test_bad_columns_are_refused_everywhere(function, y, s, message):
    with pytest.raises(ValueError, match=message):
        function(y, s)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rm.Scores(TEXT, S, "Fraud"), "pos_label is 'Fraud'"),
        (lambda: rm.Scores(Y, None), "y_score is required"),
        (lambda: rm.Scores(Y, S, sample_weight=[1, -1, 1, 1]), "sample_weight has negative"),
        (lambda: rm.Scores(Y, S, sample_weight=[0] * 4), "no rows"),
        (lambda: rm.Scores(Y, S, counts=[1, 0.5, 1, 1]), "counts has fractions"),
        (lambda: rm.Scores(Y, [2, 1, 0, 0]).brier(), "between 0 and 1"),
        (lambda: rm.Scores(Y, [-1, 1, 0, 0]).log_loss(), "between 0 and 1"),
        (lambda: rm.Scores(Y, [2, 1, 0, 0]).calibration_table(), "between 0 and 1"),
        (lambda: rm.Scores(Y, S).at(np.nan), "cutoff"),
        (lambda: rm.Scores(Y, S).lift(10), "fraction"),
        (lambda: rm.Scores(Y, S).lift(0), "fraction"),
        (lambda: rm.Scores(Y, S).precision_at(5), "k must be"),
        (lambda: rm.Scores(Y, S).best_cutoff("roc_auc"), "cut-off"),
        (lambda: rm.Confusion.from_labels(Y, S), "y_pred must hold at most two"),
        (lambda: rm.Confusion.from_labels(Y, [1, -1, 1, -1]), "share two classes"),
        (lambda: rm.Confusion(tp=-1, fp=0, fn=0, tn=3), "tp must be"),
        (lambda: rm.Confusion(tp=0, fp=0, fn=0, tn=0), "no rows"),
        (lambda: rm.Confusion(tp=1, fp=0, fn=0, tn=0).cost(-1, 1), "cost_fp"),
        (lambda: rm.Errors([0, 2], [np.inf, 2]), "y_pred has infinite"),
        (lambda: rm.Errors([np.nan, 2], [1, 2], [0, 1]), "y_true has missing"),
        (lambda: rm.review_desk(Y, S, capacity=0.5), "capacity"),
        (lambda: rm.review_desk(Y, S, amount=[1, -2, 3, 4]), "amount has negative"),
        (lambda: rm.interval(rm.Scores(Y, S), "auc"), "Choose from"),
        (lambda: rm.interval(rm.Scores(Y, S), "mae"), "not a metric of Scores"),
        (lambda: rm.interval(rm.Scores(Y, S), "f1"), "cutoff"),
        (lambda: rm.interval(rm.Scores(Y, S), "lift", k=2), "no setting 'k'"),
        (lambda: rm.interval(rm.Scores(Y, S), "lift", level=95), "level"),
        (lambda: rm.interval(rm.Confusion(tp=1, fp=1, fn=1, tn=1), "cost"), "cost_fp"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_series_numbered_from_zero_pairs_with_any_by_position():
    assert rm.Scores(pd.Series(Y, index=[7, 8, 9, 10]), pd.Series(S)).roc_auc() == 0.75


@pytest.mark.parametrize("rows", [100, 200_000])
def test_the_callers_data_is_never_written_to(rows):
    rng = np.random.default_rng(0)
    y, s, w = rng.integers(2, size=rows), rng.random(rows), rng.integers(3, size=rows) * 1.0
    for column in (y, s, w):
        column.flags.writeable = False
    for weights in (None, w):
        assert rm.interval(rm.Scores(y, s, None, weights), "ks", resamples=20).estimate < 0.5
        assert rm.Errors(y, s, weights).r2() < 0
        assert rm.review_desk(y, s, sample_weight=weights)["reviewed"].item() == 10


def test_changing_the_data_afterwards_never_changes_a_result():
    y, s = np.array(Y), np.array(S)
    scores, errors = rm.Scores(y, s), rm.Errors(y, s)
    s[:] = 0
    assert (scores.roc_auc(), errors.mae()) == (0.75, pytest.approx(0.325))
    long = np.arange(100_000.0)
    weights = np.ones(len(long))
    errors, weighted = rm.Errors(long, long + 1), rm.Errors(long, long + 1, weights)
    long[:], weights[:] = 0, 7
    assert (errors.mae(), weighted.mae()) == (1, 1)
    assert errors.r2() == pytest.approx(1)


def test_the_numeric_modules_load_no_plotting_or_learning_library():
    code = "import sys, rightmetric as rm; rm.compare, rm.delong, rm.datasets; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, check=True, text=True
    )
    assert {"numpy", "matplotlib", "sklearn"} & set(loaded.stdout.split()) == {"numpy"}


def test_a_row_of_no_weight_need_not_be_a_probability():
    scores = rm.Scores([1, 0, 0], [0.5, 0.5, 7], sample_weight=[1, 1, 0])
    assert scores.brier() == 0.25


@pytest.mark.parametrize(
    "stored",
    [
        lambda values: pd.array(values, dtype="Float32"),
        lambda values: pd.array(values, dtype="float32[pyarrow]"),
        lambda values: pd.Series(np.float32(values)).astype("category"),
        lambda values: pd.Series(values, dtype="Sparse[float32]"),
        lambda values: np.array(values, dtype=">f4"),
        np.float16,
    ],
)
def test_a_short_float_that_equals_the_cutoff_is_flagged(stored):
    table = {"y": [1, 1, 0, 0], "s": stored([0.95, 0.9, 0.2, 0])}
    scores = rm.Scores(*table.values())
    assert scores.at(0.9).recall() == 1
    assert scores.at(1e-60).fp == 1
    assert rm.compare(table, "y", ["s"], metric="recall", cutoff=0.9).table["recall"].item() == 1


@pytest.mark.parametrize(
    "use",
    [
        rm.Scores,
        rm.review_desk,
        lambda y, s: rm.delong(y, S, s),
        lambda y, s: rm.compare({"y": y, "s": s}, "y", ["s"], "rank"),
    ],
)
def test_large_whole_numbers_are_not_rounded_into_ties(use):
    with pytest.raises(ValueError, match="too large to tell apart"):
        use(Y, 2**60 + np.array([4, 3, 2, 1]))


def test_large_whole_numbers_that_stay_apart_are_ranked():
    assert rm.Scores(Y, 2**60 + 1 + 10**9 * np.array([4, 3, 2, 1])).roc_auc() == 0.75


def test_columns_of_counts_are_paired_like_any_others():
    counts = pd.Series([1, 3])
    outcomes = rm.Confusion(tp=counts.to_numpy()[:, None], fp=0, fn=counts, tn=0)
    assert outcomes.recall().tolist() == [0.5, 0.5]
    assert rm.Confusion(tp=np.ones((2, 3)), fp=0, fn=np.array(1), tn=0).recall().shape == (2, 3)
    with pytest.raises(ValueError, match="different order"):
        rm.Confusion(tp=counts, fp=0, fn=counts[::-1], tn=0)
