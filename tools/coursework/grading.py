"""Grade one submission. Whatever is wrong with it, the result is a mark and a reason."""

import json
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import nbformat

from . import process, submission
from .exports import Submission
from .masters import Master
from .submission import Ungradable


@dataclass
class Result:
    """What one submission earned, by question."""

    file: str
    ids: list[str] = field(default_factory=list)
    marks: dict[str, float] = field(default_factory=dict)
    feedback: dict[str, list[str]] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def mark(self) -> float:
        """The total from the tests."""
        return sum(self.marks.values())


def grade(handed_in: Submission, master: Master, autograder: Path, seconds: float) -> Result:
    """Run the notebook afresh against the hidden tests."""
    result = Result(handed_in.label)
    try:
        notebook = submission.read(handed_in.file, master)
        for question in (each for each in master.questions() if each.written):
            result.written[question.name] = submission.written_answer(notebook, master, question)
        outcome = _run(notebook, master, autograder, seconds)
    except Ungradable as reason:
        result.notes.append(str(reason))
        return result
    result.ids, result.marks, result.feedback = (outcome[k] for k in ("ids", "marks", "feedback"))
    if not result.ids:
        result.notes.append("No student ID was given.")
    if len(result.ids) > 1:
        result.notes.append("More than one student ID was used.")
    if errors := outcome["errors"]:
        result.notes.append(f"Cells that failed: {len(errors)}. The first: {errors[0]}")
    return result


def _run(notebook: Any, master: Master, autograder: Path, seconds: float) -> Any:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        copy, answer = folder / master.path.name, folder / "outcome.json"
        nbformat.write(notebook, copy)
        arguments = [str(path.resolve()) for path in (copy, autograder, answer)]
        command = [sys.executable, "-m", "tools.coursework.worker", *arguments]
        if not process.run(command, folder, seconds):
            raise Ungradable(f"It was stopped after {seconds:g} seconds. Is a loop endless?")
        try:
            outcome = json.loads(answer.read_text(encoding="utf-8"))
        except (OSError, ValueError):
            log = (folder / "log.txt").read_text(encoding="utf-8", errors="replace").strip()
            last_line = log.rpartition("\n")[2]
            raise Ungradable(f"The autograder failed: {last_line:.200}") from None
    if "failure" in outcome:
        raise Ungradable(outcome["failure"])
    return outcome
