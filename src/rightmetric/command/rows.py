"""Which of a file's rows are scored: `--where`, and doubts about the rest."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..results import listed
from .doubt import Doubt
from .files import FileTable, cells
from .files.grid import key

_TRAINING = re.compile(r"(train(ing)?|treino|treinamento|in.?sample|dev)([ _-]?(set|data|\d+))?")
_UNSEEN = re.compile(r"test.*|val(id.*)?|eval.*|hold.?out|out.?of.?(sample|time)|oot")
_NAMES_A_SPLIT = re.compile(
    r"(.*[ _])?(split|partition)|(is|in)[ _]?(train|test).*|(is[ _]?)?holdout|train|_partind_"
)
_NAMES_THE_MODEL = re.compile(
    r"(modelo?|algo(rithm)?|classifier|estimator|learner|method|wflow)([ _]?(name|id))?"
)


def conditions(file: FileTable, where: Sequence[tuple[str, str]]) -> list[tuple[str, bool, str]]:
    """Return each `--where` as its column, whether it keeps or drops, and its value."""
    return [(file.find(n.removesuffix("!")), not n.endswith("!"), value) for n, value in where]


def keep_where(file: FileTable, wanted: Sequence[tuple[str, bool, str]]) -> None:
    """Keep the rows that have, in each column, one of its = values and none of its != ones."""
    allowed: dict[str, list[pd.Series]] = defaultdict(list)
    kept: list[pd.Series] = []
    for name, keeps, value in wanted:
        equal = _equals(file, name, value)
        if not equal.any():
            known = cells.as_text(file.raw(name)).dropna().unique()[:8].tolist()
            raise ValueError(f"No row has {value!r} in column {name!r}. It starts with {known}.")
        (allowed[name] if keeps else kept).append(equal if keeps else ~equal)
    kept += [pd.concat(choices, axis="columns").any(axis="columns") for choices in allowed.values()]
    if kept:
        every = pd.concat(kept, axis="columns").all(axis="columns")
        if not every.any():
            raise ValueError("No row meets all of the conditions of --where.")
        file.keep(every.index[every])


def _equals(file: FileTable, name: str, value: str) -> pd.Series:
    codes, distinct = pd.factorize(cells.as_text(file.raw(name)).fillna(""))
    equal = np.array([key(each) == key(value) for each in distinct])[codes]
    if not equal.any() and (read := file.rough(name)).dtype.kind in "biuf":  # 1 may be written 1.0
        equal = (read == pd.to_numeric(value.replace(",", "."), errors="coerce")).fillna(False)
    return pd.Series(equal, file.raw(name).index, dtype=bool)


def worth_a_look(file: FileTable, taken: Sequence[str]) -> list[str]:
    """Return the columns that may say what kind of row each is: by their name, or as labels."""
    free = [name for name in file.names if name not in taken]
    text = [name for name in free if not file.starts_with_a_number(name)][:30]
    patterns = _NAMES_A_SPLIT, _NAMES_THE_MODEL
    return [n for n in free if n in text or any(each.fullmatch(key(n)) for each in patterns)]


def refuse_doubtful(file: FileTable, names: Sequence[str], truth: str, chosen: set[str]) -> None:
    """Raise if a column marks training rows, or several models' rows for the same cases."""
    for name in names:
        raw = file.raw(name)
        if raw.head(cells.SAMPLE).nunique() > 100:
            continue
        codes, written = pd.factorize(cells.as_text(raw))
        values = list(dict.fromkeys(map(key, written[:101])))
        if name not in chosen:
            _refuse_a_split(name, values)
        named = bool(_NAMES_THE_MODEL.fullmatch(key(name)))
        if 2 <= len(values) <= 100 and _repeats_the_cases(file, codes, truth, named):
            raise Doubt(
                f"The cases seem to repeat for each value of {name!r} ({listed(values[:5])}), "
                "so several models would be pooled as one. Give each model a column of its own.",
                {
                    "To score one of them": ["--where", f"{name}={values[0]}"],
                    "If every row is a different case": ["--all-rows"],
                },
            )


def _refuse_a_split(name: str, values: list[str]) -> None:
    others = [value for value in values if not _TRAINING.fullmatch(value)]
    named = _NAMES_A_SPLIT.fullmatch(key(name)) and 2 <= len(values) <= 3
    # A train may also be a way to travel, so its company counts.
    in_company = any(map(_UNSEEN.fullmatch, others)) or (len(values) <= 2 and "dev" not in values)
    if not (named or (len(others) < len(values) and in_company)):
        return
    # In a column such as is_train, the test rows are the ones that say no.
    marks_tests = re.search("test|holdout", key(name))
    sought = ("1", "1.0", "true", "yes") if marks_tests else ("0", "0.0", "false", "no")
    tests = [value for value in others if _UNSEEN.fullmatch(value) or value in sought] or others
    tests.sort(key=lambda value: not value.startswith(("val", "eval")))  # the best comes last
    ways = {"To keep the test rows": ["--where", f"{name}={tests[-1]}"]} if tests else {}
    raise Doubt(
        f"Column {name!r} ({listed(values)}) seems to mark rows that the models were trained or "
        "tuned on. Those favour the model that overfits most.",
        ways | {"If no model has seen any of the rows": ["--all-rows"]},
    )


def _repeats_the_cases(file: FileTable, groups: np.ndarray, truth: str, named: bool) -> bool:
    """Say whether the groups have the same truths: in the same order, or under the same IDs.

    If their column is named as the model, it is enough that they have each truth equally often.
    """
    sizes = np.bincount(groups + 1)[1:]
    if groups.min() < 0 or sizes.min() < 0.8 * sizes.max() or sizes.min() < (2 if named else 20):
        return False
    truths = pd.factorize(file.raw(truth))[0]
    if not np.ptp(sizes):
        by_group = truths[groups.argsort(kind="stable")].reshape(len(sizes), -1)
        shuffled = np.count_nonzero(np.diff(by_group[0])) >= 5  # sorted groups are alike by chance
        if (named or shuffled) and not np.ptp(np.sort(by_group) if named else by_group, 0).any():
            return True
    ids, distinct = pd.factorize(file.raw(file.names[0]), use_na_sentinel=False)
    if not sizes.max() <= len(distinct) <= 1.25 * sizes.max():
        return False
    return bool((pd.Series(truths).groupby(ids).nunique() == 1).all())
