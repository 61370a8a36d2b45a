"""A year's desk against a week's, ten times the work against the usual, and start-up."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from starlette.testclient import TestClient

from benchmarks import old_desk
from benchmarks.polling import desk_with, serve_archive
from benchmarks.processes import seconds
from benchmarks.ratio import Ratio
from benchmarks.slow_web import SlowWeb
from byline.dashboard.app import PAGES, make_app
from byline.desk.desk import Desk
from byline.records.written import Draft

COMMANDS = (
    "brief",
    "stories",
    "facts",
    "drafts",
    "sources list",
    "why {story}",
    "show {draft}",
    "export {draft} --output {folder}.html",
    "publish --dry-run",
    "prune --dry-run",
    "verify",
)
USUAL_ITEMS = 200


def measure(data: Path, scratch: Path) -> Iterator[Ratio]:
    yield from a_year_against_a_week(data / "news", scratch)
    yield from ten_times_the_items(data / "news/ai-news-research.jsonl", scratch)


def a_year_against_a_week(news: Path, scratch: Path) -> Iterator[Ratio]:
    web = SlowWeb(0)
    urls, now = serve_archive(web, news / "ai-news.jsonl")
    desks = {days: desk_with(scratch / f"{days}-days", urls, delay=0) for days in (370, 37, 7)}
    for days, folder in desks.items():
        old_desk.fill(folder, news, days, now, web)
    year, tenth, week = desks.values()

    def both(work: str, words: str, best_of: int, within: float | None = None) -> Ratio:
        times = [seconds(*_byline(desk, now, words), best_of=best_of) for desk in (year, week)]
        return Ratio(f"{work}, a year against a week", *times, within=within)

    with web:
        yield both("a run with news", "run", 1, 1.5)
        yield both("a run with nothing new", "run", 5, 1.5)
    yield both("status", "status", 9, 1.5)
    with _page_timer(year, now) as on_year, _page_timer(week, now) as on_week:
        for path in PAGES:
            # In turn, as the machine's speed drifts by more than the two differ.
            loads = zip(*((on_year(path), on_week(path)) for _ in range(15)), strict=True)
            large, small = map(min, loads)
            yield Ratio(f"page {path}, a year against a week", large, small, within=1.5)
    for words in COMMANDS:
        yield both(words.split(" {")[0], words, 2)
    bare = seconds("-c", "pass", best_of=20)
    for words in ("--help", "status"):
        taken = seconds(*_byline(year, now, words), best_of=20)
        yield Ratio(f"{words}, against bare Python", taken, bare, within=20)
    rebuilds = [min(_rebuild_seconds(desk) for _ in range(3)) for desk in (year, tenth)]
    yield Ratio("rebuilding the index, 370 days against 37", *rebuilds, within=12)
    sizes = [_megabytes(desk / "journal") for desk in (year, week)]
    yield Ratio("the journal on disk, a year against a week", *sizes, "MB")
    with Desk(year) as old, Desk(week) as young:
        sizes = [_megabytes(desk.index.database.path.parent) for desk in (old, young)]
    yield Ratio("the index and cache on disk, a year against a week", *sizes, "MB")


def ten_times_the_items(archive: Path, scratch: Path) -> Iterator[Ratio]:
    rows, times = old_desk.rows_of(archive), []
    for count in (10 * USUAL_ITEMS, USUAL_ITEMS):
        day = [row | {"published": rows[-1]["published"]} for row in rows[:: len(rows) // count]]
        path = scratch / f"{count}.jsonl"
        path.write_text("\n".join(map(json.dumps, day[:count])), encoding="utf-8")
        web = SlowWeb(0)
        urls, now = serve_archive(web, path)
        with web:
            folder = desk_with(scratch / f"{count}-items", urls, delay=0)
            times.append(seconds("-m", "byline", "--desk", folder, "--as-of", now, "run"))
    yield Ratio(f"{10 * USUAL_ITEMS:,} items in a day, against {USUAL_ITEMS}", *times, within=12)


def _subjects(desk: Desk) -> dict[str, str]:
    draft = desk.latest(Draft)
    assert draft
    return {"draft": draft.id, "story": draft.stories[0], "fact": draft.cited()[0]}


def _byline(folder: Path, now: datetime, words: str) -> list[object]:
    with Desk(folder) as desk:
        typed = [word.format(folder=folder, **_subjects(desk)) for word in words.split()]
    return ["-m", "byline", "--desk", folder, "--as-of", now.isoformat(), *typed]


@contextmanager
def _page_timer(folder: Path, now: datetime) -> Iterator[Callable[[str], float]]:
    with Desk(folder, now) as desk, TestClient(make_app(desk), "http://127.0.0.1") as client:
        subjects = _subjects(desk)
        ids = {"stories": subjects["story"], "facts": subjects["fact"], "drafts": subjects["draft"]}

        def load(path: str) -> float:
            started = time.perf_counter()
            client.get(path.format(id=ids.get(path.split("/")[1]))).raise_for_status()
            return time.perf_counter() - started

        yield load


def _rebuild_seconds(folder: Path) -> float:
    with Desk(folder) as desk:
        desk.index.database.discard()
        started = time.perf_counter()
        desk.index.catch_up()
        return time.perf_counter() - started


def _megabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6
