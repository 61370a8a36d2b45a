"""Polling against the `reader` library, a cold morning, and a run with nothing new.

Every figure is the wall time of a whole process, start-up included, on both sides.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from html import escape
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.processes import run, seconds
from benchmarks.ratio import Ratio
from benchmarks.slow_web import SlowWeb
from byline.desk.desk import Desk
from byline.web.exchange import Request
from byline.web.fetcher import Fetcher

FEEDS = 200
LATENCY = 0.15
DELAY = 2.0
WORKERS = (25, 50, 100, 200)
REPEATS = 3
SETTINGS = """interests = ["artificial intelligence", "large language models"]
[fetch]
delay = {delay}
allow_hosts = ["127.0.0.0/8"]
[writer]
engine = "quotes"
[outlets.blog]
kind = "jekyll"
gate = "auto"
per_run = 2
"""
_GATHER = """
import pathlib, sys
from byline.collect.gather import gather
from byline.desk.desk import Desk
from byline.report import Report
from byline.web.fetcher import Fetcher
with Desk(pathlib.Path(sys.argv[1])) as desk:
    with Fetcher(desk.settings.fetch, desk.cache, desk.now) as fetcher:
        gather(desk, fetcher, Report(quiet=True))
"""
_UPDATE = """
import sys, reader
reader.make_reader(sys.argv[1]).update_feeds(workers=int(sys.argv[2]), scheduled=False)
"""
_DATE = re.compile(
    rb'(<(?:pubDate|published|updated|dc:date)>|"date_(?:published|modified)":\s*")[^<"]+'
)


def measure(data: Path, scratch: Path) -> Iterator[Ratio]:
    yield from against_reader(data / "web/feeds", scratch)
    yield from one_morning(data / "news/ai-news.jsonl", scratch)


def against_reader(feed_files: Path, scratch: Path) -> Iterator[Ratio]:
    """Each feed has a host of its own. Byline's best of three meets reader's best worker count."""
    import reader

    web, files = SlowWeb(LATENCY), sorted(feed_files.iterdir())
    urls = [
        web.put(str(n), *_as_if_new(file.read_bytes(), lap=n // len(files)))
        for n, file in enumerate(islice(cycle(files), FEEDS))
    ]
    ours, theirs = [], []
    with web:
        for n in range(REPEATS):
            desk = desk_with(scratch / f"poll-{n}", urls)
            _learn_robots(desk)
            ours.append([seconds("-c", _GATHER, desk) for _ in range(2)])
        for workers in WORKERS:
            database = scratch / f"reader-{workers}.sqlite"
            with reader.make_reader(str(database)) as library:
                for url in urls:
                    library.add_feed(url)
            theirs.append([seconds("-c", _UPDATE, database, workers) for _ in range(2)])
    for n, state in enumerate(("cold", "unchanged")):
        byline, other = (min(times[n] for times in side) for side in (ours, theirs))
        yield Ratio(f"{FEEDS} feeds {state}, against reader", byline, other, better_by=2)


def one_morning(archive: Path, scratch: Path) -> Iterator[Ratio]:
    """The archive's last three days, through the whole of `byline run`, twice."""
    web = SlowWeb(LATENCY)
    urls, now = serve_archive(web, archive)
    desk = desk_with(scratch / "morning", urls)
    command = ("-m", "byline", "--desk", desk, "--as-of", now.isoformat())
    with web:
        cold, megabytes = run(*command, "run")
        web.statuses.clear()
        idle = seconds(*command, "run", best_of=REPEATS)
    if set(web.statuses) != {304} or len(list(desk.glob("site/_posts/*"))) != 2:
        raise RuntimeError("the morning did not give two posts and then lie idle")
    # Every feed and three pages, with no time allowed for answers or for work.
    serial = DELAY * (len(urls) + 2)
    yield Ratio("a cold morning, against a serial reader", cold, serial, better_by=5)
    yield Ratio("a cold morning's memory, against its limit", megabytes, 500, "MB", within=1)
    start_up = seconds(*command, "status", best_of=REPEATS)
    queue = max(Counter(urlsplit(url).hostname for url in urls).values())
    floor = start_up + LATENCY + DELAY * (queue - 1)
    yield Ratio("a run with nothing new, against the unavoidable", idle, floor, within=1.5)


def _as_if_new(feed: bytes, lap: int) -> tuple[bytes, str]:
    """Byline stores no backlog and no repeat, so without this it would have less to do."""
    today = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ").encode()
    feed = _DATE.sub(rb"\g<1>" + today, feed)
    if lap:
        feed = re.sub(rb'(<link>|href="|"url":\s*")(https?://)', rb"\1\2lap%d." % lap, feed)
    return feed, "application/feed+json" if feed.lstrip().startswith(b"{") else "application/xml"


def serve_archive(web: SlowWeb, archive: Path) -> tuple[list[str], datetime]:
    rows = [json.loads(line) for line in archive.read_bytes().splitlines()]
    now = max(datetime.fromisoformat(row["published"]) for row in rows)
    entries: defaultdict[str, list[dict[str, str]]] = defaultdict(list)
    sites = defaultdict(set)
    for row in rows:
        site, summary = urlsplit(row["url"]).hostname or "", row["summary"] or ""
        sites[row["feed"]].add(site)
        listed = entries[row["feed"]]
        if now - datetime.fromisoformat(row["published"]) < timedelta(days=3):
            page = (
                f'<html><head><meta property="og:site_name" content="{site}"></head><body><article>'
                f"<h1>{escape(row['title'])}</h1>{row['content_html'] or escape(summary)}</article>"
            )
            link, date = web.put(site, page.encode(), "text/html"), row["published"]
            listed.append(
                {"url": link, "title": row["title"], "summary": summary, "date_published": date}
            )
    urls = []
    for name, items in entries.items():
        feed = json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": items})
        home = min(sites[name]) if len(sites[name]) == 1 else name
        urls.append(web.put(home, feed.encode(), "application/feed+json"))
    return urls, now


def desk_with(folder: Path, urls: list[str], delay: float = DELAY) -> Path:
    folder.mkdir(parents=True)
    sources = "".join(f'[[sources]]\nurl = "{url}"\n' for url in urls)
    (folder / "byline.toml").write_text(SETTINGS.format(delay=delay) + sources, encoding="utf-8")
    return folder


def _learn_robots(folder: Path) -> None:
    with Desk(folder) as desk, Fetcher(desk.settings.fetch, desk.cache, desk.now) as fetcher:
        list(fetcher.get_all(Request(source.url) for source in desk.settings.sources))
