"""A desk with a past: real headlines and summaries, recorded as if over many days."""

import json
from datetime import datetime, timedelta
from itertools import cycle, islice
from pathlib import Path

from benchmarks.slow_web import SlowWeb
from byline.collect.explain import MEANINGS
from byline.collect.week import load_week
from byline.desk.desk import Desk
from byline.models.embedder import open_embedder
from byline.records.base import content_id
from byline.records.chosen import Story
from byline.records.gathered import Item
from byline.run import STATIONS, run_stations
from byline.web.markup import fragment_lines
from tests.fakes.drafts import add_draft, page_about

ITEMS_A_DAY = 548  # 200,000 a year
POSTS_A_DAY = 2
SUMMARY_CHARACTERS = 400


def rows_of(archive: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in archive.read_bytes().splitlines()]


def fill(folder: Path, news: Path, days: int, until: datetime, web: SlowWeb) -> None:
    """Its last days are the same whatever its age, so that only age is compared.

    The pages that its posts quote go on `web`, since a run reads the last week's again.
    """
    titles = [row["title"] for row in rows_of(news / "stories-uci.jsonl")]
    marked_up = (
        fragment_lines(row["summary"] or "") for row in rows_of(news / "ai-news-wide.jsonl")
    )
    summaries = [" ".join(line.text for line in lines)[:SUMMARY_CHARACTERS] for lines in marked_up]
    for age in range(days, 0, -1):
        start = age * ITEMS_A_DAY % len(titles)
        entries = islice(zip(cycle(titles), cycle(summaries)), start, start + ITEMS_A_DAY)
        with Desk(folder, until - timedelta(days=age)) as desk:
            items = [_item(f"{age}-{n}", *entry, desk.now()) for n, entry in enumerate(entries)]
            desk.append(*items, *map(_dropped, items))
            for name in (f"Petrel {age}.{number}" for number in range(POSTS_A_DAY)):
                add_draft(desk, name, url=web.put("tern", page_about(name)[1], "text/html"))
            run_stations(desk, {"publish": STATIONS["publish"]}, quiet=True)
    with Desk(folder, until) as desk:
        # Earlier runs would have left the week's vectors in the cache.
        load_week(desk, open_embedder(desk.settings.embedding, desk.cache), [])


def _item(name: str, title: str, summary: str, now: datetime) -> Item:
    site = f"https://site{int(content_id(name), 16) % 200}.example"
    url = f"{site}/news/{name}/{content_id(title)}"
    return Item(content_id(url), url, url, title, site[8:], f"{site}/feed", summary, now)


def _dropped(item: Item) -> Story:
    links = ((item.id,), (item.url,), (item.url,))
    scores, reason = dict.fromkeys(MEANINGS, 0.25), "too far from your interests"
    return Story(content_id(item.id), item.title, *links, scores, 0.25, "dropped", reason)
