"""How `Confusion`, `Scores` and `Errors` come to have a method for each of their metrics."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

from ..inputs import Sample
from .definition import METRICS, Metric, Needs


class HasMetrics(ABC):
    """A subclass says what it holds, and gets a method for each metric that needs just that."""

    def __init_subclass__(cls, holds: tuple[Needs, ...] = ()) -> None:
        for entry in METRICS.values():
            if entry.needs in holds:
                setattr(cls, entry.name, _method(entry))

    @abstractmethod
    def _measure(self, entry: Any, **settings: Any) -> Any:
        """Return one metric, given all of its settings."""

    if TYPE_CHECKING:

        def __getattr__(self, metric: str) -> Callable[..., Any]: ...


class OfSample(HasMetrics):
    """Metrics that are measured on the rows of a `sample`."""

    sample: Sample

    @classmethod
    def _of(cls, sample: Sample) -> Self:
        """Wrap rows that have been checked already."""
        made = cls.__new__(cls)
        made.sample = sample
        return made

    @property
    def total(self) -> float:
        """The number of rows, counting weights."""
        return self.sample.total

    def _measure(self, entry: Metric, **settings: Any) -> float:
        return entry.value(self.sample, **settings)


def _method(entry: Metric) -> Callable[..., Any]:
    either_way = inspect.Parameter.POSITIONAL_OR_KEYWORD
    settings = [
        inspect.Parameter(name, either_way, default=each.default)
        for name, each in entry.parameters.items()
    ]
    settings.sort(key=lambda each: each.default is not each.empty)  # as Python demands
    signature = inspect.Signature([inspect.Parameter("self", either_way), *settings])

    def method(*values: Any, **named: Any) -> Any:
        given = signature.bind(*values, **named).arguments
        return given.pop("self")._measure(entry, **entry.check(given))

    method.__name__ = method.__qualname__ = entry.name
    method.__doc__ = entry.function.__doc__
    method.__signature__ = signature  # type: ignore[attr-defined]
    return method
