"""Which of an article's words tell its event from the week's others, and how well."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from byline.terms import Rarity, Weights, terms, unit

_TITLE_WEIGHT = 1.5
_PAIR_WEIGHT = 0.7
# A publisher's own products and stock phrases recur in its articles, whatever the event.
_HABIT = 0.3
# A term that no other article holds can link nothing, so it should not dilute those that can.
# In a thin week most terms are such, and they are all that tells two events of one firm apart.
_UNSHARED_WEIGHT, _THIN_WEEK = 0.2, 40


class Blurb(NamedTuple):
    """What a feed says of one article."""

    title: str
    summary: str
    publisher: str
    own_name: str  # an announcement says "we" where reports of it give this


def weigh_wording(week: Sequence[Blurb]) -> list[Weights]:
    """A unit vector for each, over its terms and its pairs of neighbouring terms."""
    counted = [_counted(blurb) for blurb in week]
    rarity = Rarity(counted)
    unshared = max(_UNSHARED_WEIGHT, (_THIN_WEEK / max(_THIN_WEEK, len(week))) ** 0.5)
    worth = {t: rarity.of(t) * (1 if held > 1 else unshared) for t, held in rarity.counts.items()}
    habits: dict[str, Counter[str]] = defaultdict(Counter)
    for blurb, counts in zip(week, counted, strict=True):
        habits[blurb.publisher].update(counts.keys())
    return [
        unit({t: n * worth[t] / habits[blurb.publisher][t] ** _HABIT for t, n in counts.items()})
        for blurb, counts in zip(week, counted, strict=True)
    ]


def _counted(blurb: Blurb) -> dict[str, float]:
    counts = dict.fromkeys(terms(blurb.own_name)[:2], 1.0)
    for text, weight in ((blurb.summary, 1.0), (blurb.title, _TITLE_WEIGHT)):
        found = terms(text)
        counts |= dict.fromkeys(found, weight)
        counts |= dict.fromkeys(map(" ".join, pairwise(found)), weight * _PAIR_WEIGHT)
    return counts
