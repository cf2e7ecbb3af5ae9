"""Every right answer earns its marks under any ID, and no wrong one is falsely diagnosed.

A few IDs are tried by default. For more: AUDIT_IDS=100 pytest tests/test_assignments_fairness.py
"""

import ast
import inspect
import os
import re
import sys
import warnings
from functools import cache

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from tests import assignment_answers as answers
from tools.coursework import masters

# The first four have had right answers marked wrong.
IDS = ["dc0004", "as4411", "s0007", "s0029", *(f"id{n}" for n in range(1000))]
IDS = IDS[: int(os.environ.get("AUDIT_IDS", 4))]
KEYS = [master.name[:2] for master in masters.every()]


@pytest.fixture(scope="module", autouse=True)
def _as_in_the_assignments_folder():
    with pytest.MonkeyPatch.context() as patch, plt.rc_context():
        patch.syspath_prepend(masters.SOURCE)
        patch.setattr(plt, "show", lambda: None)
        patch.setattr("otter.Notebook", lambda: None)
        yield
    for path in masters.SOURCE.glob("*.py"):
        sys.modules.pop(path.stem, None)


@cache
def code_of(key):
    """Return the cells that solve an assignment, and each question's tests with their marks."""
    solution, tests = [], {}
    for cell in masters.find(key).cells():
        if cell.source.startswith("# BEGIN QUESTION"):
            own = tests[re.search(r"name: (\w+)", cell.source)[1]] = []
        elif "# BEGIN TEST CONFIG" in cell.source:
            found = {}
            exec(cell.source.rpartition("\n\n\ntest_")[0], found)
            own.append((found.popitem()[1], float(re.search(r"points: (\S+)", cell.source)[1])))
        elif cell.cell_type == "code":
            solution.append(cell.source)
    return solution, tests


def solved(key, student_id):
    variables = {}
    for source in code_of(key)[0]:
        exec(source.replace('"example"', repr(student_id)), variables)
    plt.close("all")
    exec(answers.SETUP, variables)
    return variables


def failures(key, question, variables, answer=""):
    """Return the message and the marks of each test that an answer fails."""
    variables, failed = dict(variables), []
    with warnings.catch_warnings(action="ignore"):
        exec(answer, variables)
        for test, marks in code_of(key)[1][question]:
            try:
                test(*map(variables.get, inspect.signature(test).parameters))
            except AssertionError as error:
                failed.append((str(error), marks))
    return failed


@cache
def diagnoses():
    """Return every hint that names a mistake: each is a sentence that is a dictionary's key."""
    sources = [path.read_text(encoding="utf-8") for path in masters.SOURCE.glob("*.py")]
    sources += [c.source for m in masters.every() for c in m.cells() if c.cell_type == "code"]
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    keys = [key for node in nodes if isinstance(node, ast.Dict) for key in node.keys]
    keys += [node.slice for node in nodes if isinstance(node, ast.Subscript)]
    texts = {str(key.value) for key in keys if isinstance(key, ast.Constant)}
    return {text for text in texts if text.endswith(".")}


def wrongly_named(failed, words):
    named = (hint for hint in diagnoses() for message, _ in failed if message.startswith(hint))
    return [hint for hint in named if words is None or words not in hint]


@pytest.fixture(scope="module")
def example():
    return cache(lambda key: solved(key, "example"))


def by_question(cases):
    return [pytest.param(*case, id=f"{case[0]}-{case[1]}") for case in cases]


@pytest.mark.parametrize(("key", "question", "answer"), by_question(answers.RIGHT_FUNCTIONS))
def test_a_right_function_passes_every_test(example, key, question, answer):
    assert failures(key, question, example(key), answer) == []


@pytest.mark.parametrize(
    ("key", "question", "answer", "words"), by_question(answers.WRONG_FUNCTIONS)
)
def test_a_wrong_function_is_told_so_in_the_notebook(example, key, question, answer, words):
    failed = failures(key, question, example(key), answer)
    (visible,) = [message for message, marks in failed if not marks]
    assert wrongly_named(failed, words) == [] and "No answer yet" not in visible
    assert words is None or words in visible


@pytest.mark.parametrize("student_id", IDS)
@pytest.mark.parametrize("key", KEYS)
def test_results_are_marked_alike_under_any_id(key, student_id):
    variables = solved(key, student_id)
    right = [case[1:] for case in answers.RIGHT_RESULTS if case[0] == key]
    for question, answer in [*dict.fromkeys((question, "") for question, _ in right), *right]:
        # An answer that happens to be 0.0500 gets a reminder about rounding, which costs nothing.
        failed = failures(key, question, variables, answer)
        assert [each for each in failed if "If you rounded it" not in each[0]] == [], answer
    for question, answer, words in (case[1:] for case in answers.WRONG_RESULTS if case[0] == key):
        assert wrongly_named(failures(key, question, variables, answer), words) == [], answer


@pytest.mark.parametrize(("key", "question", "answer", "words"), by_question(answers.WRONG_RESULTS))
def test_a_wrong_result_loses_marks(example, key, question, answer, words):
    failed = failures(key, question, example(key), answer)
    assert sum(marks for _, marks in failed) > 0
    assert words is None or words in " ".join(message for message, _ in failed)


def test_a_cell_that_failed_is_not_called_blank(example):
    (message, _), *_ = failures("a2", "auc", example("a2") | {"auc": None})
    assert "stopped at an error" in message and "No answer yet" not in message


def test_a_hidden_test_shows_a_small_input(example):
    answer = "auc = lambda y, s: np.mean(s[y == 1][:, None] > s[y == 0])"
    message, _ = failures("a2", "auc", example("a2"), answer)[-1]
    assert re.fullmatch(r"\S+\(\[[^.]{4,40}\], \[.{4,60}\]\) gave .*, and should give .*", message)


def fingerprint(value):
    """Return a sum that changes if any number of a student's data does, or moves."""
    if isinstance(value, dict):
        value = [[sum(map(ord, str(key))), each] for key, each in value.items()]
    if isinstance(value, list):
        return sum(place * fingerprint(each) for place, each in enumerate(value, 1))
    if isinstance(value, pd.DataFrame):
        numbers = value.select_dtypes("number").to_numpy(dtype=float).ravel()
        return float(np.abs(numbers) @ (np.arange(numbers.size) % 7 + 1))
    return 0 if isinstance(value, str) else value


# Worked notebooks are run again when they are marked, so these must never change.
DATA = {
    "a1": {"tasks": 6470.0, "trial": 727189.4, "learning_curves": 57935.0011, "sorters": 44984.81},
    "a2": {"uses": 8467.0, "welds": 27254.536, "other_factory": 7478.8338},
    "a3": {"claims": 113973911.0, "audit_log": 830273.283},
    "a4": {
        "uses": 3483.0,
        "deliveries": 2506302.63,
        "prices": 1650.0,
        "panels": 2282793.39,
        "updates": 436751.75,
    },
    "a5": {"plans": 3298.0, "capacity": 9.0, "target": 0.6, "parcels": 6047588.63},
    "a6": {"brief": 1982.0, "loans": 475775270.0},
}


@pytest.mark.parametrize("key", KEYS)
def test_an_id_gets_the_data_that_it_has_always_had(key):
    data = __import__(f"{key}_data")
    found = {name: fingerprint(getattr(data, name)("ab1234")) for name in DATA[key]}
    assert found == pytest.approx(DATA[key], rel=1e-6)
