import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from pytest import approx
from scipy import special

import rightmetric as rm


def make_table(rows=6000):
    rng = np.random.default_rng(0)
    odds = rng.normal(-3, 1.8, rows)
    noisy = {"good": 0.3, "twin": 0.3, "poor": 3}
    table = pd.DataFrame(
        {m: special.expit(odds + rng.normal(0, e, rows)) for m, e in noisy.items()}
    )
    return table.assign(
        y=(rng.random(rows) < special.expit(odds)).astype(int),
        inflated=special.expit(odds + 3),
        when=pd.Timestamp("2019") + pd.to_timedelta(rng.random(rows) * 30, "D"),
        amount=rng.lognormal(5, 1, rows),
        w=rng.integers(3, size=rows),
    )


TABLE, MODELS = make_table(), ["poor", "good", "twin"]
DESK = {"capacity": 10, "period": "when"}
USES = [
    ("decide", {}, "f1"),
    ("decide", {"cost_fp": 1, "cost_fn": 2}, "cost"),
    ("rank", {}, "lift"),
    ("rank", {"capacity": 400}, "caught"),
    ("rank", DESK, "caught"),
    ("rank", {"metric": "roc_auc", **DESK}, "roc_auc"),
    ("rank", {"metric": "amount_caught", "capacity": 600, "amount": "amount"}, "amount_caught"),
    ("estimate", {}, "brier"),
]


def compare(purpose, table=TABLE, models=MODELS, **options):
    return rm.compare(table, "y", models, purpose, **options)


@pytest.mark.parametrize(("purpose", "options", "metric"), USES)
def test_the_purpose_picks_the_metric_and_a_poor_model_clearly_loses(purpose, options, metric):
    result = compare(purpose, **options)
    poor = result.table.loc["poor"]
    assert result.metric == metric
    assert result.champion == result.table.index[0] != "poor"
    assert "poor" not in result.too_close
    assert poor["low"] < poor[metric] < poor["high"]
    assert 0 < poor["gap_low"] < poor["gap"] < poor["gap_high"]


@pytest.mark.parametrize(("purpose", "options", "metric"), USES)
def test_counts_copies_and_order_give_the_same_table(purpose, options, metric):
    copies = TABLE.loc[TABLE.index.repeat(TABLE["w"])].sample(frac=1, random_state=0)
    weighted = compare(purpose, counts="w", resamples=100, **options)
    copied = compare(purpose, pl.from_pandas(copies), MODELS[::-1], resamples=100, **options)
    pd.testing.assert_frame_equal(weighted.table, copied.table, check_like=True)


def test_values_are_those_of_the_plain_functions():
    row = compare("rank", amount="amount", **DESK).table.loc["good"]
    by_score, by_loss = (
        rm.review_desk(TABLE["y"], order, 10, TABLE["when"], amount=TABLE["amount"]).sum()
        for order in (TABLE["good"], TABLE["good"] * TABLE["amount"])
    )
    assert (row["caught"], row["amount_caught"]) == approx(
        tuple(by_score[["caught", "amount_caught"]])
    )
    assert row["amount_by_expected_loss"] == approx(by_loss["amount_caught"])
    assert row["lift"] == rm.Scores(TABLE["y"], TABLE["good"]).lift()


def test_resamples_are_paired_as_delongs_test_is():
    result = compare("rank", models=["good", "twin"], metric="roc_auc", resamples=3000)
    delong = rm.delong(TABLE["y"], *(TABLE[name] for name in result.table.index))
    rival = result.table.iloc[1]
    assert (rival["gap_low"], rival["gap_high"]) == approx(delong[1:3], abs=4e-4)
    assert rival["gap_high"] - rival["gap_low"] < (rival["high"] - rival["low"]) / 2


def test_equal_models_are_too_close_to_call():
    result = compare("rank", TABLE.assign(same=TABLE["good"] ** 2), ["good", "same"])
    assert (result.champion, result.too_close) == ("good", ["same"])
    assert "too close to call" in result.verdict


@pytest.mark.parametrize(("mistakes", "too_close"), [(5, ["b"]), (6, [])])
def test_it_takes_six_disagreements_to_call_a_contest_of_decisions(mistakes, too_close):
    y = np.arange(400) % 2
    table = {"y": y, "a": y, "b": np.where(np.arange(400) < mistakes, 1 - y, y)}
    assert compare("decide", table, ["a", "b"]).too_close == too_close


def test_whole_periods_are_resampled():
    # One model's whole lead comes from one day. By rows it looks certain; by days it is not.
    day, y = np.arange(2000) // 200, np.tile(np.arange(200) < 50, 10)
    table = {"y": y, "day": day, "a": y * 1.0, "b": np.where(day == 0, ~y, y) * 1.0}
    assert compare("rank", table, ["a", "b"], metric="roc_auc").too_close == []
    for metric in ("caught", "roc_auc"):
        result = compare("rank", table, ["a", "b"], metric=metric, capacity=50, period="day")
        assert result.too_close == ["b"]


def test_too_few_periods_settle_nothing():
    result = compare("rank", freq="M", **DESK)
    assert len(result.too_close) == 2 and "too little data" in " ".join(result.notes)


def test_the_amount_can_also_be_tried_as_a_model():
    result = compare("rank", models=["good", "amount"], amount="amount", **DESK)
    assert (result.champion, result.too_close) == ("good", [])


def test_a_truth_of_one_class_is_named_as_the_cause():
    with pytest.raises(ValueError, match="only one class"):
        compare("rank", TABLE.assign(y=0))


def test_a_numeric_target_is_judged_by_rmse():
    table = TABLE.assign(y=TABLE["amount"], near=TABLE["amount"] + TABLE["w"], flat=200)
    result = compare("estimate", table, ["flat", "near"])
    assert (result.metric, result.champion, result.too_close) == ("rmse", "near", [])


def test_predicted_labels_may_be_text():
    words = np.array(["ok", "fraud"])
    table = {
        "y": words[TABLE["y"]],
        "said": words[(TABLE["good"] >= 0.5) * 1],
        "good": TABLE["good"],
    }
    assert compare("decide", table, ["said", "good"], pos_label="fraud").table["f1"].nunique() == 1


@pytest.mark.parametrize(
    ("column", "purpose", "note"),
    [
        (TABLE["good"].round(), "rank", "odd has only two distinct scores"),
        (1 - TABLE["good"], "rank", "odd ranks worse than chance"),
        (TABLE["inflated"], "estimate", "odd is far from calibrated"),
        (TABLE["inflated"], "estimate", "The metrics disagree: ROC AUC"),
    ],
)
def test_notes_name_what_is_wrong(column, purpose, note):
    notes = " ".join(compare(purpose, TABLE.assign(odd=column), ["good", "odd"]).notes)
    assert note in notes and "good is far" not in notes


def test_a_cutoff_that_almost_nothing_reaches_is_questioned():
    assert "too high a cutoff" in " ".join(compare("decide", models=["good"], cutoff=0.95).notes)
    assert "too high a cutoff" not in " ".join(compare("decide", models=["good"]).notes)


def test_calibration_is_no_concern_of_a_ranking():
    assert "calibrated" not in " ".join(compare("rank", models=["good", "inflated"]).notes)


def test_names_stay_text_in_html():
    page = compare("rank", TABLE.rename(columns={"good": "<b>x"}), ["<b>x", "poor"])._repr_html_()
    assert "&lt;b&gt;x" in page and "<b>" not in page


@pytest.mark.parametrize(
    ("purpose", "options", "message"),
    [
        ("win", {}, "purpose must be"),
        (None, {}, "purpose must be"),
        ("rank", {"models": ["nope"]}, "'nope' must name"),
        ("rank", {"models": ["y"]}, "not the truth"),
        ("rank", {"period": TABLE["when"]}, "name of a column"),
        ("decide", {"cost_fp": 1}, "both cost_fp and cost_fn"),
        ("decide", {"metric": "cost"}, "cost needs"),
        ("decide", {"models": ["amount"]}, "default cutoff"),
        ("estimate", {"models": ["amount"]}, "amount must hold probabilities"),
        (
            "estimate",
            {"models": ["w"], "metric": "amount_by_expected_loss", "amount": "amount", **DESK},
            "expected loss",
        ),
    ],
)
def test_a_request_that_cannot_be_right_is_refused(purpose, options, message):
    with pytest.raises(ValueError, match=message):
        compare(purpose, **options)


@pytest.mark.parametrize("labels", [(0, 1), (-1, 1), (1, 2), ("ok", "fraud")])
@pytest.mark.parametrize("cutoff", [0, 600])
def test_a_rivals_cutoff_is_not_applied_to_predicted_labels(labels, cutoff):
    truth = np.array(labels)[[1, 1, 0, 0]]
    table = {"y": truth, "labels": truth, "points": cutoff + np.array([5, -5, 0, -7])}
    options = {"metric": "accuracy", "cutoff": cutoff, "pos_label": labels[1]}
    result = rm.compare(table, "y", ["points", "labels"], **options)
    assert result.table["accuracy"].to_dict() == {"labels": 1, "points": 0.5}
    assert "labels holds predicted labels, so the cutoff does not apply to it." in result.notes


def test_probabilities_of_0_and_1_are_not_flipped_when_0_is_the_positive_label():
    table = {"y": [0, 0, 1, 1], "tree": [1.0, 1.0, 0.0, 0.0], "labels": [0, 0, 1, 1]}
    for truth, purpose in (([0, 0, 1, 1], "decide"), ([0.0, 0.0, 1.0, 1.0], "estimate")):
        with pytest.raises(ValueError, match=r"tree holds only 0\.0 and 1\.0"):
            rm.compare(table | {"y": truth}, "y", ["tree"], purpose, pos_label=0)
    assert rm.compare(table, "y", ["labels"], "decide", pos_label=0).table["f1"].item() == 1


def test_a_lead_that_never_varies_needs_more_than_a_handful_of_rows():
    rows = pd.DataFrame({"y": [1, 1, 0, 0], "perfect": [0.9, 0.8, 0.2, 0.1], "constant": 0.5})
    few, many = (
        rm.compare(pd.concat([rows] * copies), "y", ["perfect", "constant"], metric="roc_auc")
        for copies in (1, 20)
    )
    assert (few.too_close, many.too_close) == (["constant"], [])
    assert any("The gap to constant has no interval" in note for note in few.notes)


@pytest.mark.parametrize("order", [[0, 1, 2, 3], [2, 1, 0, 3]])
def test_rounding_does_not_choose_between_equal_models(order):
    table = pd.DataFrame({"y": 0, "a": [0.1, 0.2, 0.3, 0], "b": [0.3, 0.2, 0.1, 0]})
    assert rm.compare(table.iloc[order], "y", ["a", "b"], metric="mae").champion == "a"


@pytest.mark.parametrize(
    "table",
    [
        pa.table({"y": [1, 2, 4], "a": [1, 2, 1]}),
        {"y": np.array([1, 2, 4], dtype=object), "a": [1, 2, 1]},
        {"y": np.array([1, 2, 4], dtype=">f8"), "a": np.float16([1, 2, 1])},
    ],
)
def test_numbers_are_compared_however_they_are_stored(table):
    assert rm.compare(table, "y", ["a"], "estimate").table["rmse"].item() == approx(3**0.5)


def test_a_stray_predicted_label_is_refused_by_name():
    table = {"y": ["bad", "good", "good"], "rule": ["bad", "good", "god"]}
    with pytest.raises(ValueError, match=r"rule must hold at most two classes.*'god'"):
        rm.compare(table, "y", ["rule"], "decide", pos_label="bad")


@pytest.mark.parametrize("labels", [(0, 1), (-1, 1), (False, True), ("bad", "good")])
def test_predicted_labels_keep_their_meaning_when_the_truth_has_one_class(labels):
    table = {"y": [labels[0]] * 4, "rule": [labels[0]] * 3 + [labels[1]]}
    result = rm.compare(table, "y", ["rule"], metric="recall", pos_label=labels[0])
    assert result.table["recall"].item() == 0.75


def test_predicted_labels_get_no_advice_on_their_cutoff():
    table = {"y": [1, 0, 0, 1] * 5, "rule": [1, 0, 1, 0] * 5}
    assert rm.compare(table, "y", ["rule"], "decide", cost_fp=1, cost_fn=20).notes == []
    with pytest.raises(ValueError, match="cutoff must be a number"):
        rm.compare(table, "y", ["rule"], "decide", cutoff="0.5")


def test_a_comparison_can_be_saved():
    result = compare("rank", amount="amount", **DESK)
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


def test_a_misspelt_argument_is_refused():
    with pytest.raises(TypeError, match="no argument 'capasity'"):
        compare("rank", capasity=3)
