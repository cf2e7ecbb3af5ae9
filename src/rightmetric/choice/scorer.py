"""The catalogue's metrics as scorers for scikit-learn."""

import math
from dataclasses import replace
from typing import Any, Self

from sklearn.metrics import make_scorer

from ..inputs import Column, read_samples
from ..inputs import settings as checked
from ..inputs.reading import Holds
from ..metrics import find

# For what a metric needs: the model's method that gives it, and how its output is read.
_OUTPUTS: dict[str, tuple[str | tuple[str, ...], Holds]] = {
    "labels": ("predict", "labels"),
    "numbers": ("predict", "numbers"),
    "scores": (("decision_function", "predict_proba"), "scores"),
    "probabilities": ("predict_proba", "scores"),
}


def scorer(
    metric: str, *, pos_label: Any = None, cutoff: float | None = None, **settings: Any
) -> Any:
    """Return a metric as a `scoring=` for `GridSearchCV` and `cross_validate`.

    scikit-learn always maximises, so a metric in which lower is better comes out negated.

    Parameters
    ----------
    metric : str
        A name from the catalogue.
    pos_label : optional
        The positive label. Needed unless the labels are 0/1, -1/1 or False/True.
    cutoff : float, optional
        For a metric of decisions: flag at or above this probability, instead of using `predict`.
    **settings
        The metric's own settings, such as `fraction` for lift.

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> X, y = [[1], [2], [3], [4]], [0, 0, 0, 1]
    >>> lift = rm.scorer("lift", fraction=0.25)
    >>> lift(LogisticRegression().fit(X, y), X, y)
    4.0
    """
    entry = find(metric)
    entry.check(settings)
    if entry.needs not in _OUTPUTS:
        raise ValueError(f"{metric} needs each row's {entry.needs}, which a scorer is not given.")
    if cutoff is not None:
        if entry.needs != "labels":
            raise ValueError(f"{metric} does not depend on a cutoff.")
        if cutoff != math.inf:  # which is how `best_cutoff` says to flag nothing
            checked.between("cutoff", cutoff, 0, 1)
    method, holds = _OUTPUTS[entry.needs if cutoff is None else "probabilities"]
    made = make_scorer(
        _score,
        response_method=method,
        greater_is_better=entry.better == "higher",
        metric=metric,
        holds=holds,
        pos_label=pos_label,  # scikit-learn reads this too, to pick the column of predict_proba
        cutoff=cutoff,
        settings=settings,
    )
    return _Scorer(made)


class _Scorer:
    """A scorer of scikit-learn's, wrapped so that it asks the model for its own predictions.

    Bare scorers in one dict share theirs, even when they differ on which class is positive.
    """

    def __init__(self, made: Any) -> None:
        self._made = made

    def __call__(self, estimator: Any, X: Any, y_true: Column, **metadata: Any) -> float:
        return float(self._made(estimator, X, y_true, **metadata))

    def set_score_request(self, **requests: Any) -> Self:
        self._made.set_score_request(**requests)
        return self

    def _score_func(self, y_true: Column, labels: Column, **options: Any) -> float:
        # TunedThresholdClassifierCV calls this with the labels at each cut-off that it tries.
        entry = find(options["metric"])
        if entry.needs != "labels":
            raise ValueError(
                f"{entry.name} does not depend on a cut-off, so it cannot tune one. Try f1 or cost."
            )
        options["holds"] = "labels"
        value = _score(y_true, labels, **options)
        worst = min(entry.range) if entry.better == "higher" else max(entry.range)
        return worst if math.isnan(value) else value  # it would take NaN for the best

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # pickle looks for these before there is a _made
            raise AttributeError(name)
        return getattr(self._made, name)

    def __repr__(self) -> str:
        return repr(self._made)


def _score(
    y_true: Column,
    output: Column,
    *,
    metric: str,
    holds: Holds,
    pos_label: Any,
    cutoff: float | None,
    settings: dict[str, Any],
    sample_weight: Column = None,
) -> float:
    given = {"y_true": y_true, "y_pred": output, "sample_weight": sample_weight}
    (sample,) = read_samples(given, "y_true", ["y_pred"], holds, pos_label=pos_label)
    entry = find(metric)
    return entry.value(replace(sample, cutoff=cutoff), **entry.check(settings))
