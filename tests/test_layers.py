"""Imports run one way: a part of the package may use only those on an earlier line."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

import rightmetric

PACKAGE = Path(rightmetric.__file__).parent
LAYERS = [
    "inputs results datasets",
    "metrics",
    "uncertainty catalogue",
    "choice",
    "plot",
    "explore fraud_case",
    "command",
    "__main__",
]
DEPTH = {name: depth for depth, line in enumerate(LAYERS) for name in line.split()}
FILES = [path.relative_to(PACKAGE) for path in sorted(PACKAGE.rglob("*.py"))]


def parts_imported_by(file):
    package = ".".join(["rightmetric", *file.parts[:-1]])
    for node in ast.walk(ast.parse((PACKAGE / file).read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{each.name}".split(".")[1] for each in node.names)


@pytest.mark.parametrize("file", [each for each in FILES if each != Path("__init__.py")], ids=str)
def test_a_part_imports_only_from_earlier_layers(file):
    own = file.parts[0].removesuffix(".py")
    assert {part for part in parts_imported_by(file) if DEPTH[part] >= DEPTH[own]} <= {own}
