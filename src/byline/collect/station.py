"""The collect station: gather items, then choose today's stories if anything has changed."""

from datetime import datetime

import msgspec

from byline.collect.gather import gather
from byline.collect.memory import open_slots
from byline.collect.recheck import recheck
from byline.desk.desk import Desk
from byline.errors import FetchError, Offline
from byline.records.base import content_id
from byline.records.chosen import Story
from byline.records.gathered import Duplicate, Item
from byline.report import Report
from byline.web.fetcher import Fetcher


class _Settled(msgspec.Struct):
    """What the last whole pass saw. While it holds, another pass would change nothing."""

    situation: str
    until: datetime


def collect(desk: Desk, report: Report, *, poll_only: bool = False) -> None:
    with Fetcher(desk.settings.fetch, desk.cache, desk.now) as fetcher:
        try:
            report.count("items", len(gather(desk, fetcher, report)))
        except FetchError as error:
            # What earlier polls saved, and the seeds, can still make the day's post.
            if not (poll_only or isinstance(error, Offline)):
                _choose(desk, fetcher, report)
            raise
        if not poll_only:
            _choose(desk, fetcher, report)
            recheck(desk, fetcher, report)


def collect_url(desk: Desk, report: Report, url: str) -> Story:
    """Choose one page because the owner asks, whatever its score. It takes none of the slots."""
    from byline.collect.choosing import Chooser

    with Fetcher(desk.settings.fetch, desk.cache, desk.now) as fetcher:
        return Chooser(desk, fetcher, report).request(url)


def _choose(desk: Desk, fetcher: Fetcher, report: Report) -> None:
    settled = desk.cache.get("collect", "settled", _Settled)
    if settled and settled.situation == _situation(desk) and desk.now() < settled.until:
        return
    # Imported here, so that a run with nothing new loads neither numpy nor a model.
    from byline.collect.choosing import Chooser

    until = Chooser(desk, fetcher, report).run()
    desk.cache.put("collect", "settled", _Settled(_situation(desk), until))


def _situation(desk: Desk) -> str:
    newest = (desk.latest(Item), desk.latest(Duplicate))
    return content_id(newest, open_slots(desk), desk.day_of(desk.now()), desk.settings)
