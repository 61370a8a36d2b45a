"""Months, weekdays and dates are the evidence's, and no time is invented."""

from collections.abc import Iterator

from byline.audit.case import Case, Fault, Passage, phrases
from byline.audit.naming import calendar_name
from byline.audit.words import MONTHS

RELATIVE = phrases(
    """yesterday, tomorrow, tonight, today,
    (?:last|next|this) (?:week|weekend|month|quarter|year|spring|summer|fall|autumn|winter)"""
)


def check(case: Case) -> Iterator[Fault]:
    known = {date for passage in case.sentences for date, _ in _dates(passage)}
    known |= {(name, "") for name, _ in known}
    for date, words in _dates(case.claim):
        if date not in known:
            yield Fault(f"the source does not give the date {words}", words)
    for span in case.claim.find(RELATIVE):
        words = case.claim.spell(span)
        if not any(words.lower() in passage.plain for passage in case.sentences):
            yield Fault(f"the source does not say {words!r}", words)


def _dates(passage: Passage) -> Iterator[tuple[tuple[str, str], str]]:
    """Each month or weekday, with the day of the month when one stands beside it."""
    for index in range(len(passage.words)):
        if not (name := calendar_name(passage, index)):
            continue
        before = index - 1 - (passage.plain_at(index - 1) == "of")
        before -= passage.plain_at(before) in ("st", "nd", "rd", "th")
        beside = [
            at
            for at in (index + 1, before)
            if name in MONTHS
            and passage.plain_at(at).isdecimal()
            and len(passage.plain_at(at)) <= 2
            and passage.clauses[at] == passage.clauses[index]
        ][:1]
        day = passage.plain_at(beside[0]).lstrip("0") if beside else ""
        yield (name, day), passage.spell(range(min([index, *beside]), max([index, *beside]) + 1))
