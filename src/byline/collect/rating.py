"""How well each sentence of a page says what happened, and how much it adds once that is said."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from byline.collect.grammar import is_statement, short_names
from byline.collect.interests import between
from byline.collect.spans import Span
from byline.collect.standalone import fault_of, is_plain_headline, with_sequel
from byline.collect.terms import terms
from byline.collect.traits import EVENT, FIGURE, Traits, traits_of
from byline.models.embedder import Embedder, Vector

_SHORTLIST = 40

# What each trait adds to the log-odds of a good (lead, detail).
_BASE = (-7.0, -2.0)
_WEIGHTS = {
    "central": (1.0, 0.8),
    "titled": (0.8, 0.5),
    "early": (2.3, 1.4),
    "first": (0.8, -0.3),
    "opens_paragraph": (0.9, 0.2),
    "close": (1.7, 1.0),
    "event": (1.3, 0.2),
    "just_now": (0.7, 0.0),
    "definition": (0.9, 0.2),
    "timeless": (-1.6, -0.3),
    "sequel": (-0.8, 0.0),
    "deed": (0.9, 0.3),
    "figures": (0.1, 1.3),
    "names": (0.2, 0.4),
    "truism": (-0.4, -0.8),
    "puff": (-0.9, -1.4),
    "background": (-1.0, -1.0),
    "dated": (-1.5, -1.3),
    "leaning": (-0.5, -0.6),
    "label": (-1.2, -1.2),
    "preface": (-0.4, -0.8),
    "reader": (-0.3, -1.2),
    "mechanics": (0.0, -0.2),
    "quotation": (-0.8, -0.7),
    "short": (-0.4, -0.8),
    "long": (-0.2, -0.6),
    "listed": (-0.3, -0.2),
    "paired": (-0.6, -0.5),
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
    lead: float  # from 0 to 1, as is the next
    detail: float
    presumes: frozenset[str] = frozenset()  # terms that a reader must have met already

    @property
    def is_headline(self) -> bool:
        return self.span.start == 0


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
            candidates.append(Candidate(span, subject, vector, own, lead, detail, presumes))
    candidates.sort(key=lambda candidate: -candidate.detail)
    if lead := _headline_as_lead(title := subject.title):
        vector, own = embedder.embed([title])[0], frozenset(terms(title))
        candidates.append(Candidate(Span(title, 0), subject, vector, own, lead, 0.0))
    return candidates


def _describe(spans: Sequence[Span], subject: Subject) -> dict[Span, Traits]:
    frequency = Counter(term for span in spans for term in set(terms(span.text)))
    top = sum(count for _, count in frequency.most_common(8)) or 1
    headline = set(terms(subject.headlines))
    described, place = {}, 0
    for span, sequel in zip(spans, [*spans[1:], *spans[-1:]], strict=True):
        for one in () if fault_of(span) else filter(None, (span, with_sequel(span, sequel))):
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


def _odds(traits: Traits) -> tuple[float, float]:
    lead, detail = (
        1 / (1 + math.exp(-base - sum(_WEIGHTS[name][n] * value for name, value in traits.items())))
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
        0.4
        if length >= 5 and (EVENT.search(title) or FIGURE.search(title))
        else 0.2 * (length >= 8)
    )
