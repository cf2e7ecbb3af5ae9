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

_TRAINING = re.compile(r"(train(ing)?|treino|treinamento|in.?sample)([ _-]?(set|data|\d+))?")
_TEST = re.compile(r"test.*|hold.?out|out.?of.?(sample|time)|oot")
_NAMES_A_SPLIT = re.compile(
    r"(.*[ _])?(split|partition)|(is|in)[ _]?(train.*|test.*|holdout)|train"
)
_NAMES_THE_MODEL = re.compile(r"(model|modelo|algorithm|classifier|estimator)([ _]?(name|id))?")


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
    read = file.rough(name)
    if read.dtype.kind in "biuf":  # 1 is 1.0
        equal |= (read == pd.to_numeric(value.replace(",", "."), errors="coerce")).fillna(False)
    return pd.Series(equal, read.index, dtype=bool)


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
        named = _NAMES_THE_MODEL.fullmatch(key(name))
        if 2 <= len(values) <= 100 and (named or _repeats_the_cases(file, codes, truth)):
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
    if not named and (len(others) == len(values) or len(values) > 10):
        return
    # In a column such as is_train, the test rows are the ones that say no.
    sought = ("0", "0.0", "false", "no") if "train" in key(name) else ("1", "1.0", "true", "yes")
    tests = [value for value in others if _TEST.fullmatch(value) or value in sought] or others
    ways = {"To keep the test rows": ["--where", f"{name}={tests[-1]}"]} if tests else {}
    raise Doubt(
        f"Column {name!r} ({listed(values)}) seems to mark rows that the models were trained or "
        "tuned on. Those favour the model that overfits most.",
        ways | {"If no model has seen any of the rows": ["--all-rows"]},
    )


def _repeats_the_cases(file: FileTable, codes: np.ndarray, truth: str) -> bool:
    """Say whether each group has the same truths: in the same order, or under the same IDs."""
    sizes = np.bincount(codes + 1)[1:]
    if codes.min() < 0 or np.ptp(sizes) or sizes[0] < 20:
        return False
    by_group = codes.argsort(kind="stable").reshape(len(sizes), -1)
    truths, ids = (pd.factorize(file.raw(name))[0][by_group] for name in (truth, file.names[0]))
    if len(np.unique(ids[0])) == sizes[0] and not np.ptp(np.sort(ids), axis=0).any():
        truths = np.take_along_axis(truths, ids.argsort(), axis=1)
    elif np.count_nonzero(np.diff(truths[0])) < 5:  # groups sorted by truth are alike by chance
        return False
    return not np.ptp(truths, axis=0).any()
