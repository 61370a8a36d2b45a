"""A take is opinion: it reports no event and no experience of the owner's."""

from collections.abc import Iterator

from byline.audit.case import Case, Fault, Passage, phrases
from byline.audit.rules.attribution import ALLEGATION
from byline.audit.rules.quotations import unquoted
from byline.audit.rules.speaker import first_person
from byline.audit.words import is_past, stems

OWN_VIEW = phrases(
    """i (?:do not |would |really |still |also )?(?:think|suspect|doubt|wonder|hope|expect|believe),
    i (?:do not |would |really |still |also )?(?:guess|bet|want|like|say|argue|agree|worry),
    i am (?:not )?(?:curious|sure|convinced|s[ck]eptical|wary|hopeful|interested|unsure),
    i (?:will|would) (?:be )?watch*, my (?:take|view|guess|bet|read|hunch|question|worry),
    (?:to|strikes) me, in my opinion, we (?:will see|shall see|should)"""
)
NOT_A_VERB = (
    "a", "an", "the", "is", "are", "be", "more", "less", "most", "of", "for", "to", "in", "with",
    "seems", "looks", "feels", "not", "well", "too", "very", "am", "gets", "get", "remains",
)  # fmt: skip
EVENT = phrases(
    """(?:launch|releas|acquir|announc|unveil|su|hir|rais|ship|leak|resign|steal)(?:es|s|ing),
    lying, laying off, lays off, shuts? down, shutting down, bankrupt*, fraud*, scam*, illegal*,
    criminal*, (?:is|are) about to, plans? to, planning to"""
)


def check_experience(case: Case) -> Iterator[Fault]:
    take = Passage(unquoted(case.text))
    views = {index for span in take.find(OWN_VIEW) for index in span}
    for index in first_person(take):
        if index not in views:
            words = take.spell(range(index, min(index + 3, len(take.words))))
            yield Fault(f"{words!r} speaks of the owner's own doings", words)


def check_events(case: Case) -> Iterator[Fault]:
    take = case.claim
    known = stems(word for passage in case.sentences for word in passage.words)
    spans = [
        range(index, index + 1)
        for index in range(len(take.words))
        if _tells_of_the_past(take, index)
    ]
    for span in (*spans, *take.find(EVENT), *take.find(ALLEGATION)):
        if not stems(take.words[index] for index in span) <= known:
            words = take.spell(span)
            yield Fault(f"{words!r} tells of an event that the facts lack", words)


def _tells_of_the_past(take: Passage, index: int) -> bool:
    before = take.plain_at(index - 1)
    is_adjective = before in NOT_A_VERB or take.gap(index) == "-"
    return is_past(take.words[index]) and not is_adjective
