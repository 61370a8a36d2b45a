"""Items as grouping and scoring see them: with a publisher, a vector and weighted terms."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urlsplit

from msgspec.structs import replace

from byline.collect.wording import Blurb, weigh_wording
from byline.models.embedder import Embedder, Vector
from byline.records.base import content_id
from byline.records.gathered import Duplicate, Item
from byline.terms import Weights, fingerprint, terms
from byline.web.urls import host_of

SUMMARY_CHARS = 300
_SHARED_SUFFIX = re.compile(
    r"(?:^|\.)((?:[^.]+\.)(?:(?:co|com|org|net|gov|ac|edu)\.\w\w|(?:git(?:hub|lab)\.io|pages\.dev"
    r"|(?:substack|blogspot|wordpress|medium|tumblr)\.com|(?:netlify|vercel)\.app|ghost\.io)))$"
)


@dataclass(frozen=True, eq=False)
class Article:
    listings: tuple[Item, ...]  # the item, then a copy of it for each duplicate
    summary: str
    publisher: str
    followed: bool  # the owner reads this publisher, rather than a feed that linked to it
    vector: Vector
    weights: Weights
    marks: frozenset[str]  # equal for a copy on another site

    @property
    def item(self) -> Item:
        return self.listings[0]

    @property
    def text(self) -> str:
        return describe(self.item.title, self.summary)

    @property
    def time(self) -> datetime:
        return self.item.published or self.item.at


def read_articles(
    items: Sequence[Item], duplicates: Iterable[Duplicate], embedder: Embedder
) -> list[Article]:
    listings = {item.id: [item] for item in items}
    for duplicate in duplicates:
        if known := listings.get(duplicate.item):
            known.append(_as_item(duplicate, known[0]))
    stock = _stock_summaries(items)
    summaries = [
        max(("" if i.summary in stock else i.summary for i in listed), key=len)[:SUMMARY_CHARS]
        for listed in listings.values()
    ]
    pairs = [(item.title, summary) for item, summary in zip(items, summaries, strict=True)]
    vectors = embedder.embed([describe(*pair) for pair in pairs])
    publishers = [publisher_of(item.url) for item in items]
    followed = _followed(items, publishers)
    weights = weigh_wording(
        [
            Blurb(item.title, summary, publisher, _own_source(item, publisher))
            for item, summary, publisher in zip(items, summaries, publishers, strict=True)
        ]
    )
    return [
        Article(
            listings=tuple(listings[item.id]),
            summary=summaries[n],
            publisher=publishers[n],
            followed=publishers[n] in followed,
            vector=vectors[n],
            weights=weights[n],
            marks=marks_of(*pairs[n]),
        )
        for n, item in enumerate(items)
    ]


def describe(title: str, summary: str) -> str:
    return f"{title}. {summary}" if summary else title


def publisher_of(url: str) -> str:
    """The name that all of one publisher's hosts share."""
    host = host_of(url)
    if not re.search(r"\.[^\d.][^.]*$", host):
        return urlsplit(url).netloc
    shared = _SHARED_SUFFIX.search(host)
    return shared[1] if shared else ".".join(host.split(".")[-2:])


def marks_of(title: str, summary: str) -> frozenset[str]:
    """Short titles and summaries recur by chance ("Weekly update"), so they mark nothing."""
    lengths = {title: 5, summary: 12}
    return frozenset(
        fingerprint(text) for text, least in lengths.items() if len(terms(text)) >= least
    )


def _as_item(duplicate: Duplicate, item: Item) -> Item:
    return replace(
        item,
        id=content_id(item.id, duplicate.key()),
        url=duplicate.url,
        clean_url=duplicate.clean_url,
        source_url=duplicate.source_url or item.source_url,
        summary=duplicate.summary,
    )


def _own_source(item: Item, publisher: str) -> str:
    return item.source if publisher_of(item.source_url) == publisher else ""


def _stock_summaries(items: Sequence[Item]) -> set[str]:
    """Those that a feed puts under many headlines."""
    uses = Counter(summary for summary, _ in {(item.summary, item.title) for item in items})
    return {summary for summary, count in uses.items() if count > 3}


def _followed(items: Sequence[Item], publishers: Sequence[str]) -> set[str]:
    """Publishers that host one of the sources, or fill much of one (as behind a feed service)."""
    listed: dict[str, Counter[str]] = defaultdict(Counter)
    for item, publisher in zip(items, publishers, strict=True):
        listed[item.source_url][publisher] += 1
    followed = {publisher_of(source) for source in listed}
    for counts in listed.values():
        total = counts.total()
        followed |= {name for name, count in counts.items() if count > 1 and 3 * count > total}
    return followed
