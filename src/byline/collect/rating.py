"""How well each sentence of a page says what happened, and how much it adds once that is said."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from byline.collect.grammar import is_statement
from byline.collect.interests import between
from byline.collect.needs import Introductions, Needs, may_mean_another, name_terms, subject_terms
from byline.collect.sequels import ways_to_quote
from byline.collect.spans import Span
from byline.collect.standalone import fault_of, is_plain_headline, under_a_lead
from byline.collect.traits import EVENT, FIGURE, Traits, traits_of
from byline.models.embedder import Embedder, Vector
from byline.terms import terms

_SHORTLIST = 40
HEADLINE_LEAD, _NEVER = 0.4, -20.0

# What each trait adds to the log-odds of a good (lead, detail). See docs/choosing.md for the fit.
_BASE = (-7.8, -2.7)
_WEIGHTS = {
    "central": (1.4, 0.8),
    "titled": (1.0, 0.4),
    "early": (3.2, 1.6),
    "first": (0.7, -0.6),
    "opens_paragraph": (0.9, 0.1),
    "close": (2.0, 0.9),
    "event": (1.4, 0.1),
    "launch": (0.8, 0.0),
    "just_now": (0.7, 0.0),
    "definition": (1.1, 0.3),
    "timeless": (-0.8, -0.1),
    "sequel": (-0.9, 0.1),
    "deed": (1.0, 0.2),
    "figures": (0.7, 1.2),
    "names": (0.1, 0.4),
    "gain": (0.1, 0.5),
    "offer": (-0.2, 0.8),
    "truism": (-0.2, -0.2),
    "puff": (-1.1, -1.8),
    "method": (-0.2, -1.0),
    "background": (-1.1, -0.8),
    "dated": (-1.5, -1.0),
    "leaning": (-0.5, -0.4),
    "label": (-0.8, -0.3),
    "preface": (-0.9, -0.7),
    "reader": (-0.2, -0.9),
    "shorthand": (0.0, -0.2),
    "dense": (-0.3, -0.8),
    "quotation": (-0.8, -0.6),
    "short": (-0.8, -0.7),
    "long": (-0.4, -0.4),
    "listed": (-0.5, -0.1),
    "paired": (-0.8, -0.9),
}
_FINDING = re.compile(
    r"\b(?:shows?|finds?|says?|responds|warns|denies|admits|argues|reportedly)\b", re.IGNORECASE
)


class Subject(NamedTuple):
    """What a page is taken to be about."""

    title: str
    headlines: str
    vector: Vector
    year: int  # the earliest that still counts as news


@dataclass(frozen=True, eq=False)
class Candidate:
    span: Span
    page: Subject
    vector: Vector
    terms: frozenset[str]
    lead: float  # from 0 to 1
    detail: float  # log-odds, to which the lead that it stands under adds
    needs: Needs = field(default_factory=Needs)

    @property
    def is_headline(self) -> bool:
        return self.span.start == 0

    @cached_property
    def introduces(self) -> frozenset[str]:
        """As a lead: the terms that a reader has met in it, or in the headline above it."""
        return self.terms.union(terms(self.page.title))

    @cached_property
    def names(self) -> set[str]:
        return name_terms(self.span.text)

    @cached_property
    def subject(self) -> set[str]:
        return subject_terms(self.span.text)


def chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def rate_spans(spans: Sequence[Span], subject: Subject, embedder: Embedder) -> list[Candidate]:
    """The sentences that stand alone, best detail first, then the headline if it tells the news."""
    described = _describe(spans, subject)
    shortlist = sorted(described, key=lambda span: -max(_odds(described[span])))[:_SHORTLIST]
    introductions, titled = Introductions(spans), frozenset(terms(subject.title))
    candidates = []
    for span, vector in zip(shortlist, embedder.embed([s.text for s in shortlist]), strict=True):
        close = between(float(vector @ subject.vector), 0.15, 0.7)
        traits = described[span]
        lead, detail = _odds(traits | {"close": close})
        # What stands near the top is on the story, even when it shares few of its words.
        if close > (0.1 if traits["figures"] else 0.3) or traits["early"] > 0.4:
            own, needs = frozenset(terms(span.text)), introductions.needs_of(span)
            # A lead has only the headline to lean on.
            is_adrift = needs.pointed_at or may_mean_another(span, titled)
            lead = 0.0 if is_adrift else chance(lead)
            candidates.append(Candidate(span, subject, vector, own, lead, detail, needs))
    candidates.sort(key=lambda candidate: -candidate.detail)
    if _tells_the_news(title := subject.title):
        vector, own = embedder.embed([title])[0], frozenset(terms(title))
        candidates.append(Candidate(Span(title, 0), subject, vector, own, HEADLINE_LEAD, _NEVER))
    return candidates


def _describe(spans: Sequence[Span], subject: Subject) -> dict[Span, Traits]:
    frequency = Counter(term for span in spans for term in set(terms(span.text)))
    top = sum(count for _, count in frequency.most_common(8)) or 1
    headline = set(terms(subject.headlines))
    described, place = {}, 0
    for number, span in enumerate(spans):
        for one in () if _is_refused(span) else ways_to_quote(spans, number):
            own = set(terms(one.text))
            described[one] = traits_of(one, subject.year) | {
                "central": sum(sorted(frequency[term] for term in own)[-8:]) / top,
                "titled": min(1.0, len(own & headline) / min(5, len(headline) or 1)),
                "early": 1 / (1 + place / 8),
                "first": place == 0,
                "paired": one is not span,
            }
        place += span.kind in ("prose", "item") and len(span.text) > 40
    return described


def _is_refused(span: Span) -> bool:
    return bool(fault_of(under_a_lead(span)[0]))


def _odds(traits: Traits) -> tuple[float, float]:
    lead, detail = (
        base + sum(_WEIGHTS[name][n] * value for name, value in traits.items())
        for n, base in enumerate(_BASE)
    )
    return lead, detail


def _tells_the_news(title: str) -> bool:
    """A headline can open a post when it states news or a finding, in nobody's first person."""
    is_personal = re.search(r"\?|\b(?:I|[Mm]y|[Ww]e|[Oo]ur|[Yy]our?)\b", title)
    if is_personal or not is_plain_headline(title) or not is_statement(title):
        return False
    return len(title.split()) >= 5 and any(kind.search(title) for kind in (EVENT, FIGURE, _FINDING))
