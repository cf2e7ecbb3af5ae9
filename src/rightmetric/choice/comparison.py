"""The result of `compare`, and how it is shown."""

import html
import math
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..inputs import Sample
from ..metrics import METRICS, find
from ..results import as_html, readable


@dataclass(frozen=True, repr=False)
class Comparison:
    """The result of `compare`.

    Attributes
    ----------
    table : DataFrame
        A row for each model, best first: the deciding metric with its interval (`low`, `high`);
        how far the model is behind the champion (`gap`), with that gap's paired interval
        (`gap_low`, `gap_high`); and then the other metrics. With three or more models the gaps'
        intervals are widened, so that they all hold together.
    metric : str
        The metric that decided.
    champion : str
        The model with the best value of it.
    too_close : list
        The rivals that the data cannot tell from the champion: their gap's interval includes zero,
        or there is too little data for one.
    no_model : float
        The deciding metric for the best trivial policy. That policy is picked on these same rows,
        which flatters it a little.
    trivial_policy : str
        What that policy is: "flagging everything", say, or "a random order".
    verdict : str
        The conclusion in words.
    notes : list of str
        Where metrics disagree, and what looks wrong with a model's scores.
    """

    table: pd.DataFrame
    metric: str
    champion: Any
    too_close: list[Any]
    no_model: float
    trivial_policy: str
    verdict: str
    notes: list[str]
    level: float
    settings: dict[str, Any]
    samples: dict[Any, Sample]

    @property
    def metrics(self) -> pd.DataFrame:
        """The table's metrics alone, the deciding one first."""
        return self.table[[name for name in self.table if name in METRICS]]

    def summary(self) -> pd.DataFrame:
        """Return the deciding metric and each model's gap, written out with their intervals."""
        table = self.table
        # Two digits of the narrowest interval are all that the data can support.
        widths = [*(table["high"] - table["low"]), *(table["gap_high"] - table["gap_low"])]
        rounding_error = 1e-11 * abs(table.iloc[0, 0])
        narrowest = min((width for width in widths if width > rounding_error), default=0.01)
        decimals = min(max(1 - math.floor(math.log10(narrowest)), 0), 12)
        rows = [
            (_written(value, low, high, decimals), _gap_written(gap, gap_low, gap_high, decimals))
            for value, low, high, gap, gap_low, gap_high in table.iloc[:, :6].to_numpy()
        ]
        rows[0] = rows[0][0], ""
        return pd.DataFrame(rows, table.index, [find(self.metric).heading, "Gap to the first"])

    def __repr__(self) -> str:
        return "\n".join(
            [self.table.to_string(float_format=readable), "", self.verdict, *self.notes]
        )

    def _repr_html_(self) -> str:
        notes = "".join(f"<li>{html.escape(note)}</li>" for note in self.notes)
        verdict = f"<p><strong>{html.escape(self.verdict)}</strong></p>"
        body = as_html(self.table) + verdict + (notes and f"<ul>{notes}</ul>")
        # Dollar signs in a model's name must not turn into mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


def _written(value: float, low: float, high: float, decimals: int) -> str:
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "infinite"
    if math.isnan(low):
        return f"{value:z,.{decimals}f} (no interval)"
    return "{:z,.{d}f} ({:z,.{d}f} to {:z,.{d}f})".format(value, low, high, d=decimals)


def _gap_written(gap: float, low: float, high: float, decimals: int) -> str:
    # An end that is near zero settles the verdict, so it gets the digits to show its side.
    while low and not round(low, decimals) and decimals < 15:
        decimals += 1
    return _written(gap, low, high, decimals)
