"""How often the 95% intervals cover the truth, in simulation. Writes book/results/coverage.md.

The truth is the metric on ten million rows from the same source.
"""

import argparse
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy import special

import rightmetric as rm

REPORT = Path(__file__).resolve().parents[1] / "book" / "results" / "coverage.md"
Source = Callable[[np.random.Generator, int], Any]


def two_classes(rate: float, auc: float, rng: np.random.Generator, rows: int) -> rm.Scores:
    """Return calibrated probabilities from two normal distributions that give this AUC."""
    apart = np.sqrt(2) * special.ndtri(auc)
    truth = rng.random(rows) < rate
    signal = rng.normal(size=rows) + apart * truth
    return rm.Scores(truth, special.expit(special.logit(rate) + apart * (signal - apart / 2)))


def errors(shape: str, rng: np.random.Generator, rows: int) -> rm.Errors:
    """Return errors from the named distribution."""
    draws: dict[str, Callable[..., Any]] = {
        "normal": rng.normal,
        "Laplace": rng.laplace,
        "log-normal": rng.lognormal,
        "Student's t, 3 d.f.": partial(rng.standard_t, 3),
    }
    return rm.Errors(draws[shape](size=rows), np.zeros(rows))


def coverage(
    source: Source, rows: int, metrics: dict[str, Any], trials: int, seed: Any
) -> list[str]:
    """Return each metric's coverage. An undefined interval counts as a miss."""
    warnings.simplefilter("ignore", rm.UndefinedMetricWarning)
    rng = np.random.default_rng(seed)
    everyone = source(rng, 10**7)
    truths = [
        everyone.at(settings["cutoff"]).f1() if name == "f1" else getattr(everyone, name)()
        for name, settings in metrics.items()
    ]
    hits = np.zeros(len(metrics))
    for trial in range(trials):
        sample = source(rng, rows)
        for i, (name, settings) in enumerate(metrics.items()):
            _, low, high = rm.interval(sample, name, random_state=trial, **settings)
            hits[i] += low <= truths[i] <= high
    return written(hits / trials)


def two_models(rng: np.random.Generator, rows: int) -> dict[str, Any]:
    """Return periods of 200 cases, 5% of them positive, and two models that share some noise."""
    truth, shared = rng.random(rows) < 0.05, rng.normal(size=rows)
    table = {
        "truth": truth,
        "period": np.arange(rows) // 200,
        "amount": rng.lognormal(5, 1.5, rows),
    }
    for name, apart in (("a", 1.8), ("b", 1.6)):
        signal = 0.9 * shared + 0.19**0.5 * rng.normal(size=rows) + apart * truth
        table[name] = special.expit(special.logit(0.05) + apart * (signal - apart / 2))
    return table


def gap_coverage(rows: int, trials: int, seed: Any) -> list[str]:
    """Return how often `compare` covers each gap between two models, then one model's money."""
    rng = np.random.default_rng(seed)
    desk = {"capacity": 10, "period": "period", "amount": "amount"}
    options: dict[str, Any] = {"roc_auc": {}, "f1": {"cutoff": 0.2}, "lift": {}, "brier": {}}
    options |= {"caught": desk, "amount_caught": desk}

    def table(rows: dict[str, Any], metric: str, **more: Any) -> Any:
        return rm.compare(rows, "truth", ["a", "b"], metric=metric, **options[metric], **more).table

    everyone, truths = two_models(rng, 10**7), {}
    for metric in options:
        scale = rows / 10**7 if options[metric] is desk else 1  # a total grows with the rows
        truths[metric] = table(everyone, metric, resamples=20)[metric] * scale
    hits = np.zeros(len(options) + 1)
    for trial in range(trials):
        sample = two_models(rng, rows)
        for i, (metric, truth) in enumerate(truths.items()):
            found = table(sample, metric, random_state=trial)
            gap = rm.catalogue.find(metric).sign * (truth[found.index[0]] - truth[found.index[1]])
            hits[i] += found["gap_low"].iloc[1] <= gap <= found["gap_high"].iloc[1]
            if metric == "amount_caught":
                hits[-1] += found.loc["a", "low"] <= truth["a"] <= found.loc["a", "high"]
    return written(hits / trials)


def false_verdicts(models: int, weighted: bool, trials: int, seed: Any) -> list[str]:
    """Return how often, of equally good models, one named beforehand is called beaten, or any."""
    rng, rows = np.random.default_rng(seed), 1000
    beaten = np.zeros((3, 2))
    for trial in range(trials):
        odds = rng.normal(-1.5, 1.5, rows)
        table: dict[Any, Any] = {
            model: special.expit(odds + rng.normal(0, 0.7, rows)) for model in range(models)
        }
        table |= {"truth": rng.random(rows) < special.expit(odds), "w": rng.lognormal(7, 1, rows)}
        options: dict[str, Any] = {
            "sample_weight": "w" if weighted else None,
            "random_state": trial,
        }
        for i, purpose in enumerate(rm.catalogue.PURPOSES):
            result = rm.compare(table, "truth", range(models), purpose, **options)
            standing = [result.champion, *result.too_close]
            beaten[i] += 0 not in standing, len(standing) < models
    return [f"{named:.1f} ({some:.1f})" for named, some in 100 * beaten / trials]


def written(shares: Any) -> list[str]:
    """Write shares as percentages, in bold if they are outside the range aimed at."""
    return [
        f"{share}" if 93 <= share <= 97 else f"**{share}**" for share in (100 * shares).round(1)
    ]


def main() -> None:
    """Run every setting and write the tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    ranked = [(50, 0.1, 0.55), (50, 0.5, 0.75), (50, 0.1, 0.75), (50, 0.1, 0.9), (50, 0.02, 0.9)]
    ranked += [(50, 0.1, 0.98), (200, 0.1, 0.75), (200, 0.1, 0.9), (200, 0.1, 0.98)]
    ranked += [(20, 0.1, 0.9), (10, 0.1, 0.9)]
    shapes = ["normal", "Laplace", "Student's t, 3 d.f.", "log-normal"]
    numeric = [(rows, shape) for shape in shapes for rows in (50, 500)]

    with ProcessPoolExecutor() as pool:
        jobs: list[tuple[Source, int, dict[str, Any]]] = []
        for positives, rate, auc in ranked:
            metrics = {"roc_auc": {}, "f1": {"cutoff": rate**0.5 * 0.7}, "lift": {}, "brier": {}}
            metrics |= {"average_precision": {}, "ks": {}}
            jobs.append((partial(two_classes, rate, auc), round(positives / rate), metrics))
        for rows, shape in numeric:
            jobs.append((partial(errors, shape), rows, {"mae": {}, "rmse": {}}))
        running = [
            pool.submit(coverage, *job, args.trials, [args.seed, i]) for i, job in enumerate(jobs)
        ]
        paired = [(periods * 10, periods) for periods in (5, 24, 92)]
        running += [
            pool.submit(gap_coverage, 200 * n, args.trials, [args.seed, 0, n]) for _, n in paired
        ]
        fields = [(2, "no"), (2, "yes"), (4, "no"), (12, "no")]
        running += [
            pool.submit(false_verdicts, n, weights == "yes", args.trials // 2, [args.seed, 1, n])
            for n, weights in fields
        ]
        cases = [[str(part) for part in case] for case in [*ranked, *numeric, *paired, *fields]]
        lines = [" | ".join(case + job.result()) for case, job in zip(cases, running, strict=True)]

    margin = 196 * (0.95 * 0.05 / args.trials) ** 0.5
    report = [
        f"Per cent of {args.trials:,} simulated test sets, each figure give or take {margin:.1f}. "
        "Those outside 93 to 97 are in bold.\n",
        "Positives | Base rate | True AUC | AUC | F1 | Lift | Brier | Avg. precision | KS",
        "|".join(["--:"] * 9),
        *lines[: len(ranked)],
        "\nRows | Errors | MAE | RMSE\n--:|---|--:|--:",
        *lines[len(ranked) : len(ranked) + len(numeric)],
        "\nPositives | Periods | Gap in AUC | In F1 | In lift | In Brier | In cases | In money"
        " | One model's money",
        "|".join(["--:"] * 9),
        *lines[len(ranked) + len(numeric) : -len(fields)],
        f"\nPer cent of {args.trials // 2:,} test sets in which a model named beforehand is "
        "wrongly called beaten and, in brackets, in which any is.\n",
        "Equal models | Weights | By F1 | By lift | By Brier score\n--:|---|--:|--:|--:",
        *lines[-len(fields) :],
    ]
    REPORT.write_text("\n".join(report) + "\n", encoding="utf-8")
    print(*report, sep="\n")


if __name__ == "__main__":
    main()
