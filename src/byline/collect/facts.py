"""Which sentences of a page say what happened, and which add the most to that."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from byline.collect.interests import between
from byline.collect.spans import Span
from byline.collect.standalone import fault_of
from byline.collect.terms import pattern, terms
from byline.models.embedder import Embedder, Vector

LEAST_LEAD, LEAST_DETAIL = 0.45, 0.35
_SHORTLIST = 40
_REPEAT = 0.8

_EVENT = pattern(
    r"""\b(?:announc|introduc|launch|releas|unveil|publish|open.sourc|acquir|rais|agree|appoint|join
    |approv|adopt|sign|ban|ship|roll|shar|present|propos|report|discover|identif|reveal|confirm
    |updat|expand|clos|shut|win|cut|reduc|lower)(?:e|es|s|ed|ing|ned|ning|ped|ping|ting|y|ies
    |ied)?\b
    |\b(?:found|won|bought|(?:is|are) (?:now |officially )?(?:available|out|live)|will (?:join
    |become|step))\b"""
)
_JUST_NOW = pattern(
    r"\b(?:today|yesterday|this week|now|new|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)
_BACKGROUND = pattern(
    r"""\b(?:last (?:year|month)|(?:years?|months?|decades?) ago|earlier this year|previously
    |traditionally|historically|for (?:years|decades)|has long|have long|increasingly|typically
    |usually|often|always)\b"""
)
_FIGURE = pattern(
    r"""[$£€]\d|\d ?(?:%|×|x\b)|(?<![\w.‑-])\d[\d,.]*[kmbt]?(?:[ -](?-i:[a-z])|\ ?[kmgt]b\b)
    |\b(?:three|four|five|six|seven|eight|nine|ten|dozens?|hundreds?|thousands?|[mb]illions?|twice
    |half)\b"""
)
_NAME = re.compile(r"(?<=[^.:] )(?!I\b)[A-Z][\w-]+")
_PUFF = pattern(
    r"""\b(?:excit\w+|thrilled|proud|delighted|honou?red|incredibl\w+|amazing|passionate|journey
    |mission|vision|believe|hope|committed|commitment|empower\w*|unlock\w*|seamless\w*
    |revolution\w*|love|transformative|game.chang\w+|world.class|cutting.edge|important
    |interesting|really|truly|pretty|stuff|things?|a lot|feels?|think|guess|continue to|future
    |matters?)\b"""
)
_PERSONAL = pattern(r"\b(?:(?-i:I)|my|me|you|your)\b")
# Words that are clear on the page and a little less so alone.
_LEANING = pattern(
    r"""\b(?:also|too|again|instead|though|however|therefore|then|still|the same|another|the other
    |both|as well|similar|they|them|there)\b|^the (?-i:[a-z]+) (?:is|was|are|were|has|had)\b
    |^[^,.]{1,40}:"""
)


@dataclass(frozen=True, eq=False)
class Candidate:
    span: Span
    vector: Vector
    terms: frozenset[str]
    lead: float  # how well it says what happened
    detail: float  # how much it is worth after that has been said


def rate_spans(
    spans: Sequence[Span], headlines: str, story: Vector, embedder: Embedder
) -> list[Candidate]:
    """The sentences that stand alone, best detail first."""
    frequency = Counter(term for span in spans for term in set(terms(span.text)))
    prose = [span for span in spans if span.kind == "prose" and len(span.text) > 40]
    place = {span: n for n, span in enumerate(prose)}
    headline = set(terms(headlines))
    top = sum(count for _, count in frequency.most_common(8)) or 1
    rough = {}
    for span in spans:
        if not fault_of(span):
            own = set(terms(span.text))
            central = sum(sorted(frequency[term] for term in own)[-8:]) / top
            titled = min(1.0, len(own & headline) / min(5, len(headline) or 1))
            early = 1 / (1 + place.get(span, 8 + span.line) / 6)
            rough[span] = _lead(span, titled, early), _detail(span, central, titled, early)
    shortlist = sorted(rough, key=lambda span: -max(rough[span]))[:_SHORTLIST]
    candidates = []
    for span, vector in zip(shortlist, embedder.embed([s.text for s in shortlist]), strict=True):
        close = float(vector @ story)
        lead, detail = rough[span]
        lead += 0.35 * between(close, 0.25, 0.75)
        detail += 0.3 * between(close, 0.15, 0.55) - 0.3 * (close < 0.2)
        candidates.append(Candidate(span, vector, frozenset(terms(span.text)), lead, detail))
    return sorted(candidates, key=lambda candidate: -candidate.detail)


def pick_details(
    pool: Sequence[Candidate],
    said: Sequence[Candidate],
    count: int,
    first: Sequence[Candidate] = (),
) -> list[Candidate]:
    """The best that repeat nothing, each marked down for what it shares with those before it.

    Those in `first` go ahead of the rest, and are held to the same tests.
    """
    picked: list[Candidate] = []
    while len(picked) < count:
        told = [*said, *picked]
        if not (pool := [c for c in pool if not objection(c, told)]):
            break
        best = max(pool, key=lambda c: c.detail - 0.6 * max(0.0, _repetition(c, told) - 0.55))
        picked.append(next((c for c in first if c in pool), best))
    return picked


def objection(candidate: Candidate, told: Sequence[Candidate]) -> str:
    """Why a sentence that stands alone is still no detail, or nothing."""
    if candidate.detail < LEAST_DETAIL:
        return "is vague, or off the story"
    return "repeats another fact" if _repetition(candidate, told) >= _REPEAT else ""


def _repetition(one: Candidate, told: Sequence[Candidate]) -> float:
    def with_(other: Candidate) -> float:
        words = len(one.terms & other.terms) / max(1, min(len(one.terms), len(other.terms)))
        return max(float(one.vector @ other.vector), words + 0.2)

    return max(map(with_, told), default=0.0)


def _lead(span: Span, titled: float, early: float) -> float:
    text = span.text
    return (
        0.2 * titled
        + 0.25 * early
        + 0.2 * bool(_EVENT.search(text))
        + 0.08 * bool(_JUST_NOW.search(text))
        + 0.05 * bool(_NAME.search(text))
        - 0.15 * bool(_BACKGROUND.search(text))
        - 0.15 * bool(_LEANING.search(text))
        - 0.15 * bool(_PERSONAL.search(text))
        - 0.2 * span.quoted
        - _awkwardness(text)
    )


def _detail(span: Span, central: float, titled: float, early: float) -> float:
    text = span.text
    return (
        0.15 * central
        + 0.08 * titled
        + 0.15 * early
        + 0.12 * min(2, len(_FIGURE.findall(text)))
        + 0.04 * min(2, len(_NAME.findall(text)))
        + 0.04 * (span.place == 0)
        - 0.12 * min(2, len(_PUFF.findall(text)))
        - 0.08 * bool(_BACKGROUND.search(text))
        - 0.12 * bool(_LEANING.search(text))
        - 0.15 * bool(_PERSONAL.search(text))
        - _awkwardness(text)
    )


def _awkwardness(text: str) -> float:
    """Long, clipped or cluttered sentences read badly in a post."""
    clutter = len(re.findall(r"[(;“\"]", text)) + max(0, len(re.findall(r"\d[\d.,]*", text)) - 5)
    return 0.15 * between(len(text), 220, 330) + 0.15 * between(len(text), 90, 40) + 0.03 * clutter
