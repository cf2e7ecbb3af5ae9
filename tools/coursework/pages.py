"""Write what the site shows of an assignment: its brief, and its student copy as a zip."""

import zipfile
from pathlib import Path

from .masters import Master


def page(master: Master) -> str:
    """Return the brief, the marks, and the link to the student copy."""
    questions = master.questions()
    rows = [
        f"| {q.number}. {q.title} | {q.marks:g} | {'a person' if q.written else 'tests'} |"
        for q in questions
    ]
    lines = [
        f"<!-- make assignments writes this page from assignments/{master.path.name}. -->",
        "",
        master.brief(),
        "",
        "## Your copy",
        "",
        f"Download {{download}}`{master.name}.zip`, unpack it, and open the notebook inside.",
        "[The assignments](../assignments.md) says what to install, and how to get your marks.",
        "",
        "| Question | Marks | Marked by |",
        "|---|--:|---|",
        *rows,
        f"| Total | {sum(each.marks for each in questions):g} | |",
    ]
    return "\n".join(lines) + "\n"


def publish(master: Master, student: Path, folder: Path) -> None:
    """Write the page and the zip. The same master always gives the same bytes."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{master.name}.md").write_text(page(master), encoding="utf-8", newline="\n")
    names = sorted(path.relative_to(student).as_posix() for path in student.rglob("*.*"))
    with zipfile.ZipFile(folder / f"{master.name}.zip", "w") as archive:
        for name in names:
            # Undated and uncompressed, since zlib's output differs between versions.
            entry = zipfile.ZipInfo(f"{master.name}/{name}")
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            archive.writestr(entry, (student / name).read_text(encoding="utf-8"))
