"""Watched pages: whatever is new on one since the last look becomes an item."""

import re
from collections.abc import Iterable
from dataclasses import replace

from byline.collect.snapshots import store_page
from byline.config.sources import SourceSettings
from byline.desk.desk import Desk
from byline.errors import DeskError
from byline.records.base import content_id
from byline.records.gathered import WATCHED, Item, Snapshot
from byline.web.exchange import NoArticle, Response
from byline.web.feeds import MAX_SUMMARY_CHARS, shorten
from byline.web.markup import MAX_TITLE_CHARS, Line
from byline.web.pages import read_page
from byline.web.publishers import is_site_of, publisher_name
from byline.web.stubs import refuse_stub
from byline.web.urls import clean_url

# Text that a page drops and later shows again is not new.
VERSIONS_COMPARED = 20
# A paragraph with a mended word or a counter in it is still the old paragraph.
_MOSTLY = 0.75


def read_watched(
    desk: Desk, source: SourceSettings, response: Response
) -> tuple[list[Snapshot], list[Item]]:
    """The snapshots to record, and at most one item. The first look only sets the baseline."""
    page = read_page(response.body, response.content_type)
    own_name = source.label if is_site_of(response.url, source.url) else ""
    site = publisher_name(page, response.url, own_name)
    page = replace(page, title=page.title or source.label, site=site)
    address = clean_url(source.url).partition("#")[0]
    baseline_url = address + WATCHED
    earlier = _earlier_texts(desk, baseline_url)
    new = new_passages(page.lines, earlier)
    words = " ".join(line.text for line in new)
    try:
        refuse_stub(words)
    except NoArticle:
        # The baseline stays, so that small additions add up.
        return [], []
    baseline = store_page(desk, page, response.body, source.url, baseline_url)
    if not earlier:
        return [baseline], []
    # Each update has an address of its own, or the first post would bar all later ones.
    update_url = f"{address}#update-{content_id(words)}"
    heading = new[0].text if new[0].kind == "heading" and len(new[0].text.split()) > 2 else ""
    update = replace(page, title=heading or page.title, lines=tuple(new), published=desk.now())
    snapshot = store_page(desk, update, response.body, source.url, update_url)
    item = Item(
        id=content_id("item", update_url),
        url=source.url,
        clean_url=update_url,
        title=shorten(heading or f"{page.title}: {words}", MAX_TITLE_CHARS // 2),
        source=source.label,
        source_url=source.url,
        summary=shorten(words, MAX_SUMMARY_CHARS),
        published=desk.now(),
        origin="watch",
        snapshot=snapshot.id,
    )
    return [snapshot, baseline], [item]


def new_passages(lines: Iterable[Line], earlier: list[str]) -> list[Line]:
    """The lines that no earlier text has, even nearly."""
    known = {run for text in earlier for line in text.split("\n") for run in _runs(line)}
    return [
        line
        for line in lines
        if (runs := _runs(line.text)) and len(runs & known) < _MOSTLY * len(runs)
    ]


def _runs(line: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", line.casefold())
    return {tuple(words[n : n + 3]) for n in range(max(1, len(words) - 2))} if words else set()


def _earlier_texts(desk: Desk, baseline_url: str) -> list[str]:
    """Empty if the latest is gone: against an older one, old passages would pass for new."""
    texts = []
    for snapshot in desk.find(
        Snapshot, url=baseline_url, newest_first=True, limit=VERSIONS_COMPARED
    ):
        try:
            texts.append(desk.snapshots.text(snapshot.text))
        except DeskError:
            break
    return texts
