"""A doubt about a file that could change the verdict, and that only its owner can settle."""

import shlex
from collections.abc import Mapping, Sequence


class Doubt(ValueError):
    """`ways` maps each thing that may be true to the options that say so."""

    def __init__(self, cause: str, ways: Mapping[str, Sequence[str]]) -> None:
        super().__init__(cause)
        self.ways = ways

    def with_commands(self, typed: Sequence[str]) -> str:
        """Return the cause, and then each command in full, ready to be pasted."""
        lines = [str(self)]
        for case, options in self.ways.items():
            lines += [f"{case}:", f"  rightmetric {shlex.join([*typed, *options])}"]
        return "\n".join(lines)
