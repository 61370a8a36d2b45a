"""How well each sentence of a page says what happened, and how much it adds once that is said."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from byline.collect.grammar import is_statement, names_in, short_names
from byline.collect.interests import between
from byline.collect.spans import Span
from byline.collect.standalone import fault_of, is_plain_headline, under_a_lead, with_sequel
from byline.collect.terms import terms
from byline.collect.traits import EVENT, FIGURE, Traits, traits_of
from byline.models.embedder import Embedder, Vector

_SHORTLIST = 40
_NEVER = -20.0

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
    "launch": (0.8, -0.3),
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
    "quotation": (-0.8, -0.6),
    "short": (-0.8, -0.7),
    "long": (-0.4, -0.4),
    "listed": (-0.5, -0.1),
    "paired": (-0.8, -0.9),
}
_DEFINITE = re.compile(
    r"\b[Tt]he (?:new |two |three )?([a-z]{3,})\b(?! (?:of|that|[a-z]+ of|[A-Z]))"
)
# "The company" and its like are whatever the opening was about.
_UNDERSTOOD = frozenset(
    terms("company startup team researchers authors study paper report project results model deal")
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
    presumes: frozenset[str] = frozenset()  # terms that a reader must have met already
    needs: frozenset[str] = frozenset()  # what it points at, which a lead just above must name

    @property
    def is_headline(self) -> bool:
        return self.span.start == 0

    @cached_property
    def subject(self) -> set[str]:
        """The names among its first words, as terms."""
        return set(terms(" ".join(names_in(" ".join(self.span.text.split()[:5])))))


def chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def rate_spans(spans: Sequence[Span], subject: Subject, embedder: Embedder) -> list[Candidate]:
    """The sentences that stand alone, best detail first, then the headline if it tells the news."""
    described = _describe(spans, subject)
    shortlist = sorted(described, key=lambda span: -max(_odds(described[span])))[:_SHORTLIST]
    names = short_names(span.text for span in spans)
    candidates = []
    for span, vector in zip(shortlist, embedder.embed([s.text for s in shortlist]), strict=True):
        close = between(float(vector @ subject.vector), 0.15, 0.7)
        traits = described[span]
        lead, detail = _odds(traits | {"close": close})
        # What stands near the top is on the story, even when it shares few of its words.
        if close > (0.1 if traits["figures"] else 0.3) or traits["early"] > 0.4:
            own, presumes = frozenset(terms(span.text)), _presumed(span.text, names)
            needs = frozenset(terms(under_a_lead(span)[1]))
            as_lead = 0.0 if needs else chance(lead)
            candidates.append(
                Candidate(span, subject, vector, own, as_lead, detail, presumes, needs)
            )
    candidates.sort(key=lambda candidate: -candidate.detail)
    if lead := _headline_as_lead(title := subject.title):
        vector, own = embedder.embed([title])[0], frozenset(terms(title))
        candidates.append(Candidate(Span(title, 0), subject, vector, own, lead, _NEVER))
    return candidates


def _describe(spans: Sequence[Span], subject: Subject) -> dict[Span, Traits]:
    frequency = Counter(term for span in spans for term in set(terms(span.text)))
    top = sum(count for _, count in frequency.most_common(8)) or 1
    headline = set(terms(subject.headlines))
    described, place = {}, 0
    for span, sequel in zip(spans, [*spans[1:], *spans[-1:]], strict=True):
        for one in () if _is_refused(span) else filter(None, (span, with_sequel(span, sequel))):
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


def _presumed(text: str, names: dict[str, str]) -> frozenset[str]:
    """Half a name needs its other half, and "the parser" needs a parser."""
    full = (names[word] for word in re.findall(r"\w+", text) if word in names)
    needed = [*(name for name in full if name not in text), *_DEFINITE.findall(text[:60])[:1]]
    return frozenset(terms(" ".join(needed))) - _UNDERSTOOD


def _headline_as_lead(title: str) -> float:
    """A headline can open a post when it is a whole statement in nobody's first person."""
    is_personal = re.search(r"\?|\b(?:I|[Mm]y|[Ww]e|[Oo]ur|[Yy]our?)\b", title)
    if is_personal or not is_plain_headline(title) or not is_statement(title):
        return 0.0
    length = len(title.split())
    return (
        0.3
        if length >= 5 and (EVENT.search(title) or FIGURE.search(title))
        else 0.2 * (length >= 8)
    )
