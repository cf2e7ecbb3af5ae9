"""The commands behind `make assignments` and `make grade`."""

import argparse
import os
import sys
from pathlib import Path

from . import grading, marks, masters, pages, submission
from .masters import BUILD, PAGES, CourseworkError, Master


def build_all() -> None:
    """Build every assignment, and refresh the site's copies."""
    from . import build, environment  # Otter is slow to import, and grading has no need of it here

    wheel = environment.student_setup(BUILD / "student-setup")
    for master in masters.every():
        build.build(master, wheel, BUILD / master.name)
        pages.publish(master, BUILD / master.name / "student", PAGES)
        print(f"Built {os.path.relpath(BUILD / master.name)}")


def grade_folder(master: Master, folder: Path, built: Path, output: Path, seconds: float) -> None:
    """Grade each submission in turn, and write the marks and the feedback."""
    autograder = built / "autograder" / "autograder.zip"
    if not autograder.is_file():
        raise CourseworkError("There is no autograder yet. Run make assignments first.")
    if autograder.stat().st_mtime < master.path.stat().st_mtime:
        raise CourseworkError("The master is newer than its autograder. Run make assignments.")
    if output.resolve().is_relative_to(folder.resolve()):
        raise CourseworkError("Put MARKS outside SUBMISSIONS, or it would be graded next time.")
    if not (files := submission.files(folder)):
        raise CourseworkError(f"There are no submissions in {folder}.")
    feedback = output.with_name(f"{output.stem}-feedback")
    feedback.mkdir(parents=True, exist_ok=True)
    results = []
    for number, path in enumerate(files, 1):
        label = path.name if path == folder else path.relative_to(folder).as_posix()
        results.append(result := grading.grade(path, label, master, autograder, seconds))
        marks.write_feedback(result, master, feedback)
        marks.write_csv(results, master, output)  # each time, so that stopping loses nothing
        trouble = " (see its notes)" if result.notes else ""
        print(f"{number}/{len(files)} {label!r}: {result.mark:g}{trouble}", flush=True)
    if shared := sum(map(bool, marks.sharing(results))):
        print(f"{shared} submissions share an ID: see the column same_id_as.")
    print(f"Marks: {output}\nFeedback: {feedback}")


def main(arguments: list[str] | None = None) -> None:
    """Run a command."""
    parser = argparse.ArgumentParser(prog="python -m tools.coursework")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("build", help="write the student copies and the autograders")
    grade = commands.add_parser("grade", help="RUN a folder of students' notebooks, and mark them")
    grade.add_argument("assignment", help="such as a2")
    grade.add_argument("submissions", help="a folder of notebooks, or one notebook")
    grade.add_argument("--marks", type=Path, help="default: _build/marks/NAME.csv")
    grade.add_argument("--timeout", type=float, default=180, help="seconds for each notebook")
    options = parser.parse_args(arguments)
    try:
        if options.command == "build":
            build_all()
            return
        master = masters.find(options.assignment)
        # An empty name would mean the current folder, and run whatever notebooks it holds.
        if not options.submissions or not Path(options.submissions).exists():
            given = options.submissions
            raise CourseworkError(f"SUBMISSIONS must be a folder or a notebook, not {given!r}.")
        if not options.timeout > 0:
            raise CourseworkError("TIMEOUT must be a positive number of seconds.")
        output = options.marks or BUILD.with_name("marks") / f"{master.name}.csv"
        folder = Path(options.submissions)
        grade_folder(master, folder, BUILD / master.name, output, options.timeout)
    except (CourseworkError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
