"""The page of feedback that each student gets."""

import textwrap
from pathlib import Path

from .grading import Result
from .masters import Master


def write(result: Result, master: Master, folder: Path) -> None:
    """Write what the student lost marks for, in a file named after the submission."""
    parts = [f"{master.name}: {result.mark:g} marks from the tests", *result.notes]
    for question in master.questions():
        if question.written:
            heading = f"{question.heading}: to be marked by a person, out of {question.marks:g}"
            parts.append(f"{heading}\n{result.written.get(question.name) or '(no answer found)'}")
        else:
            earned = result.marks.get(question.name, 0)
            # A check in the notebook may be stricter than the marks are.
            hints = result.feedback.get(question.name, []) if earned < question.marks else []
            lines = [textwrap.indent(hint, "  ") for hint in hints]
            heading = f"{question.heading}: {earned:g} of {question.marks:g}"
            parts.append("\n".join([heading, *lines]))
    path = folder / f"{result.file}.txt"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n\n".join(parts) + "\n", encoding="utf-8", errors="replace")
