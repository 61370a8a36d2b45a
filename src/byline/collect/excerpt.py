"""The lead and what its author put next, cut into facts that each stand alone.

Sentences picked from all over a page lose the neighbours that explain or limit them. Those that
follow the lead were written to be read straight after it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from byline.collect.facts import is_repeat
from byline.collect.needs import Introductions, may_mean_another
from byline.collect.rating import Candidate
from byline.collect.spans import Span
from byline.collect.standalone import fault_of, is_sequel, joined, leans
from byline.collect.traits import LIMIT, is_filler

# An opening and two to four specifics, within the default cap on quoted words.
_FEWEST_SENTENCES, _MOST_SENTENCES, _MOST_WORDS = 3, 5, 90
_TEASER_WORDS = 12


class Excerpt(NamedTuple):
    facts: tuple[Span, ...] = ()  # the first holds the lead
    is_whole: bool = False  # long enough to be a post by itself


def excerpt_from(
    lead: Candidate, spans: Sequence[Span], candidates: Sequence[Candidate]
) -> Excerpt:
    if lead.is_headline or lead not in candidates:
        return Excerpt()
    repeats = {one.span for one in candidates if one is not lead and is_repeat(one, [lead])}
    facts: list[Span] = []
    told: list[Span] = []
    for span, is_new_thought in _sentences(lead, spans):
        if told and (span in repeats or is_filler(span.text)):
            continue
        follows = bool(told) and is_sequel(told[-1], span)
        if told and not ((is_new_thought or follows) and _has_room(told, span, is_new_thought)):
            break
        told.append(span)
        facts.append(span if is_new_thought else joined(facts.pop(), span))
    return Excerpt(tuple(facts), is_whole=len(told) >= _FEWEST_SENTENCES)


def _sentences(lead: Candidate, spans: Sequence[Span]) -> Iterator[tuple[Span, bool]]:
    """From the lead to the first that cannot be quoted, each with whether it stands alone."""
    above = [span for span in spans if span.start < lead.span.start]
    unseen = Introductions(above)
    first, *rest = spans[len(above) :]
    yield first, True
    for span in rest:
        stands = not (leans(span) or may_mean_another(span, lead.introduces, first.line))
        if (stands and fault_of(span)) or not unseen.needs_of(span).names <= lead.introduces:
            return
        yield span, stands


def _has_room(told: Sequence[Span], span: Span, is_new_thought: bool) -> bool:
    """Once there is enough, it goes on only to finish a thought or to keep a limit."""
    if len(told) == _MOST_SENTENCES or _words([*told, span]) > _MOST_WORDS:
        return False
    # A short sentence often only sets up the next.
    if len(told) < _FEWEST_SENTENCES or _words(told[-1:]) < _TEASER_WORDS:
        return True
    return not is_new_thought and bool(span.place or LIMIT.search(span.text))


def _words(spans: Sequence[Span]) -> int:
    return sum(len(span.text.split()) for span in spans)
