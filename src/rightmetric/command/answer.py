"""A comparison as the command prints it: for a person, or as JSON for a script."""

import json
import math
import textwrap
from collections.abc import Iterator

import numpy as np

from ..choice.comparison import Comparison
from ..metrics import find
from ..results import listed, readable
from .main import in_options


def as_text(result: Comparison, remarks: list[str]) -> str:
    """Return the deciding table, the verdict, the other metrics and the notes."""
    beside = result.metrics.drop(columns=result.metric).T.to_string(float_format=readable)
    notes = [*map(in_options, result.notes), *undefined_values(result)]
    wrap = textwrap.TextWrapper(88, break_on_hyphens=False, break_long_words=False).fill
    parts = ["\n".join(map(wrap, remarks)), result.summary().to_string(), wrap(result.verdict)]
    parts += [f"By other metrics:\n{beside}", "\n".join(map(wrap, notes))]
    return "\n\n".join(filter(None, parts))


def undefined_values(result: Comparison) -> Iterator[str]:
    """Explain each value that is missing from the table of other metrics."""
    for name, values in result.metrics.drop(columns=result.metric).items():
        if len(missing := values[~np.isfinite(values)]):
            entry, state = find(name), "undefined" if missing.isna().any() else "infinite"
            yield f"{entry.heading} is {state} for {listed(missing.index)}: {entry.undefined}."


def as_json(result: Comparison, remarks: list[str]) -> str:
    """Return everything, with null for a value that is undefined or infinite."""

    def number(value: float) -> float | None:
        return value if math.isfinite(value) else None

    def by_model(columns: list[str]) -> dict[str, dict[str, float | None]]:
        rows = result.table[columns].iterrows()
        return {str(model): {n: number(value) for n, value in row.items()} for model, row in rows}

    periods = result.samples[result.champion].period_names
    everything = {
        "metric": result.metric,
        "champion": result.champion,
        "too_close": result.too_close,
        "models": by_model(list(result.metrics)),
        "intervals": by_model(["low", "high", "gap", "gap_low", "gap_high"]),
        "no_model": number(result.no_model),
        "trivial_policy": result.trivial_policy,
        "periods": None if periods is None else len(periods),
        "verdict": result.verdict,
        "notes": [*remarks, *map(in_options, result.notes)],
    }
    return json.dumps(everything, indent=2)
