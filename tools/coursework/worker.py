"""Run one notebook through the autograder's zip, in a process that can be stopped.

python -m tools.coursework.worker NOTEBOOK ZIP RESULT.json
"""

import json
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient.exceptions import DeadKernelError
from otter.run import main as run

# Asking the kernel, since the ID that the source shows may not be the one that was used.
_ASK_FOR_IDS = "import json, seeds\nprint(json.dumps(sorted(seeds.USED)))"


def _ids(notebook: Any) -> list[str]:
    cell = [cell for cell in notebook.cells if cell.source == _ASK_FOR_IDS][-1]
    try:
        return [str(each) for each in json.loads(cell.outputs[-1].text.splitlines()[-1])]
    except (ValueError, LookupError, AttributeError, TypeError):
        return []


def _errors(notebook: Any) -> list[str]:
    return [
        f"{output.ename}: {output.evalue:.120} (in the cell that starts {cell.source[:40]!r})"
        for cell in notebook.cells
        for output in cell.get("outputs", [])
        if output.output_type == "error"
    ]


def _hints(test: Any) -> list[str]:
    """Return each failure's message once, without Otter's first line, which only says "failed"."""
    failures = (each.message for each in test.test_case_results if not each.passed)
    return list(dict.fromkeys(message.partition("\n")[2] for message in failures))


def grade(path: Path, autograder: Path) -> dict[str, Any]:
    """Return the marks, feedback, IDs and errors, or the reason why there are none."""
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(_ASK_FOR_IDS))
    nbformat.write(notebook, path)
    try:
        results = run(str(path), autograder=str(autograder), output_dir=str(path.parent))
    except DeadKernelError:
        return {"failure": "Python stopped part-way: the notebook exits, or ran out of memory."}
    errors = _errors(results.notebook)
    if results.has_catastrophic_failure():
        return {"failure": " ".join(["The tests could not run.", *errors[-1:]])}
    return {
        "marks": {name: test.score for name, test in results.results.items()},
        "feedback": {name: _hints(test) for name, test in results.results.items()},
        "ids": _ids(results.notebook),
        "errors": errors,
    }


if __name__ == "__main__":
    submitted, archive, result = map(Path, sys.argv[1:])
    result.write_text(json.dumps(grade(submitted, archive)), encoding="utf-8")
