"""Read what a student handed in, and say why if it cannot be graded."""

import json
import zipfile
import zlib
from importlib.resources.abc import Traversable
from typing import Any

import nbformat

from .masters import Master, Question

LARGEST = 50_000_000  # bytes
_UNANSWERED = "_Type your answer here, replacing this text._"


class Ungradable(Exception):
    """The reason why a submission gets no marks."""


def content(file: Traversable) -> bytes:
    """Return a file's bytes. It may be inside a zip, where its stated size cannot be trusted."""
    try:
        with file.open("rb") as opened:
            found = opened.read(LARGEST + 1)
    except (OSError, RuntimeError, zipfile.error, zlib.error):
        raise Ungradable("The file is damaged, or needs a password.") from None
    if len(found) > LARGEST:
        raise Ungradable(f"The file is larger than {LARGEST // 10**6} MB.")
    return bytes(found)


def read(file: Traversable, master: Master) -> Any:
    """Return the submission as a fresh notebook, with only its text and its tags."""
    if not file.is_file():
        raise Ungradable("No notebook was found here.")
    try:
        raw = json.loads(content(file))
        cells = [_cell(cell) for cell in raw["cells"]]
        name = raw.get("metadata", {}).get("otter", {}).get("assignment_name", master.name)
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Ungradable("This is not a Jupyter notebook, or the file is damaged.") from None
    if name != master.name:
        raise Ungradable(f"This is a copy of another assignment, {name!s:.60}.")
    # The student's own kernel, under whatever name, does not exist on this machine.
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "otter": {"assignment_name": name}}
    return nbformat.v4.new_notebook(cells=cells, metadata=metadata)


def _cell(raw: Any) -> Any:
    make = {"code": nbformat.v4.new_code_cell, "markdown": nbformat.v4.new_markdown_cell}
    make["raw"] = make["markdown"]  # a written answer may be in one
    # Half of a surrogate pair is valid JSON, but no file could then be written with it.
    cell = make[raw["cell_type"]]("".join(raw["source"]).encode(errors="replace").decode())
    cell.metadata["tags"] = sorted({str(tag) for tag in raw.get("metadata", {}).get("tags", [])})
    return cell


def written_answer(notebook: Any, master: Master, question: Question) -> str:
    """Return all that the student wrote under a question: the words, and then any code.

    That is each cell from its heading to the next question's, and any that carries its tag.
    """
    prompts = (c for c in master.student_cells() if c.cell_type != "code" or c.source[0] == "#")
    given = {line for cell in prompts for line in cell.source.splitlines()}
    given |= {"<!-- BEGIN QUESTION -->", "<!-- END QUESTION -->"}
    given |= {f"_{word}:_ {question.marks:g}" for word in ("Marks", "Points")}
    headings = {f"## {each.heading}": each for each in master.questions()}
    words: list[str] = []
    code: list[str] = []
    current = None
    for cell in notebook.cells:
        lines = cell.source.replace(_UNANSWERED, "").splitlines()
        current = next((headings[line] for line in lines if line in headings), current)
        if current == question or f"answer-{question.name}" in cell.metadata["tags"]:
            own = "\n".join(line for line in lines if not line.strip() or line not in given)
            (code if cell.cell_type == "code" else words).append(own.strip())
    working = "\n\n".join(filter(None, code))
    return "\n\n".join(filter(None, [*words, working and f"Code:\n{working}"]))
