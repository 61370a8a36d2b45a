"""Which of a feed's entries are news, and the items they make."""

import re
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from byline.collect.seen import FRESH_FOR, believed_date, item_id
from byline.config.sources import SourceSettings
from byline.records.base import NEVER, content_id
from byline.records.gathered import Item
from byline.web.feeds import Entry, Feed
from byline.web.urls import clean_url, same_site

MAX_ITEMS_A_POLL = 1000
MAX_REMEMBERED = 5000

_TITLE_WORDS = 4
_SUMMARY_WORDS = 15


class Listing(NamedTuple):
    items: list[Item]
    texts: dict[str, str]  # by clean URL, the text that the publisher's own feed carries
    listed: str  # for `Poll.listed`
    left_out: int  # fresh entries over the limit
    undated: int  # entries passed over at the first look, as nothing shows them to be new


def read_listing(feed: Feed, source: SourceSettings, listed: str | None, now: datetime) -> Listing:
    """The fresh entries not listed before. `listed` is None at the first look at a feed."""
    before = dict.fromkeys((listed or "").split())
    signatures = [entry.signature for entry in feed.entries]
    fresh = [
        (entry, entry.url)
        for entry, signature in zip(feed.entries, signatures, strict=True)
        if signature not in before and _is_news(entry, now, listed is None) and entry.url
    ]
    fresh.sort(key=lambda pair: believed_date(pair[0].published, now) or NEVER, reverse=True)
    items, texts = [], {}
    if fresh:
        kept = fresh[:MAX_ITEMS_A_POLL]
        marks = _marker(feed)
        for entry, url in kept:
            if entry.title:
                items.append(item := _item(entry, url, source, now, marks))
                if entry.content and _is_own(url, feed, source):
                    texts[item.clean_url] = entry.content
    # Those no longer listed are kept too, so a feed that comes back after a hiccup is not all new.
    remembered = list(dict.fromkeys([*signatures, *before]))[: len(signatures) + MAX_REMEMBERED]
    left_out = max(0, len(fresh) - MAX_ITEMS_A_POLL)
    undated = sum(listed is None and not believed_date(e.published, now) for e in feed.entries)
    return Listing(items, texts, " ".join(remembered), left_out, undated)


def _is_news(entry: Entry, now: datetime, is_first_look: bool) -> bool:
    if published := believed_date(entry.published, now):
        return now - published <= FRESH_FOR and not entry.is_revision
    # With no date to go by, only its arrival in a known feed shows that it is new.
    return not is_first_look


Marker = Callable[[Entry, str], tuple[str, ...]]


def _item(entry: Entry, url: str, source: SourceSettings, now: datetime, marks: Marker) -> Item:
    clean = clean_url(url)
    return Item(
        id=item_id(clean, now),
        url=url,
        clean_url=clean,
        title=entry.title,
        source=source.label,
        source_url=source.url,
        summary=entry.summary,
        published=believed_date(entry.published, now),
        tags=entry.tags,
        marks=marks(entry, re.split(r"[/?#]", clean, maxsplit=1)[0]),
    )


def _marker(feed: Feed) -> Marker:
    """Hashes that a site's entry keeps when its address changes.

    What several entries of a feed share identifies none of them: one GUID for all, a title such
    as "Daily briefing", a stock summary.
    """
    guids = Counter(entry.guid for entry in feed.entries)
    titles = Counter(entry.raw_title for entry in feed.entries)
    summaries = Counter(entry.raw_summary for entry in feed.entries)

    def marks(entry: Entry, site: str) -> tuple[str, ...]:
        title, summary = _words(entry.title), _words(entry.summary)
        found: list[tuple[object, ...]] = []
        if entry.guid and guids[entry.guid] == 1 and entry.guid != entry.url:
            found.append(("guid", entry.guid, entry.published))
        if titles[entry.raw_title] == 1 and len(title) >= _TITLE_WORDS:
            found.append(("title", title))
        elif entry.published:
            found.append(("title", title, summary, entry.published))
        if summaries[entry.raw_summary] == 1 and len(summary) >= _SUMMARY_WORDS:
            found.append(("text", summary))
        return tuple(content_id(site, *parts) for parts in found)

    return marks


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _is_own(url: str, feed: Feed, source: SourceSettings) -> bool:
    """Whether the feed is a link's own publisher. An aggregator's words are not the page's."""
    return any(same_site(url, home) for home in (source.url, feed.home) if home)
