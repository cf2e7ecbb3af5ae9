"""The rows on which models are compared, and how each model is measured and resampled on them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from . import blocks, bootstrap, catalogue, inputs, periods, statistic, uncertainty
from .confusion import Confusion
from .desk import review_desk
from .errors import Errors
from .inputs import Array
from .scores import Scores

_DESK_METRICS = ("caught", "amount_caught", "amount_by_expected_loss")


@dataclass
class Contest:
    """Checked columns, with no row of zero weight. `truth` is boolean unless it is numeric."""

    truth: Array
    models: dict[Any, Array]
    weights: Array | None
    amounts: Array | None
    periods: Array | None  # numbered from 0
    settings: dict[str, Any]
    labelled: list[Any]  # the models that gave predicted labels, now 1 for positive and 0 if not

    @classmethod
    def read(
        cls,
        table: Any,
        roles: Mapping[str, Any],
        models: list[Any],
        needs: str,
        pos_label: Any,
        freq: str,
        settings: dict[str, Any],
    ) -> "Contest":
        """Check the columns that `roles` (truth, period, amount, weight) and `models` name."""
        names = [name for name in roles.values() if name is not None] + models
        names = list(dict.fromkeys(names))  # the amount, say, may also be tried as a model
        found = dict(zip(names, inputs.paired(**{str(n): table[n] for n in names}), strict=True))
        target, numeric = roles["truth"], needs == "numbers"
        if numeric:
            truth = inputs.numbers(str(target), found[target])
        else:
            (truth,) = inputs.positives(pos_label, **{str(target): found[target]})
        weights = inputs.weights(found.get(roles["sample_weight"]))
        kept = slice(None) if weights is None else weights > 0
        scores = {}
        labelled = [] if numeric else [m for m in models if _holds_labels(found[m], found[target])]
        for name in models:
            column = found[name]
            if name in labelled:
                pair = {str(target): found[target], str(name): column}
                column = inputs.positives(pos_label, **pair)[1]
                _refuse_ambiguous(str(name), found[name], found[target], pos_label, needs)
            column = inputs.numeric(str(name), column)
            checked = (inputs.numbers if numeric else inputs.scores)(str(name), column)
            # float32 stays as it is, so that a score equal to the cut-off still counts as at it.
            scores[name] = (column if column.dtype.kind == "f" else checked)[kept]
        amounts = codes = None
        if roles["amount"] is not None:
            amounts = inputs.non_negative(str(roles["amount"]), found[roles["amount"]])[kept]
        if roles["period"] is not None:
            codes = periods.group(found[roles["period"]][kept], freq)[0]
        weights = None if weights is None else weights[kept]
        return cls(truth[kept], scores, weights, amounts, codes, settings, labelled)

    @property
    def numeric(self) -> bool:
        """Whether the truth is a number rather than a class."""
        return bool(self.truth.dtype != bool)

    @property
    def has_scores(self) -> bool:
        """Whether any model gave more than predicted labels."""
        return len(self.labelled) < len(self.models)

    @cached_property
    def results(self) -> dict[Any, Any]:
        """Each model's `Scores` or `Errors`."""
        kind = Errors if self.numeric else Scores
        return {
            name: kind(self.truth, column, sample_weight=self.weights)
            for name, column in self.models.items()
        }

    @cached_property
    def _desks(self) -> dict[tuple[Any, bool], pd.DataFrame]:
        return {}

    def _priority(self, model: Any, metric: str) -> Array:
        scores = self.models[model]
        if metric != "amount_by_expected_loss":
            return scores
        inputs.require_probabilities(str(model), scores, "an expected loss")
        return np.multiply(scores, self.amounts)  # type: ignore[arg-type]

    def _by_period(self, model: Any, metric: str) -> Array:
        key = model, metric == "amount_by_expected_loss"
        if key not in self._desks:
            self._desks[key] = review_desk(
                self.truth,
                self._priority(model, metric),
                self.settings["capacity"],
                self.periods,
                amount=self.amounts,
                sample_weight=self.weights,
            )
        return np.asarray(self._desks[key]["caught" if metric == "caught" else "amount_caught"])

    def cutoff(self, model: Any) -> float:
        """Return where a model's column is cut. Predicted labels need no cut-off of the user's."""
        return 0.5 if model in self.labelled else self.settings["cutoff"]

    def decisions(self, model: Any) -> Confusion:
        """Return the outcomes of a model's decisions."""
        outcomes: Confusion = self.results[model].at(self.cutoff(model))
        return outcomes

    def settings_of(self, metric: str) -> dict[str, Any]:
        """Return the settings that a metric takes."""
        return {name: self.settings[name] for name in catalogue.find(metric).settings}

    def value(self, model: Any, metric: str) -> float:
        """Measure one model."""
        if metric in _DESK_METRICS:
            return float(self._by_period(model, metric).sum())
        needs, result = catalogue.find(metric).needs, self.results[model]
        if needs == "probabilities":
            inputs.require_probabilities(str(model), self.models[model], metric)
        if needs == "labels":
            result = self.decisions(model)
        return float(getattr(result, metric)(**self.settings_of(metric)))

    def units(self, metric: str) -> float:
        """Return how many independent things the intervals rest on: 0 if too few for any."""
        rows = uncertainty.units_of(next(iter(self.results.values())), metric)
        if self.periods is None:
            return rows
        count = int(self.periods.max()) + 1
        return min(count, rows) if count >= uncertainty.FEWEST_PERIODS else 0

    def decided_differently(self, first: Any, second: Any) -> float:
        """Return the number of cases that one of two models flags and the other does not."""
        a, b = (self.results[name].flagged(self.cutoff(name)) for name in (first, second))
        return blocks.count(self.weights, a != b)

    def resample(self, metric: str, resamples: int, random_state: Any) -> dict[Any, Array]:
        """Measure every model on the same resamples: of whole periods, if there are periods."""
        names = sorted(self.models, key=str)  # the order of the models must not change the draws
        weights = codes = None
        if metric in _DESK_METRICS and self.periods is not None:
            prepared = [statistic.of_total(self._by_period(name, metric)) for name in names]
        else:
            prepared = [self._statistic(name, metric) for name in names]
            weights, codes = self.weights, self.periods
        draws = bootstrap.resample(prepared, weights, resamples, random_state, codes)
        return dict(zip(names, draws, strict=True))

    def _statistic(self, model: Any, metric: str) -> statistic.Statistic:
        needs, result = catalogue.find(metric).needs, self.results[model]
        settings = self.settings_of(metric)
        if needs == "numbers":
            return statistic.of_errors(result, metric)
        if needs == "labels":
            return statistic.of_decisions(result, self.cutoff(model), metric, **settings)
        if needs == "amounts":
            assert self.amounts is not None
            order = Scores(self.truth, self._priority(model, metric), sample_weight=self.weights)
            return statistic.of_amount_caught(order, settings["capacity"], self.amounts)
        return statistic.of_scores(result, metric, self.periods is not None, **settings)


def _holds_labels(column: Any, truth: Any) -> bool:
    """Say whether a model's column is written in the truth's own labels, not in scores."""
    first = set(column[:100])
    if any(isinstance(value, str) for value in first):  # a stray label is then refused by name
        return not first.isdisjoint(_distinct(truth))
    if len(first) > 2 or len(values := _distinct(column)) > 2:
        return False
    labels = set(_distinct(truth))
    both = labels | set(values)  # the truth may lack one of its classes
    return both in (labels, {0, 1}, {-1, 1})


def _distinct(column: Any) -> Any:
    return np.unique(column) if column.dtype.kind in "iuf" else pd.unique(column)


def _refuse_ambiguous(name: str, column: Any, truth: Any, pos_label: Any, needs: str) -> None:
    """Raise if a column could as well be probabilities, in which case 1 would mean the opposite."""
    surely_labels = column.dtype.kind != "f" or (truth.dtype.kind == "f" and needs == "labels")
    if not surely_labels and pos_label == 0 and set(_distinct(column)) <= {0, 1}:
        raise ValueError(
            f"{name} holds only 0.0 and 1.0, and pos_label is {pos_label!r}. If these are "
            "predicted labels, write them as integers. If they are probabilities, "
            "recode the truth so that 1 is positive."
        )
