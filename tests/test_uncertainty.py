import io

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from pytest import approx
from scipy import special, stats

import rightmetric as rm
from rightmetric.uncertainty import bootstrap

rng = np.random.default_rng(0)
Y = (rng.random(1500) < 0.2).astype(int)
S = special.expit(rng.normal(size=len(Y)) + 1.2 * Y - 1).round(3)
W = rng.integers(4, size=len(Y))
SETTINGS = {
    "cost": {"cost_fp": 1, "cost_fn": 7},
    "precision_at": {"k": 200},
    "caught": {"capacity": 200},
}
METRICS = [name for name, entry in rm.catalogue.METRICS.items() if entry.needs != "amounts"]


def result(metric, rows=slice(None), **weighting):
    needs = rm.catalogue.find(metric).needs
    if needs == "numbers":
        return rm.Errors(Y[rows] + 1, S[rows] + 1, **weighting)
    scores = rm.Scores(Y[rows], S[rows], **weighting)
    return scores.at(0.5) if needs == "labels" else scores


@pytest.mark.parametrize("metric", METRICS)
def test_the_interval_is_as_wide_as_a_plain_bootstrap_of_the_rows(metric):
    settings, draw = SETTINGS.get(metric, {}), np.random.default_rng(1)
    resamples = draw.integers(len(Y), size=(600, len(Y)))
    values = [getattr(result(metric, rows), metric)(**settings) for rows in resamples]
    estimate, low, high = rm.interval(result(metric), metric, resamples=3000, **settings)
    assert estimate == getattr(result(metric), metric)(**settings)
    assert low < estimate < high
    if metric == "ks":  # its low end also allows for the bias of a maximum
        assert low < (plain_low := np.quantile(values, 0.025))
        low = plain_low
    assert high - low == approx(2 * 1.96 * np.std(values), rel=0.12)


@pytest.mark.parametrize("metric", METRICS)
def test_counts_and_shuffled_copies_give_the_very_same_interval(metric):
    copies = np.random.default_rng(2).permutation(np.arange(len(Y)).repeat(W))
    settings = SETTINGS.get(metric, {}) | {"resamples": 100}
    weighted = rm.interval(result(metric, counts=W), metric, **settings)
    assert list(weighted) == approx(list(rm.interval(result(metric, copies), metric, **settings)))


@pytest.mark.parametrize("metric", [m for m in METRICS if m not in SETTINGS])
@pytest.mark.parametrize("scale", [1e-9, 50])
def test_scaling_the_weights_changes_no_interval(metric, scale):
    for weights, same in ((scale * W, W), (np.full(len(Y), scale), None)):
        ours, expected = (result(metric, sample_weight=each) for each in (weights, same))
        found = rm.interval(ours, metric, resamples=100)
        assert list(found) == approx(list(rm.interval(expected, metric, resamples=100)))


@pytest.mark.parametrize("metric", ["recall", "accuracy", "roc_auc", "lift", "brier", "mae"])
def test_a_weighted_interval_is_as_wide_as_a_plain_bootstrap_of_the_weighted_rows(metric):
    draw = np.random.default_rng(1)
    weights = draw.lognormal(0, 0.8, len(Y)) * np.where(Y, 1, 5)
    resamples = draw.integers(len(Y), size=(600, len(Y)))
    values = [getattr(result(metric, r, sample_weight=weights[r]), metric)() for r in resamples]
    _, low, high = rm.interval(result(metric, sample_weight=weights), metric, resamples=3000)
    assert high - low == approx(2 * 1.96 * np.std(values), rel=0.12)


@pytest.mark.parametrize("weighted", [False, True])
def test_a_long_mean_is_drawn_in_bundles_which_changes_no_width(weighted):
    draw = np.random.default_rng(6)
    errors = draw.exponential(size=200_000).round(5)
    weights = draw.lognormal(size=len(errors)) if weighted else np.ones(len(errors))
    found, backwards = (
        rm.interval(rm.Errors(errors[rows], 0 * errors, weights[rows]), "mae", resamples=3000)
        for rows in (slice(None), slice(None, None, -1))
    )
    error = np.linalg.norm(weights * (errors - found.estimate)) / weights.sum()
    assert [found.estimate - found.low, found.high - found.estimate] == approx(
        [1.96 * error] * 2, rel=0.1
    )
    assert list(found) == approx(list(backwards))


def test_costs_imply_the_cutoff_of_an_interval():
    scores, costs = result("roc_auc"), SETTINGS["cost"]
    assert rm.interval(scores, "cost", **costs) == rm.interval(scores.at(1 / 8), "cost", **costs)


def test_a_table_is_not_taken_for_a_desk_by_its_names():
    table = pd.DataFrame({"reviewed": 1, "caught": [0, 1, 0, 0, 1, 0, 0, 0, 0, 0]})
    renamed = table.rename(columns={"caught": "lead"})
    assert rm.interval(table, "caught") == rm.interval(renamed, "lead")


def test_the_seed_and_the_level_are_used():
    scores = result("roc_auc")
    usual, narrow = rm.interval(scores, "roc_auc"), rm.interval(scores, "roc_auc", level=0.5)
    assert usual == rm.interval(scores, "roc_auc") != rm.interval(scores, "roc_auc", random_state=1)
    assert usual.low < narrow.low < narrow.high < usual.high


def test_ten_out_of_ten_is_not_certainty():
    recall = rm.interval(rm.Confusion(tp=10, fp=3, fn=0, tn=50), "recall", resamples=20_000)
    assert list(recall) == approx([1, stats.beta.ppf(0.025, 10.5, 0.5), 1], abs=0.01)


def test_perfect_separation_gives_no_interval_and_a_constant_model_an_exact_one():
    with pytest.warns(rm.UndefinedMetricWarning, match="every resample"):
        assert np.isnan(rm.interval(rm.Scores(Y, Y), "roc_auc").low)
    assert list(rm.interval(rm.Scores(Y, 0 * S), "roc_auc")) == approx([0.5] * 3)


def test_a_table_of_periods_is_resampled_by_period():
    caught = np.random.default_rng(3).poisson(4, 200)
    estimate, low, high = rm.interval(pd.DataFrame({"caught": caught}), "caught", resamples=4000)
    assert estimate == caught.sum()
    assert high - low == approx(2 * 1.97 * 200 * stats.sem(caught), rel=0.07)
    with pytest.warns(rm.UndefinedMetricWarning, match="periods"):
        assert np.isnan(rm.interval(pd.DataFrame({"caught": [3, 5]}), "caught").low)


def test_results_show_as_tables():
    gap = rm.delong(Y, S, W)
    for shown in (result("f1"), result("ks"), result("mae"), rm.interval(result("f1"), "f1"), gap):
        assert "<table" in shown._repr_html_()
    assert repr(rm.Interval(0.123456, 0.1, 12345.678)).endswith("=0.1235, low=0.1, high=12,346)")


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_in_a_terminal(monkeypatch, terminal):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr("sys.stderr", stream)
    monkeypatch.setattr(bootstrap, "PATIENCE", 0)
    rm.interval(result("ks"), "ks")
    assert ("Resampling" in stream.getvalue()) == terminal


def test_progress_shows_in_a_notebook_only_if_someone_is_watching():
    code = """
import rightmetric as rm, rightmetric.uncertainty.bootstrap as bootstrap
bootstrap.PATIENCE = 0
_ = rm.interval(rm.Errors([1, 2, 3], [2, 2, 5]), "mae")
"""
    as_if_watched = f"get_ipython().get_parent()['content']['allow_stdin'] = True\n{code}"
    cells = [nbformat.v4.new_code_cell(source) for source in (code, as_if_watched)]
    stored, watched = NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute().cells
    assert stored.outputs == [] and "Resampling" in watched.outputs[0].text


def test_a_few_periods_of_money_seldom_crown_one_of_two_equal_models():
    draw, crowned = np.random.default_rng(4), 0
    for _ in range(300):
        a, b = draw.lognormal(5, 1.5, (2, 5))
        _, low, high = rm.interval(pd.DataFrame({"gap": a - b}), "gap", resamples=200)
        crowned += not low <= 0 <= high
    assert crowned / 300 < 0.05  # plain percentiles crown 10%


def test_a_lead_that_rests_on_one_huge_day_is_too_close_to_call():
    amounts = [10, 12, 9, 11, 5000]
    days = pd.DataFrame({"fraud": [1, 0] * 5, "day": np.repeat(range(5), 2)})
    days = days.assign(amount=np.repeat(amounts, 2), a=days["fraud"], b=1 - days["fraud"])
    desk = {"capacity": 1, "period": "day", "amount": "amount"}
    result = rm.compare(days, "fraud", ["a", "b"], metric="amount_caught", **desk)
    paired_t = stats.ttest_1samp(amounts, 0).confidence_interval()
    assert result.too_close == ["b"]
    assert result.table.loc["b", "gap_low"] == approx(5 * paired_t.low, rel=0.1)


def test_the_interval_of_ks_reaches_zero_for_a_model_with_no_skill():
    draw, truth = np.random.default_rng(5), np.arange(500) < 50
    lows = [
        rm.interval(rm.Scores(truth, draw.random(500)), "ks", resamples=200).low for _ in range(100)
    ]
    assert min(lows) == 0
    assert np.mean(np.array(lows) == 0) > 0.85


def test_a_gap_stays_within_the_range_of_its_metric():
    table = {"y": [1, 1, 0, 0], "a": [4, 2, 3, 1], "b": [1, 3, 2, 4]}
    gap = rm.compare(table, "y", ["a", "b"], metric="roc_auc").table.loc["b"]
    assert (gap["gap_low"], gap["gap_high"]) == (-1, 1)


def test_the_order_of_fractional_weights_does_not_change_an_interval():
    errors, weights = np.array([1, 1, 1, 2, 3, 4, 5, 6, 7, 8]), np.array([0.1, 0.2, 0.7] + [1] * 7)
    first, second = (
        rm.interval(rm.Errors(errors[rows], 0 * errors, weights[rows]), "mae")
        for rows in (np.arange(10), np.arange(10)[::-1])
    )
    assert list(first) == approx(list(second))


@pytest.mark.parametrize(
    ("result", "metric"),
    [(rm.Scores([0] * 50, [0.1] * 50), "brier"), (pd.DataFrame({"caught": [1] * 5}), "caught")],
)
def test_rows_that_are_all_alike_do_not_claim_certainty(result, metric):
    with pytest.warns(rm.UndefinedMetricWarning, match="hides the doubt"):
        assert np.isnan(rm.interval(result, metric).low)


def test_a_desks_total_cannot_be_negative_but_its_lead_over_a_rival_can():
    fraud, days = [0, 0, 1, 0, 0, 0] * 2 + [0] * 8, np.arange(20) // 2
    ours, rival = (rm.review_desk(fraud, order * 10, 1, days) for order in ([1, 0], [0, 1]))
    total, lead = rm.interval(ours, "caught"), rm.interval(ours - rival, "caught")
    assert total.estimate == lead.estimate == 2
    assert lead.low < total.low == 0
    assert rm.interval(ours.assign(lead=ours["caught"] - rival["caught"]), "lead") == lead


@pytest.mark.parametrize("seed", [np.random.RandomState(0), np.random.default_rng(0), -1, 0.5])
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(ValueError, match="random_state"):
        rm.interval(rm.Scores(Y, S), "lift", random_state=seed)
