"""The rules: one file and one table line each. A rule yields a fault for what it objects to."""

from collections.abc import Callable, Iterator

from byline.audit.case import Case, Fault
from byline.audit.rules import (
    attribution,
    cuts,
    dates,
    direction,
    hedges,
    joins,
    labels,
    language,
    limits,
    links,
    names,
    negation,
    numbers,
    omissions,
    opinion,
    plurals,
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
    "cut": cuts.check,
    "plural": plurals.check,
    "label": labels.check,
    "join": joins.check,
    "attribution": attribution.check,
}
# A take may leave out much of what it touches on, but it adds nothing to the facts.
FOR_TAKES_TOO = (
    "language", "link", "quotation", "number", "date", "name", "role", "hedge", "attribution",
)  # fmt: skip
TAKE_RULES: dict[str, Rule] = {
    **{name: CLAIM_RULES[name] for name in FOR_TAKES_TOO},
    "experience": opinion.check_experience,
    "event": opinion.check_events,
}
