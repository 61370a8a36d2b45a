"""Which of the rated sentences are told together."""

import re
from collections.abc import Sequence

from byline.collect.needs import may_mean_another, takes_its_subject_from_above
from byline.collect.rating import Candidate, chance

LEAST_LEAD = 0.18
_LEAST_DETAIL, _LEAST_PLAIN = 0.4, 0.25
# What a detail's place beside the lead adds to its log-odds.
_BEFORE_LEAD, _JUST_AFTER_LEAD = -0.5, 1.0
_SAME_SUBJECT, _OF_STRANGERS, _UNINTRODUCED = 0.5, -0.8, -0.8
_NEARBY_CHARS = 600
# A number that is no part of a name such as "Falcon 9" or "v1.2".
_AMOUNT = re.compile(r"(?:^|(?<=[ (~$£€]))(?<![A-Z]\w\w\w )(?<![A-Z]\w\w\w\w )\d[\d,.]*(?<![,.])")
# Sentences begin to cost at the first likeness, and are refused at the second.
_ALIKE, _REPEAT = 0.55, 0.8


def pick_details(
    pool: Sequence[Candidate],
    told: Sequence[Candidate],
    count: int,
    first: Sequence[Candidate] = (),
    plain: int = 0,
    least: float = _LEAST_DETAIL,
) -> list[Candidate]:
    """The best that repeat nothing. Those in `first` go ahead, and are held to the same tests.

    Until `plain` are picked, a sentence need not be so concrete.
    """
    picked: list[Candidate] = []
    while len(picked) < count:
        said = [*told, *picked]
        bar = _LEAST_PLAIN if len(picked) < plain else least
        if not (pool := [c for c in pool if not objection(c, said, bar)]):
            break
        best = max(pool, key=lambda candidate: worth(candidate, said))
        picked.append(next((candidate for candidate in first if candidate in pool), best))
    return picked


def objection(candidate: Candidate, told: Sequence[Candidate], least: float = _LEAST_DETAIL) -> str:
    """Why a sentence that stands alone is still no detail, or nothing."""
    if is_repeat(candidate, told):
        return "repeats another fact"
    if not candidate.needs.names <= told[0].introduces:
        return "holds half a name, or one that nothing explains"
    if _may_mislead(candidate, told[0]):
        return "may speak of something other than the opening does"
    return "is vague, or off the story" if worth(candidate, told) < least else ""


def is_repeat(candidate: Candidate, told: Sequence[Candidate]) -> bool:
    return _repetition(candidate, told) >= _REPEAT


def worth(candidate: Candidate, told: Sequence[Candidate]) -> float:
    """Any detail may be dropped from a post, so only the opening can introduce a name."""
    lead = told[0]
    odds = candidate.detail + _UNINTRODUCED * (not candidate.needs.things <= lead.terms)
    if candidate.subject & lead.introduces:
        odds += _SAME_SUBJECT
    elif candidate.subject and not candidate.names & lead.introduces:
        odds += _OF_STRANGERS
    if candidate.page is lead.page:
        gap = candidate.span.start - lead.span.end
        odds += _BEFORE_LEAD if gap < 0 else _JUST_AFTER_LEAD / (1 + gap / _NEARBY_CHARS)
    return chance(odds) - 0.7 * max(0.0, _repetition(candidate, told) - _ALIKE)


def _may_mislead(candidate: Candidate, lead: Candidate) -> bool:
    span, is_beside = candidate.span, candidate.page is lead.page
    if candidate.needs.pointed_at:
        is_near = is_beside and 0 < span.start - lead.span.end < _NEARBY_CHARS
        return not (is_near and candidate.needs.pointed_at <= lead.terms)
    if is_beside and takes_its_subject_from_above(span, lead.span, lead.introduces):
        return True
    return may_mean_another(span, lead.introduces, lead.span.line * is_beside)


def _repetition(one: Candidate, told: Sequence[Candidate]) -> float:
    """By meaning or by words. Bringing only a figure that was already given makes it worse."""
    figures = set(_AMOUNT.findall(one.span.text))

    def with_(other: Candidate) -> float:
        words = len(one.terms & other.terms) / max(1, min(len(one.terms), len(other.terms)))
        same_figures = bool(figures) and figures <= set(_AMOUNT.findall(other.span.text))
        # Another publisher says the same thing in other words, but with the same names.
        is_about_the_same = bool(one.names & other.names - told[0].introduces)
        echo = (0.1 + 0.15 * is_about_the_same) * (one.page is not other.page)
        meaning = float(one.vector @ other.vector) + echo
        return max(meaning, words + 0.15) + 0.25 * same_figures

    return max(map(with_, told))
