"""Time `rightmetric compare` from start to verdict. Writes book/results/command.md."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

REPORT = Path(__file__).resolve().parents[1] / "book" / "results" / "command.md"
USES = {
    "decide": "--purpose decide --cost-fp 1 --cost-fn 20 --cutoff 0.05",
    "rank": "--purpose rank",
    "rank, at a daily desk": "--purpose rank --capacity 10 --period when --amount amount",
    "estimate": "--purpose estimate",
}


def write_file(path: Path, rows: int, separator: str) -> None:
    """Write three models' scores for a year. With semicolons, it is in Brazilian style."""
    import numpy as np
    import polars as pl

    rng = np.random.default_rng(0)
    y = rng.random(rows) < 0.01
    when = np.datetime64("2019", "ms") + rng.integers(0, 365 * 86400, rows) * 1000
    table = {"id": np.arange(rows), "when": when, "amount": rng.lognormal(7, 1, rows).round(2)}
    table |= {name: 1 / (1 + np.exp(5 - 2 * y - rng.normal(size=rows))) for name in "abc"}
    pl.DataFrame(table | {"y": np.where(y, "fraud", "ok")}).write_csv(
        path,
        separator=separator,
        decimal_comma=separator == ";",
        datetime_format="%d/%m/%Y %H:%M:%S" if separator == ";" else "%Y-%m-%d %H:%M:%S",
    )


def measured(*arguments: str) -> str:
    """Run the command, and return its time and its peak memory."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "rightmetric", "compare", *arguments]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return f"{time.perf_counter() - start:.2f}&nbsp;s, {peak / 1e9:.2f}&nbsp;GB"


def main() -> None:
    """Time each use on each file."""
    files = [(1000, ","), (10**6, ","), (10**6, ";"), (10**7, ",")]
    cells: dict[str, list[str]] = {use: [] for use in USES}
    # A child's peak memory starts at its parent's, so the files are made in another process.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "predictions.csv"
        for rows, separator in files:
            with ProcessPoolExecutor(1) as pool:
                pool.submit(write_file, path, rows, separator).result()
            for use, options in USES.items():
                common = [str(path), "--truth", "y", "--positive", "fraud"]
                cells[use].append(measured(*common, *options.split()))
                print(f"{rows:,} rows, {separator!r}, {use}: {cells[use][-1]}", flush=True)
    lines = [
        "Use | 1,000 rows | 1 million | The same, Brazilian | 10 million",
        "---|--:|--:|--:|--:",
    ]
    lines += [" | ".join([use, *row]) for use, row in cells.items()]
    lines += [f"\n`--help` takes {measured('--help')}."]
    REPORT.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
