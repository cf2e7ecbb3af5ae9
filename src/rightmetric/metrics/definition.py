"""What a metric is: one function and its card. `@metric` enters it in the catalogue."""

import html
import inspect
import math
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

import numpy as np

from ..inputs import Sample
from ..inputs.settings import finite
from ..results import UndefinedMetricWarning, listed, undefined
from .statistic import Statistic

Function = TypeVar("Function", bound=Callable[..., Any])
Purpose: TypeAlias = Literal["decide", "rank", "estimate"]
Needs: TypeAlias = Literal["labels", "scores", "probabilities", "numbers", "amounts"]
RestsOn: TypeAlias = Literal["rows", "positives", "negatives", "both classes"]

PURPOSES = ("decide", "rank", "estimate")
METRICS: dict[str, "Metric"] = {}


class Policy(NamedTuple):
    """A way to act with no model, such as flagging everything, and how well it does."""

    name: str
    value: float
    statistic: Statistic
    sample: Sample | None = None  # with its predictions, unless it acts at random


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Metric(ABC):
    """One entry of the catalogue. Each subclass, in `forms/`, takes one kind of function."""

    function: Callable[..., Any]
    purpose: Purpose
    needs: Needs

    # The card.
    title: str
    better: Literal["higher", "lower"]
    range: tuple[float, float]
    question: str
    use_when: str
    no_skill: str
    beware: str

    requires: Callable[[Sample, str], None] | None = None  # raises for rows that it cannot take
    undefined: str = "it has no finite value on these rows"  # why, when that happens
    may_be_infinite: bool = False

    # What its interval must allow for.
    rests_on: RestsOn = "rows"  # the cases whose number limits what is known
    in_steps: bool = False  # it jumps as single cases move, so no smooth correction applies
    is_maximum: bool = False  # the best of many cut-offs, which flatters its sample

    @abstractmethod
    def _compute(self, sample: Sample, **settings: Any) -> Any:
        """Apply the function to the sample."""

    @abstractmethod
    def statistic(self, sample: Sample, **settings: Any) -> Statistic:
        """Return the metric, ready for resampling."""

    @abstractmethod
    def _trivial_policies(self, sample: Sample, **settings: Any) -> Iterable[Policy]:
        """Yield the ways to act with no model."""

    @property
    def name(self) -> str:
        """The name by which it is asked for."""
        return self.function.__name__

    @property
    def sign(self) -> int:
        """1 or -1: multiply by it, and higher is always better."""
        return 1 if self.better == "higher" else -1

    @cached_property
    def parameters(self) -> dict[str, inspect.Parameter]:
        """The function's keyword-only parameters, which are the metric's settings."""
        every = inspect.signature(self.function, eval_str=True).parameters
        return {name: each for name, each in every.items() if each.kind == each.KEYWORD_ONLY}

    @property
    def settings(self) -> tuple[str, ...]:
        """The names of the keyword arguments that the metric takes."""
        return tuple(self.parameters)

    def check_setting(self, name: str, value: Any) -> Any:
        """Return one setting's value, if it passes the check that its annotation names."""
        if name not in self.parameters:
            takes = ", ".join(self.settings) or "no settings"
            raise ValueError(f"{self.name} has no setting {name!r}: it takes {takes}.")
        (check,) = getattr(self.parameters[name].annotation, "__metadata__", [finite])
        return check(name, value)

    def check(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Return all of the metric's settings: the given ones, checked, or their defaults."""
        checked = {name: self.check_setting(name, value) for name, value in given.items()}
        settings = {name: each.default for name, each in self.parameters.items()} | checked
        if unset := [name for name in settings if settings[name] is inspect.Parameter.empty]:
            raise ValueError(f"{self.name} needs {listed(unset)}.")
        return settings

    def settings_from(self, use: Mapping[str, Any]) -> dict[str, Any]:
        """Return the metric's settings, out of all that describe a use."""
        return self.check({name: use[name] for name in self.settings if name in use})

    def check_sample(self, sample: Sample) -> None:
        """Raise if the metric cannot be taken on these rows."""
        if self.requires:
            self.requires(sample, self.title)

    def value(self, sample: Sample, **settings: Any) -> float:
        """Return the metric. If it is undefined, warn and return NaN."""
        self.check_sample(sample)
        with np.errstate(all="ignore"):
            return self._reported(self._compute(sample, **settings))

    def _reported(self, value: Any) -> float:
        if math.isinf(value) and self.may_be_infinite:
            why = f"{self.heading} is infinite: {self.undefined}."
            warnings.warn(why, UndefinedMetricWarning, stacklevel=4)
        elif not math.isfinite(value):
            return undefined(f"{self.heading} is undefined: {self.undefined}.")
        return float(value)

    def evidence(self, sample: Sample) -> float:
        """Return the number of cases that the metric rests on."""
        if self.rests_on == "rows":
            return sample.evidence()
        cases = dict(zip(("positives", "negatives"), sample.evidence_by_class, strict=True))
        return cases.get(self.rests_on, min(cases.values()))

    def best_trivial_policy(self, sample: Sample, **settings: Any) -> Policy:
        """Return the best that can be done on these rows with no model."""
        with np.errstate(all="ignore"):
            policies = list(self._trivial_policies(sample, **settings))
        merits = np.nan_to_num([self.sign * policy.value for policy in policies], nan=-np.inf)
        best = policies[int(np.isclose(merits, merits.max(), rtol=1e-12, atol=0).argmax())]
        # Where chance scores 0, as in R², rounding must not leave it at 2e-16.
        return best._replace(value=0.0) if self.range[0] < 0 and abs(best.value) < 1e-12 else best

    def _policy(self, name: str, sample: Sample, **settings: Any) -> Policy:
        value = float(self._compute(sample, **settings))
        return Policy(name, value, self.statistic(sample, **settings), sample)

    @property
    def heading(self) -> str:
        """The title, as it starts a sentence."""
        return self.title[0].upper() + self.title[1:]

    def card(self) -> dict[str, str]:
        """Return the lines of the metric's card, which is how a notebook shows it."""
        low, high = (f"{end:g}".replace("inf", "∞").replace("-", "−") for end in self.range)
        return {
            "Asks": self.question,
            "Range": f"{low} to {high}; {self.better} is better.",
            "No skill": f"{self.no_skill[0].upper()}{self.no_skill[1:]}.",
            "Use when": self.use_when,
            "Beware": self.beware,
        }

    def __repr__(self) -> str:
        return "\n".join([self.heading, *(f"  {key}: {text}" for key, text in self.card().items())])

    def _repr_html_(self) -> str:
        lines = "".join(
            f"<br><b>{key}:</b> {html.escape(text)}" for key, text in self.card().items()
        )
        return (
            f'<blockquote class="metric-card"><strong>{self.heading}</strong>{lines}</blockquote>'
        )


def metric(form: type[Metric], **card: Any) -> Callable[[Function], Function]:
    """Enter a function in the catalogue, under its own name. The function itself is unchanged."""

    def enter(function: Function) -> Function:
        METRICS[function.__name__] = form(function=function, **card)
        return function

    return enter


def find(name: str) -> Metric:
    """Return the entry for a metric.

    Examples
    --------
    >>> rm.catalogue.find("brier").better
    'lower'
    """
    if name not in METRICS:
        raise ValueError(f"There is no metric {name!r}. Choose from: {', '.join(METRICS)}.")
    return METRICS[name]
