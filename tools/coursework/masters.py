"""Find the master notebooks, and read what they say about themselves."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / "assignments"
BUILD = ROOT / "_build" / "assignments"
PAGES = ROOT / "book" / "assignments"
SOURCES = "sources.json"  # beside an autograder: what it was built from


class CourseworkError(Exception):
    """Something that the instructor can put right, said without a traceback."""


@dataclass(frozen=True)
class Question:
    """A question of a master. A person marks the written ones."""

    name: str
    number: int
    title: str
    marks: float
    written: bool

    @property
    def heading(self) -> str:
        """The number and the title, as the student sees them."""
        return f"Question {self.number}. {self.title}"


@dataclass(frozen=True)
class Master:
    """An assignment, with its solutions and all its tests."""

    path: Path

    @property
    def name(self) -> str:
        """The file's name, which is also the assignment's."""
        return self.path.stem

    def cells(self) -> Any:
        """Read the cells."""
        return nbformat.read(self.path, as_version=4).cells

    def student_cells(self) -> Iterator[Any]:
        """Yield the cells that a student is given as they stand: all but solutions and tests."""
        inside = False
        for cell in self.cells():
            if cell.cell_type == "raw":
                inside = cell.source in ("# BEGIN SOLUTION", "# BEGIN TESTS")
            elif not inside:
                yield cell

    def brief(self) -> str:
        """Return the text that opens the assignment: its first Markdown cell."""
        return str(next(cell.source for cell in self.cells() if cell.cell_type == "markdown"))

    def questions(self) -> list[Question]:
        """Return the questions, with the marks that their cells add up to."""
        text = "\n".join(cell.source for cell in self.cells())
        found: list[Question] = []
        for block in re.findall(r"^# BEGIN QUESTION$(.*?)^# END QUESTION$", text, re.M | re.S):
            name = re.findall(r"^name: *(\S+)", block, re.M)[0]
            titles = re.findall(r"^## (?:Question \d+\. )?(.+)", block, re.M)
            marks = sum(map(float, re.findall(r"^points: *([\d.]+)", block, re.M)))
            written = "\nmanual: true" in block
            found.append(Question(name, len(found) + 1, [*titles, name][0], marks, written))
        return found

    def sources(self) -> dict[str, str]:
        """Return a fingerprint of each file that the autograder is built from, by its name."""
        others = {
            f"{each.name.split('-')[0]}_data.py" for each in every() if each.name != self.name
        }
        files = [self.path, self.path.with_name("otter.yml"), *self.path.parent.glob("*.py")]
        return {
            path.name: hashlib.sha256(path.read_bytes()).hexdigest()
            for path in sorted(files)
            if path.name not in others
        }


def every() -> list[Master]:
    """Return the masters, in order."""
    return [Master(path) for path in sorted(SOURCE.glob("*.ipynb"))]


def find(name: str) -> Master:
    """Return the master with this name, or with this first part of one, such as a2."""
    found = [master for master in every() if name in (master.name, master.name.split("-")[0])]
    if len(found) != 1:
        names = ", ".join(master.name for master in every())
        raise CourseworkError(f"ASSIGNMENT must be one of {names}, but it is {name!r}.")
    return found[0]
