"""The commands behind `make assignments` and `make grade`."""

import argparse
import json
import os
import sys
from pathlib import Path

from . import exports, feedback, grading, masters, pages
from .marks import Marks
from .masters import BUILD, PAGES, SOURCES, CourseworkError, Master


def build_all() -> None:
    """Build every assignment, and refresh the site's copies."""
    from . import build, environment  # Otter is slow to import, and grading has no need of it here

    wheel = environment.student_setup(BUILD / "student-setup")
    for master in masters.every():
        build.build(master, wheel, BUILD / master.name)
        pages.publish(master, BUILD / master.name / "student", PAGES)
        print(f"Built {os.path.relpath(BUILD / master.name)}")


def current_autograder(master: Master, built: Path) -> Path:
    """Return the autograder's zip, unless a file that it was built from has changed since."""
    record = built / "autograder" / SOURCES
    if not record.is_file():
        raise CourseworkError("There is no autograder yet. Run make assignments first.")
    changed = master.sources().items() ^ json.loads(record.read_text()).items()
    if names := ", ".join(sorted(dict(changed))):
        raise CourseworkError(f"The autograder is older than {names}. Run make assignments.")
    return record.with_name("autograder.zip")


def grade_folder(master: Master, folder: Path, built: Path, output: Path, seconds: float) -> None:
    """Grade each submission in turn, and write the marks and the feedback."""
    autograder = current_autograder(master, built)
    if output.resolve().is_relative_to(folder.resolve()):
        raise CourseworkError("Put MARKS outside SUBMISSIONS, or it would be graded next time.")
    marks, pages_folder = Marks(output, master), output.with_name(f"{output.stem}-feedback")
    folder = folder.absolute()
    alone = (folder.is_file() and folder.suffix.lower() != ".zip") or marks.has_student(folder)
    if not (handed_in := exports.submissions(folder, alone)):
        raise CourseworkError(f"There are no submissions in {folder}.")
    pages_folder.mkdir(parents=True, exist_ok=True)
    for number, (label, file) in enumerate(handed_in, 1):
        label = marks.label_of(label, (folder.parent if alone else folder) / label)
        result = grading.grade(exports.Submission(label, file), master, autograder, seconds)
        feedback.write(result, master, pages_folder)
        marks.enter(result)
        trouble = " (see its notes)" if result.notes else ""
        print(f"{number}/{len(handed_in)} {label!r}: {result.mark:g}{trouble}", flush=True)
    if shared := sum(map(bool, marks.column("same_id_as"))):
        print(f"{shared} submissions share an ID: see the column same_id_as.")
    print(f"Marks: {output}\nFeedback: {pages_folder}")


def main(arguments: list[str] | None = None) -> None:
    """Run a command."""
    parser = argparse.ArgumentParser(prog="python -m tools.coursework")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("build", help="write the student copies and the autograders")
    grade = commands.add_parser("grade", help="RUN a folder of students' notebooks, and mark them")
    grade.add_argument("assignment", help="such as a2")
    grade.add_argument("submissions", help="a folder or zip of notebooks, or one notebook")
    grade.add_argument("--marks", type=Path, help="default: _build/marks/NAME.csv")
    grade.add_argument("--timeout", type=float, default=180, help="seconds for each notebook")
    options = parser.parse_args(arguments)
    try:
        if options.command == "build":
            build_all()
            return
        master = masters.find(options.assignment)
        # An empty name would mean the current folder, and run whatever notebooks it holds.
        given = options.submissions
        folder = Path(os.path.expanduser(given))  # make passes on a ~ that the shell has left
        if not given or not folder.exists():
            raise CourseworkError(f"SUBMISSIONS must be a folder, zip or notebook, not {given!r}.")
        if not options.timeout > 0:
            raise CourseworkError("TIMEOUT must be a positive number of seconds.")
        output = options.marks or BUILD.with_name("marks") / f"{master.name}.csv"
        grade_folder(master, folder, BUILD / master.name, output.expanduser(), options.timeout)
    except (CourseworkError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
