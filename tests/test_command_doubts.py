"""Files that would give a wrong verdict. The command stops, and prints how to settle it."""

import json
import shlex

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import special

import rightmetric as rm
from rightmetric.command.main import main

rng = np.random.default_rng(0)
ODDS = rng.normal(-0.5, 1.5, 300)
TABLE = pd.DataFrame({"y": (rng.random(300) < special.expit(ODDS)) * 1})
TABLE["good"] = special.expit(ODDS).round(4)
TABLE["weak"] = special.expit(ODDS + rng.normal(0, 2, 300)).round(4)
SALES = pd.DataFrame({"y": rng.uniform(50, 150, 40).round(1)})
SALES["good"] = (SALES["y"] + rng.normal(0, 5, 40)).round(1)
ESTIMATE = ["--truth", "y", "--purpose", "estimate", "--resamples", 50, "--json"]


def brier(table, model="good"):
    return approx(((table["y"] - table[model]) ** 2).mean())


@pytest.fixture
def ask(run):
    return lambda table, *options: run(table.to_csv(index=False), *ESTIMATE, *options)


@pytest.fixture
def follow(capsys):
    """Run the first command that a refusal prints, and return the models' metrics."""

    def follow(refusal):
        command = next(line for line in refusal.splitlines() if line.startswith("  rightmetric "))
        assert main(shlex.split(command)[1:]) == 0
        return json.loads(capsys.readouterr().out)["models"]

    return follow


@pytest.mark.parametrize(
    "copy", [TABLE["y"], 1 - TABLE["y"], TABLE["y"] == 1, 0.9 * TABLE["y"] + TABLE["weak"] / 20]
)
def test_a_copy_of_the_truth_is_never_a_champion_by_default(ask, follow, copy):
    table = TABLE.assign(**{"the label": copy})
    assert "read off 'the label'" in (refusal := ask(table))
    assert list(follow(refusal)) == ["good", "weak"]
    assert "the label" in json.loads(ask(table, "--models", "the label"))["models"]


def test_nor_is_a_copy_of_a_quantity_or_of_text_labels(ask):
    assert "read off 'actual'" in ask(SALES.assign(actual=SALES["y"]))
    assert "read off 'actual'" in ask(SALES.assign(actual=SALES["y"].round()))
    words = TABLE["y"].map({0: "ok", 1: "fraud"})
    assert "read off 'z'" in ask(TABLE.assign(y=words, z=words.str.upper()), "--positive", "fraud")


@pytest.mark.parametrize("named", [[], ["--models", "good"]])
@pytest.mark.parametrize(
    ("name", "train", "test"),
    [
        ("split", "train", "test"),
        ("part", "Training", "Holdout"),
        ("is_train", 1, 0),
        ("is_test", False, True),
    ],
)
def test_training_rows_are_not_scored(ask, follow, name, train, test, named):
    table = TABLE.assign(**{name: [train] * 200 + [test] * 100})
    assert follow(ask(table, *named))["good"]["brier"] == brier(TABLE[200:])
    assert json.loads(ask(table, *named, "--all-rows"))["models"]["good"]["brier"] == brier(TABLE)


@pytest.mark.parametrize(("name", "shuffled"), [("model", True), ("who", False), ("who", True)])
def test_models_in_long_format_are_not_pooled(ask, follow, name, shuffled):
    long = TABLE.reset_index().melt(["index", "y"], var_name=name, value_name="score")
    refusal = ask(long.sample(frac=1, random_state=1) if shuffled else long)
    assert "pooled" in refusal
    assert follow(refusal)["score"]["brier"] in (brier(TABLE), brier(TABLE, "weak"))


def test_folds_regions_and_test_rows_alone_raise_no_doubt(ask):
    table = TABLE.assign(fold=np.arange(300) % 5, region=["EU", "NA"] * 150, split="test")
    table["model"] = ["Fiat", "Ford", "Kia"] * 100
    table["mode"] = ["bus", "car", "train"] * 100
    table["note"] = ["total loss", *[""] * 299]
    assert list(json.loads(ask(table))["models"]) == ["good", "weak"]


def test_where_tells_apart_labels_that_are_equal_as_numbers(ask):
    table = TABLE.assign(version=["1.1", "1.10", "1.2"] * 100)
    assert "Read 100 rows" in ask(table, "--where", "version=1.10")


def test_where_keeps_any_of_a_columns_values_and_drops_others(ask):
    table = TABLE.assign(region=["EU", "NA", "Asia"] * 100, year=[2019, 2020] * 150)
    table.loc[2, "good"] = np.nan  # in a row that is not kept
    where = ["--where", "Region=eu", "--where", "region=NA", "--where", "year!=2020.0"]
    kept = table.query("region != 'Asia' and year == 2019")
    assert json.loads(ask(table, *where))["models"]["good"]["brier"] == brier(kept)
    assert "No row has 'Mars'" in ask(table, "--where", "region=Mars")


def test_a_row_of_totals_is_named_with_or_without_a_label(ask, tmp_path):
    totals = SALES.sum().round(1).to_frame().T
    assert "Row 42 is the total" in ask(pd.concat([SALES, totals]))
    assert "Row 2 is the total" in ask(pd.concat([totals, SALES]))
    assert "Row 12 is the total" in ask(
        pd.concat([SALES[:10], SALES[:10].sum().to_frame().T, SALES[10:]])
    )
    means = SALES.mean().to_frame().T.assign(shop="Average")
    shops = pd.concat([SALES.assign(shop=[f"s{i}" for i in range(40)]), means])
    assert "Row 42 looks like a total" in ask(shops)
    assert "Row 42 is the total" in ask(pd.concat([SALES, totals * [1, 1.02]]))
    assert "Read 40 rows" in ask(shops, "--where", "shop!=Average")
    assert "Read 41 rows" in ask(shops, "--all-rows")
    with pytest.raises(ValueError, match="Row 42"):
        rm.read_table(tmp_path / "table.csv")


def test_a_model_is_not_left_out_for_its_name(ask):
    names = ["xgb_30_day", "cost_sensitive", "with_id", "risk_index", "value", "year_2"]
    table = TABLE[["y"]].assign(**dict.fromkeys(names, TABLE["good"]))
    assert list(json.loads(ask(table))["models"]) == names


def test_a_model_of_a_truth_that_is_mostly_zero_is_not_left_out(ask):
    claims = pd.DataFrame({"y": np.append(np.zeros(296), [900, 50, 3000, 70.5]), "zero": 0})
    assert set(json.loads(ask(claims.assign(glm=10 + TABLE["good"])))["models"]) == {"zero", "glm"}


def test_a_feature_named_like_a_score_does_not_stop_the_run(ask):
    answer = json.loads(ask(TABLE.assign(credit_score=np.arange(300) * 7 % 300 + 400)))
    assert list(answer["models"]) == ["good", "weak"] and "--models" in answer["notes"][1]


def test_a_strong_score_on_another_scale_is_entered_or_else_asked_about(ask, follow):
    table = TABLE[["y", "weak"]].assign(bureau=(600 + 50 * ODDS).round())
    assert "bureau" in json.loads(ask(table, "--purpose", "rank"))["models"]
    assert "'bureau' ranks the cases well" in (refusal := ask(table))
    assert list(follow(refusal)) == ["weak"]


@pytest.mark.parametrize("named", [[], ["--models", "score"]])
def test_confidence_in_the_predicted_label_is_not_read_as_a_probability(ask, follow, named):
    p = TABLE["good"]
    table = TABLE[["y"]].assign(said=(p >= 0.5) * 1, score=np.maximum(p, 1 - p))
    assert follow(ask(table, *named))["score"]["brier"] == brier(TABLE)


def test_a_column_of_counts_is_not_ignored(ask, follow):
    table = TABLE.assign(n=np.arange(300) % 4 + 1)
    assert follow(ask(table))["good"]["brier"] == brier(table.loc[table.index.repeat(table["n"])])


@pytest.mark.parametrize("per_second", [1, 1000])
def test_unix_times_are_not_taken_for_periods(ask, per_second):
    table = TABLE.assign(t=(1_709_251_200 + 3456 * np.arange(300)) * per_second)
    desk = ["--purpose", "rank", "--capacity", 2, "--period", "t"]
    assert "--dates unix" in ask(table, *desk)
    assert json.loads(ask(table, *desk, "--dates", "unix"))["periods"] == 12
    assert json.loads(ask(table, *desk, "--dates", "labels"))["periods"] == 300
