"""Pages to write about when the feeds yield nothing, and pages that the owner asks for."""

from pathlib import Path
from urllib.parse import unquote, urlsplit

from byline.desk.desk import Desk
from byline.errors import FetchError
from byline.records.base import content_id
from byline.records.gathered import Item, Origin
from byline.web.urls import clean_url, host_of, typed_address, web_link


def seed_items(desk: Desk) -> list[Item]:
    """Today's seeds, as recorded items. Each is used on one day only, and a day's worth a day."""
    seeds = {clean_url(s.url): s for s in desk.settings.sources if s.kind == "seed"}
    if not seeds:
        return []
    start, end = desk.day_of(desk.now())
    used = desk.find(Item, url=list(seeds))
    if today := [item for item in used if item.origin == "seed" and start <= item.at < end]:
        return today
    for item in used:
        seeds.pop(item.clean_url, None)
    unused = list(seeds.values())[: desk.settings.stories_per_day]
    return _recorded(desk, [_page_item(seed.url, seed.name, "seed") for seed in unused])


def requested_item(desk: Desk, address: str) -> Item:
    """A recorded item for one page, as `byline draft URL` names it."""
    if Path(address).is_file():
        raise FetchError(
            f"{address} is a file, and a post must link to its source; give an address"
        )
    if not (url := web_link(typed_address(address))):
        raise FetchError(f"{address!r} is not a web address; one starts with https://")
    item = _page_item(url, "", "request")
    return desk.get(Item, item.id) or _recorded(desk, [item])[0]


def _page_item(url: str, name: str, origin: Origin) -> Item:
    """Until its page is read, it goes by the last part of its address."""
    slug = unquote(urlsplit(url).path.rstrip("/").rpartition("/")[2])
    title = name or " ".join(slug.replace("_", " ").replace("-", " ").split()) or host_of(url)
    clean = clean_url(url)
    return Item(content_id(origin, clean), url, clean, title, host_of(url), url, origin=origin)


def _recorded(desk: Desk, items: list[Item]) -> list[Item]:
    desk.append(*items)
    return list(desk.get_many(Item, (item.id for item in items)).values())
