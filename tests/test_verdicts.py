"""Ways in which a comparison could name the wrong champion, or be too sure of the right one."""

import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import special
from sklearn import metrics as sk

import rightmetric as rm


def rivals(seed, models=2, rows=400):
    """Return calibrated-looking models that are all exactly as good as each other."""
    rng = np.random.default_rng(seed)
    odds = rng.normal(-1, 1.5, rows)
    table = pd.DataFrame(special.expit(odds[:, None] + rng.normal(0, 0.7, (rows, models))))
    return table.assign(y=(rng.random(rows) < special.expit(odds)) * 1, w=rng.uniform(1, 9, rows))


def test_an_absent_class_does_not_widen_the_interval_of_a_plain_mean():
    a, b = np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [120, 50, 10, 20], axis=1)
    gap = rm.compare({"y": [1] * 200, "a": a, "b": b}, "y", ["a", "b"], metric="accuracy").table
    margin = 1.96 * np.std(a - b) / 200**0.5
    assert list(gap.loc["b", ["gap_low", "gap_high"]]) == approx([0.2 - margin, 0.2 + margin], 0.08)


@pytest.mark.parametrize("purpose", ["decide", "rank", "estimate"])
def test_weights_are_no_evidence_at_any_scale(purpose):
    table = rivals(0)
    small, large = (
        rm.compare(table.assign(w=table["w"] * scale), "y", [0, 1], purpose, sample_weight="w")
        for scale in (1e-4, 1e4)
    )
    pd.testing.assert_frame_equal(small.table, large.table)
    assert len(large.too_close) == 1


def test_whole_weights_are_pointed_to_counts_which_are_evidence():
    table = rivals(0).assign(w=100)
    weighted = rm.compare(table, "y", [0, 1], "estimate", sample_weight="w")
    counted = rm.compare(table, "y", [0, 1], "estimate", counts="w")
    widths = [(each.table["high"] - each.table["low"]).iloc[0] for each in (weighted, counted)]
    assert widths[0] == approx(10 * widths[1], rel=0.1)
    assert "as counts" in " ".join(weighted.notes) and "counts" not in " ".join(counted.notes)


def test_costs_cut_probabilities_where_they_imply():
    table = rivals(1)
    result = rm.compare(table, "y", [0], "decide", cost_fp=1, cost_fn=9)
    assert result.table["cost"].item() == rm.Scores(table["y"], table[0]).at(0.1).cost(1, 9)
    assert "flagged at 0.1 or above" in " ".join(result.notes)


def test_it_is_said_plainly_when_no_model_beats_a_trivial_policy():
    table = rivals(1)
    result = rm.compare(table, "y", [0, 1], "decide", cost_fp=1, cost_fn=50, cutoff=0.5)
    assert result.no_model == (table["y"] == 0).sum()
    assert "No model beats the best trivial policy: flagging everything" in result.verdict
    assert "champion" not in result.verdict


def test_the_best_trivial_policy_is_the_one_on_the_metrics_card():
    table = rivals(2).assign(day=np.arange(400) % 10)
    y, w, rate = table["y"], table["w"], table["y"].mean()
    desk = {"capacity": 4, "period": "day", "amount": "w"}
    largest = rm.review_desk(y, w, 4, table["day"], amount=w)["amount_caught"].sum()
    expected = {"accuracy": 1 - rate, "f1": 2 * rate / (1 + rate), "mcc": 0, "roc_auc": 0.5}
    expected |= {"lift": 1, "average_precision": rate, "brier": rate * (1 - rate)}
    expected |= {"log_loss": sk.log_loss(y, np.full(400, rate))}
    expected |= {"amount_caught": largest, "amount_by_expected_loss": largest}
    for metric, value in expected.items():
        assert rm.compare(table, "y", [0], metric=metric, **desk).no_model == approx(value), metric
    expected = {"rmse": w.std(ddof=0), "r2": 0, "mae": (w - w.median()).abs().mean()}
    expected |= {"rmsle": np.log1p(w).std(ddof=0), "mape": min((1 - c / w).abs().mean() for c in w)}
    for metric, value in expected.items():
        assert rm.compare(table, "w", [0], metric=metric).no_model == approx(value), metric


def test_of_many_equal_models_one_is_seldom_called_beaten():
    results = [
        rm.compare(rivals(seed, 12), "y", range(12), "estimate", resamples=200)
        for seed in range(60)
    ]
    beaten = np.mean([11 - len(result.too_close) for result in results]) / 12
    assert beaten <= 0.05  # with each interval by itself, it is over a tenth


@pytest.mark.parametrize("metric", ["f1", "lift", "brier", "caught"])
def test_what_is_printed_agrees_with_the_verdict(metric):
    for seed in range(12):
        table = rivals(seed, 3, rows=60)
        table[0] = special.expit(special.logit(table[0]) + table["y"] * seed / 4)
        result = rm.compare(table, "y", range(3), metric=metric, capacity=9, resamples=100)
        for name, gap in result.summary().iloc[1:, 1].items():
            low = re.search(r"\((\S+) to", gap)[1]
            assert (float(low) <= 0) == (name in result.too_close)
            assert not re.search(r"-0(\.0+)?(?![.\d])", gap)


def test_a_gap_that_just_clears_zero_gets_the_digits_to_show_it():
    result = rm.compare(rivals(0), "y", [0, 1], "rank", capacity=100)
    result.table.iloc[1, 3:6] = 9, 0.04, 18
    assert result.summary().iloc[1, 1] == "9.00 (0.04 to 18.00)"


def test_five_disagreements_print_an_interval_that_reaches_zero():
    y = np.arange(400) % 2
    table = {"y": y, "a": y, "b": np.where(np.arange(400) < 5, 1 - y, y)}
    assert rm.compare(table, "y", ["a", "b"], "decide").table.loc["b", "gap_low"] == 0


@pytest.mark.parametrize("classes", [3, 10, 26])
def test_codes_for_classes_are_not_scored_as_numbers_in_python_or_in_the_command(run, classes):
    codes = np.arange(300) % classes
    table = pd.DataFrame({"y": codes, "a": np.roll(codes, 1)})
    with pytest.raises(ValueError, match="codes for classes.*metric='rmse'"):
        rm.compare(table, "y", ["a"], "estimate")
    said = run(table.to_csv(), "--truth", "y", "--purpose", "estimate")
    assert re.search("codes for classes.*--metric rmse", said)
    assert rm.compare(table, "y", ["a"], metric="rmse").metric == "rmse"


def test_many_whole_numbers_with_predictions_in_between_are_a_quantity():
    sales = np.arange(300) % 26
    assert rm.compare({"y": sales, "a": sales + 0.5}, "y", ["a"], "estimate").metric == "rmse"


def test_the_verdict_says_how_many_periods_there_are():
    table = rivals(0).assign(
        second=np.arange(400) // 2 * 2 + (np.arange(400) < 50) * (np.arange(400) % 2)
    )
    result = rm.compare(table, "y", [0], "rank", capacity=1, period="second")
    assert "there are 225 periods" in result.verdict
    assert "periods too short" in " ".join(result.notes)


def test_noise_seldom_beats_a_random_order_by_ks():
    rng = np.random.default_rng(0)
    tables = ({"y": rng.random(300) < 0.2, "a": rng.random(300)} for _ in range(40))
    verdicts = [rm.compare(t, "y", ["a"], metric="ks", resamples=200).verdict for t in tables]
    assert np.mean(["a beats it" in verdict for verdict in verdicts]) <= 0.1


def test_a_lead_in_precision_on_one_flagged_case_is_too_close_to_call():
    table = {"y": [1, 0] * 50, "a": [1] + [0] * 99, "b": [1] * 60 + [0] * 40}
    assert rm.compare(table, "y", ["a", "b"], metric="precision").too_close == ["b"]


def test_a_lead_in_cost_that_one_more_miss_would_undo_is_too_close_to_call():
    rows = np.arange(1000)
    table = {"y": rows < 2, "a": rows < 222, "b": rows < 22}
    result = rm.compare(table, "y", ["a", "b"], "decide", cost_fp=1, cost_fn=1000)
    assert result.too_close == ["a"] and "could be luck" in result.verdict


def test_codes_for_classes_are_known_in_grouped_rows_too():
    table = {"y": [0, 1, 2], "a": [0, 2, 2], "n": [90, 80, 70]}
    with pytest.raises(ValueError, match="codes for classes"):
        rm.compare(table, "y", ["a"], "estimate", counts="n")


def test_a_narrow_lead_over_the_trivial_policy_gets_the_digits_to_show_it():
    table = {"y": [0, 1, 1], "a": [0, 1, 0], "n": [999_000, 30, 970]}
    verdict = rm.compare(table, "y", ["a"], metric="accuracy", counts="n").verdict
    assert "scores 0.999 against 0.99903: a beats it" in verdict


def test_with_no_positives_no_cutoff_is_best_by_f1():
    with pytest.warns(rm.UndefinedMetricWarning, match="no positives"):
        assert np.isnan(rm.Scores([0, 0], [0.1, 0.9]).best_cutoff("f1"))
