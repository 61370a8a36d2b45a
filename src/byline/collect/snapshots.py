"""Fetches the pages of chosen items and saves them as snapshots."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

import msgspec

from byline.collect.due_pages import READING_LASTS
from byline.collect.feed_texts import feed_texts
from byline.desk.desk import Desk
from byline.errors import FetchError
from byline.records.base import content_id
from byline.records.gathered import KIND_LETTERS, Item, Snapshot
from byline.web.exchange import Gone, NoArticle, Request, Response
from byline.web.fetcher import Fetcher, Outcome
from byline.web.publishers import is_site_of, publisher_name
from byline.web.urls import (
    arxiv_id,
    fell_to_home_page,
    names_a_section,
    page_address,
)

if TYPE_CHECKING:
    from byline.web.pages import Page

RETRY_FAILED = timedelta(minutes=30)
RETRY_EMPTY = timedelta(hours=20)
_MISSES = "missed pages"

Saved = dict[str, Snapshot | FetchError]


class _Miss(msgspec.Struct):
    """A page that could not be had, so that the next idle run does not ask again."""

    message: str
    at: datetime
    until: datetime


def save_pages(desk: Desk, fetcher: Fetcher, items: Iterable[Item]) -> Saved:
    """By item id, a snapshot of its page or of its feed's full text, else why there is none.

    A page just saved for an item is not fetched again, unless the owner asked for it.
    """
    items = list(items)
    saved: Saved = {item.id: known for item in items if (known := _known(desk, item))}
    wanted = [item for item in items if item.id not in saved]
    texts = feed_texts(desk, (item.clean_url for item in wanted))
    waiting: dict[Request, list[Item]] = {}
    for item in wanted:
        # arXiv asks for 15 s between requests, and a shared page holds other entries as well.
        feed_is_better = arxiv_id(item.url) or names_a_section(item.url)
        if feed_is_better and (snapshot := _from_feed(desk, item, texts)):
            saved[item.id] = snapshot
        else:
            waiting.setdefault(Request(page_address(item.url)), []).append(item)
    if waiting:
        outcomes = fetcher.get_all(waiting)
        import byline.web.pages  # noqa: F401  Its slow import overlaps the wait for the hosts.

        for request, outcome in outcomes:
            for item in waiting[request]:
                saved[item.id] = _settle(desk, item, outcome, texts)
    _append_new(desk, [one for item in wanted if isinstance(one := saved[item.id], Snapshot)])
    return {item.id: saved[item.id] for item in items}


def store_page(
    desk: Desk, page: Page, raw: bytes, url: str, clean_url: str, *, from_feed: bool = False
) -> Snapshot:
    """Write a page's files and return its record, or the record that already has this text."""
    lines = page.lines[1:] if page.lines[0].text == page.title else page.lines
    text = desk.snapshots.put("\n".join([page.title, *(line.text for line in lines)]).encode())
    id_ = content_id("snapshot", clean_url, text)
    earlier = desk.get(Snapshot, id_)
    if earlier and desk.snapshots.own_path(earlier.raw).exists():
        return earlier
    return Snapshot(
        id=id_,
        url=url,
        clean_url=clean_url,
        title=page.title,
        publisher=page.site,
        raw=desk.snapshots.put(raw),
        text=text,
        published=page.published,
        kinds="".join(KIND_LETTERS[line.kind] for line in lines),
        from_feed=from_feed,
    )


def _append_new(desk: Desk, snapshots: list[Snapshot]) -> None:
    desk.append(*{snapshot.id: snapshot for snapshot in snapshots if not snapshot.seq}.values())


def _known(desk: Desk, item: Item) -> Snapshot | FetchError | None:
    if item.snapshot:
        missing = FetchError("its saved text has not arrived on this machine yet")
        return desk.get(Snapshot, item.snapshot) or missing
    if item.origin == "request":
        return None
    snapshot = desk.latest(Snapshot, url=item.clean_url)
    since = max(item.at, desk.now() - READING_LASTS)
    if snapshot and snapshot.at >= since and desk.snapshots.own_path(snapshot.text).exists():
        return snapshot
    miss = desk.cache.get(_MISSES, _miss_key(desk, item), _Miss)
    return FetchError(miss.message) if miss and miss.at <= desk.now() < miss.until else None


def _settle(
    desk: Desk, item: Item, outcome: Outcome, texts: dict[str, bytes]
) -> Snapshot | FetchError:
    try:
        if isinstance(outcome, FetchError):
            raise outcome
        return _from_page(desk, item, outcome)
    except FetchError as error:
        was_withdrawn = isinstance(error, Gone) and error.on_purpose
        if not was_withdrawn and (snapshot := _from_feed(desk, item, texts)):
            return snapshot
        now, wait = desk.now(), RETRY_EMPTY if isinstance(error, NoArticle | Gone) else RETRY_FAILED
        desk.cache.forget(_MISSES, RETRY_EMPTY)
        desk.cache.put(_MISSES, _miss_key(desk, item), _Miss(str(error), now, now + wait))
        return error


def _miss_key(desk: Desk, item: Item) -> str:
    # A page that the settings refused is worth asking for again once they change.
    return content_id(item.clean_url, desk.settings.fetch)


def _from_page(desk: Desk, item: Item, response: Response) -> Snapshot:
    from byline.web.pages import read_page

    if fell_to_home_page(item.url, response.url):
        raise NoArticle("it redirects to the site's home page")
    page = read_page(response.body, response.content_type)
    page = replace(page, title=page.title or item.title)
    page = replace(page, site=_publisher(desk, item, page, response.url))
    return store_page(desk, page, response.body, item.url, item.clean_url)


def _from_feed(desk: Desk, item: Item, texts: dict[str, bytes]) -> Snapshot | None:
    if (raw := texts.get(item.clean_url)) is None:
        return None
    from byline.web.pages import read_fragment

    try:
        page = read_fragment(item.title, raw.decode())
    except NoArticle:
        return None
    page = replace(page, site=_publisher(desk, item, page, item.url), published=item.published)
    return store_page(desk, page, raw, item.url, item.clean_url, from_feed=True)


def _publisher(desk: Desk, item: Item, page: Page, url: str) -> str:
    is_own_feed = item.origin == "feed" and is_site_of(url, item.source_url)
    names = (source.name for source in desk.settings.sources)
    return publisher_name(page, url, item.source if is_own_feed else "", names)
