"""Seeded property tests: against scikit-learn and SciPy, and against brute force."""

from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn import calibration
from sklearn import metrics as sk

import rightmetric as rm

quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)


def close(expected):
    return pytest.approx(expected, rel=1e-9, abs=1e-9)


@st.composite
def cases(draw, most=40):
    """Both classes, probabilities that often tie, and whole weights that may be zero."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows, levels = draw(st.integers(2, most)), draw(st.sampled_from([1, 2, 5, 10**6]))
    y, w = rng.integers(2, size=rows), rng.integers(4, size=rows)
    y[:2], w[:2] = [0, 1], [1, 2]
    return y, (rng.integers(levels, size=rows) + 0.37) / levels, w


@quick
@given(cases(), st.sampled_from([None, 1, 0.37]))
def test_scores_match_scikit_learn(case, scale):
    y, s, w = case
    w = None if scale is None else w * scale
    ours = rm.Scores(y, s, sample_weight=w)
    assert ours.roc_auc() == close(sk.roc_auc_score(y, s, sample_weight=w))
    assert ours.average_precision() == close(sk.average_precision_score(y, s, sample_weight=w))
    assert ours.brier() == close(sk.brier_score_loss(y, s, sample_weight=w))
    assert ours.log_loss() == close(sk.log_loss(y, s, sample_weight=w))
    fpr, tpr, cutoffs = sk.roc_curve(y, s, sample_weight=w, drop_intermediate=False)
    curve = ours.curve()
    outcomes = rm.Confusion(**curve.drop(columns="cutoff"))
    assert curve["cutoff"].tolist() == cutoffs[1:].tolist()
    assert outcomes.recall() == close(tpr[1:]) and outcomes.false_positive_rate() == close(fpr[1:])
    assert ours.ks() == close((tpr - fpr).max())


@quick
@given(cases())
def test_ks_and_calibration_match_on_repeated_rows(case):
    y, s, w = case
    ours = rm.Scores(y, s, sample_weight=w)
    y, s = y.repeat(w), s.repeat(w)
    assert ours.ks() == close(stats.ks_2samp(s[y == 1], s[y == 0], "less", "asymp").statistic)
    observed, predicted = calibration.calibration_curve(y, s, n_bins=7)
    table = ours.calibration_table(7)
    assert table["observed"].tolist() == close(observed)
    assert table["predicted"].tolist() == close(predicted)
    assert ours.calibration_table(4, "quantile")["rows"].sum() == len(y)


@quick
@given(cases())
def test_decisions_match_scikit_learn(case):
    y, s, w = case
    s[:2] = [0.9, 0.1]  # both answers occur, so that every metric is defined
    said = s >= 0.5
    ours = rm.Confusion.from_labels(y, said, sample_weight=w)
    assert ours == rm.Scores(y, s, sample_weight=w).at(0.5)
    assert (ours.table() == sk.confusion_matrix(y, said, sample_weight=w)).all(axis=None)
    for name in ("accuracy", "precision", "recall", "f1", "balanced_accuracy"):
        assert getattr(ours, name)() == close(
            getattr(sk, f"{name}_score")(y, said, sample_weight=w)
        )
    assert ours.fbeta(2) == close(sk.fbeta_score(y, said, beta=2, sample_weight=w))
    assert ours.mcc() == close(sk.matthews_corrcoef(y, said, sample_weight=w))
    assert ours.misclassification() == close(sk.zero_one_loss(y, said, sample_weight=w))
    assert ours.specificity() == close(sk.recall_score(y, said, pos_label=0, sample_weight=w))


def assert_errors_match(truth, predicted, w):
    ours = rm.Errors(truth, predicted, w)
    for mine, theirs in [
        (ours.mae, sk.mean_absolute_error),
        (ours.mse, sk.mean_squared_error),
        (ours.rmse, sk.root_mean_squared_error),
        (ours.r2, sk.r2_score),
        (ours.mape, sk.mean_absolute_percentage_error),
    ]:
        assert mine() == close(theirs(truth, predicted, sample_weight=w))


@quick
@given(cases(), st.sampled_from([-3, 1e6]), st.booleans())
def test_errors_match_scikit_learn(case, offset, weighted):
    y, s, w = case
    assert_errors_match(offset + 2 * y + s, offset + s[::-1], w if weighted else None)


@quick
@given(cases(), st.sampled_from([1e-6, 1, 1e6]))
def test_rmsle_matches_scikit_learn_and_refuses_negative_values(case, scale):
    y, s, w = case
    theirs = sk.root_mean_squared_log_error(scale * y, scale * s, sample_weight=w)
    assert rm.Errors(scale * y, scale * s, w).rmsle() == pytest.approx(theirs, rel=1e-9)
    with pytest.raises(ValueError, match="y_pred has negative values"):
        rm.Errors(y, -s).rmsle()


@pytest.mark.parametrize("guess", [1e12, 1e17])
def test_rmsle_of_a_wild_overestimate_matches_too(guess):
    theirs = sk.root_mean_squared_log_error([0, 1], [guess, 1])
    assert rm.Errors([0, 1], [guess, 1]).rmsle() == close(theirs)


def test_log_loss_keeps_the_digits_of_tiny_probabilities():
    assert rm.Scores([0], [1e-17]).log_loss() == pytest.approx(1e-17, rel=1e-9, abs=0)


@pytest.mark.parametrize(("decimals", "rate"), [(2, 0.5), (15, 0.5), (2, 0.9), (15, 0.1)])
@pytest.mark.parametrize("weighted", [False, True])
def test_long_columns_match_too(decimals, rate, weighted):
    rng = np.random.default_rng(1)
    y = (rng.random(100_001) < rate) * 1
    s, w = (rng.normal(size=len(y)) + y).round(decimals), rng.random(len(y)) if weighted else None
    ours = rm.Scores(y, s, sample_weight=w)
    assert ours.roc_auc() == close(sk.roc_auc_score(y, s, sample_weight=w))
    assert ours.average_precision() == close(sk.average_precision_score(y, s, sample_weight=w))
    assert_errors_match(y + 1, s, w)


def mean_in_top(values, scores, k):
    """Add up the top k under every way of breaking ties, and take the mean."""
    orders = [sorted(rows, key=lambda i: -scores[i]) for rows in permutations(range(len(scores)))]
    return np.mean([values[order[:k]].sum() for order in orders])


@quick
@given(cases(most=6), st.integers(1, 6))
def test_top_k_and_lift_match_brute_force(case, k):
    y, s, _ = case
    k, ours = min(k, len(y)), rm.Scores(y, s)
    precision = mean_in_top(y, s, k) / k
    assert ours.precision_at(k) == close(precision)
    assert ours.lift(k / len(y)) == close(precision / y.mean())
    assert ours.gains_table(len(y)).loc[k, "captured"] == close(k * precision / y.sum())


@quick
@given(cases(most=15), st.integers(1, 4))
def test_the_desk_matches_brute_force(case, capacity):
    y, s, _ = case
    day, amount = np.arange(len(y)) % 3, np.arange(len(y)) + 0.5
    for period, row in rm.review_desk(y, s, capacity, day, amount=amount).iterrows():
        rows = day == period
        caught, money = (mean_in_top(v[rows], s[rows], capacity) for v in (y, y * amount))
        missed = y[rows].sum() - caught, (y * amount)[rows].sum() - money
        assert list(row) == close([min(capacity, rows.sum()), caught, missed[0], money, missed[1]])


@quick
@given(cases(), st.integers(1, 9))
def test_weights_are_copies_and_row_order_is_nothing(case, k):
    y, s, w = case
    day = np.arange(len(y)) % 3
    copies = np.random.default_rng(k).permutation(np.arange(len(y)).repeat(w))
    weighted, copied = rm.Scores(y, s, sample_weight=w), rm.Scores(y[copies], s[copies])
    assert weighted.gains_table(k).to_numpy() == close(copied.gains_table(k).to_numpy())
    assert weighted.best_cutoff("f1") == copied.best_cutoff("f1")
    desk = rm.review_desk(y, s, k, day, amount=s, sample_weight=w)
    expected = rm.review_desk(y[copies], s[copies], k, day[copies], amount=s[copies])
    assert desk.to_numpy() == close(expected.to_numpy())


@quick
@given(cases(), st.integers(1, 20))
def test_the_best_cutoff_matches_brute_force(case, miss):
    y, s, w = case
    ours = rm.Scores(y, s, sample_weight=w)
    everywhere = [ours.at(cutoff) for cutoff in [np.inf, *s]]
    chosen = ours.at(ours.best_cutoff("cost", cost_fp=5, cost_fn=miss))
    assert chosen.cost(5, miss) == min(each.cost(5, miss) for each in everywhere)
    assert ours.at(ours.best_cutoff("f1")).f1() == close(max(each.f1() for each in everywhere))


@quick
@given(cases())
def test_delong_matches_its_definition_over_all_pairs(case):
    y, a, w = case
    y, a = np.append(y, [0, 1, 0, 1]), np.append(a, [0.2, 0.9, 0.8, 0.1])
    b = np.append(w, [5, -1, -2, 6])
    wins = (np.sign(a[y == 1, None] - a[y == 0]) - np.sign(b[y == 1, None] - b[y == 0])) / 2
    error = np.hypot(stats.sem(wins.mean(axis=0)), stats.sem(wins.mean(axis=1)))
    expected = wins.mean(), *stats.norm.interval(0.95, wins.mean(), error)
    assert list(rm.delong(y, a, b)) == close(
        [*expected, 2 * stats.norm.sf(abs(wins.mean()) / error)]
    )
