"""Grading a folder, through the real zip, Otter and a kernel."""

import csv
import io
import json
import shutil
import sys
import zipfile

import nbformat
import psutil
import pytest

from tools.coursework import __main__ as command
from tools.coursework import (
    build,
    environment,
    exports,
    grading,
    marks,
    masters,
    process,
    submission,
)

MASTER = masters.find("a2")
FORMULA = '=HYPERLINK("x")'


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    build.build(MASTER, environment.wheel(folder), folder / MASTER.name)
    return folder


def hand_in(built, path, *changes, first_cell=""):
    """Write the solution, with some text replaced, as a student's submission."""
    notebook = nbformat.read(built / MASTER.name / "autograder" / MASTER.path.name, as_version=4)
    notebook.cells = [cell for cell in notebook.cells if "Marking notes" not in cell.source]
    notebook.metadata.kernelspec.name = "my-own-conda-environment"
    for old, new in changes:
        (cell,) = [cell for cell in notebook.cells if old in cell.source]
        cell.source = cell.source.replace(old, new)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(first_cell))
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


def grade(built, folder, *options):
    output = folder.with_name("marks.csv")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(command, "BUILD", built)
        command.main(["grade", "a2", str(folder), "--marks", str(output), *options])
    with output.open(encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def inbox(tmp_path_factory):
    return tmp_path_factory.mktemp("class") / "handed in"


@pytest.fixture(scope="module")
def rows(built, inbox):
    hand_in(built, inbox / "a exits.ipynb", ("import otter", "import os; os._exit(1)"))
    hand_in(built, inbox / "submission_7/Zoë (1).ipynb", ('"example"', '"=AB 12"'))
    hand_in(built, inbox / "submission_7/.ipynb_checkpoints/old.ipynb")
    hand_in(
        built,
        inbox / "slips.ipynb",
        ('"example"', '"=ab12"'),
        ("np.mean(lead == 0) / 2", "0"),
        ("def f_beta(y_true, y_pred, beta):", "def f_beta(y_true, y_pred, beta)"),
        ("_Type your answer here, replacing this text._", FORMULA),
    )
    (inbox / "@essay.pdf").write_bytes(b"%PDF-1.7\xff")
    (inbox / "empty folder").mkdir()
    return grade(built, inbox, "--timeout", "900")


def test_the_solution_gets_full_marks_under_any_file_name_and_kernel(rows):
    row = rows["submission_7/Zoë (1).ipynb"]
    assert (row["mark"], row["out_of"], row["notes"]) == ("23", "23", "")


def test_a_broken_cell_and_a_slip_cost_only_their_own_marks(rows, inbox):
    row = rows["slips.ipynb"]
    assert (row["mark"], row["fbeta"], row["auc"]) == ("20", "0", "2")
    assert "SyntaxError" in row["notes"]
    feedback = (inbox.with_name("marks-feedback") / "slips.ipynb.txt").read_text(encoding="utf-8")
    assert "Question 5. AUC, by counting pairs: 2 of 3\n  A tie counts as half, and you" in feedback
    assert "checks." not in feedback and "No answer yet" not in feedback


def test_a_shared_id_is_shown_and_flagged(rows):
    assert rows["slips.ipynb"]["student_id"] == "'=ab12"
    assert {name: row["same_id_as"] for name, row in rows.items() if row["same_id_as"]} == {
        "slips.ipynb": "submission_7/Zoë (1).ipynb",
        "submission_7/Zoë (1).ipynb": "slips.ipynb",
    }


def test_what_cannot_be_graded_gets_a_mark_and_a_reason(rows):
    reasons = {
        "a exits.ipynb": "Python stopped",
        "'@essay.pdf": "not a Jupyter notebook",
        "empty folder": "No notebook",
    }
    for name, reason in reasons.items():
        assert rows[name]["mark"] == "0" and reason in rows[name]["notes"]
    assert len(rows) == 5


def test_a_written_answer_reaches_the_marks_file_as_text(rows):
    assert rows["slips.ipynb"]["shortfall_text"] == "'" + FORMULA
    assert rows["submission_7/Zoë (1).ipynb"]["shortfall_text"] == ""


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("+1", "'+1"),
        ("- a point\n- another", "'- a point\n'- another"),
        ("  =1", "'  =1"),
        ("\r=1", "'=1"),
        ("a;=1", "a;'=1"),
        ("recall = 0.9", "recall = 0.9"),
    ],
)
def test_no_text_can_start_a_formula(text, safe):
    assert marks.as_text(text) == safe


def test_running_out_of_time_does_not_stop_the_rest(built, tmp_path):
    folder = tmp_path / "in"
    hand_in(built, folder / "a.ipynb", first_cell="while True: pass")
    (folder / "b.ipynb").write_text("")
    first, second = grade(built, folder, "--timeout", "2").values()
    assert first["mark"] == "0" and "stopped after 2 seconds" in first["notes"]
    assert "damaged" in second["notes"]


def test_one_notebook_can_be_graded_alone(built, tmp_path):
    (tmp_path / "mine.ipynb").write_text("")
    (tmp_path / "checks.py").write_text("")
    assert list(grade(built, tmp_path / "mine.ipynb")) == ["mine.ipynb"]


def test_the_time_limit_reaches_a_child_in_its_own_session_as_a_kernel_is(tmp_path):
    script = """
import subprocess, sys
sleep = [sys.executable, "-c", "import time; time.sleep(90)"]
child = subprocess.Popen(sleep, start_new_session=True)
print(child.pid, flush=True)
child.wait()
"""
    assert not process.run([sys.executable, "-c", script], tmp_path, 3)
    try:
        child = psutil.Process(int((tmp_path / "log.txt").read_text()))
        psutil.wait_procs([child], timeout=2)
        assert child.status() == psutil.STATUS_ZOMBIE  # dead, where nothing reaps orphans
    except psutil.NoSuchProcess:
        pass


def test_the_instructors_variables_are_not_passed_on(tmp_path, monkeypatch):
    monkeypatch.setenv("GRADEBOOK_PASSWORD", "made up")
    assert process.run([sys.executable, "-c", "import os; print(*os.environ)"], tmp_path, 60)
    names = (tmp_path / "log.txt").read_text().split()
    assert "PATH" in names and "GRADEBOOK_PASSWORD" not in names


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ([], "not a Jupyter notebook"),
        ({"cells": [{"cell_type": "code", "source": 3}]}, "not a Jupyter notebook"),
        ({"cells": [], "metadata": {"otter": {"assignment_name": "a1"}}}, "another assignment"),
    ],
)
def test_a_file_that_only_looks_like_this_notebook_is_refused(tmp_path, content, reason):
    path = tmp_path / "mine.ipynb"
    path.write_text(json.dumps(content))
    with pytest.raises(submission.Ungradable, match=reason):
        submission.read(path, MASTER)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a9", "."], "must be one of a1-overfitting"),
        (["a2", ""], "must be a folder"),
        (["a2", "empty"], "no submissions"),
        (["a2", "empty", "--marks", "empty/marks.csv"], "outside SUBMISSIONS"),
        (["a2", "empty", "--timeout", "0"], "positive"),
        (["a1", "empty"], "make assignments first"),
    ],
)
def test_an_instructors_slip_is_explained(built, tmp_path, monkeypatch, arguments, message):
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(command, "BUILD", built)
    with pytest.raises(SystemExit, match=message):
        command.main(["grade", *arguments])


@pytest.mark.parametrize(
    "name", ["seeds.py", "keys.py", "a2_data.py", "otter.yml", MASTER.path.name]
)
def test_an_autograder_older_than_one_of_its_sources_is_refused(built, tmp_path, name):
    shutil.copytree(masters.SOURCE, tmp_path / "source")
    copy = masters.Master(tmp_path / "source" / MASTER.path.name)
    with copy.path.with_name("a1_data.py").open("a") as other:
        other.write("\n")
    assert command.current_autograder(copy, built / MASTER.name).is_file()
    with copy.path.with_name(name).open("a") as file:
        file.write("\n")
    with pytest.raises(masters.CourseworkError, match=f"older than {name}"):
        command.current_autograder(copy, built / MASTER.name)


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8-sig"), (";", "cp1252")])
def test_a_regrade_changes_its_own_row_alone(built, inbox, rows, tmp_path, separator, encoding):
    table = [{"name": f"Zoë {i}", **row, "essay": "=1+3"} for i, row in enumerate(rows.values())]
    table[0]["mark"] = "7"  # as an instructor has judged
    again = next(row for row in table if row["file"].startswith("submission_7"))
    with (tmp_path / "marks.csv").open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, list(table[0]), delimiter=separator)
        writer.writeheader()
        writer.writerows(table)
    result = grading.Result("Zoë (1).ipynb", ["=ab12"], {"auc": 3})
    sheet = marks.Marks(tmp_path / "marks.csv", MASTER)
    result.file = sheet.label_of(result.file, inbox / again["file"])
    sheet.enter(result)
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        after = list(csv.DictReader(file, delimiter=separator))
    changed = after.pop(table.index(again))
    assert after == [row for row in table if row is not again]
    assert [changed[key] for key in ("name", "essay", "mark")] == [again["name"], "=1+3", "3"]


def test_one_notebook_is_regraded_in_its_row_by_a_path_from_home(built, tmp_path, monkeypatch):
    for name in ("ann/work.ipynb", "bob/work.ipynb"):
        (tmp_path / "in" / name).parent.mkdir(parents=True)
        (tmp_path / "in" / name).write_text("")
    grade(built, tmp_path / "in")
    (tmp_path / "in/bob/work.ipynb").write_text(
        '{"cells": [], "metadata": {"otter": {"assignment_name": "a1"}}}'
    )
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setattr(command, "BUILD", built)
    command.main(["grade", "a2", "~/in/bob/work.ipynb", "--marks", "~/marks.csv"])
    sheet = marks.Marks(tmp_path / "marks.csv", MASTER)
    assert sheet.column("file") == ["ann/work.ipynb", "bob/work.ipynb"]
    assert ["another assignment" in note for note in sheet.column("notes")] == [False, True]


def test_a_notebook_that_comes_late_takes_its_students_row(built, tmp_path):
    for name in ("ann/essay.pdf", "bob/work.ipynb"):
        (tmp_path / "in" / name).parent.mkdir(parents=True)
        (tmp_path / "in" / name).write_text("")
    assert list(grade(built, tmp_path / "in")) == ["ann", "bob/work.ipynb"]
    (tmp_path / "in/ann/work.ipynb").write_text("")
    (tmp_path / "marks.csv").rename(tmp_path / "in/marks.csv")
    assert list(grade(built, tmp_path / "in/ann")) == ["ann/work.ipynb", "bob/work.ipynb"]


@pytest.mark.parametrize("header", ["name,grade", "file,student_id,mark,kinds,split,gain"])
def test_a_file_that_is_not_these_marks_is_left_alone(tmp_path, header):
    (tmp_path / "marks.csv").write_text(f"{header}\n")
    with pytest.raises(masters.CourseworkError, match="not a marks file of a2"):
        marks.Marks(tmp_path / "marks.csv", MASTER)


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


ANN, BOB = (f"A2_{who}_attempt_2027-01-04-10-00-00" for who in ("ann", "bob"))
EXPORTS = {
    "Blackboard": ([f"{ANN}_work.ipynb", f"{BOB}.txt"], [f"{ANN}.txt", f"{ANN}_seeds.py"]),
    "Blackboard, a PDF": ([f"{ANN}_essay.pdf"], [f"{ANN}.txt"]),
    "Brightspace": (["1-2 - Ann - 4 Jan/work.ipynb"], ["index.html"]),
    "Canvas": (["ann_12_345_work.ipynb", "bob_LATE_13_346_a.pdf"], ["ann_12_347_checks.py"]),
    "Moodle": (
        ["Ann_1_assignsubmission_file/a.ipynb"],
        ["Ann_1_assignsubmission_onlinetext/a.html"],
    ),
    "Gradescope": (["submission_1/work.ipynb"], ["submission_metadata.yml", "__MACOSX/._a.ipynb"]),
}


@pytest.mark.parametrize("packed", ["folder", "zip", "zip of the folder"])
@pytest.mark.parametrize("platform", EXPORTS)
def test_an_export_has_a_row_for_each_student_and_no_other(tmp_path, platform, packed):
    wanted, others = EXPORTS[platform]
    top = "export/" * (packed == "zip of the folder")
    (path := tmp_path / "export.zip").write_bytes(zipped({top + n: n for n in [*wanted, *others]}))
    if packed == "folder":
        shutil.unpack_archive(path, path := tmp_path / "export")
    found = exports.submissions(path)
    assert [each.label for each in found] == wanted
    assert [submission.content(each.file).decode() for each in found] == wanted


def test_a_students_own_zip_is_opened_and_no_name_leads_out_of_the_folder(tmp_path):
    own = zipped({"a2/work.ipynb": "", "a2/seeds.py": "", "../../out.ipynb": ""})
    (tmp_path / "export.zip").write_bytes(zipped({"ann.zip": own, "bob.zip": "damaged"}))
    labels = [each.label for each in exports.submissions(tmp_path / "export.zip")]
    assert labels == ["ann.zip/a2/work.ipynb", "bob.zip"]


@pytest.mark.parametrize("master", masters.every(), ids=lambda master: master.name)
def test_all_that_is_written_under_a_question_is_kept(master, tmp_path):
    with zipfile.ZipFile(masters.PAGES / f"{master.name}.zip") as archive:
        path = tmp_path / archive.extract(f"{master.name}/{master.path.name}", tmp_path)
    question, notebook = master.questions()[-1], nbformat.read(path, as_version=4)
    assert submission.written_answer(submission.read(path, master), master, question) == ""
    *_, working, provided, _ = notebook.cells
    working.source += "\nprint(1)"
    provided.source += " First."
    notebook.cells.insert(-1, nbformat.v4.new_markdown_cell("Second.\n\nThird."))
    notebook.cells.append(nbformat.v4.new_raw_cell("Last."))
    notebook.cells.insert(3, nbformat.v4.new_markdown_cell("A note to myself."))
    nbformat.write(notebook, path)
    found = submission.written_answer(submission.read(path, master), master, question)
    assert found == "First.\n\nSecond.\n\nThird.\n\nLast.\n\nCode:\nprint(1)"
