"""Imports run one way: a module may use only those on a lower line."""

import ast
from pathlib import Path

import pytest

import rightmetric

PACKAGE = Path(rightmetric.__file__).parent
LAYERS = [
    "__main__",
    "cli",
    "commands",
    "report model_columns fraud_case",
    "comparison explore files datasets",
    "advice plot retail",
    "contest",
    "uncertainty",
    "bootstrap limits",
    "statistic scoring",
    "scores errors desk",
    "ranking periods",
    "confusion sorting",
    "inputs",
    "blocks catalogue results progress",
]
DEPTH = {name: depth for depth, line in enumerate(LAYERS) for name in line.split()}
FILES = [path.relative_to(PACKAGE) for path in sorted(PACKAGE.rglob("*.py"))]


def imported_by(file):
    for node in ast.walk(ast.parse((PACKAGE / file).read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level == len(file.parts):
            yield from [node.module.split(".")[0]] if node.module else [a.name for a in node.names]


@pytest.mark.parametrize("file", [each for each in FILES if each != Path("__init__.py")], ids=str)
def test_a_module_imports_only_from_lower_layers(file):
    own = DEPTH[file.parts[0].removesuffix(".py")]
    assert [name for name in imported_by(file) if DEPTH[name] <= own] == []


def test_the_data_need_none_of_the_metrics():
    assert {*imported_by(Path("datasets.py")), *imported_by(Path("retail.py"))} == {"retail"}
