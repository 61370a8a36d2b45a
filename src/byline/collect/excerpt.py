"""The lead and what its author put next, cut into facts that each stand alone.

Sentences picked from all over a page lose the neighbours that explain or limit them. Those that
follow the lead were written to be read straight after it.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from byline.caveats import is_caveat
from byline.collect.facts import is_repeat
from byline.collect.needs import Introductions, may_mean_another, takes_its_subject_from_above
from byline.collect.rating import Candidate
from byline.collect.sequels import can_follow, is_sequel, joined
from byline.collect.spans import Span
from byline.collect.standalone import MIN_WORDS, fault_of, length
from byline.collect.traits import is_filler
from byline.config.writing import VoiceSettings
from byline.patterns import pattern

# An opening and two to four specifics, within the default cap on quoted words.
_FEWEST_SENTENCES, _MOST_SENTENCES, _MOST_WORDS = 3, 5, VoiceSettings().quoted_words
_SENTENCES_READ, _TEASER_WORDS = 7, 12
_LIMIT = pattern(r"\b(?:but|however|although|not|cannot|never|no|only)\b|n['’]t\b")


class Excerpt(NamedTuple):
    facts: tuple[Span, ...] = ()  # the first holds the lead
    is_whole: bool = False  # long enough to be a post by itself


def excerpt_from(
    lead: Candidate, spans: Sequence[Span], candidates: Sequence[Candidate]
) -> Excerpt:
    if lead.is_headline or lead not in candidates:
        return Excerpt()
    sentences = dict(_sentences(lead, spans))
    told = _told(lead, sentences, {one.span: one for one in candidates})
    while told and is_caveat(told[-1].after):
        told.pop()
    facts: list[Span] = []
    for span in told:
        facts.append(span if sentences[span] else joined(facts.pop(), span))
    return Excerpt(tuple(facts), _is_enough(told))


def _sentences(lead: Candidate, spans: Sequence[Span]) -> Iterator[tuple[Span, bool]]:
    """From the lead to the first that cannot be quoted, each with whether it stands alone."""
    above = [span for span in spans if span.start < lead.span.start]
    unseen = Introductions(above)
    first, *rest = spans[len(above) :]
    yield first, True
    for span in rest[:_SENTENCES_READ]:
        if not (can_follow(span) and unseen.needs_of(span).names <= lead.introduces):
            return
        cannot_open = fault_of(span) or is_caveat(span.text)
        is_unclear = may_mean_another(span, lead.introduces, first.line)
        is_unclear |= takes_its_subject_from_above(span, first, lead.introduces)
        yield span, not (cannot_open or is_unclear)


def _told(
    lead: Candidate, sentences: Mapping[Span, bool], rated: Mapping[Span, Candidate]
) -> list[Span]:
    first, *following = sentences
    told = [first]
    for span in following:
        if _adds_nothing(span, rated, [lead, *(rated[each] for each in told if each in rated)]):
            continue
        stands_alone = sentences[span]
        if not (
            (stands_alone or is_sequel(told[-1], span)) and _has_room(told, span, stands_alone)
        ):
            break
        told.append(span)
    return told


def _adds_nothing(span: Span, rated: Mapping[Span, Candidate], said: Sequence[Candidate]) -> bool:
    """A denial can share all the words of what it denies, so a limit is never passed over."""
    is_empty = is_filler(span.text) or (span in rated and is_repeat(rated[span], said))
    return is_empty and not _is_limit(span)


def _has_room(told: Sequence[Span], span: Span, stands_alone: bool) -> bool:
    """Once there is enough, it goes on only to finish a thought or to keep a limit."""
    words = sum(length(each.text) for each in (*told, span))
    if len(told) == _MOST_SENTENCES or words > _MOST_WORDS:
        return False
    # A short sentence often only sets up the next.
    if not _is_enough(told) or length(told[-1].text) < _TEASER_WORDS:
        return True
    return not stands_alone and bool(span.place or _is_limit(span))


def _is_enough(told: Sequence[Span]) -> bool:
    return sum(length(span.text) >= MIN_WORDS for span in told) >= _FEWEST_SENTENCES


def _is_limit(span: Span) -> bool:
    return is_caveat(span.text) or bool(_LIMIT.search(span.text))
