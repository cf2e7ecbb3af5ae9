"""A metric is one function. This one is added as CONTRIBUTING.md says, and then used everywhere."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.dummy import DummyRegressor
from sklearn.metrics import mean_pinball_loss

import rightmetric as rm
from rightmetric.inputs.settings import Share
from rightmetric.metrics import estimates

rng = np.random.default_rng(0)
TABLE = pd.DataFrame({"y": rng.exponential(10, 800), "low": 9.0, "high": 21.0})


@pytest.fixture(autouse=True)
def errors():
    guide = (Path(__file__).parents[1] / "CONTRIBUTING.md").read_text(encoding="utf-8")
    exec(
        re.search(r"```python\n(@metric.*?)```", guide, re.DOTALL)[1],
        vars(estimates) | {"Share": Share},
    )

    # A class takes its methods from the catalogue when it is defined.
    class Errors(rm.Errors, holds=("numbers",)):
        pass

    yield Errors(TABLE["y"], TABLE["high"])
    del rm.catalogue.METRICS["pinball"]


def test_it_has_a_method_and_an_interval_of_its_own(errors):
    assert errors.pinball(0.9) == approx(mean_pinball_loss(TABLE["y"], TABLE["high"], alpha=0.9))
    residuals = errors.residuals
    losses = rm.Errors(np.where(residuals > 0, 0.9, -0.1) * residuals, 0 * residuals)
    found = rm.interval(errors, "pinball", quantile=0.9)
    assert list(found) == approx(list(rm.interval(losses, "mae")))


def test_it_can_decide_a_comparison_beside_its_own_best_constant():
    result = rm.compare(TABLE, "y", ["low", "high"], metric="pinball", quantile=0.9)
    best = np.full(800, TABLE["y"].quantile(0.9))
    assert (result.champion, result.too_close) == ("high", [])
    assert result.no_model == approx(mean_pinball_loss(TABLE["y"], best, alpha=0.9))


def test_it_is_a_scorer_whose_setting_is_checked(errors):
    model = DummyRegressor(strategy="constant", constant=21).fit(TABLE, TABLE["y"])
    assert rm.scorer("pinball", quantile=0.9)(model, TABLE, TABLE["y"]) == -errors.pinball(0.9)
    with pytest.raises(ValueError, match="quantile must be"):
        rm.scorer("pinball", quantile=90)


def test_the_command_has_it_and_its_setting(run, errors):
    options = ["--truth", "y", "--purpose", "estimate", "--metric", "pinball", "--quantile", 0.9]
    answer = json.loads(run(TABLE.to_csv(), *options, "--json"))
    assert answer["models"]["high"]["pinball"] == approx(errors.pinball(0.9))
