"""Time the helper beside its peers, from raw arrays to the answer. Writes book/results/speed.md."""

import os
import platform
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import rapidstats
from rapidstats import metrics as rs
from scipy import special
from sklearn import metrics as sk

import rightmetric as rm

from .command import write_file

REPORT = Path(__file__).resolve().parents[1] / "book" / "results" / "speed.md"
Work = Callable[[], Any]
Race = tuple[str, Work, Work | None, Work | None]  # a name, ours, scikit-learn's, rapidstats'
MILLION = 1_000_000
rng = np.random.default_rng(0)


def best_times(*works: Work | None) -> list[float]:
    """Return each one's fastest run. They take turns, so that all meet the same machine."""
    best = [np.inf if work else np.nan for work in works]
    for turn in range(3):
        for i, work in enumerate(works):
            if work is None or (turn and best[i] > 2):
                continue
            stop = time.perf_counter() + 0.15
            while (start := time.perf_counter()) < stop:
                work()
                best[i] = min(best[i], time.perf_counter() - start)
    return best


def shown(seconds: float) -> str:
    """Write a time in a unit that suits it."""
    return f"{seconds:.2f}&nbsp;s" if seconds >= 0.9995 else f"{seconds * 1000:.3g}&nbsp;ms"


def sample(rows: int, rate: float) -> tuple[Any, Any]:
    """Return 0/1 labels, and probabilities with an AUC of about 0.85."""
    y = (rng.random(rows) < rate).astype(np.int64)
    return y, special.expit(rng.normal(size=rows) + 1.5 * y - 1)


def aucs() -> Iterator[Race]:
    """Yield ROC AUC on a million rows."""
    y, s = sample(MILLION, 0.5)
    inputs: dict[str, Any] = {"1% positive": (*sample(MILLION, 0.01), None)}
    inputs |= {"balanced": (y, s, None)}
    inputs |= {"tied scores": (y, s.round(3), None), "weights": (y, s, rng.lognormal(size=MILLION))}
    for name, (y, s, w) in inputs.items():
        yield (
            f"ROC AUC, 1 million rows, {name}",
            partial(lambda *columns: rm.Scores(*columns).roc_auc(), y, s, None, w),
            partial(sk.roc_auc_score, y, s, sample_weight=w),
            partial(rs.roc_auc, y, s, w),
        )


def intervals() -> Iterator[Race]:
    """Yield intervals from 1,000 resamples of 100,000 rows."""
    peer = rapidstats.Bootstrap(iterations=1000, seed=0)
    even, (y, s) = sample(100_000, 0.5), sample(100_000, 0.01)
    truth = s + rng.normal(size=len(s))
    jobs: list[tuple[str, Any, str, Any, tuple[Any, Any]]] = [
        ("AUC, 1% positive", rm.Scores, "roc_auc", peer.roc_auc, (y, s)),
        ("AUC, balanced", rm.Scores, "roc_auc", peer.roc_auc, even),
        ("average precision", rm.Scores, "average_precision", peer.average_precision, (y, s)),
        ("Brier score", rm.Scores, "brier", peer.brier_loss, (y, s)),
        ("F1", rm.Confusion.from_labels, "f1", peer.confusion_matrix, (y, s >= 0.5)),
        ("MSE", rm.Errors, "mse", peer.mean_squared_error, (truth, s)),
    ]

    def ours(kind: Any, metric: str, columns: tuple[Any, Any]) -> rm.Interval:
        return rm.interval(kind(*columns), metric)

    for name, kind, metric, theirs, columns in jobs:
        work = partial(ours, kind, metric, columns)
        yield f"Interval of {name}", work, None, partial(theirs, *columns)


def comparisons(rows: int) -> Iterator[str]:
    """Yield a line for each use of `compare` on five models, without and with weights."""
    y, _ = sample(rows, 0.01)
    table = pd.DataFrame({m: special.expit(rng.normal(size=rows) + 2 * y - 4) for m in "abcde"})
    when = pd.Timestamp("2019") + pd.to_timedelta(rng.integers(0, 365 * 86400, rows), "s")
    table = table.assign(y=y, when=when, w=rng.lognormal(size=rows))
    uses: dict[str, dict[str, Any]] = {
        "decide": {"purpose": "decide", "cost_fp": 1, "cost_fn": 20},
        "rank": {"purpose": "rank"},
        "rank, at a daily desk": {"purpose": "rank", "capacity": 10, "period": "when"},
        "rank, by ROC AUC": {"metric": "roc_auc"},
        "estimate": {"purpose": "estimate"},
    }
    for name, use in uses.items():
        compare = partial(rm.compare, table, "y", list("abcde"), **use)
        plain, weighted = best_times(compare, partial(compare, sample_weight="w"))
        yield f"{name} | {rows:,} | {shown(plain)} | {shown(weighted)} | {weighted / plain:.2f}"


def reading() -> str:
    """Return a line on `read_table`, for the clean file of the command's benchmark."""
    with tempfile.TemporaryDirectory() as folder:
        write_file(path := Path(folder) / "predictions.csv", MILLION, ",")
        ours, theirs = best_times(
            lambda: rm.read_table(path), lambda: pd.read_csv(path, engine="pyarrow")
        )
    return (
        f"`read_table` takes {shown(ours)} for a clean CSV of a million rows and seven columns: "
        f'{ours / theirs:.1f} times as long as `pd.read_csv(engine="pyarrow")`.'
    )


def report() -> Iterator[str]:
    """Yield the report, line by line."""
    packages = ", ".join(f"{p} {version(p)}" for p in ("numpy", "scikit-learn", "rapidstats"))
    machine = f"{os.cpu_count()} cores ({platform.machine()})"
    yield f"{machine}, Python {platform.python_version()}, {packages}.\n"
    yield "Work | Our time | Times as fast as scikit-learn | As rapidstats\n---|--:|--:|--:"
    for name, *works in (*aucs(), *intervals()):
        ours, *peers = best_times(*works)
        leads = ["" if np.isnan(peer) else f"{peer / ours:,.1f}" for peer in peers]
        yield "| " + " | ".join([name, shown(ours), *leads]) + " |"
    yield "\n`compare`, five models | Rows | Time | With continuous weights | Ratio"
    yield "---|--:|--:|--:|--:"
    yield from comparisons(140_000)
    yield from comparisons(MILLION)
    yield f"\n{reading()}"


if __name__ == "__main__":
    lines = []
    for line in report():
        print(line, flush=True)
        lines.append(line)
    REPORT.write_text("\n".join(lines) + "\n", encoding="utf-8")
