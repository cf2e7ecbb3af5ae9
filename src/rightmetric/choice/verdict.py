"""A comparison's conclusion, in words."""

import math

from ..metrics import Metric
from ..results import listed, readable
from .standings import Standings


def in_words(standings: Standings, entry: Metric, reason: str, level: float) -> str:
    """Say who comes first, how surely, and whether that beats having no model."""
    periods = standings.samples[0].period_names
    if periods is not None:
        count = f"there are {len(periods):,} periods" if len(periods) > 1 else "there is 1 period"
        reason = f"{reason}; {count}"
    sentences = [_among_models(standings, f"{entry.title} ({reason})", level)]
    if math.isfinite(standings.policy.value):
        sentences.append(_against_no_model(standings))
    return " ".join(sentences)


def _among_models(standings: Standings, by: str, level: float) -> str:
    champion, *rivals = standings.table.index
    if not rivals:
        return f"{champion} is the only model, measured by {by}."
    if standings.too_close:
        others = listed(standings.too_close)
        return f"{champion} comes first by {by}, but it is too close to call against {others}."
    stands = "is the champion" if standings.lead_over_policy.estimate > 0 else "comes first"
    if standings.table["gap_low"].iloc[1:].isna().all():
        return f"{champion} {stands} by {by}. No rival has a finite value."
    return (
        f"{champion} {stands} by {by}. The {100 * level:g}% interval of its lead over "
        "each rival excludes zero."
    )


def _against_no_model(standings: Standings) -> str:
    policy, lead = standings.policy, standings.lead_over_policy
    champion, best = standings.table.index[0], standings.table.iloc[0, 0]
    scores = f"scores {readable(policy.value)}"
    if lead.estimate and readable(policy.value) == readable(best):
        digits = next((d for d in range(5, 17) if f"{best:.{d}g}" != f"{policy.value:.{d}g}"), 17)
        scores = f"scores {policy.value:,.{digits}g} against {best:,.{digits}g}"
    if lead.estimate <= 0:
        return f"No model beats the best trivial policy: {policy.name} {scores}."
    outcome = f"{champion} beats it" if lead.low > 0 else f"the lead of {champion} could be luck"
    return f"The best trivial policy, {policy.name}, {scores}: {outcome}."
