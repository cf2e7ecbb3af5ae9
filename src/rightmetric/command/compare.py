"""`rightmetric compare`: from a file to the arguments of `compare`, and on to its answer."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..choice.compare import checked_use, choose_metric, compare
from ..choice.comparison import Comparison
from ..inputs import BadValue, labels
from ..metrics.forms import OfCounts
from ..results import readable
from . import answer, confidence, model_columns, rows
from .doubt import Doubt
from .files import FileTable, cells, numbers
from .files.grid import looks_numeric


@dataclass
class _Request:
    """The columns of a file that are in use, and what was found on the way to them."""

    table: pd.DataFrame
    roles: dict[str, str]
    models: list[str]
    positive: Any
    remarks: list[str]  # on how the file was read
    left_out: dict[str, str] = field(default_factory=dict)


def run(args: Namespace) -> str:
    """Compare the file's models, write the report if one is asked for, and return the answer."""
    if args.report and args.report.suffix.lower() not in (".html", ".htm"):
        raise ValueError("The report's name must end in .html, so that no data is overwritten.")
    if args.report and args.report.exists() and args.report.samefile(args.file):
        raise ValueError(
            "The report would overwrite the file of predictions: give it another name."
        )
    try:
        request = _read(args)
    except Doubt as doubt:
        raise ValueError(doubt.with_commands(args.typed)) from doubt
    pa.default_memory_pool().release_unused()  # the file's text, which Arrow would hold on to
    result = _compare(request, args)

    remarks = list(request.remarks)
    if request.left_out:
        reasons = [f"{name} ({why})" for name, why in request.left_out.items()]
        more = f" and {len(reasons) - 10:,} more" * (len(reasons) > 10)
        remarks.append(f"Left out: {', '.join(reasons[:10])}{more}.")
    if args.report:
        from . import report  # it loads matplotlib, which takes a second

        page = report.page(result, args.file.name, request.roles, request.positive, remarks)
        args.report.write_text(page, encoding="utf-8")
    remarks[-1] += " To choose, use --models." * bool(request.left_out)
    remarks += [f"Wrote {args.report}."] * bool(args.report)
    return answer.as_json(result, remarks) if args.json else answer.as_text(result, remarks)


def _read(args: Namespace) -> _Request:
    order = args.dates if args.dates and args.dates.endswith("-first") else None
    file = FileTable(
        args.file, [args.truth], sheet=args.sheet, decimal=args.decimal, date_order=order
    )
    given = {"truth": args.truth, "period": args.period, "amount": args.amount}
    given |= {"sample_weight": args.weight, "counts": args.counts}
    roles = {role: file.find(name) for role, name in given.items() if name is not None}
    models = [file.find(name) for name in args.models or ()]
    said_in = {file.find(score): file.find(label) for score, label in args.confidence}
    where = rows.conditions(file, args.where)
    filters = {name for name, _, _ in where}
    used = [*roles.values(), *models, *said_in, *said_in.values()]
    markers = [] if args.all_rows else rows.worth_a_look(file, used)
    file.load([*used, *filters, *markers, file.names[0]] if models else file.names)
    rows.keep_where(file, where)
    rows.refuse_doubtful(file, markers, roles["truth"], chosen=filters)

    left_out: dict[str, str] = {}
    if not args.all_rows:
        file.refuse_named_totals([roles["truth"], *markers])
    if not models:
        free = [name for name in file.names if name not in {*used, *filters} - {*said_in}]
        models, left_out = _find_models(file, free, roles, args)
    used = list(dict.fromkeys([*used, *models]))
    table = file.read(used, all_rows=args.all_rows)
    truth = table[roles["truth"]]
    positive = _as_label(args.positive, truth)
    sought = 1 if positive is None else positive
    for score, label in said_in.items():
        labels.positives({truth.name: truth.array, label: table[label].array}, positive)
        table[score] = confidence.as_probability(table[score], table[label] == sought)
    unconverted = table[[name for name in models if name not in said_in]]
    others = [name for name in file.names if name not in roles.values()]
    confidence.refuse_unconverted(file, unconverted, truth, sought, others)
    if "period" in roles:
        name = roles["period"]
        table[name] = _as_period(table[name], file.raw(name), args)

    remark = f"Read {len(table):,} row{'s' * (len(table) > 1)}"
    remark += f" of sheet {file.sheet}" * bool(file.sheet)
    remark += " where " * bool(where) + ", ".join(f"{name}={value}" for name, value in args.where)
    if "counts" in roles and table[roles["counts"]].dtype.kind in "iuf":
        remark += f". They stand for {readable(table[roles['counts']].sum())} cases"
    remark += f". Models: {', '.join(models)}" * (not args.models)
    return _Request(table, roles, models, positive, [f"{remark}."], left_out)


def _find_models(
    file: FileTable, free: list[str], roles: dict[str, str], args: Namespace
) -> tuple[list[str], dict[str, str]]:
    truth = file.interpreted(roles["truth"])
    cells.refuse(truth, truth.isna(), "the value is missing")
    entry, _ = choose_metric(
        args.purpose, args.metric, checked_use(args.settings), {truth.name: truth}, truth.name
    )
    positive = None
    if entry.needs != "numbers":
        with _naming_the_row(truth.to_frame()):
            (positive,) = labels.positives(
                {truth.name: truth.array}, _as_label(args.positive, truth)
            )
    any_score = args.cutoff is not None if isinstance(entry, OfCounts) else entry.requires is None
    columns = {name: file.rough(name) for name in free if not file.is_padding(name)}
    models, left_out = model_columns.choose(columns, truth, positive, any_score)
    if not models:
        reasons = ", ".join(f"{name} ({why})" for name, why in list(left_out.items())[:10])
        raise ValueError(f"No column looks like a model: name some with --models. {reasons}")
    if not roles.keys() & {"counts", "sample_weight"}:
        model_columns.refuse_unused_counts(columns, models)
    return models, left_out


def _as_label(typed: str | None, truth: pd.Series) -> Any:
    """Read a label as the file's own labels were read."""
    if typed is None:
        return None
    text = cells.tidy(pd.Series([typed])).dropna()
    if truth.dtype.kind in "biuf" and len(text) and looks_numeric(text[0]):
        return numbers.as_numbers(text, numbers.decimal_mark(text) or ".").item()
    return cells.as_labels(text).tolist()[0] if len(text) else typed.strip().lower()


def _as_period(column: pd.Series, written: pd.Series, args: Namespace) -> pd.Series:
    """Read a period that is written as a number, or that is said to be a label."""
    if args.dates == "labels":
        return pd.Series(pd.factorize(written)[0] + 1, column.index)
    if column.dtype.kind not in "iuf":
        return column
    digits = len(f"{column.max():.0f}")
    if args.dates == "unix":
        # Any time since 1973 has 9 to 11 digits in seconds, and three more for each finer unit.
        return pd.to_datetime(column, unit=["s", "ms", "us", "ns"][np.clip(digits // 3 - 3, 0, 3)])
    # 20240105 and 2024010503 are sound labels as they are, unless they must be grouped.
    grouped = args.dates == "year-first" or args.freq != "D"
    if digits in (12, 14) or (digits in (8, 10) and grouped):
        text = column.astype("int64").astype(str)
        times = pd.to_datetime(text, format="%Y%m%d%H%M%S"[: digits - 2], errors="coerce")
        if times.between("1900", "2100").all():
            return times
    return column


def _compare(request: _Request, args: Namespace) -> Comparison:
    passed_on = {name: vars(args)[name] for name in ("metric", "cutoff", "freq", "resamples")}
    with _naming_the_row(request.table):
        return compare(
            request.table,
            models=request.models,
            purpose=args.purpose,
            pos_label=request.positive,
            random_state=args.seed,
            **request.roles | passed_on | args.settings,
        )


@contextmanager
def _naming_the_row(table: pd.DataFrame) -> Iterator[None]:
    """Add the row of the file to the helper's complaint about a value."""
    try:
        yield
    except BadValue as error:
        column = table[error.column]
        if error.fault:
            cells.refuse(column, column == error.value, error.fault)
        row = (column == error.value).idxmax()
        raise ValueError(f"{error} One of the rarer values is in row {row}.") from error
