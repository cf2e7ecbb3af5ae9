"""Check each number in a chapter's prose against what the chapter computes.

A Markdown cell that has numbers ends in a comment, which no reader sees:

    The tree caught 152 frauds, or 72%, at a cut-off of 0.5: more than half.

    <!-- checked
    152 = outcomes.tp
    72% = outcomes.recall()
    "more than half": outcomes.recall() > 0.5
    given 0.5 (the default cut-off)
    -->

Computed numbers are listed in the order in which they appear, so that two cannot swap places. Each
expression runs in the chapter's own kernel, at that point in the chapter.
"""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

BLOCK = re.compile(r"^<!-- checked\n(.*?)^-->[ \t]*$", re.DOTALL | re.MULTILINE)
_DIGITS = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+"
_NUMBER = re.compile(rf"(?:(?<![\w)}}%])-)?(?<![^\W_])(?<!\.)(?:{_DIGITS})%?")
_NOT_QUANTITIES = re.compile(
    "|".join(
        [
            r"```.*?```",
            r"`(?=[^`]*[A-Za-z])[^`\n]*`",  # code, unless it is only a number
            r"\]\([^)]*\)|</?[A-Za-z][^<>]*>",  # link targets and HTML tags
            r"^(?:#+ |[ >]*)\d+\. ",  # the number of a title or of a list item
            r"\b(?:chapters|days)\s+\d+(?:(?:,|\s+to|,?\s+and)\s+\d+)+\b(?![.,]\d|%)",
            r"\b(?:chapter|exercise|assignment|scenario|step|day)\s+\d\d?\b(?![.,]\d|%)",
        ]
    ),
    re.DOTALL | re.MULTILINE | re.IGNORECASE,
)
_MATHS = re.compile(r"\$\$.*?\$\$|\$[^$]+\$", re.DOTALL)
_SCRIPTS = re.compile(r"[_^](?:\d|\{[^{}.]*\})")

# From named expressions to the kernel's replies, as the Jupyter protocol's user_expressions.
Evaluate = Callable[[dict[str, str]], dict[str, Any]]


def numbers_in(text: str) -> list[str]:
    """Return the quantities in some Markdown, as written and in order."""
    text = _MATHS.sub(lambda maths: _SCRIPTS.sub(" ", maths[0]), BLOCK.sub("", text))
    text = text.replace("{,}", ",").replace(r"\%", "%").replace("−", "-")
    return _NUMBER.findall(_NOT_QUANTITIES.sub(" ", text))


@dataclass
class Checks:
    """What one cell's comment says about its prose."""

    computed: list[tuple[str, str]] = field(default_factory=list)
    claims: list[tuple[str, str]] = field(default_factory=list)
    given: list[str] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, source: str) -> "Checks":
        """Read the comment of a Markdown cell."""
        checks = cls()
        for line in "".join(BLOCK.findall(source)).replace("−", "-").splitlines():
            if line.startswith("given "):
                checks.given += numbers_in(line.split("(")[0])
            elif (claim := re.fullmatch(r'"([^"]+)": (.+)', line)) and _computes(claim[2]):
                checks.claims.append((claim[1], claim[2]))
            elif (pair := re.fullmatch(rf"({_NUMBER.pattern}) = (.+)", line)) and _computes(
                pair[2]
            ):
                checks.computed.append((pair[1], pair[2]))
            else:
                checks.unreadable.append(line)
        return checks

    @property
    def listed(self) -> list[str]:
        """Every number that the comment accounts for."""
        return [shown for shown, _ in self.computed] + self.given


def _computes(expression: str) -> bool:
    """Say whether this is Python that uses a variable: a constant could never go stale."""
    try:
        return any(
            isinstance(node, ast.Name) for node in ast.walk(ast.parse(expression, mode="eval"))
        )
    except SyntaxError:
        return False


def unaccounted(source: str) -> Iterator[str]:
    """Yield the ways in which a cell's prose and its comment disagree. This needs no kernel."""
    checks, found = Checks.of(source), numbers_in(source)
    for line in checks.unreadable:
        yield f"cannot read the check {line!r}: see tools/prose.py for the three forms"
    waiting = [shown for shown, _ in checks.computed]
    for number in found:
        if waiting[:1] == [number]:
            waiting.pop(0)
        elif number not in checks.given:
            expected = f" (the next computed number is {waiting[0]})" if waiting else ""
            yield f"the prose says {number}, which is neither computed nor given{expected}"
    for number in waiting + [number for number in checks.given if number not in found]:
        yield f"the comment lists {number}, which the prose does not have in that place"
    words = " ".join(BLOCK.sub("", source).replace("−", "-").split())
    for phrase, _ in checks.claims:
        if phrase not in words:
            yield f"the comment checks the words {phrase!r}, which the prose does not have"


def stale(source: str, evaluate: Evaluate) -> Iterator[str]:
    """Yield each number and each claim of a cell that the running chapter does not bear out."""
    checks = Checks.of(source)
    asked = [(shown, code, f"float({code})") for shown, code in checks.computed]
    asked += [(phrase, code, f"bool({code})") for phrase, code in checks.claims]
    replies = (
        evaluate({str(i): wrapped for i, (_, _, wrapped) in enumerate(asked)}) if asked else {}
    )
    for i, (shown, code, wrapped) in enumerate(asked):
        reply = replies[str(i)]
        if reply["status"] != "ok":
            yield f"{code} raised {reply['ename']}: {reply['evalue']}"
            continue
        value = reply["data"]["text/plain"]
        if not (value == "True" if wrapped.startswith("bool") else rounds_to(float(value), shown)):
            yield f"the prose says {shown!r}, but {code} is {value}"


def rounds_to(value: float, shown: str) -> bool:
    """Say whether a value, rounded to the last digit shown, is the number shown."""
    digits = shown.replace(",", "").removesuffix("%")
    half_a_digit = 0.5 * 10.0 ** -len(digits.partition(".")[2])
    scaled = value * 100 if shown.endswith("%") else value
    return abs(scaled - float(digits)) <= half_a_digit * (1 + 1e-9)
