"""Find the submissions in a folder or a zip, as a learning platform exports them."""

import io
import re
import zipfile
from collections.abc import Iterator
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple

from .masters import CourseworkError
from .submission import Ungradable, content

# Brightspace's list, Gradescope's list, and what file managers leave behind.
_NOBODYS = re.compile(
    r"\..*|__MACOSX|index\.html?|submission_metadata\.yml|Thumbs\.db|desktop\.ini"
)
# How Blackboard, Canvas, Brightspace and Moodle start the names of one student's files.
_OWNER = re.compile(
    r".*_attempt_\d{4}(-\d\d){5}|[a-z-]+_(LATE_)?\d+(?=_\d+_)"
    r"|\d+-\d+ - .*? - |.*_\d+_assignsubmission"
)


class Submission(NamedTuple):
    """A file that was handed in, and the name of its row in the marks."""

    label: str
    file: Traversable


def submissions(path: Path, one_students: bool = False) -> list[Submission]:
    """Return each notebook, and one entry for each student who handed in something else."""
    entries: list[Traversable]
    if one_students:
        entries = [path]
    elif path.suffix.lower() == ".zip" and path.is_file():
        if not zipfile.is_zipfile(path):
            raise CourseworkError(f"{path} is damaged, or is no zip.")
        top = zipfile.Path(path)
        inside = [each for each in top.iterdir() if not each.name.startswith((".", "__MACOSX"))]
        of_the_folder = len(inside) == 1 and inside[0].is_dir()  # and not of its contents
        entries = _entries(inside[0] if of_the_folder else top)
    else:
        entries = _entries(path)
    by_owner: dict[str, list[Traversable]] = {}
    for entry in entries:
        owner = _OWNER.match(entry.name)
        by_owner.setdefault(owner[0] if owner else entry.name, []).append(entry)
    found = []
    for own in by_owner.values():
        notebooks = [each for entry in own for each in _notebooks(entry, entry.name)]
        # Whoever has no notebook still needs a row. A notebook may have lost its ending, too.
        other = max(
            own, key=lambda entry: (".ipynb" in entry.name, not entry.name.endswith(".txt"))
        )
        found += notebooks or [Submission(other.name, other)]
    return found


def _entries(folder: Traversable) -> list[Traversable]:
    inside = (each for each in folder.iterdir() if each.name and not _NOBODYS.fullmatch(each.name))
    return sorted(inside, key=lambda each: each.name)


def _notebooks(entry: Traversable, label: str, zips_left: int = 2) -> Iterator[Submission]:
    if entry.is_file() and entry.name.lower().endswith(".zip") and zips_left:
        try:
            entry, zips_left = zipfile.Path(io.BytesIO(content(entry))), zips_left - 1
        except (Ungradable, zipfile.error):
            return
    elif entry.is_file():
        if entry.name.lower().endswith(".ipynb"):
            yield Submission(label, entry)
        return
    elif not entry.is_dir():  # a broken link
        return
    for each in _entries(entry):
        yield from _notebooks(each, f"{label}/{each.name}", zips_left)
