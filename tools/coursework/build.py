"""Turn a master into a student copy and an autograder, with Otter."""

import json
import shutil
import tempfile
import zipfile
from pathlib import Path

import nbformat
from otter.assign import main as assign

from . import environment
from .masters import SOURCES, Master

GRADESCOPE_SOURCE = "/autograder/source"  # where Gradescope unpacks the zip


def build(master: Master, wheel: Path, folder: Path) -> None:
    """Write `student/` and `autograder/` in the folder."""
    with tempfile.TemporaryDirectory() as temporary:
        # Otter wants every file beside the master, and one of them is generated.
        stage = Path(temporary).resolve() / "source"
        shutil.copytree(master.path.parent, stage, ignore=shutil.ignore_patterns("__pycache__"))
        requirements = [
            *environment.pins(*environment.libraries()),
            f"{GRADESCOPE_SOURCE}/{wheel.name}",
        ]
        (stage / "gradescope-requirements.txt").write_text("\n".join(requirements))
        _name_the_questions(master, stage / master.path.name)
        result = stage.with_name("result")
        assign(str(stage / master.path.name), str(result), no_pdfs=True, no_run_tests=True)

        (dated,) = (result / "autograder").glob("*.zip")
        with zipfile.ZipFile(dated.rename(dated.with_name("autograder.zip")), "a") as archive:
            archive.write(wheel, wheel.name)
        (result / "autograder" / SOURCES).write_text(json.dumps(master.sources(), indent=1))
        _tidy(result / "student" / master.path.name)
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(result, folder)


def _name_the_questions(master: Master, copy: Path) -> None:
    """Put its question's heading before each hidden test's failure, for Gradescope to show."""
    notebook, questions = nbformat.read(copy, as_version=4), iter(master.questions())
    for cell in notebook.cells:
        if cell.source.startswith("# BEGIN QUESTION"):
            heading = json.dumps(next(questions).heading, ensure_ascii=False)
        elif "\nhidden: true\n" in cell.source and "\nfailure_message:" not in cell.source:
            labelled = f"\nhidden: true\nfailure_message: {heading}\n"
            cell.source = cell.source.replace("\nhidden: true\n", labelled, 1)
    nbformat.write(notebook, copy)


def _tidy(path: Path) -> None:
    """Make the copy the same on every build: Otter gives the cells it adds random IDs."""
    notebook = nbformat.read(path, as_version=4)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.source = cell.source.replace("_Points:_", "_Marks:_")
    nbformat.write(notebook, path)
