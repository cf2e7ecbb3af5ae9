"""Run the command, and print its answer or its error."""

import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module

from .arguments import parse

# The helper's messages name Python's arguments. A quoted word is the user's own, and stays.
_IN_OPTIONS = {
    r"pass metric='(\w+)'": r"add --metric \1",
    r"Convert them with pandas\.to_datetime\(\.\.\., unit.*": (
        "Say what they are: --dates unix, or --dates labels."
    ),
    r"Convert them with pandas\.to_datetime, giving.*": "Write them as 2019-12-31 23:59.",
    r"\bpos_label\b(?!')": "--positive",
    r"\bcost_(fp|fn)\b(?!')": r"--cost-\1",
    r"(?<=as )sample_weight\b": "--weight",
    r"(?<=as )counts\b": "--counts",
    r"\brandom_state\b(?!')": "--seed",
    r"(?<=needs )(capacity|amount)\b": r"--\1",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    try:
        args = parse(sys.argv[1:] if arguments is None else arguments)
        answer = import_module(f".{args.command}", __package__).run(args)
        print(_printable(answer), flush=True)
    except BrokenPipeError:  # the reader has stopped, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ValueError, OSError) as error:
        message = str(error)
        if isinstance(error, OSError) and error.filename:
            message = f"{error.filename}: {error.strerror}."
        print(f"rightmetric: {_printable(in_options(message))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def in_options(message: str) -> str:
    """Word a message for the command line. Lines after its first are commands, and stay."""
    words, newline, commands = message.partition("\n")
    for argument, option in _IN_OPTIONS.items():
        words = re.sub(argument, option, words)
    return words + newline + commands


def _printable(text: str) -> str:
    """Keep a file's text from steering the terminal, or from failing in its encoding."""
    text = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", text)
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)
