import json
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import rightmetric as rm
from rightmetric.command import main as cli
from rightmetric.command.files import grid

rng = np.random.default_rng(0)
FRAUD = rng.random(120) < 0.3
CLEAN = pd.DataFrame(
    {
        "id": rng.permutation(120) * 7 + 1000,
        "when": pd.Timestamp("2019-03-08") + pd.to_timedelta(np.arange(120) * 2, "h"),
        "amount": rng.lognormal(7, 1, 120).round(2),
        "situação": np.where(FRAUD, "fraude", "legítima"),
        "logit": (0.6 * rng.random(120) + 0.4 * FRAUD).round(3),
        "forest": rng.random(120).round(2),
    }
)
ASK = ["--truth", "situação", "--positive", "fraude", "--purpose", "rank", "--capacity", "3"]
ASK += ["--period", "when", "--amount", "amount", "--resamples", "50"]
CSV = CLEAN.to_csv(index=False, lineterminator="\n")
BRAZIL = CLEAN.to_csv(index=False, sep=";", decimal=",", date_format="%d/%m/%Y %H:%M")


def edited(column, row, value):
    table = CLEAN.astype(str)
    table.loc[row - 2, column] = value  # the header is row 1
    return table.to_csv(index=False)


def workbook(path):
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"notes": ["read me"]}).to_excel(book, sheet_name="About")
        CLEAN.to_excel(book, sheet_name="Data", startrow=2, startcol=1, index=False)
        book.sheets["Data"]["A1"] = "Fraud report"


def money(amount):
    return "R$ " + f"{amount:,.2f}".translate(str.maketrans(",.", ".,"))


SAVED = {
    "clean.csv": CSV,
    "brazil.csv": BRAZIL.encode("cp1252"),
    "unicode.txt": CLEAN.to_csv(index=False, sep="\t").encode("utf-16"),
    "bom.csv": CSV.replace("\n", "\r\n").encode("utf-8-sig"),
    "title.csv": "Fraud report, March\n\n" + CSV.replace("\n", "\n\n,,,,,\n  \n", 9),
    "sep.csv": "sep=;\nRelatório;;;;;\n" + BRAZIL,
    "shouting.csv": CSV.replace("situação", " SITUAÇÃO ").replace("fraude", " Fraude ", 5),
    "index.csv": CLEAN.to_csv(),
    "trailing.csv": CSV.replace("\n", ",\n"),
    "quoted.csv": CLEAN.to_csv(index=False, decimal=","),
    "american.csv": CLEAN.to_csv(index=False, date_format="%m/%d/%y %I:%M %p"),
    "months.csv": CLEAN.to_csv(index=False, date_format="%d-%b-%Y %H:%M"),
    "zones.csv": CLEAN.to_csv(index=False, date_format="%Y-%m-%dT%H:%M:%S-03:00"),
    "percent.csv": CLEAN.assign(logit=CLEAN["logit"].map("{:.1%}".format)).to_csv(index=False),
    "money.csv": CLEAN.assign(amount=CLEAN["amount"].map(money)).to_csv(sep=";", decimal=","),
    "notes.csv": CLEAN.assign(comment=["two\nlines, here", None] * 60).to_csv(index=False),
    "postgres.csv": CLEAN.to_csv(index=False, date_format="%Y-%m-%d %H:%M:%S-05").replace(
        "-05,", "-04,", 40
    ),
    "meses.csv": CLEAN.to_csv(index=False, date_format="%d de março de %Y %H:%M"),
    "decomposed.csv": CSV.replace("í", "i\u0301", 20),
    "compact.csv": CLEAN.to_csv(index=False, date_format="%Y%m%dT%H%M%S"),
    "digits.csv": CLEAN.to_csv(index=False, date_format="%Y%m%d%H%M%S"),
    "sas.csv": CLEAN.to_csv(index=False, date_format="%d%b%Y:%H:%M:%S"),
    "nested.parquet": CLEAN.assign(tags=[["a", "b"]] * 120, uuid=b"\xdf\x00").to_parquet,
    "columns.json": CLEAN.assign(tags=[["a"]] * 120).to_json(date_format="iso"),
    "r.tsv": CLEAN.to_csv(sep="\t", index_label=False),
    "r.csv": CLEAN.to_csv(index_label=False),
    "wide.csv": CLEAN.join(pd.DataFrame("x", CLEAN.index, range(1100))).to_csv(index=False),
    "packed.csv.gz": lambda path: CLEAN.to_csv(path, index=False),
    "lines.jsonl": CLEAN.to_json(orient="records", lines=True, date_format="iso"),
    "records.json": CLEAN.to_json(orient="records", date_format="iso", indent=1),
    "parts": lambda path: CLEAN.assign(part=list("abc") * 40).to_parquet(
        path, partition_cols=["part"]
    ),
    "decimals.parquet": lambda path: CLEAN.assign(
        logit=CLEAN["logit"].astype(str).map(Decimal)
    ).to_parquet(path),
    "book.xlsx": workbook,
    "table.parquet": lambda path: CLEAN.set_index("id").to_parquet(path),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_gives_pythons_answer(run, name):
    answer = json.loads(run(SAVED[name], *ASK, "--json", name=name))
    options = {"capacity": 3, "period": "when", "amount": "amount", "resamples": 50}
    expected = rm.compare(
        CLEAN, "situação", ["logit", "forest"], "rank", pos_label="fraude", **options
    )
    assert (answer["metric"], answer["champion"]) == ("caught", expected.champion)
    assert answer["too_close"] == expected.too_close
    for model, row in expected.table.iterrows():
        assert answer["models"].pop(model) | answer["intervals"][model] == pytest.approx(
            row.to_dict(), 1e-12
        )
    assert answer["models"] == {}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (edited("logit", 9, ""), "Column 'logit', row 9: the value is missing"),
        (edited("situação", 5, "NA"), "Column 'situação', row 5: the value is missing"),
        (
            "Title\n\n" + edited("when", 9, "").replace("\n", "\n\n \n", 1),
            "'when', row 13: the value",
        ),
        (edited("forest", 7, "#DIV/0!"), "Column 'forest', row 7: '#div/0!' is not a number"),
        (edited("forest", 7, "0,5"), "Column 'forest', row 7: '0,5' is not a number"),
        (edited("amount", 4, "-3"), "Column 'amount', row 4"),
        (edited("when", 6, "2019-02-30"), "Column 'when', row 6"),
        (edited("situação", 8, "talvez"), "3 different values.*row 8"),
        (CSV + "1,2,3\n", "Row 122 does not have the table.s 6 columns, but 3"),
        (CSV.replace("forest", "logit"), "more than one column 'logit'"),
        (CSV.replace("situação", "y"), "no column 'situação'"),
        (CLEAN.head(50).to_csv(date_format="%d/%m/%Y"), "'when', row 2.*--dates"),
        (
            CLEAN.assign(z="a").to_csv(index=False).replace(",a\n", ',"a\n', 1),
            "Row 2 opens a quote",
        ),
        (CSV.splitlines()[0], "no rows"),
        ("", "empty"),
        (bytes(range(256)), "not text"),
    ],
    ids=lambda value: str(value)[:40] if len(value) < 70 else "",
)
def test_a_bad_file_gets_a_message_with_its_column_and_row(run, content, message):
    assert pd.Series([run(content, *ASK)]).str.contains(message).item()


@pytest.mark.parametrize("name", ["broken.xlsx", "broken.parquet"])
def test_a_damaged_file_is_refused(run, name):
    assert "cannot be read" in run(CSV, *ASK, name=name)


def test_ambiguous_numbers_and_dates_are_settled_only_by_asking(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("price;day\n1.250;01/02/2019\n980;03/02/2019\n")
    with pytest.raises(ValueError, match="'price', row 2.*--decimal"):
        rm.read_table(path, ["price"])
    table = rm.read_table(path, decimal=",", day_first=True)
    assert table["price"].to_dict() == {2: 1250, 3: 980}
    assert table["day"].dt.month.tolist() == [2, 2]
    assert rm.read_table(path, ["DAY"], day_first=False)["DAY"].dt.month.tolist() == [1, 3]


def test_the_plain_answer_says_which_columns_it_used_and_why(run):
    said = " ".join(run(CLEAN.assign(ref=CLEAN["id"]).to_csv(), *ASK[:6]).split())
    assert "Models: logit, forest." in said
    assert all(f" {name} (" in said for name in ("Unnamed: 0", "id", "when", "amount", "ref"))
    assert "logit is the champion by lift (only the top 10%" in said


def test_counts_add_evidence_and_whole_weights_say_that_they_do_not(run):
    counts = CLEAN.assign(n=3).to_csv()
    assert "stand for 360 cases" in run(counts, *ASK, "--counts", "N")
    assert "pass them as --counts" in " ".join(run(counts, *ASK, "--weight", "n").split())


def test_a_score_that_is_no_probability_is_found_for_an_estimate(run):
    said = run(edited("logit", 7, "1.2"), *ASK[:5], "estimate")
    assert "Column 'logit', row 7: '1.2' is not a probability" in said


def test_text_labels_need_the_positive_one_named(run):
    assert "pass --positive" in run(CSV, "--truth", "situação", "--purpose", "rank")


def test_a_numeric_truth_and_coded_classes(run):
    price = CLEAN["amount"]
    table = pd.DataFrame({"price": price, "tree_price": price + 9, "b": price * 1.2, "rooms": 3})
    answer = json.loads(run(table.to_csv(), "--truth", "price", "--purpose", "estimate", "--json"))
    assert list(answer["models"]) == ["tree_price", "b"]
    assert answer["models"]["tree_price"]["rmse"] == pytest.approx(9)
    coded = CLEAN.assign(y=[0, 1, 2] * 40).to_csv()
    assert "only two classes" in run(coded, "--truth", "y", "--purpose", "estimate")


def test_an_undefined_value_is_null_in_json(run):
    options = ["--truth", "y", "--purpose", "decide", "--json"]
    answer = json.loads(run("y,a\nTRUE,0.1\nFALSE,0.2\nTRUE,0.3\n", *options))
    assert answer["models"]["a"]["precision"] is None


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_ROWS"])
def test_a_file_past_the_limit_is_sent_to_counts(run, monkeypatch, limit):
    monkeypatch.setattr(grid, limit, 100)
    assert "chapter 28" in run(CSV, *ASK)


def test_help_loads_nothing_heavy_and_an_error_has_no_traceback():
    command = [sys.executable, "-X", "importtime", "-m", "rightmetric", "compare"]
    done = subprocess.run([*command, "--help"], capture_output=True, text=True, check=True)
    assert "--purpose" in done.stdout and "numpy" not in done.stderr
    done = subprocess.run([*command, "gone.csv", *ASK], capture_output=True, text=True)
    assert done.returncode == 1 and "gone.csv: No such" in done.stderr
    assert "Traceback" not in done.stderr


def test_copying_the_chapters_never_overwrites_an_edit(tmp_path):
    folder = tmp_path / "meus capítulos"
    assert cli.main(["notebooks", str(folder)]) == 0
    edited, deleted, *_ = sorted(folder.glob("*.ipynb"))
    edited.write_text("mine")
    deleted.unlink()
    assert cli.main(["notebooks", str(folder)]) == 0
    assert edited.read_text() == "mine" and deleted.exists()


def test_the_readme_shows_what_the_command_prints(capsys, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[1])
    readme = Path("README.md").read_text(encoding="utf-8")
    command, shown = readme.split("$ rightmetric ")[1].split("\n...")[0].split("\n", 1)
    assert cli.main(command.split()) == 0
    assert " ".join(capsys.readouterr().out.split()).startswith(" ".join(shown.split()))
