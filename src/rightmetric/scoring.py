"""The catalogue's metrics as scorers for scikit-learn."""

import math
from typing import Any, Self

from sklearn.metrics import make_scorer

from . import catalogue
from .confusion import Confusion
from .errors import Errors
from .inputs import Column
from .scores import Scores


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
    entry = catalogue.find(metric)
    entry.check(settings)
    if entry.needs == "amounts":
        raise ValueError(f"{metric} needs each row's amount, which a scorer is not given.")
    if cutoff is not None and entry.needs != "labels":
        raise ValueError(f"{metric} does not depend on a cutoff.")
    response: str | tuple[str, ...] = "predict"
    if entry.needs == "scores":
        response = ("decision_function", "predict_proba")
    elif entry.needs == "probabilities" or cutoff is not None:
        response = "predict_proba"
    made = make_scorer(
        _score,
        response_method=response,
        greater_is_better=entry.better == "higher",
        metric=metric,
        pos_label=pos_label,  # scikit-learn reads this too, to pick the column of predict_proba
        cutoff=cutoff,
        settings=settings,
    )
    return _Scorer(made, worst=min(entry.range) if entry.sign > 0 else max(entry.range))


class _Scorer:
    """A scorer of scikit-learn's, wrapped so that it asks the model for its own predictions.

    Bare scorers in one dict share theirs, even when they differ on which class is positive.
    """

    def __init__(self, made: Any, worst: float) -> None:
        self._made, self._worst = made, worst

    def __call__(self, estimator: Any, X: Any, y_true: Column, **metadata: Any) -> float:
        return float(self._made(estimator, X, y_true, **metadata))

    def set_score_request(self, **requests: Any) -> Self:
        self._made.set_score_request(**requests)
        return self

    def _score_func(self, *columns: Column, **options: Any) -> float:
        # TunedThresholdClassifierCV calls this at each cut-off, and would take NaN for the best.
        value = _score(*columns, **options)
        return self._worst if math.isnan(value) else value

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
    pos_label: Any,
    cutoff: float | None,
    settings: dict[str, Any],
    sample_weight: Column = None,
) -> float:
    needs = catalogue.find(metric).needs
    result: Confusion | Errors | Scores
    if needs == "numbers":
        result = Errors(y_true, output, sample_weight)
    elif needs == "labels" and cutoff is None:
        result = Confusion.from_labels(y_true, output, pos_label, sample_weight)
    else:
        scores = Scores(y_true, output, pos_label, sample_weight)
        result = scores if cutoff is None else scores.at(cutoff)
    return float(getattr(result, metric)(**settings))
