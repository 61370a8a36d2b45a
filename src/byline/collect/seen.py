"""Tells new items from those the desk has seen, whatever address they come under."""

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
    """The new items, and the new listings of known ones."""
    if not candidates:
        return [], []
    urls = [item.clean_url for item in candidates]
    marks = [mark for item in candidates for mark in item.marks]
    # Filtered here, as a query that leads with the time would read all sixty days.
    since = desk.now() - SEEN_FOR
    known = [i for i in desk.find(Item, url=urls) + desk.find(Item, mark=marks) if i.at >= since]
    repeated = [one for one in desk.find(Duplicate, url=urls) if one.at >= since]
    return _split(candidates, known, repeated)


def _split(
    candidates: list[Item], known: list[Item], repeated: list[Duplicate]
) -> tuple[list[Item], list[Duplicate]]:
    listings: list[Item | Duplicate] = [*known, *repeated]
    listed = {(one.clean_url, one.source_url) for one in listings}
    ids = {one.clean_url: one.item for one in repeated}
    ids |= {name: item.id for item in known for name in _names(item)}
    new, duplicates = [], []
    for item in sorted(candidates, key=_preference):
        if (listing := (item.clean_url, item.source_url)) in listed:
            continue
        listed.add(listing)
        if first := next((ids[name] for name in _names(item) if name in ids), None):
            ids[item.clean_url] = first
            duplicates.append(
                Duplicate(item.url, item.clean_url, first, item.source_url, item.summary)
            )
        else:
            ids |= dict.fromkeys(_names(item), item.id)
            new.append(item)
    return sorted(new, key=_by_date), duplicates


def _names(item: Item) -> tuple[str, ...]:
    return item.clean_url, *item.marks


def _preference(item: Item) -> tuple[object, ...]:
    """The publisher's own listing first, then the fullest, whichever host answered first."""
    is_second_hand = not same_site(item.url, item.source_url)
    return is_second_hand, item.origin != "feed", -len(item.summary), item.source_url, item.url


def _by_date(item: Item) -> tuple[float, str]:
    return item.published.timestamp() if item.published else 0.0, item.clean_url
