"""Tells new items from those the desk has seen, whatever address they come under."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from byline.desk.desk import Desk
from byline.records.base import content_id
from byline.records.gathered import Duplicate, Item
from byline.web.urls import same_site

FRESH_FOR = timedelta(hours=72)
SEEN_FOR = timedelta(days=60)
# A local time with no zone is read as UTC, which puts it up to this far ahead.
ZONE_SLACK = timedelta(hours=14)


def item_id(clean_url: str, now: datetime) -> str:
    """An address that comes back once it is forgotten makes another item."""
    return content_id("item", clean_url, now.date())


def believed_date(published: datetime | None, now: datetime) -> datetime | None:
    """A date in the future is no date."""
    return min(published, now) if published and published <= now + ZONE_SLACK else None


def sift(desk: Desk, candidates: list[Item]) -> tuple[list[Item], list[Duplicate]]:
    """The new items, and the new addresses of known ones. A seen address is in neither."""
    if not candidates:
        return [], []
    urls = [item.clean_url for item in candidates]
    marks = [mark for item in candidates for mark in item.marks]
    # Filtered here, as a query that leads with the time would read all sixty days.
    since = desk.now() - SEEN_FOR
    known = [i for i in desk.find(Item, url=urls) + desk.find(Item, mark=marks) if i.at >= since]
    repeated = [d for d in desk.get_many(Duplicate, urls).values() if d.at >= since]
    return split_new(candidates, known, (duplicate.clean_url for duplicate in repeated))


def split_new(
    candidates: list[Item], known: list[Item], seen_urls: Iterable[str] = ()
) -> tuple[list[Item], list[Duplicate]]:
    """Of several listings of one page, the publisher's own is kept, else the fullest."""
    seen = {*seen_urls, *(item.clean_url for item in known)}
    marked = {mark: item.id for item in known for mark in item.marks}
    new, duplicates = [], []
    for item in sorted(candidates, key=_preference):
        if item.clean_url in seen:
            continue
        seen.add(item.clean_url)
        if original := next((marked[mark] for mark in item.marks if mark in marked), None):
            duplicates.append(Duplicate(item.url, item.clean_url, original))
        else:
            new.append(item)
            marked |= dict.fromkeys(item.marks, item.id)
    return sorted(new, key=_by_date), duplicates


def _preference(item: Item) -> tuple[object, ...]:
    # Ends in fields that differ, so the order in which the hosts answered decides nothing.
    is_second_hand = not same_site(item.url, item.source_url)
    return is_second_hand, item.origin != "feed", -len(item.summary), item.source_url, item.url


def _by_date(item: Item) -> tuple[float, str]:
    return item.published.timestamp() if item.published else 0.0, item.clean_url
