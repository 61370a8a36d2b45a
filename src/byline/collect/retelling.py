"""Whether a page reports what a told story's page did, however their headlines differ."""

import math
import re
from collections import Counter
from contextlib import suppress
from datetime import timedelta

from byline.collect.memory import chosen_since, told
from byline.collect.needs import name_terms
from byline.collect.seen import SEEN_FOR
from byline.collect.terms import Weights, overlap, terms, unit
from byline.desk.desk import Desk
from byline.errors import DeskError
from byline.models.embedder import Embedder
from byline.records.chosen import Fact, Story
from byline.records.gathered import Snapshot

_PAGE_CHARS, _OPENING_CHARS = 4000, 600
# Two pages of one site share its furniture's words and names, so their meaning must agree as well.
_ALIKE, _LEAST_MEANING = 0.5, 0.55
_FEWEST_NAMES = 3
_FEWEST_FIGURES, _OLD_FIGURES = 3, 2 / 3
# Years and lone digits recur in any two reports.
_FIGURE = re.compile(r"(?<![\w.,])(?!(?:19|20)\d\d\b)\d(?:[.,]?\d)+")


def why_retold(desk: Desk, embedder: Embedder, page: str) -> str:
    """After the cooldown a subject may come up again, but not with the same figures."""
    now, page = desk.now(), page[:_PAGE_CHARS]
    cooling_since = now - timedelta(desk.settings.scoring.cooldown_days)
    figures = set(_FIGURE.findall(page))
    enough = max(_FEWEST_FIGURES, _OLD_FIGURES * len(figures))
    for story in chosen_since(desk, min(cooling_since, now - SEEN_FOR)):
        earlier = _page_of(desk, story)[:_PAGE_CHARS]
        is_cooling = (story.chosen_at or story.at) >= cooling_since
        has_no_news = len(figures.intersection(_FIGURE.findall(earlier))) >= enough
        if earlier and (is_cooling or has_no_news) and are_alike(page, earlier, embedder):
            return f"its page reads like one {told(story)}"
    return ""


def are_alike(one: str, other: str, embedder: Embedder) -> bool:
    """In meaning, wording and names together. docs/choosing.md gives the error rates."""
    first, second = embedder.embed([one[:_OPENING_CHARS], other[:_OPENING_CHARS]])
    if (meaning := float(first @ second)) < _LEAST_MEANING:
        return False
    names, other_names = _names(one), _names(other)
    named = len(names & other_names) / max(_FEWEST_NAMES, min(len(names), len(other_names)))
    return math.cbrt(meaning * overlap(_wording(one), _wording(other)) * named) >= _ALIKE


def _wording(page: str) -> Weights:
    return unit({term: 1 + math.log(count) for term, count in Counter(terms(page)).items()})


def _names(page: str) -> set[str]:
    """Without the headline, which may give every word a capital."""
    return name_terms(page.partition("\n")[2].replace("\n", ". "))


def _page_of(desk: Desk, story: Story) -> str:
    """Nothing, if it has not synced or was pruned."""
    fact = desk.get(Fact, story.facts[0]) if story.facts else None
    if fact and (snapshot := desk.get(Snapshot, fact.snapshot)):
        with suppress(DeskError):
            return desk.snapshots.text(snapshot.text)
    return ""
