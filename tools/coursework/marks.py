"""The marks file. Grading changes the rows that it grades, and leaves the rest as they are."""

import csv
import io
import re
from collections import defaultdict
from pathlib import Path

import charset_normalizer

from .grading import Result
from .masters import CourseworkError, Master


def as_text(text: str) -> str:
    """Put an apostrophe before anything that a spreadsheet would run as a formula."""
    text = re.sub(r"[\x00-\x08\x0b-\x1f]", "", text).encode(errors="replace").decode()
    # Where the list separator is a semicolon or a tab, a cell can begin after one, or after a
    # line break, even inside quotes.
    return re.sub(r"""(^|[;\t\n])(?=[ "]*[=+\-@＝＋－＠])""", r"\1'", text)


class Marks:
    """A marks file, with whatever an instructor has added to it."""

    def __init__(self, path: Path, master: Master) -> None:
        self.path, self.questions = path, master.questions()
        self.header: list[str] = []
        self.rows: list[list[str]] = []
        self.separator = ","
        ours = list(self._cells(Result("")))
        if path.exists() and path.stat().st_size:
            self._read()
            # An instructor may delete a column or two, but not most of the questions.
            kept = sum(question.name in self.header for question in self.questions)
            if "file" not in self.header or kept < len(self.questions) / 2:
                raise CourseworkError(
                    f"{path} is not a marks file of {master.name}. Give MARKS another name."
                )
        self.header += [""] * (max(map(len, self.rows), default=0) - len(self.header))
        self.header += [name for name in ours if name not in self.header]
        for row in self.rows:
            row += [""] * (len(self.header) - len(row))

    def _read(self) -> None:
        # A spreadsheet may have saved it again, with the encoding and separator of its country.
        encodings = ["utf_8", "utf_16", "cp1252"]
        text = str(
            charset_normalizer.from_path(self.path, cp_isolation=encodings, threshold=10).best()
        )
        self.separator = max(",;\t", key=text.partition("\n")[0].count)
        csv.field_size_limit(max(csv.field_size_limit(), len(text)))  # an answer may be long
        self.header, *self.rows = csv.reader(
            io.StringIO(text, newline=""), delimiter=self.separator
        )

    def _cells(self, result: Result) -> dict[str, str]:
        tested = [question for question in self.questions if not question.written]
        written = [question.name for question in self.questions if question.written]
        return {
            "file": as_text(result.file),
            "student_id": as_text(" ".join(result.ids)),
            "mark": f"{result.mark:g}",
            "out_of": f"{sum(question.marks for question in tested):g}",
            "same_id_as": "",
            "notes": as_text(" ".join(result.notes)),
            **{question.name: f"{result.marks.get(question.name, 0):g}" for question in tested},
            **{f"{name}_text": as_text(result.written.get(name, "")) for name in written},
        }

    def column(self, name: str) -> list[str]:
        """Return one cell of each row."""
        return [row[self.header.index(name)] for row in self.rows]

    def has_student(self, folder: Path) -> bool:
        """Say whether a folder or a zip is one student's, from a class that has been graded."""
        return any(each.partition("/")[0] == as_text(folder.name) for each in self.column("file"))

    def label_of(self, label: str, whole_path: Path) -> str:
        """Return a submission's label as it was when graded with the rest of its class."""
        known, parts = self.column("file"), whole_path.parts
        longer = ("/".join(parts[i:]) for i in range(len(parts) - len(Path(label).parts)))
        return next((each for each in longer if as_text(each) in known), label)

    def enter(self, result: Result) -> None:
        """Put a result in its row, or in a new one, and save the file."""
        cells, known = self._cells(result), self.column("file")
        # A student's folder has the row, if it had no notebook in it.
        places = [
            known.index(n) for n in (cells["file"], cells["file"].split("/")[0]) if n in known
        ]
        if not places:
            self.rows.append([""] * len(self.header))
        row = self.rows[places[0] if places else -1]
        earlier_id, earlier_mark = (row[self.header.index(name)] for name in ("student_id", "mark"))
        new_id = earlier_id.lstrip("0") != cells["student_id"].lstrip("0")
        if earlier_id and (new_id or earlier_mark != cells["mark"]):
            replaced = f"This replaces a mark of {earlier_mark} under the ID {earlier_id}."
            cells["notes"] = as_text(" ".join([*result.notes, replaced]))
        for name, cell in cells.items():
            row[self.header.index(name)] = cell
        self._flag_shared_ids()
        self._save()

    def _flag_shared_ids(self) -> None:
        users, files = defaultdict(set), self.column("file")
        ids = [cell.removeprefix("'").split() for cell in self.column("student_id")]
        for file, used in zip(files, ids, strict=True):
            for student_id in used:
                users[student_id].add(file)
        for row, file, used in zip(self.rows, files, ids, strict=True):
            others = {other for each in used for other in users[each]} - {file, ""}
            row[self.header.index("same_id_as")] = ", ".join(sorted(others))

    def _save(self) -> None:
        # Written beside it and then renamed, so that stopping part-way loses nothing.
        draft = self.path.with_name(f".{self.path.name}.draft")
        # With the byte order mark, Excel reads accented names rightly.
        with draft.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter=self.separator).writerows([self.header, *self.rows])
        draft.replace(self.path)
