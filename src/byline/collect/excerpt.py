"""The lead and what its author put next, cut into facts that each stand alone.

Sentences picked from all over a page lose the neighbours that explain or limit them. Those that
follow the lead were written to be read straight after it.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from byline.collect.facts import is_repeat
from byline.collect.needs import Introductions, may_mean_another
from byline.collect.rating import Candidate
from byline.collect.spans import Span
from byline.collect.standalone import LEANS, fault_of, is_sequel, joined, leans
from byline.collect.terms import pattern
from byline.collect.traits import is_filler

# An opening and two to four specifics, within the default cap on quoted words.
_FEWEST_SENTENCES, _MOST_SENTENCES, _MOST_WORDS = 3, 5, 90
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
    rated = {one.span: one for one in candidates}
    (first, _), *following = _sentences(lead, spans)
    facts, told = [first], [first]
    for span, stands_alone in following:
        if _adds_nothing(span, rated, [lead, *(rated[each] for each in told if each in rated)]):
            continue
        if not (
            (stands_alone or is_sequel(told[-1], span)) and _has_room(told, span, stands_alone)
        ):
            break
        told.append(span)
        facts.append(span if stands_alone else joined(facts.pop(), span))
    return Excerpt(tuple(facts), is_whole=len(told) >= _FEWEST_SENTENCES)


def _sentences(lead: Candidate, spans: Sequence[Span]) -> Iterator[tuple[Span, bool]]:
    """From the lead to the first that cannot be quoted, each with whether it stands alone."""
    above = [span for span in spans if span.start < lead.span.start]
    unseen = Introductions(above)
    first, *rest = spans[len(above) :]
    yield first, True
    for span in rest[:_SENTENCES_READ]:
        if fault_of(span, but=LEANS) or not unseen.needs_of(span).names <= lead.introduces:
            return
        yield span, not (leans(span) or may_mean_another(span, lead.introduces, first.line))


def _adds_nothing(span: Span, rated: Mapping[Span, Candidate], said: Sequence[Candidate]) -> bool:
    """A denial can share all the words of what it denies, so a limit is never passed over."""
    is_empty = is_filler(span.text) or (span in rated and is_repeat(rated[span], said))
    return is_empty and not _LIMIT.search(span.text)


def _has_room(told: Sequence[Span], span: Span, stands_alone: bool) -> bool:
    """Once there is enough, it goes on only to finish a thought or to keep a limit."""
    if len(told) == _MOST_SENTENCES or _words([*told, span]) > _MOST_WORDS:
        return False
    # A short sentence often only sets up the next.
    if len(told) < _FEWEST_SENTENCES or _words(told[-1:]) < _TEASER_WORDS:
        return True
    return not stands_alone and bool(span.place or _LIMIT.search(span.text))


def _words(spans: Sequence[Span]) -> int:
    return sum(len(span.text.split()) for span in spans)
