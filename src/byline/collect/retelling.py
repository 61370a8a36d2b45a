"""Whether a page reports what a told story's page did, however their headlines differ.

docs/choosing.md gives the error rates.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from byline.audit.words import DAYS, MONTHS, vocabulary
from byline.collect.accounts import Account
from byline.collect.grammar import is_word, names_in
from byline.collect.group import Group
from byline.collect.memory import chosen_since
from byline.desk.desk import Desk
from byline.errors import DeskError
from byline.models.embedder import Embedder, Vector
from byline.patterns import pattern
from byline.records.chosen import Fact, Story
from byline.records.gathered import Snapshot
from byline.terms import Rarity, Weights, overlap, terms, unit

# Names alone would join all of one firm's news, and wording alone all outages.
_MEANING, _NAMES, _WORDING, _PER_LOG_DAY = 0.5, 0.35, 0.6, 0.08
# A publisher seldom tells one event twice, but writes every launch or result in the same words.
_ALIKE, _ALIKE_TO_ITS_OWN = 0.36, 0.7
_LATE_NAME = 0.4
_OPENING_CHARS, _WORDED_CHARS, _PAGE_CHARS = 600, 900, 4000
_REWRITTEN_WITHIN = timedelta(days=30)
_DATED = pattern(rf"\b(?:today|yesterday|(?<!last )(?:{'|'.join(DAYS.split())}))\b")
_CALENDAR = vocabulary(f"{DAYS} {MONTHS}")


class Gist(NamedTuple):
    """What a rewrite keeps, though it rounds the figures and changes the sentences."""

    meaning: Vector
    names: Weights
    wording: Weights

    def likeness(self, other: Gist, apart: timedelta) -> float:
        return (
            _MEANING * float(self.meaning @ other.meaning)
            + _NAMES * overlap(self.names, other.names)
            + _WORDING * overlap(self.wording, other.wording)
            - _PER_LOG_DAY * math.log1p(abs(apart) / timedelta(days=1))
        )


def why_retold(
    desk: Desk, embedder: Embedder, week: Sequence[Group], group: Group, account: Account
) -> str:
    """After the cooldown a subject may come up again, but not as a stranger's undated rewrite."""
    page, now = account.pages[0], desk.now()
    cooldown = timedelta(desk.settings.scoring.cooldown_days)
    is_news = len(group.publishers) > 1 or _DATED.search(page.text[:_OPENING_CHARS])
    rarity = Rarity(article.weights for one in week for article in one.articles)
    gist = gist_of(page.text, embedder, rarity)
    for story in chosen_since(desk, now - max(cooldown, _REWRITTEN_WITHIN)):
        since = now - story.decided_at
        if is_news and since > cooldown:
            continue
        for publisher, text in _pages_of(desk, story):
            is_own = publisher == page.snapshot.publisher
            if is_own and since > cooldown:
                continue
            likeness = gist.likeness(gist_of(text, embedder, rarity), since)
            if likeness >= (_ALIKE_TO_ITS_OWN if is_own else _ALIKE):
                return f"its page reads like that of story {story.id[:8]}, “{story.title}”"
    return ""


def gist_of(page: str, embedder: Embedder, rarity: Rarity) -> Gist:
    counts, early = Counter(terms(page[:_PAGE_CHARS])), set(terms(page[:_OPENING_CHARS]))
    names = {
        name: rarity.of(name) * (1 + math.log(counts[name] or 1))
        for name in _names(page[:_PAGE_CHARS])
    }
    return Gist(
        embedder.embed([page[:_OPENING_CHARS]])[0],
        unit({name: n * (1 if name in early else _LATE_NAME) for name, n in names.items()}),
        unit({term: rarity.of(term) for term in terms(page[:_WORDED_CHARS]) if term not in names}),
    )


def _names(page: str) -> Iterator[str]:
    """Not by the headline's capitals, nor those of a word that is only shouted."""
    for name in names_in(page.partition("\n")[2].replace("\n", ". ")):
        if not (name.lower() in _CALENDAR or (name[3:].isupper() and is_word(name.lower()))):
            yield from terms(name)


def _pages_of(desk: Desk, story: Story) -> Iterator[tuple[str, str]]:
    """Each one's publisher and text, unless it has not synced or was pruned."""
    cited = {fact.snapshot for fact in desk.get_many(Fact, story.facts).values()}
    for snapshot in desk.get_many(Snapshot, cited).values():
        with suppress(DeskError):
            yield snapshot.publisher, desk.snapshots.text(snapshot.text)
