"""Whether a page reports what a told story's page did, however their headlines differ.

docs/choosing.md gives the error rates.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta

from byline.collect.accounts import Account
from byline.collect.grammar import is_word, names_in
from byline.collect.group import Group
from byline.collect.memory import chosen_since, told
from byline.collect.terms import Rarity, Weights, overlap, pattern, terms, unit
from byline.desk.desk import Desk
from byline.errors import DeskError
from byline.models.embedder import Embedder
from byline.records.chosen import Fact, Story
from byline.records.gathered import Snapshot

ALIKE = 0.5
_MEANING_SHARE, _LATE_NAME = 0.6, 0.4
# For opening with a name from the told headline that few of the week's articles hold.
_SAME_SUBJECT, _RARE = 0.15, 6
_PAGE_CHARS, _OPENING_CHARS = 4000, 600
_REWRITTEN_WITHIN = timedelta(days=30)
_DAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_DATED = pattern(rf"\b(?:today|yesterday|(?<!last ){_DAY})\b")
_CALENDAR = pattern(
    rf"{_DAY}|january|february|march|april|may|june|july|august|(?:septem|octo|novem|decem)ber"
)


def why_retold(
    desk: Desk, embedder: Embedder, week: Sequence[Group], group: Group, account: Account
) -> str:
    """After the cooldown a subject may come up again, but not as a stranger's undated rewrite."""
    page, now = account.pages[0], desk.now()
    cooldown = timedelta(desk.settings.scoring.cooldown_days)
    is_news = len(group.publishers) > 1 or _DATED.search(page.text[:_OPENING_CHARS])
    rarity = Rarity(article.weights for one in week for article in one.articles)
    for story in chosen_since(desk, now - max(cooldown, _REWRITTEN_WITHIN)):
        is_cooling = now - (story.chosen_at or story.at) <= cooldown
        if is_news and not is_cooling:
            continue
        for publisher, earlier in _pages_of(desk, story):
            is_suspect = is_cooling or publisher != page.snapshot.publisher
            if is_suspect and page_likeness(page.text, earlier, embedder, rarity) >= ALIKE:
                return f"its page reads like one {told(story)}"
    return ""


def page_likeness(page: str, earlier: str, embedder: Embedder, rarity: Rarity) -> float:
    """A rewrite rounds the figures and changes the words, but keeps the sense and the names."""
    opening, headline = page[:_OPENING_CHARS], earlier.partition("\n")[0]
    first, second = embedder.embed([opening, earlier[:_OPENING_CHARS]])
    names, old_names = _names(page, rarity), _names(earlier, rarity)
    subjects = (names.keys() & old_names.keys()).intersection(terms(headline), terms(opening))
    return (
        _MEANING_SHARE * float(first @ second)
        + (1 - _MEANING_SHARE) * overlap(names, old_names)
        + _SAME_SUBJECT * any(rarity.counts[name] <= _RARE for name in subjects)
    )


def _names(page: str, rarity: Rarity) -> Weights:
    """Not by the headline's capitals, nor those of a word that is only shouted."""
    body = page[:_PAGE_CHARS].partition("\n")[2].replace("\n", ". ")
    names = (
        name
        for name in names_in(body)
        if not (_CALENDAR.fullmatch(name) or (name[3:].isupper() and is_word(name.lower())))
    )
    counts, early = Counter(terms(page[:_PAGE_CHARS])), set(terms(page[:_OPENING_CHARS]))
    return unit(
        {
            name: (1 + math.log(counts[name] or 1))
            * rarity.of(name)
            * (1 if name in early else _LATE_NAME)
            for name in terms(" ".join(names))
        }
    )


def _pages_of(desk: Desk, story: Story) -> Iterator[tuple[str, str]]:
    """Each one's publisher and text, unless it has not synced or was pruned."""
    cited = {fact.snapshot for fact in desk.get_many(Fact, story.facts).values()}
    for snapshot in desk.get_many(Snapshot, cited).values():
        with suppress(DeskError):
            yield snapshot.publisher, desk.snapshots.text(snapshot.text)
