"""Fetches the pages of leading stories, and finds the sentences in them that could be facts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from byline.collect.accounts import Page
from byline.collect.articles import Article, describe
from byline.collect.facts import rate_spans
from byline.collect.group import Group
from byline.collect.screen import unfit
from byline.collect.seen import FRESH_FOR
from byline.collect.signals import Scorer
from byline.collect.snapshots import save_pages
from byline.collect.spans import cut_spans
from byline.collect.week import ASKED_FOR
from byline.desk.desk import Desk
from byline.errors import DeskError, FetchError
from byline.models.embedder import Embedder, unit_rows
from byline.records.gathered import Item, Snapshot
from byline.report import Report
from byline.web.exchange import Gone, NoArticle, Refused
from byline.web.fetcher import Fetcher

PAGES_A_STORY = 6
_PAGES_AT_ONCE = 3
# A link is often shared some days after it was written, but past this it is not news.
_OLDEST_PAGE = timedelta(days=14)
_OPENING_CHARS = 400


@dataclass
class Reading:
    """How far a story's pages have been read."""

    group: Group
    unread: list[tuple[Article, Item]]
    pages: list[Page] = field(default_factory=list)
    fault: str = ""  # of the first page that was of no use
    may_recover: bool = False  # some page failed in a way that passes


class Reader:
    def __init__(
        self, desk: Desk, fetcher: Fetcher, report: Report, embedder: Embedder, scorer: Scorer
    ) -> None:
        self._desk = desk
        self._fetcher = fetcher
        self._report = report
        self._embedder = embedder
        self._scorer = scorer

    def plan(self, group: Group, usable: Sequence[Article]) -> Reading:
        """Each publisher's best page before anyone's second. The earliest is likeliest primary."""
        first = min(article.time for article in usable)
        ranked = sorted(
            usable, key=lambda a: (a.time - first) / FRESH_FOR / 2 - self._standing(a, group)
        )
        turns = [
            sum(b.publisher == a.publisher for b in ranked[:n]) for n, a in enumerate(ranked[:30])
        ]
        order = [
            article
            for _, article in sorted(zip(turns, ranked, strict=False), key=lambda pair: pair[0])
        ]
        addresses = {i.clean_url: (a, i) for a in order for i in reversed(a.listings)}
        return Reading(group, list(addresses.values())[:PAGES_A_STORY])

    def read(self, readings: Sequence[Reading]) -> int:
        """Take the next few pages of each, hosts in parallel. Returns how many were asked for."""
        batch = [(r, *r.unread.pop(0)) for r in readings for _ in r.unread[:_PAGES_AT_ONCE]]
        with self._report.working("Reading the leading stories", len(batch)) as advance:
            saved = save_pages(self._desk, self._fetcher, [item for _, _, item in batch])
            for reading, article, item in batch:
                if fault := self._take(reading, article, item, saved[item.id]):
                    reading.fault = reading.fault or fault
                advance()
        return len(batch)

    def _take(
        self, reading: Reading, article: Article, item: Item, saved: Snapshot | FetchError
    ) -> str:
        try:
            if isinstance(saved, FetchError):
                raise saved
            text = self._desk.snapshots.text(saved.text)
        except (FetchError, DeskError) as error:
            reading.may_recover |= not isinstance(error, NoArticle | Gone | Refused)
            return f"its page could not be read: {error}"
        self._report.count("pages")
        if item.origin not in ASKED_FOR and (fault := self._unfit(saved, text)):
            return fault
        spans = cut_spans(list(saved.passages(text)))
        if item.origin in ASKED_FOR:
            opening = " ".join(span.text for span in spans if span.kind == "prose")[:_OPENING_CHARS]
            subject = self._embedder.embed([describe(saved.title, opening)])[0]
        else:
            subject = unit_rows(article.vector + reading.group.vector)
        candidates = rate_spans(spans, f"{saved.title} {item.title}", subject, self._embedder)
        standing = self._standing(article, reading.group)
        reading.pages.append(Page(article, item, saved, text, candidates, standing))
        return ""

    def _unfit(self, snapshot: Snapshot, text: str) -> str:
        now = self._desk.now()
        if snapshot.published and now - snapshot.published > _OLDEST_PAGE:
            return f"first published on {snapshot.published:%Y-%m-%d}"
        opening = text[len(snapshot.title) :][:_OPENING_CHARS]
        return unfit(snapshot.title, opening, snapshot.url, self._desk.settings.muted, now)

    def _standing(self, article: Article, group: Group) -> float:
        return 0.5 * self._scorer.authority(article) + float(article.vector @ group.vector)
