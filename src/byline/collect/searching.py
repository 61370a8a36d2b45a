"""Web search as a source: each query once a day, its results as items."""

from datetime import timedelta
from typing import TYPE_CHECKING

from msgspec.structs import replace

from byline.collect.polling import Poll
from byline.collect.seen import believed_date, item_id, sift
from byline.collect.snapshots import save_pages
from byline.desk.desk import Desk
from byline.errors import BylineError
from byline.records.base import content_id
from byline.records.gathered import Item, Snapshot
from byline.report import Report
from byline.web.fetcher import Fetcher
from byline.web.urls import clean_url, web_link

if TYPE_CHECKING:
    from byline.web.search import Hit

# Searches cost credit, and a desk may wake every quarter of an hour.
SEARCH_EVERY = timedelta(hours=20)
MAX_QUERIES = 10
_SPACE = "searches"


def search_items(desk: Desk, fetcher: Fetcher, report: Report) -> list[Item] | None:
    """Append and return the new results. None if the service is failing."""
    settings, now = desk.settings.search, desk.now()
    found: list[Item] = []
    done: dict[str, Poll] = {}
    is_failing = False
    for query in (settings.queries or desk.settings.interests)[:MAX_QUERIES]:
        key = content_id(settings, query)
        poll = desk.cache.get(_SPACE, key, Poll) or Poll()
        if not poll.failures and timedelta() <= now - poll.tried < SEARCH_EVERY:
            continue
        # What stopped one query would stop the next.
        if is_failing := not poll.is_due(now):
            break
        from byline.web.search import search

        try:
            found += filter(None, (_item(desk, query, hit) for hit in search(settings, query)))
            done[key] = poll.answered(now)
        except BylineError as error:
            report.fail(f"{settings.provider} search", error)
            done[key], is_failing = poll.failed(now), True
            break
    items = _dated(desk, fetcher, sift(desk, found)[0])
    desk.append(*items)
    for key, poll in done.items():
        desk.cache.put(_SPACE, key, poll)
    return None if is_failing and not items else items


def _item(desk: Desk, query: str, hit: Hit) -> Item | None:
    from byline.web.feeds import MAX_SUMMARY_CHARS, shorten
    from byline.web.markup import MAX_TITLE_CHARS, headline
    from byline.web.redact import redact

    if not (url := web_link(hit.url)) or not hit.title.strip():
        return None
    return Item(
        id=item_id(clean_url(url), desk.now()),
        url=url,
        clean_url=clean_url(url),
        title=shorten(redact(headline(hit.title)), MAX_TITLE_CHARS),
        source=f"search: {query}",
        source_url=f"search:{desk.settings.search.provider}",
        summary=shorten(redact(headline(hit.snippet)), MAX_SUMMARY_CHARS),
        published=believed_date(hit.published, desk.now()),
        origin="search",
    )


def _dated(desk: Desk, fetcher: Fetcher, items: list[Item]) -> list[Item]:
    """A search finds old pages too, so a result with no date takes its page's or stays undated."""
    pages = save_pages(desk, fetcher, [item for item in items if not item.published])
    return [
        replace(item, published=believed_date(page.published, desk.now()))
        if isinstance(page := pages.get(item.id), Snapshot)
        else item
        for item in items
    ]
