"""Time the helper beside its peers, from raw arrays to the answer. Writes book/results/speed.md."""

import os
import platform
import time
import tracemalloc
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import rapidstats
from rapidstats import metrics as rs
from scipy import special, stats
from sklearn import calibration
from sklearn import metrics as sk

import rightmetric as rm

REPORT = Path(__file__).resolve().parents[1] / "book" / "results" / "speed.md"
Work = Callable[[], Any]
Race = tuple[str, Work, Work | None, Work | None]  # a name, ours, scikit-learn's, rapidstats'
MILLION = 1_000_000
ERRORS = {
    "mae": sk.mean_absolute_error,
    "mape": sk.mean_absolute_percentage_error,
    "rmse": sk.root_mean_squared_error,
    "rmsle": sk.root_mean_squared_log_error,
    "r2": sk.r2_score,
}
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


def auc(name: str, y: Any, s: Any, w: Any = None) -> Race:
    """Return the race for ROC AUC."""
    return (
        f"ROC AUC, {name}",
        lambda: rm.Scores(y, s, sample_weight=w).roc_auc(),
        lambda: sk.roc_auc_score(y, s, sample_weight=w),
        lambda: rs.roc_auc(y, s, w),
    )


def auc_races() -> Iterator[Race]:
    """Yield ROC AUC on every kind of input."""
    yield auc("1,000 rows", *sample(1000, 0.3))
    yield auc("1 million, 1% positive", *sample(MILLION, 0.01))
    y, s = sample(MILLION, 0.5)
    yield auc("1 million, balanced", y, s)
    yield auc("1 million, tied scores", y, s.round(3))
    yield auc("1 million, weights", y, special.logit(s), rng.integers(1, 5, MILLION) * 1.0)
    text = pd.Series(np.where(y, "fraud", "ok"))
    yield (
        "ROC AUC, 1 million, text labels",
        lambda: rm.Scores(text, s, pos_label="fraud").roc_auc(),
        lambda: sk.roc_auc_score(text == "fraud", s),
        lambda: rs.roc_auc((text == "fraud").to_numpy(), s),
    )


# fmt: off
def metric_races(rows: int, size: str) -> Iterator[Race]:
    """Yield every other metric that a peer has."""
    y, s = sample(rows, 0.1)
    said, t, p = (s >= 0.5).astype(np.int64), 5 + s + y, 5 + s
    scores, errors = lambda: rm.Scores(y, s), lambda: rm.Errors(t, p)
    races: list[Race] = [
        ("Average precision", lambda: scores().average_precision(),
         lambda: sk.average_precision_score(y, s), lambda: rs.average_precision(y, s)),
        ("KS (SciPy's)", lambda: scores().ks(),
         lambda: stats.ks_2samp(s[y == 1], s[y == 0], method="asymp"), lambda: rs.max_ks(y, s)),
        ("Curve of counts", lambda: scores().curve(), lambda: sk.roc_curve(y, s),
         lambda: rs.confusion_matrix_at_thresholds(y, s, metrics=["tp", "fp", "fn", "tn"])),
        ("Calibration table", lambda: scores().calibration_table(),
         lambda: calibration.calibration_curve(y, s, n_bins=10), None),
        ("Brier score", lambda: scores().brier(),
         lambda: sk.brier_score_loss(y, s), lambda: rs.brier_loss(y, s)),
        ("Log loss", lambda: scores().log_loss(), lambda: sk.log_loss(y, s), None),
        ("F1, from labels", lambda: rm.Confusion.from_labels(y, said).f1(),
         lambda: sk.f1_score(y, said), lambda: rs.confusion_matrix(y, said)),
        ("MAE", lambda: errors().mae(), lambda: sk.mean_absolute_error(t, p), None),
        ("MAPE", lambda: errors().mape(), lambda: sk.mean_absolute_percentage_error(t, p), None),
        ("RMSE", lambda: errors().rmse(),
         lambda: sk.root_mean_squared_error(t, p), lambda: rs.root_mean_squared_error(t, p)),
        ("RMSLE", lambda: errors().rmsle(), lambda: sk.root_mean_squared_log_error(t, p), None),
        ("R²", lambda: errors().r2(), lambda: sk.r2_score(t, p), lambda: rs.r2(t, p)),
    ]
    yield from ((f"{name}, {size}", *works) for name, *works in races)  # type: ignore[misc]


def interval_races() -> Iterator[Race]:
    """Yield intervals from 1,000 resamples of 100,000 rows."""
    peer = rapidstats.Bootstrap(iterations=1000, seed=0)
    (even_y, even_s), (y, s) = sample(100_000, 0.5), sample(100_000, 0.01)
    said, t = s >= 0.5, s + rng.normal(size=len(s))
    races: list[tuple[str, Work, str, Work]] = [
        ("AUC, 1% positive", lambda: rm.Scores(y, s), "roc_auc", lambda: peer.roc_auc(y, s)),
        ("AUC, balanced", lambda: rm.Scores(even_y, even_s), "roc_auc",
         lambda: peer.roc_auc(even_y, even_s)),
        ("average precision", lambda: rm.Scores(y, s), "average_precision",
         lambda: peer.average_precision(y, s)),
        ("KS", lambda: rm.Scores(y, s), "ks", lambda: peer.max_ks(y, s)),
        ("Brier score", lambda: rm.Scores(y, s), "brier", lambda: peer.brier_loss(y, s)),
        ("F1", lambda: rm.Confusion.from_labels(y, said), "f1",
         lambda: peer.confusion_matrix(y, said)),
        ("MSE", lambda: rm.Errors(t, s), "mse", lambda: peer.mean_squared_error(t, s)),
        ("R²", lambda: rm.Errors(t, s), "r2", lambda: peer.r2(t, s)),
    ]
    for name, result, metric, theirs in races:
        yield f"Interval of {name}", lambda: rm.interval(result(), metric), None, theirs  # noqa: B023
# fmt: on


def table_of(rows: int, awkward: bool) -> tuple[pd.DataFrame, dict[str, Any]]:
    """Return five models' scores over a year; if awkward, with ties, weights and text labels."""
    y, _ = sample(rows, 0.01)
    table = pd.DataFrame({m: special.expit(rng.normal(size=rows) + 2 * y - 4) for m in "abcde"})
    table = table.round(3) if awkward else table
    table["y"] = np.where(y, "fraud", "ok") if awkward else y
    table["when"] = pd.Timestamp("2019") + pd.to_timedelta(rng.integers(0, 365 * 86400, rows), "s")
    table["amount"], table["w"] = rng.lognormal(7, 1, rows), rng.integers(1, 5, rows)
    return table, {"pos_label": "fraud", "sample_weight": "w"} if awkward else {}


def unrivalled(awkward: bool) -> dict[str, float]:
    """Time what no peer has."""
    big, extra = table_of(MILLION, awkward)
    table, _ = table_of(140_000, awkward)
    desk = {"period": big["when"], "amount": big["amount"], "pos_label": extra.get("pos_label")}
    desk["sample_weight"] = big["w"] if awkward else None

    def compare(purpose: str, **options: Any) -> Work:
        return lambda: rm.compare(table, "y", list("abcde"), purpose, **options, **extra)

    works = {
        "`review_desk`, 1 million rows, 365 days": lambda: rm.review_desk(big.y, big.a, **desk),
        "`delong`, 1 million rows": lambda: rm.delong(big.y, big.a, big.b, desk["pos_label"]),
        "`compare`, 5 models, 140,000 rows: decide": compare("decide", cost_fp=1, cost_fn=20),
        "The same: rank": compare("rank"),
        "The same: rank, at a daily desk": compare("rank", capacity=10, period="when"),
        "The same: rank, by ROC AUC": compare("rank", metric="roc_auc"),
        "The same: estimate": compare("estimate"),
    }
    return dict(zip(works, best_times(*works.values()), strict=True))


def error_leads(rows: int, dtype: Any = float, weighted: bool = False) -> str:
    """Return a line on each regression error's lead over scikit-learn, and on what limits it."""
    truth = rng.lognormal(5, 1, rows)
    t, p = truth.astype(dtype), (truth * rng.lognormal(0, 0.2, rows)).astype(dtype)
    w = rng.random(rows) if weighted else None
    leads = []
    for name, theirs in ERRORS.items():
        ours, peer = best_times(
            lambda: getattr(rm.Errors(t, p, w), name)(),  # noqa: B023
            lambda: theirs(t, p, sample_weight=w),  # noqa: B023
        )
        leads.append(f"{peer / ours:.1f}")
    columns = [t, p] if w is None else [t, p, w]
    times = best_times(lambda: rm.Errors(t, p, w).mae(), lambda: np.array(columns, dtype=float))
    kind = ", weights" * weighted + ", float32" * (dtype == np.float32)
    return " | ".join([f"{rows:,}{kind}", *leads, *map(shown, times)])


def peak_bytes(work: Work) -> int:
    """Return the most memory that the work held at once, beyond its input."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth(rows: int, rate: float) -> str:
    """Return a line on how ROC AUC's time and memory compare with one sort and with the input."""
    y, s = sample(rows, rate)
    work = auc("", y, s)[1]
    ours, one_sort = best_times(work, lambda: np.sort(s))
    memory = peak_bytes(work) / (y.nbytes + s.nbytes)
    return f"{rows:,} | {rate:.0%} | {shown(ours)} | {shown(one_sort)} | {memory:.1f}×"


def report() -> Iterator[str]:
    """Yield the report, line by line."""
    packages = ", ".join(f"{p} {version(p)}" for p in ("numpy", "scikit-learn", "rapidstats"))
    machine = f"{os.cpu_count()} cores ({platform.machine()})"
    yield f"{machine}, Python {platform.python_version()}, {packages}.\n"
    yield "Work | Our time | Times as fast as scikit-learn | As rapidstats\n---|--:|--:|--:"
    sizes = metric_races(1000, "1,000 rows"), metric_races(MILLION, "1 million")
    for races in (auc_races(), *sizes, interval_races()):
        for name, *works in races:
            ours, *peers = best_times(*works)
            leads = ["" if np.isnan(peer) else f"{peer / ours:,.1f}" for peer in peers]
            yield "| " + " | ".join([name, shown(ours), *leads]) + " |"

    yield "\nWork | Plain input | With ties, weights and text labels\n---|--:|--:"
    plain, awkward = unrivalled(False), unrivalled(True)
    yield from (f"{name} | {shown(plain[name])} | {shown(awkward[name])}" for name in plain)

    yield "\nROC AUC: rows | Positive | Time | One `np.sort` | Peak memory, against the input"
    yield "--:|--:|--:|--:|--:"
    yield from (growth(rows, rate) for rate in (0.01, 0.5) for rows in (MILLION, 10 * MILLION))

    yield "\nResamples of an AUC interval, 100,000 rows | Peak memory\n--:|--:"
    y, s = sample(100_000, 0.5)
    for n in (100, 1000, 10_000):
        peak = peak_bytes(lambda: rm.interval(rm.Scores(y, s), "roc_auc", resamples=n))  # noqa: B023
        yield f"{n:,} | {peak / 1e6:.0f} MB"

    yield "\nLead over scikit-learn: rows | MAE | MAPE | RMSE | RMSLE | R² | Our MAE | One copy"
    yield "|".join(["---", *["--:"] * 7])
    yield from map(error_leads, (100_000, 3 * MILLION, 10 * MILLION))
    yield error_leads(MILLION, weighted=True)
    yield error_leads(MILLION, np.float32)


if __name__ == "__main__":
    lines = []
    for line in report():
        print(line, flush=True)
        lines.append(line)
    REPORT.write_text("\n".join(lines) + "\n", encoding="utf-8")
