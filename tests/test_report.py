"""The report is read by someone who has neither the file nor the command."""

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

rng = np.random.default_rng(0)
FRAUD = rng.random(300) < 0.3
NAMES = ['<script>alert("$\\x$")</script>', "模型", "_x", *"abcde"]
TABLE = pd.DataFrame({name: 0.7 * rng.random(300) + 0.2 * FRAUD for name in NAMES})
TABLE = TABLE.assign(outcome=np.where(FRAUD, "fraud", "ok"), id=range(300), day=np.arange(300) % 6)
ASK = ["--truth", "outcome", "--positive", "fraud", "--resamples", 50, "--purpose"]


@pytest.fixture
def report(run, tmp_path):
    def report(*options, table=TABLE):
        assert "Wrote" in run(table.to_csv(index=False), *options, "--report", tmp_path / "r.html")
        return BeautifulSoup((tmp_path / "r.html").read_text(encoding="utf-8"), "html.parser")

    return report


@pytest.mark.parametrize(
    ("use", "stated"),
    [
        (["decide"], ["a score of 0.5 or more", "false alarms"]),
        (["decide", "--cost-fp", 5, "--cost-fn", 15], ["Cost of a miss15", "cut-off used, 0.25"]),
        (["rank", "--fraction", 0.02], ["the top 2% of the list", "depth that decides, 2%"]),
        (["rank", "--metric", "precision_at", "--k", 30], ["the top 30 cases", "decides, 10%"]),
        (["rank", "--capacity", 4, "--period", "day"], ["Periods6", "the capacity used, 4"]),
        (["estimate"], ["always predicting"]),
    ],
)
def test_it_states_the_question_and_shows_every_model_as_text(report, use, stated):
    page = report(*ASK, *use)
    text = " ".join(page.main.text.split())
    for words in ["column “outcome” is “fraud”", "95% confidence", "Without a model", *stated]:
        assert words in text
    assert "--" not in text
    assert all(name in page.select_one(".legend").text for name in NAMES)
    assert not page.select("script, link, [href]")
    assert len(page.select("img[alt][src^='data:']")) == len(page.select("[src]")) >= len(NAMES)


def test_it_explains_an_undefined_value(report):
    text = report(*ASK, "decide", table=TABLE.assign(a=0.1)).main.text
    assert "Precision is undefined for a: nothing was flagged" in text and "NaN" not in text


def test_it_reports_on_a_quantity(report):
    prices = pd.DataFrame({"price": rng.lognormal(12, 0.4, 6000)})
    prices["tree"] = prices["price"] * rng.lognormal(0, 0.1, 6000)
    text = report("--truth", "price", "--purpose", "estimate", table=prices).main.text
    assert "the number in column “price”" in text and "5,000 cases picked at random" in text


@pytest.mark.parametrize("name", ["table.csv", "table.html"])
def test_it_cannot_overwrite_the_data(run, tmp_path, name):
    text = TABLE.to_csv()
    assert "overwrit" in run(text, *ASK, "rank", "--report", tmp_path / name, name=name)
    assert (tmp_path / name).read_bytes() == text.encode()
