"""The six assignments: what they award, what they hint, and what they give away.

Notebooks run in this process, against the tests unpacked from the real autograder zips.
test_assignments_grading.py takes the slow road, through Otter and a kernel.
"""

import ast
import contextlib
import json
import re
import sys
import warnings
import zipfile
from functools import cache
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest
import yaml
from otter.test_files.exception_test import ExceptionTestFile

from tools.coursework import build, environment, masters, pages

MASTERS = {master.name[:2]: master for master in masters.every()}
# Between them, these get each of the capstone's three briefs.
IDS = ["example", " 2024 0017", 20240020]
each_assignment = pytest.mark.parametrize("key", MASTERS)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return environment.student_setup(tmp_path_factory.mktemp("setup"))


@pytest.fixture(scope="module")
def built(tmp_path_factory, wheel):
    folder = tmp_path_factory.mktemp("built")
    with pytest.MonkeyPatch.context() as patch, plt.rc_context():
        for key, master in MASTERS.items():
            build.build(master, wheel, folder / key)
            with zipfile.ZipFile(folder / key / "autograder/autograder.zip") as archive:
                small = [name for name in archive.namelist() if name != wheel.name]
                archive.extractall(folder / key / "source", small)
            patch.syspath_prepend(folder / key / "source/files")
        patch.chdir(folder)  # Otter leaves a log
        patch.setattr(plt, "show", lambda: None)
        yield folder
    for name in ["audits", "checks", "keys", "seeds", *(f"{key}_data" for key in MASTERS)]:
        sys.modules.pop(name, None)


def run(path, student_id, carry_on=False):
    """Return the variables that a notebook leaves."""
    variables = {}
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code" and not cell.source.startswith("grader.check"):
            with contextlib.suppress(Exception if carry_on else ()):
                exec(cell.source, variables)
            if cell.source.startswith("STUDENT_ID"):
                variables["STUDENT_ID"] = student_id
    plt.close("all")
    return variables


@cache
def solved(built, key, student_id):
    return run(built / key / "autograder" / MASTERS[key].path.name, student_id)


def mark(folder, variables, only="*"):
    """Return each question's tests, having run them."""
    tests = [ExceptionTestFile.from_file(str(path)) for path in folder.glob(f"tests/{only}.py")]
    assert tests
    for test in tests:
        test.run(variables)
    return {test.name: test for test in tests}


def failures(test, hidden):
    results = [each for each in test.test_case_results if each.test_case.hidden == hidden]
    return " ".join(each.message for each in results if not each.passed)


@each_assignment
@pytest.mark.parametrize("student_id", IDS)
def test_the_solution_gets_the_marks_that_the_brief_lists(built, key, student_id):
    tests = mark(built / key / "source", solved(built, key, student_id))
    assert [test.summary() for test in tests.values() if not test.passed_all] == []
    listed = {each.name: each.marks for each in MASTERS[key].questions() if not each.written}
    assert {name: test.score for name, test in tests.items()} == listed


def test_the_ids_cover_every_brief(built):
    assert len({solved(built, "a6", each)["brief"]["department"] for each in IDS}) == 3


@each_assignment
@pytest.mark.parametrize("student_id", [..., "example"])
def test_the_blank_copy_gets_nothing_and_passes_no_check(built, key, student_id):
    variables = run(built / key / "student" / MASTERS[key].path.name, student_id, carry_on=True)
    for test in mark(built / key / "source", variables).values():
        assert not any(each.passed for each in test.test_case_results), test.name


@each_assignment
def test_the_blank_copy_runs_and_its_checks_say_what_is_missing(built, key):
    variables = run(built / key / "student" / MASTERS[key].path.name, "example")
    for test in mark(built / key / "student", variables).values():
        assert "No answer yet" in failures(test, hidden=False), test.summary()


# The assignment, the question, the wrong answer, the marks lost, and words from the hint.
# In these, the student's own check gives the hint.
CAUGHT_IN_THE_NOTEBOOK = [
    ("a1", "split", "split_rows = lambda n, s: np.split(np.arange(n), [n*6//10, n*8//10])", 2,
     "still in order"),
    ("a1", "gain", "information_gain = lambda l, r, f=information_gain: f(l, r) * np.log(2)", 2,
     "base 2"),
    ("a1", "curve", "rmse_of = lambda d, a, b, f=rmse_of: f(d, b, b)", 2, "rows that score it"),
    ("a1", "curve", "rmse_of = lambda d, a, b, f=rmse_of: f(d, a, b) ** 2", 2, "square root"),
    ("a1", "degree", "best_degree = 10; reported_rmse = rmse_of(10, train, train)", 4,
     "only on them"),
    ("a2", "outcomes", "outcomes = lambda y, p, f=outcomes: f(p, y)", 2, "FP and FN are swapped"),
    ("a2", "recall", "recall = precision", 2, "precision, not recall"),
    ("a2", "precision", "precision = recall", 2, "recall, not precision"),
    ("a2", "precision", "precision = lambda y, p, f=precision: np.nan_to_num(f(y, p))", 1,
     "undefined"),
    ("a2", "fbeta", "f_beta = lambda y, p, b, f=f_beta: f(y, p, 1 / b)", 1, "leans the wrong way"),
    ("a2", "auc", "auc = lambda y, s: np.mean(s[y == 1][:, None] > s[y == 0])", 1, "tie counts"),
    ("a2", "auc", "from sklearn.metrics import roc_auc_score as auc", 3, "it calls sklearn"),
    ("a2", "cutoff", "cutoff_for = lambda y, s, w: s.min()", 2, "lowest cut-off"),
    ("a2", "cutoff", "cutoff_for = lambda y, s, w, f=cutoff_for: s[s < f(y, s, w)].max()", 2,
     "equal to the cut-off"),
    ("a2", "elsewhere", "precision_there = rates['recall']", 2, "Picture 100,000"),
    ("a3", "seen", "frauds_seen = lambda a, b: b.claim.isin(a.claim).mean()", 2,
     "only the test rows that are frauds"),
    ("a3", "split", "split_claims = lambda t, f=split_claims: f(t.drop_duplicates('claim'))", 3,
     "later filing"),
    ("a3", "garages", "garage_rate = lambda a, b, f=garage_rate: f(b, b)", 3, "that is the leak"),
    ("a3", "garages", "garage_rate = lambda a, b: b.garage.map(a.groupby('garage').fraud.mean())",
     1, "new garage needs"),
    ("a3", "seen", "frauds_seen = lambda a, b, f=frauds_seen: f(a, b.drop_duplicates('claim'))", 2,
     "Count rows"),
    ("a3", "split", "split_claims = lambda t, f=split_claims: "
     "[p[p.filed <= end] for p, end in zip(f(t), ['2023-07-01', '2023-09-30', '2025'])]", 3,
     "evening of 30 September"),
    ("a3", "repair", "detect = lambda a, b, c, s, f=detect: f(a, c, c, s)", 4, "test labels"),
    ("a3", "repair", "detect = lambda a, b, c, s: np.ones(len(c))", 5, "twice the base rate"),
    ("a4", "errors", "rmse = mae", 1, "This is MAE"),
    ("a4", "r2", "r2 = lambda y, p: np.corrcoef(y, p)[0, 1] ** 2", 2, "squared correlation"),
    ("a4", "mape", "mape = lambda y, p, f=mape: f(p, y)", 2, "not by the forecast"),
    ("a4", "cost", "mean_cost = lambda y, p, a, b, f=mean_cost: f(y, p, b, a)", 2, "swapped"),
    ("a5", "lift", "lift = lambda y, s, k, f=lift: f(y, s, k) * y.mean()", 2, "This is precision"),
    ("a5", "skill", "brier_skill = lambda y, p: 1 - np.mean((y - p) ** 2) / 0.25", 2, "not 0.5"),
    ("a5", "correction", "corrected = lambda p, kept: p * kept", 2, "Scale the odds"),
    ("a5", "desk", "recovered = lambda t, p, c, f=recovered: f(t.assign(day=1), p, c)", 3,
     "Each day has its own"),
    ("a2", "auc", "auc = lambda y, s: 0.75", 3, "gave 0.75"),
    ("a2", "recall", "recall = lambda y, p: 0.6", 2, "gave 0.6"),
    ("a3", "repair", "detect = lambda a, b, c, s, f=detect: f(a, b, c, data.SCORES)", 1,
     "not in the list"),
    ("a3", "repair", "detect = lambda a, b, c, s: (r := c[s].sum(axis=1)) > r.quantile(0.9)", 1,
     "other test claims"),
    ("a6", "champion", "too_close = ''.join(too_close)", 3, "Give a list"),
]  # fmt: skip
# In these, a check would give the answer away, so the hint comes with the marks.
CAUGHT_BY_THE_GRADER = [
    ("a1", "degree", "best_degree = min(data.DEGREES[:9], key=lambda d: rmse_of(d, train, test)); "
     "reported_rmse = rmse_of(best_degree, train, test)", 2, "best on the test plants"),
    ("a1", "degree", "reported_rmse = rmse_of(best_degree, train, validation)", 2, "flatter"),
    ("a1", "learning", "gains_most = underfits", 1, "still falling"),
    ("a1", "promises", "verdicts = {k: 'better' if v > 0 else 'worse' for k, v in ahead.items()}",
     2, "standard errors"),
    ("a2", "curves", "racing = childrens", 1, "far left"),
    ("a2", "uses", "metric_for = {**metric_for, next(iter(metric_for)): 'accuracy'}", 1,
     "share of"),
    ("a3", "steps", "leaky_steps = list(range(1, 9))", 4, "no audit"),
    ("a3", "steps", "leaky_steps = [2, 3, 4, 5]", 2, "Step 8"),
    ("a3", "late", "late_scores = [latest.idxmax()]", 1, "rewritten for frauds"),
    ("a4", "managers", "complaints_champion = fleet_champion", 1, "RMSE"),
    ("a4", "residuals", "flip = {'too low': 'too high', 'too high': 'too low'}; "
     "faults = {k: flip.get(v, v) for k, v in faults.items()}", 1, "the truth is"),
    ("a4", "padding", "saving = cost_with(0, validation) - cost_with(padding, validation)", 2,
     "rows that chose"),
    ("a4", "updates", "verdicts = dict.fromkeys(verdicts, 'too close to call')", 2, "paired"),
    ("a5", "reliability", "calibration = dict(zip(rising, data.FAULTS[1::-1] + ['too low']))", 2,
     "so it is too"),
    ("a5", "money", "by_expected_duty = recovered(parcels, parcels.duty, capacity)", 2,
     "largest duties"),
    ("a5", "rivals", "verdicts = {k: 'worse' if 'close' in v else v for k, v in verdicts.items()}",
     1, "could be noise"),
    ("a5", "gains", "depth -= 0.1; lift_there = target / depth", 1, "still too low"),
    ("a6", "purpose", "metric = 'roc_auc'", 2, "Not roc_auc"),
    ("a6", "score", "business_score = lambda y, p: rm.Scores(y, p).roc_auc()", 4, "This is AUC"),
    ("a6", "champion", "too_close = []", 3, "could well be noise"),
    ("a6", "champion", "too_close = sorted(set('ABCDE') - {champion})", 3, "interval tells"),
    ("a6", "final", "final_score = business_score(validation.bad, validation[champion]); "
     "final_low, final_high = 0, 2 * final_score", 5, "loans that chose"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("hidden", "key", "question", "answer", "lost", "hint"),
    [(False, *case) for case in CAUGHT_IN_THE_NOTEBOOK]
    + [(True, *case) for case in CAUGHT_BY_THE_GRADER],
    ids=[f"{case[0]}-{case[1]}" for case in CAUGHT_IN_THE_NOTEBOOK + CAUGHT_BY_THE_GRADER],
)
def test_a_typical_mistake_costs_its_marks_and_is_named(
    built, hidden, key, question, answer, lost, hint
):
    variables = dict(solved(built, key, "example"))
    exec(answer, variables)
    with warnings.catch_warnings(action="ignore"):
        test = mark(built / key / "source", variables, question)[question]
        own = mark(built / key / "student", variables, question)[question]
    assert test.possible - test.score == lost, test.summary()
    assert hint in failures(test if hidden else own, hidden)
    assert own.passed_all == hidden
    assert "checks." not in test.summary() and "assert" not in test.summary()


@pytest.mark.parametrize(
    ("key", "questions"),
    [
        ("a1", ["degree"]),
        ("a2", ["promise", "elsewhere"]),
        ("a3", ["honest"]),
        ("a4", ["managers", "padding"]),
        ("a5", ["money"]),
        ("a6", ["baseline", "final"]),
    ],
)
def test_numbers_copied_from_a_friend_lose_marks(built, key, questions):
    copied = solved(built, key, "example") | {"STUDENT_ID": "Zoë 2041"}
    for name in questions:
        test = mark(built / key / "source", copied, name)[name]
        assert test.score < test.possible / 2, name


def test_an_id_survives_slips_in_typing_but_cannot_be_blank(built):
    import seeds

    assert len({seeds.generator(each, "t").random() for each in ("ab12", " AB 12", "ａb12")}) == 1
    assert seeds.generator(12, "t").random() == seeds.generator("12", "t").random()
    for blank in (..., None, " "):
        with pytest.raises(ValueError, match="Put your ID"):
            seeds.generator(blank, "t")


def test_every_question_in_a_pool_has_the_same_answer_in_the_key_and_the_solution(built):
    import keys

    pools = {
        "a1": ("TASKS", keys.KINDS),
        "a2": ("USES", keys.LABEL_METRICS),
        "a4": ("USES", keys.ERROR_METRICS),
        "a5": ("PLANS", keys.USES),
    }
    for key, (pool, answers) in pools.items():
        variables = solved(built, key, "example")
        assert set(getattr(variables["data"], pool)) == set(answers)
        assert variables["whole_pool"] == {name: each[0] for name, each in answers.items()}


@each_assignment
def test_the_autograder_installs_its_own_wheel_and_has_its_files(built, wheel, key):
    with zipfile.ZipFile(built / key / "autograder/autograder.zip") as archive:
        assert archive.getinfo(wheel.name).file_size == wheel.stat().st_size
        files = {name.removeprefix("files/") for name in archive.namelist()}
        installs = yaml.safe_load(archive.read("environment.yml"))["dependencies"][-1]["pip"]
    assert files >= {"checks.py", "seeds.py", "keys.py", f"{key}_data.py", "run_autograder"}
    assert f"/autograder/source/{wheel.name}" in installs
    assert any(line.startswith("scikit-learn==") for line in installs)


def test_a_student_gets_every_library_that_the_chapters_import(wheel):
    pins = wheel.with_name("requirements.txt").read_text(encoding="utf-8")
    for name in ("xgboost", "xgboost-cpu", "mlxtend", "imbalanced-learn", "jupyterlab", "tqdm"):
        assert f"\n{name}==" in pins


def test_on_gradescope_a_failed_hidden_test_names_its_question(built):
    variables = solved(built, "a2", "example") | {"racing": "nobody"}
    summary = mark(built / "a2" / "source", variables, "curves")["curves"].summary()
    assert "Question 8. Curves that cross" in summary


@each_assignment
def test_the_sites_copy_is_current(built, key, tmp_path):
    pages.publish(MASTERS[key], built / key / "student", tmp_path)
    for fresh in tmp_path.iterdir():
        committed = masters.PAGES / fresh.name
        assert committed.read_bytes() == fresh.read_bytes(), "Run make assignments."


def secrets(master):
    """Return what only an instructor may see: solution lines, notes, hidden tests and keys."""
    found, inside = set(), False
    for cell in master.cells():
        if cell.cell_type == "raw":
            inside = cell.source == "# BEGIN SOLUTION"
        elif "hidden: true" in cell.source:
            found.add(re.findall(r"def (\w+\()", cell.source)[0])
        elif inside and cell.cell_type == "markdown":
            found.update(line[2:60] for line in cell.source.splitlines() if len(line) > 60)
        elif inside:
            blocks = re.findall(r"# BEGIN SOLUTION.*?\n(.*?)# END SOLUTION", cell.source, re.S)
            lines = "".join(blocks).splitlines() + re.findall(r"(.*)# SOLUTION", cell.source)
            found.update(line.strip() for line in lines if len(line.strip()) > 45)
    key = ast.parse((masters.SOURCE / "keys.py").read_text(encoding="utf-8"))
    texts = [node.value for node in ast.walk(key) if isinstance(node, ast.Constant)]
    return found | {text for text in texts if isinstance(text, str) and len(text) > 45}


def readable(name, content):
    """Return the text of a file, and of the files inside it."""
    if name.endswith((".zip", ".whl")):
        with zipfile.ZipFile(content) as archive:
            return "\n".join(readable(each, archive.open(each)) for each in archive.namelist())
    if name.endswith(".ipynb"):
        notebook = json.load(content)
        return "\n".join(
            [str(notebook["metadata"])] + ["".join(c["source"]) for c in notebook["cells"]]
        )
    wanted = name.endswith((".py", ".md", ".html", ".txt", ".yml", "searchindex.js"))
    return content.read().decode() if wanted else ""


def text_of(*paths):
    texts = []
    for path in paths:
        for file in [path] if path.is_file() else filter(Path.is_file, path.rglob("*")):
            with file.open("rb") as content:
                texts.append(readable(file.name, content))
    return "\n".join(texts)


@each_assignment
def test_the_search_for_secrets_finds_them_where_they_belong(built, key):
    hidden, instructors = secrets(MASTERS[key]), text_of(built / key / "autograder")
    assert len(hidden) > 30
    assert [each for each in hidden if each not in instructors] == []


@pytest.mark.parametrize("place", ["student copies", "wheel", "site's sources", "site"])
def test_no_solution_or_hidden_test_gets_out(built, wheel, place):
    paths = {
        "student copies": [built / key / "student" for key in MASTERS],
        "wheel": [wheel],
        "site's sources": [masters.ROOT / "book", masters.ROOT / "notebooks"],
        "site": [masters.ROOT / "_build/html"],
    }[place]
    if not paths[0].exists():
        pytest.skip("Run make book first, as make test does.")
    public = text_of(*paths)
    assert "rightmetric" in public
    hidden = {"# BEGIN SOLUTION\n ", "hidden=True"}.union(*map(secrets, MASTERS.values()))
    assert [each for each in hidden if each in public] == []
