"""The command's options."""

import argparse
from collections.abc import Sequence
from pathlib import Path

_PURPOSES = """\
purposes:
  decide    every flagged case is acted on: by cost if costs are given, else by F1
  rank      the top of the list is acted on: by cases caught if a capacity is given, else by lift
  estimate  the number itself is used: by the Brier score, or by RMSE for a numeric truth

A metric's other settings, such as --k and --beta, are options too.

example:
  rightmetric compare predictions.csv --truth fraud --purpose rank --capacity 10 --period date
"""


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Return the options. Those that are metrics' settings are gathered in `settings`."""
    # The catalogue takes a moment to load, so help and plain mistakes are answered without it.
    first, _ = _parser().parse_known_args(arguments)
    if first.command != "compare":
        return _parser().parse_args(arguments)
    from ..metrics import METRICS

    settings = dict.fromkeys(name for entry in METRICS.values() for name in entry.settings)
    args = _parser(list(METRICS), [s for s in settings if s not in first]).parse_args(arguments)
    args.settings = {name: vars(args)[name] for name in settings}
    args.typed = list(arguments)
    return args


def _parser(
    metrics: Sequence[str] | None = None, other_settings: Sequence[str] = ()
) -> argparse.ArgumentParser:
    main = argparse.ArgumentParser(prog="rightmetric", description="Judge machine learning models.")
    commands = main.add_subparsers(dest="command", required=True)
    about = "Say which model's predictions are best for a purpose, and who is too close to call."
    compare = commands.add_parser(
        "compare",
        help=about,
        description=about,
        usage="%(prog)s FILE --truth COLUMN --purpose decide|rank|estimate [options]",
        epilog=_PURPOSES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = compare.add_argument
    formats = "CSV, Excel, Parquet or JSON; up to 2 GB and 20 million rows"
    add("file", type=Path, metavar="FILE", help=formats)
    add("--truth", required=True, metavar="COLUMN", help="the true labels, or true values")
    add("--purpose", required=True, choices=["decide", "rank", "estimate"], help="see below")
    add("--models", nargs="+", metavar="COLUMN", help="default: the columns that can be scores")
    add("--positive", metavar="LABEL", help="the label sought, unless it is 1 or TRUE")
    other = "decide by this instead: roc_auc or mae, say. A wrong name lists them all"
    add("--metric", choices=metrics, metavar="NAME", help=other)

    add = compare.add_argument_group("the use").add_argument
    cutoff = "flag scores at or above this (default: what the costs imply, or 0.5)"
    add("--cutoff", type=float, metavar="X", help=cutoff)
    add("--cost-fp", type=float, metavar="X", help="the cost of one false alarm")
    add("--cost-fn", type=float, metavar="X", help="the cost of one miss")
    add("--fraction", type=float, metavar="X", help="the top of the list, for lift (default 0.1)")
    add("--capacity", type=int, metavar="N", help="the cases that a desk reviews in each period")
    add("--period", metavar="COLUMN", help="when each case arrived")
    add("--freq", default="D", help="how dates are grouped into periods: h, D (default), W or M")
    add("--amount", metavar="COLUMN", help="the money at stake in each case, for a desk")
    for name in other_settings:
        add(f"--{name.replace('_', '-')}", type=float)

    add = compare.add_argument_group("the rows").add_argument
    where = "keep only these rows, or with != the others; it may be repeated"
    add("--where", action="append", default=[], type=_condition, metavar="COLUMN=VALUE", help=where)
    add("--all-rows", action="store_true", help="keep what look like training rows or totals")
    add("--counts", metavar="COLUMN", help="how many cases each row stands for")
    add("--weight", metavar="COLUMN", help="relative weights, which add no evidence")

    add = compare.add_argument_group("reading the file, where it is ambiguous").add_argument
    add("--sheet", metavar="NAME", help="the Excel sheet")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    dates = ["day-first", "month-first", "year-first", "unix", "labels"]
    add("--dates", choices=dates, metavar="HOW", help=", ".join(dates))
    confidence = "SCORE is the probability of the label in column LABEL, not of the positive one"
    pair = {"action": "append", "default": [], "type": _condition, "metavar": "SCORE=LABEL"}
    add("--confidence", help=confidence, **pair)  # type: ignore[arg-type]

    add = compare.add_argument_group("the answer").add_argument
    add("--json", action="store_true", help="print JSON, for a script")
    add("--report", type=Path, metavar="OUT.html", help="also write a page with plots")
    add("--resamples", type=int, default=1000, metavar="N", help="for the intervals (default 1000)")
    add("--seed", type=int, default=0, metavar="N", help="of the resamples (default 0)")

    about = "Copy the book's chapters into a folder. A file that is already there is left alone."
    notebooks = commands.add_parser("notebooks", help=about, description=about)
    notebooks.add_argument("folder", type=Path, metavar="FOLDER")
    return main


def _condition(text: str) -> tuple[str, str]:
    left, sign, right = text.partition("=")
    if not (sign and left):
        raise argparse.ArgumentTypeError(f"{text!r} needs a column's name, then =, then a value")
    return left, right
