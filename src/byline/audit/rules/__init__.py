"""The rules: one file and one table line each. A rule yields a fault for what it objects to."""

from collections.abc import Callable, Iterator

from byline.audit.case import Case, Fault
from byline.audit.rules import (
    attribution,
    dates,
    direction,
    hedges,
    language,
    limits,
    links,
    names,
    negation,
    numbers,
    omissions,
    opinion,
    quotations,
    roles,
    speaker,
    status,
)

Rule = Callable[[Case], Iterator[Fault]]

CLAIM_RULES: dict[str, Rule] = {
    "language": language.check,
    "link": links.check,
    "quotation": quotations.check,
    "speaker": speaker.check,
    "number": numbers.check,
    "date": dates.check,
    "name": names.check,
    "role": roles.check,
    "status": status.check,
    "negation": negation.check,
    "direction": direction.check,
    "hedge": hedges.check,
    "limit": limits.check,
    "omission": omissions.check,
    "attribution": attribution.check,
}
# A take may leave a hedge out of what it does not restate, but it adds nothing to the facts.
TAKE_RULES: dict[str, Rule] = {
    **{
        name: rule
        for name, rule in CLAIM_RULES.items()
        if name not in ("speaker", "status", "negation", "direction", "limit", "omission")
    },
    "experience": opinion.check_experience,
    "event": opinion.check_events,
}
