"""What the checks use to compare an answer, and to say what is wrong with it.

A mistake is named only when the answer is just what that mistake gives. Otherwise the message says
what came back, and what should have.
"""

import copy
import dis
import functools
import re
import sys
import warnings
from collections.abc import Callable, Collection, Mapping, Sequence
from types import FrameType
from typing import Any

import numpy as np
import pandas as pd
from otter.test_files.exception_test import ExceptionTestFile

Mistakes = Mapping[str, Any]  # from a hint to the value that earns it

_BLANK = "No answer yet. Replace the dots, and run that cell until it ends without an error."
_OTHER_NAMES = {
    "auc": "roc auc",
    "brier score": "brier",
    "reinforcement learning": "reinforcement",
    "too close": "too close to call",
}


def _message_alone(_: Any, error: Exception) -> str:
    if isinstance(error, AssertionError):
        return str(error)
    return f"The answer is not in the form asked for. Using it gave {type(error).__name__}: {error}"


# Otter quotes the test's own code, which buries the hint and shows a hidden test on Gradescope.
# It has no setting for that.
ExceptionTestFile._generate_error_message = _message_alone


def answered(value: Any) -> Any:
    """Return the value, unless it is still blank or was never set."""
    assert value is not ..., _BLANK
    assert value is not None, (
        "The answer has no value. Either its cell was not run or stopped at an error, its name is "
        "spelt differently, or it comes from a function that returns nothing."
    )
    return value


def _numbers(value: Any) -> Any:
    """Return the value as an array of numbers, or None if it is something else."""
    try:
        return None if value is None else np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        return None


def _show(value: Any) -> str:
    if isinstance(value, pd.DataFrame) and len(value) > 12:
        return f"a table of {len(value)} rows"
    if isinstance(value, pd.DataFrame):
        columns = ", ".join(f"{name}: {_show(column)}" for name, column in value.items())
        return f"table({columns})"
    if isinstance(value, np.ndarray | pd.Series | list | tuple) and np.iterable(value):
        shown = [_show(each) for each in list(value)[:12]]
        return f"[{', '.join(shown)}{', ...' * (len(value) > 12)}]"
    if isinstance(value, float | np.floating):
        return f"{value:.7g}"
    return f"{value!s:.60}".replace("<", "(").replace(">", ")")  # Otter shows this as HTML


def _is_rounded(got: Any, want: Any, digits: int) -> bool:
    """Say whether got is want, rounded to at least so many significant digits, or decimals."""
    for decimals in range(-7, 7):
        kept = (want == 0) | (np.abs(want) >= 10.0 ** (digits - 1 - decimals))
        enough = decimals >= max(digits, 3) or kept.all()
        if enough and np.allclose(got, want.round(decimals), 1e-12, 0, equal_nan=True):
            return True
    return False


def _distance(got: Any, want: Any, digits: int = 2, near: float = 1e-9) -> float:
    """Return the largest relative error, which is 0 for a fair rounding."""
    got, want = _numbers(got), _numbers(want)
    if got is None or want is None or got.size != want.size:
        return np.inf
    got, want = got.ravel(), want.ravel()
    if np.allclose(got, want, 1e-4, near, equal_nan=True) or _is_rounded(got, want, digits):
        return 0
    with np.errstate(all="ignore"):
        errors = np.where(np.isclose(got, want, equal_nan=True), 0, np.abs(got / want - 1))
    return float(np.nan_to_num(errors, nan=np.inf).max())


def _shows(got: Any, mistaken: Any) -> bool:
    """Say whether an answer is a mistake's value. Two digits could agree by chance."""
    return _distance(got, mistaken, digits=3) == 0


def _hint(got: Any, mistakes: Mistakes) -> str:
    """Return the hint of the one mistake that gives this answer, if just one does."""
    fitting = [hint for hint, value in mistakes.items() if _shows(got, value)]
    return f"{fitting[0]} " if len(fitting) == 1 else ""


def expect(
    got: Any, want: Any, mistakes: Mistakes | None = None, also: Collection[Any] = ()
) -> None:
    """Compare a result with the answer, and with those that other right methods `also` give.

    It may be rounded. It may be out by one part in 1,000, unless it is nearer to a known mistake.
    """
    got = [answered(each) for each in got] if isinstance(got, list) else answered(got)
    mistakes = mistakes or {}
    right = min(_distance(got, each) for each in [want, *also])
    wrong = min((_distance(got, each) for each in mistakes.values()), default=np.inf)
    if right > min(1e-3, wrong):
        hint = _hint(got, mistakes)
        raise AssertionError(f"{hint}You gave {_show(got)}, and the answer is {_show(want)}.")


def number(got: Any, low: float, high: float, hint: str) -> None:
    """Check that an answer is one number in a range. The hint says what the range is."""
    value = _numbers(answered(got))
    assert value is not None and value.shape == (), f"Give a single number, not {_show(got)}."
    assert low <= value <= high, f"{hint} You gave {_show(got)}."


def figure(got: Any, low: float, high: float, hint: str) -> None:
    """Check that a measured result is plausible, and has enough digits to be marked."""
    number(got, low, high, hint)
    one_digit = 0 < abs(got) < 0.1 and round(got, 2) == got
    assert not one_digit, f"{_show(got)} has one significant digit. If you rounded it, give more."


def ends(low: Any, high: Any, want: Any, least: float = 0) -> None:
    """Compare an interval with `want`, allowing for another sound method and another seed."""
    slack = max(0.2 * (want.high - want.low), least)
    hint = f"A 95% interval runs from about {want.low:.3g} to {want.high:.3g}."
    number(low, want.low - slack, want.low + slack, hint)
    number(high, want.high - slack, want.high + slack, hint)


def _call(function: Any, arguments: Sequence[Any]) -> str:
    return f"{getattr(function, '__name__', 'Your function')}({', '.join(map(_show, arguments))})"


def _is_blank(function: Any) -> bool:
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    steps = list(dis.get_instructions(code)) if code else []
    idle = ("RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST")
    return bool(steps) and all(step.opname in idle for step in steps)


def tried(function: Any, *arguments: Any) -> Any:
    """Call a function on copies of the arguments. If that fails, say on which input."""
    assert callable(answered(function)), f"This should be a function, not {_show(function)}."
    try:
        with warnings.catch_warnings(action="ignore"):
            result = function(*copy.deepcopy(arguments))
    except AssertionError:
        raise
    except Exception as error:
        hint = "A power is written with **, not with ^. " * bool(
            re.search(r"for \^|xor", str(error))
        )
        cause = f"{type(error).__name__}: {error!s:.200}"
        raise AssertionError(f"{hint}{_call(function, arguments)} stopped with {cause}") from None
    assert result is not ... and not (result is None and _is_blank(function)), _BLANK
    return result


def cases(
    function: Any,
    inputs: Sequence[Sequence[Any]],
    wants: Sequence[Any],
    mistakes: Mistakes | None = None,
    exact: bool = False,
) -> None:
    """Try a function on some inputs. A mistake has a value for each, and must explain them all."""
    results = [tried(function, *arguments) for arguments in inputs]
    known = {"Give a fraction, not a percentage.": [100 * np.array(want) for want in wants]}
    known |= mistakes or {}
    fitting = [hint for hint, values in known.items() if all(map(_shows, results, values))]
    for arguments, got, want in zip(inputs, results, wants, strict=True):
        if _distance(got, want, near=5e-5) or (exact and not np.allclose(got, want, 1e-4)):
            hint = f"{fitting[0]} " if len(fitting) == 1 else ""
            gave = f"gave {_show(got)}, and should give {_show(want)}"
            raise AssertionError(f"{hint}{_call(function, arguments)} {gave}.")


def agrees(function: Any, reference: Callable[..., Any], *arguments: Any, **options: Any) -> None:
    """Compare a function with a reference. If they differ, show that on the fewest rows."""

    def compare(given: Sequence[Any]) -> None:
        cases(function, [given], [reference(*given)], **options)

    try:
        compare(arguments)
    except AssertionError:
        for rows in range(2, 13):
            few = [each[:rows] if np.ndim(each) else each for each in arguments]
            if _is_defined(reference, few):
                compare(few)
        raise


def _is_defined(reference: Callable[..., Any], arguments: Sequence[Any]) -> bool:
    try:
        with warnings.catch_warnings(action="error"):
            return bool(np.isfinite(reference(*arguments)).all())
    except (ValueError, IndexError, Warning):
        return False


def from_scratch(function: Any) -> Callable[..., Any]:
    """Wrap a function so that it fails if it leaves the work to a library of metrics."""

    @functools.wraps(answered(function))
    def watched(*arguments: Any) -> Any:
        used = set()

        def note(frame: FrameType, event: str, argument: Any) -> None:
            used.add(str(frame.f_globals.get("__name__")).partition(".")[0])

        previous = sys.getprofile()
        sys.setprofile(note)
        try:
            result = function(*arguments)
        finally:
            sys.setprofile(previous)
        borrowed = [name for name in ("rightmetric", "sklearn", "scipy") if name in used]
        assert not borrowed, f"Write this one from scratch: it calls {borrowed[0]}."
        return result

    return watched


def on_arrays_or_columns(function: Any) -> Callable[..., Any]:
    """Wrap a function that may have been written for NumPy's arrays or for pandas' columns."""

    @functools.wraps(answered(function))
    def either(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except (AttributeError, TypeError):
            return function(*(pd.Series(each) if np.ndim(each) else each for each in arguments))

    return either


def _word(text: Any) -> str:
    """Return a choice in one spelling: "ROC_AUC" and "Model A" are "roc auc" and "a"."""
    word = " ".join(re.sub(r"[_-]", " ", str(answered(text))).casefold().split())
    word = re.sub(r"^(model|scanner|candidate|step) ", "", word)
    return _OTHER_NAMES.get(word, word)


def option(got: Any, options: Collection[Any]) -> Any:
    """Return the option that an answer names, without saying whether it is right."""
    by_word = {_word(each): each for each in options}
    found = [each for each in options if isinstance(got, float) and got == each]
    assert found or _word(got) in by_word, f"{_show(got)} is not one of {list(options)}."
    return found[0] if found else by_word[_word(got)]


def entry(answers: Any, name: str) -> Any:
    """Return one answer from a dictionary of them."""
    is_table = isinstance(answered(answers), Mapping | pd.Series)
    assert is_table, 'Give a dictionary: {"name": answer, ...}.'
    found = {_word(key): value for key, value in answers.items()}
    assert _word(name) in found, f"There is no answer for {name!r}."
    return answered(found[_word(name)])


def options(answers: Any, names: Collection[str], allowed: Collection[str]) -> None:
    """Check that a dictionary gives each name an answer from the list."""
    for name in names:
        option(entry(answers, name), allowed)


def pick(got: Any, right: str, why: str) -> None:
    """Compare a choice. `why` explains the right one, and does not guess the student's reason."""
    assert _word(got) == _word(right), f"Not {_show(got)}. {why}"


def members(got: Any, allowed: Collection[Any]) -> set[Any]:
    """Return a list of choices as a set, having checked that each is on offer."""
    listed = not isinstance(answered(got), str) and isinstance(got, Collection)
    assert listed, "Give a list, in square brackets, even of one item or none."
    return {option(item, allowed) for item in got}
