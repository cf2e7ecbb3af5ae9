"""A score that is the confidence in the predicted label, as some tools write it."""

from collections.abc import Sequence

import pandas as pd

from .doubt import Doubt
from .files import FileTable
from .model_columns import holds_labels, lead_over_chance, luck


def as_probability(confidence: pd.Series, said_positive: pd.Series) -> pd.Series:
    """Return the probability of the positive class. The confidence may be a percentage."""
    confidence = confidence / (100 if confidence.max() > 1 else 1)
    return confidence.where(said_positive, 1 - confidence)


def refuse_unconverted(
    file: FileTable, scores: pd.DataFrame, truth: pd.Series, label: object, free: Sequence[str]
) -> None:
    """Raise if a score is never below a half, and ranks far better when read with a label."""
    for name, score in scores.items():
        if score.dtype.kind not in "if":
            continue
        low, high = score.min(), score.max()
        if not (0.5 <= low < high <= 1 or 50 <= low < high <= 100):
            continue
        positive, labels = (truth == label).to_numpy(dtype=bool), set(truth.unique())
        file.load(free)
        for said in (each for each in map(file.rough, free) if holds_labels(each, labels)):
            converted = as_probability(score, (said == label).fillna(False).astype(bool))
            gain = lead_over_chance(converted.to_numpy(), positive)
            gain -= lead_over_chance(score.to_numpy(dtype=float), positive)
            if gain > luck(positive) / 2:
                raise Doubt(
                    f"Column {name!r} is never below a half. It seems to be the confidence in the "
                    f"label of {said.name!r}, not the probability of the positive class.",
                    {"To read it in that way": ["--confidence", f"{name}={said.name}"]},
                )
