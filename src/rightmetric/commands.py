"""What the `rightmetric` command does. Each subcommand returns the text to print."""

import json
import math
import re
import shutil
import sys
import textwrap
from argparse import Namespace
from typing import Any

import pandas as pd

from . import catalogue, comparison, datasets, inputs, model_columns
from .files import FileTable, cells
from .results import readable

_PASSED_ON = [
    "metric",
    "cutoff",
    "cost_fp",
    "cost_fn",
    "fraction",
    "capacity",
    "freq",
    "resamples",
    "random_state",
]
_OPTIONS = {
    "pos_label": "--positive",
    "cost_fp": "--cost-fp",
    "cost_fn": "--cost-fn",
    "sample_weight": "--weight",
}


def compare(args: Namespace) -> str:
    """Read the file, compare the models, and write the report if one was asked for."""
    if args.report and args.report.suffix.lower() not in (".html", ".htm"):
        raise ValueError("The report's name must end in .html, so that no data is overwritten.")
    inputs.whole("--seed", args.random_state or 0, 0)
    day_first = args.dates and args.dates == "day-first"
    file = FileTable(
        args.file, [args.truth], sheet=args.sheet, decimal=args.decimal, day_first=day_first
    )
    given = {
        "truth": args.truth,
        "period": args.period,
        "amount": args.amount,
        "sample_weight": args.weight,
    }
    roles = {role: file.find(name) for role, name in given.items() if name is not None}
    table = {name: file.column(name) for name in roles.values()}
    truth = table[roles["truth"]]
    numeric = _is_numeric(truth, args)
    for role in roles.keys() & {"amount", "sample_weight"}:
        column = table[roles[role]]
        cells.refuse(
            column, ~(pd.to_numeric(column, errors="coerce") >= 0), "is not a number of 0 or more"
        )

    remarks = [f"Read {len(truth):,} row{'s' * (len(truth) > 1)}."]
    if "sample_weight" in roles:
        remarks[0] += f" They stand for {readable(table[roles['sample_weight']].sum())} cases."
    if args.models:
        models = [file.find(name) for name in args.models]
    else:
        objections = model_columns.choose(file, truth, numeric, set(table))
        models = [name for name, objection in objections.items() if objection is None]
        left_out = ", ".join(f"{name} ({why})" for name, why in objections.items() if why)
        if not models:
            raise ValueError(f"No column looks like a model: name some with --models. {left_out}")
        remarks[0] += f" Models: {', '.join(models)}."
        if left_out:
            remarks.append(f"Left out: {left_out}. To choose, use --models.")
    table |= {name: file.column(name) for name in models}
    del file
    if not numeric and args.purpose == "estimate" and not args.metric:
        for column in (table[name] for name in models if table[name].dtype.kind == "f"):
            cells.refuse(column, ~column.between(0, 1), "is not a probability between 0 and 1")

    options = {name: vars(args)[name] for name in _PASSED_ON if vars(args)[name] is not None}
    options |= roles | {"pos_label": _positive(args.positive, truth)}
    result = comparison.compare(table, models=models, purpose=args.purpose, **options)
    if args.report:
        from . import report  # it loads matplotlib, which takes a second

        args.report.write_text(report.page(result, args.file.name, remarks), encoding="utf-8")
        remarks.append(f"Wrote {args.report}.")
    return _as_json(result, remarks) if args.json else _as_text(result, remarks)


def _is_numeric(truth: pd.Series, args: Namespace) -> bool:
    """Say whether the truth is a quantity, and refuse one that has more than two classes."""
    if args.metric and catalogue.find(args.metric).needs == "numbers":
        return True
    counts = truth.value_counts()
    if len(counts) <= 2:
        return False
    numbers = truth.dtype.kind in "iuf"
    coded = numbers and len(counts) <= min(10, len(truth) / 3) and not (counts.index % 1).any()
    if numbers and not coded and args.purpose == "estimate" and not args.metric:
        return True
    row = (~truth.isin(counts.index[:2])).idxmax()
    hint = " If they are quantities, use --purpose estimate --metric rmse." * numbers
    raise ValueError(
        f"Column {truth.name!r} has {len(counts):,} different values, and only two classes can be "
        f"compared. The commonest are {counts.index[:3].tolist()}; row {row} is the first that "
        f"has neither of the first two.{hint}"
    )


def _positive(label: str | None, truth: pd.Series) -> Any:
    """Read the label as the file's own labels were read."""
    if label is None:
        return None
    text = cells.tidy(pd.Series([label]))
    if truth.dtype.kind in "biuf" and cells.kind_of(text) == "number":
        return cells.as_numbers(text, None, ".").item()
    return cells.as_labels(text).tolist()[0] if text.notna().all() else label


def _as_text(result: comparison.Comparison, remarks: list[str]) -> str:
    beside = result.metrics.drop(columns=result.metric).T.to_string(float_format=readable)
    wrap = textwrap.TextWrapper(88, break_on_hyphens=False, break_long_words=False).fill
    parts = ["\n".join(map(wrap, remarks)), result.summary().to_string(), wrap(result.verdict)]
    parts += [f"By other metrics:\n{beside}", "\n".join(map(wrap, result.notes))]
    return "\n\n".join(filter(None, parts))


def _as_json(result: comparison.Comparison, remarks: list[str]) -> str:
    def by_model(columns: list[str]) -> dict[str, dict[str, float | None]]:
        return {
            str(model): {
                name: value if math.isfinite(value) else None for name, value in row.items()
            }
            for model, row in result.table[columns].iterrows()
        }

    answer = {"metric": result.metric, "champion": result.champion, "too_close": result.too_close}
    answer["models"] = by_model(list(result.metrics))
    answer["intervals"] = by_model(["low", "high", "gap", "gap_low", "gap_high"])
    return json.dumps(
        answer | {"verdict": result.verdict, "notes": remarks + result.notes}, indent=2
    )


def notebooks(args: Namespace) -> str:
    """Copy the chapters out of the package."""
    args.folder.mkdir(parents=True, exist_ok=True)
    chapters, kept = sorted(datasets.shipped("notebooks").glob("*.ipynb")), 0
    for chapter in chapters:
        try:
            with chapter.open("rb") as source, (args.folder / chapter.name).open("xb") as target:
                shutil.copyfileobj(source, target)
        except FileExistsError:
            kept += 1
    return (
        f"Copied {len(chapters) - kept} chapters to {args.folder}, and left alone {kept} that "
        "were already there. To open them, run jupyter lab in that folder."
    )


def in_options(error: Exception) -> str:
    """Word an error for the command line, where the arguments have other names."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return re.sub(rf"(?<!')\b({'|'.join(_OPTIONS)})\b", lambda name: _OPTIONS[name[0]], str(error))


def printable(text: str) -> str:
    """Keep a file's text from steering the terminal, or from failing in its encoding."""
    text = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "?", text)
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)
