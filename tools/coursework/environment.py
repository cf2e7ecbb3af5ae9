"""What students and Gradescope install: the helper's wheel, and the book's own pins."""

import re
import shutil
import tomllib
from pathlib import Path
from typing import Any

from hatchling.builders.wheel import WheelBuilder

from .masters import ROOT, SOURCE


def wheel(folder: Path) -> Path:
    """Build the helper's wheel, with no network."""
    return Path(next(WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])))


def _project() -> Any:
    return tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def libraries() -> list[str]:
    """Return what the chapters import, and so what a student may use in an assignment."""
    return [each for each in _project()["optional-dependencies"]["book"] if "jupyter" not in each]


def pins(*extras: str) -> list[str]:
    """Return the exact versions of the helper's dependencies and of these other packages."""
    wanted = {re.split(r"[^\w-]", line)[0] for line in [*_project()["dependencies"], *extras]}
    files = (ROOT / "requirements.txt", SOURCE / "requirements.txt")
    lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    return [line for line in lines if line.partition("==")[0] in wanted]


def student_setup(folder: Path) -> Path:
    """Write all that a student installs, so that none needs the repository. Return the wheel."""
    shutil.rmtree(folder, ignore_errors=True)
    built = wheel(folder)
    lines = [*pins(*libraries(), "jupyterlab", "otter-grader"), f"./{built.name}"]
    (folder / "requirements.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    return built
