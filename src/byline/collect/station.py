"""The collect station: gather items, then choose today's stories if anything has changed."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING

import msgspec

from byline.collect.gather import gather
from byline.collect.memory import open_slots
from byline.collect.recheck import recheck
from byline.desk.desk import Desk
from byline.errors import FetchError, ModelError, Offline
from byline.records.base import content_id
from byline.records.chosen import Story
from byline.records.gathered import Duplicate, Item
from byline.report import Report
from byline.web.fetcher import Fetcher

if TYPE_CHECKING:
    from byline.collect.choosing import Chooser
    from byline.models.embedder import Embedder


class _Settled(msgspec.Struct):
    """What the last whole pass saw. While it holds, another pass would change nothing."""

    situation: str
    until: datetime


def collect(desk: Desk, report: Report, *, poll_only: bool = False) -> None:
    with Fetcher(desk.settings.fetch, desk.cache, desk.now) as fetcher:
        choice = _Choice(desk, fetcher, report)
        if poll_only:
            report.count("items", len(gather(desk, fetcher, report)))
            return
        try:
            report.count("items", len(gather(desk, fetcher, report, choice.prepare)))
        except FetchError as error:
            # What earlier polls saved, and the seeds, can still make the day's post.
            if not isinstance(error, Offline):
                choice.make()
            raise
        choice.make()
        recheck(desk, fetcher, report)


def choose(desk: Desk, report: Report) -> None:
    """Fill the open slots from the items already saved, with no new poll."""
    with Fetcher(desk.settings.fetch, desk.cache, desk.now, follows_another=True) as fetcher:
        _Choice(desk, fetcher, report).make()


def collect_url(desk: Desk, report: Report, url: str) -> Story:
    """Choose one page because the owner asks, whatever its score. It takes none of the slots."""
    with Fetcher(desk.settings.fetch, desk.cache, desk.now) as fetcher:
        return _Choice(desk, fetcher, report).chooser().request(url)


@dataclass
class _Choice:
    """Its imports wait for their use, so a run with nothing new loads no numpy and no model."""

    desk: Desk
    fetcher: Fetcher
    report: Report

    @cached_property
    def _embedder(self) -> Embedder:
        from byline.models.embedder import open_embedder

        return open_embedder(self.desk.settings.embedding, self.desk.cache)

    def chooser(self) -> Chooser:
        from byline.collect.choosing import Chooser

        return Chooser(self.desk, self.fetcher, self.report, self._embedder)

    def prepare(self, items: list[Item]) -> None:
        """Uses the wait for slow hosts. A model that is down fails later, once items are saved."""
        from byline.collect.articles import read_articles

        with suppress(ModelError):
            read_articles(items, (), self._embedder)
        if open_slots(self.desk):
            import_module("byline.collect.choosing")
            import_module("byline.web.pages")

    def make(self) -> None:
        desk = self.desk
        settled = desk.cache.get("collect", "settled", _Settled)
        if not settled or settled.situation != _situation(desk) or desk.now() >= settled.until:
            until = self.chooser().run()
            desk.cache.put("collect", "settled", _Settled(_situation(desk), until))


def _situation(desk: Desk) -> str:
    newest = (desk.latest(Item), desk.latest(Duplicate))
    return content_id(newest, open_slots(desk), desk.day_of(desk.now()), desk.settings)
