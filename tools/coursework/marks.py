"""Write the marks file, and each student's feedback."""

import csv
import re
from collections import defaultdict
from pathlib import Path

from .grading import Result
from .masters import Master


def as_text(text: str) -> str:
    """Put an apostrophe before anything that a spreadsheet would run as a formula."""
    text = re.sub(r"[\x00-\x08\x0b-\x1f]", "", text).encode(errors="replace").decode()
    # Where the list separator is a semicolon or a tab, a cell can begin after one, or after a
    # line break, even inside quotes.
    return re.sub(r"""(^|[;\t\n])(?=[ "]*[=+\-@＝＋－＠])""", r"\1'", text)


def write_csv(results: list[Result], master: Master, path: Path) -> None:
    """Write a row for each submission: who, the mark, any trouble, then each question."""
    questions = master.questions()
    tested = [question for question in questions if not question.written]
    written = [question.name for question in questions if question.written]
    header = ["file", "student_id", "mark", "out_of", "same_id_as", "notes"]
    header += [question.name for question in tested] + [f"{name}_text" for name in written]
    # With the byte order mark, Excel reads accented names rightly.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(header)
        for result, others in zip(results, sharing(results), strict=True):
            writer.writerow(
                [
                    as_text(result.file),
                    as_text(" ".join(result.ids)),
                    f"{result.mark:g}",
                    f"{sum(question.marks for question in tested):g}",
                    as_text(", ".join(others)),
                    as_text(" ".join(result.notes)),
                    *(f"{result.marks.get(question.name, 0):g}" for question in tested),
                    *(as_text(result.written.get(name, "")) for name in written),
                ]
            )


def sharing(results: list[Result]) -> list[list[str]]:
    """Return, for each submission, the other files that used one of its IDs."""
    users = defaultdict(set)
    for result in results:
        for student_id in result.ids:
            users[student_id].add(result.file)
    return [
        sorted(set().union(*(users[each] for each in result.ids)) - {result.file})
        for result in results
    ]


def write_feedback(result: Result, master: Master, folder: Path) -> None:
    """Write what the student lost marks for, in a file named after the submission."""
    parts = [f"{master.name}: {result.mark:g} marks from the tests", *result.notes]
    for question in master.questions():
        if question.written:
            heading = f"{question.title}: to be marked by a person, out of {question.marks:g}"
            parts.append(f"{heading}\n{result.written.get(question.name) or '(no answer found)'}")
        else:
            earned = result.marks.get(question.name, 0)
            hints = _hints(result.feedback.get(question.name, ""))
            parts.append("\n".join([f"{question.title}: {earned:g} of {question.marks:g}", *hints]))
    path = folder / f"{result.file}.txt"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n\n".join(parts) + "\n", encoding="utf-8", errors="replace")


def _hints(summary: str) -> list[str]:
    """Keep each failure's message once, without the hidden test's code that Otter quotes."""
    messages = re.findall(r"Error at line \d+ in test .*\n.*\n *(.*)", summary)
    return [f"  {each.removeprefix('AssertionError: ')}" for each in dict.fromkeys(messages)]
