"""Fetches the pages of leading stories, and finds the sentences in them that could be facts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from urllib.parse import urlsplit

from byline.collect.accounts import Account, Page, Proposer, give_account
from byline.collect.articles import Article, describe
from byline.collect.group import Group
from byline.collect.rating import Subject, rate_spans
from byline.collect.screen import news_year, unfit_page
from byline.collect.seen import FRESH_FOR
from byline.collect.signals import Scorer
from byline.collect.snapshots import save_pages
from byline.collect.spans import cut_spans
from byline.collect.standalone import fault_of
from byline.collect.week import ASKED_FOR
from byline.corrections import reversal_in
from byline.desk.desk import Desk
from byline.errors import DeskError, FetchError
from byline.models.embedder import Embedder, unit_rows
from byline.records.gathered import Item, Snapshot
from byline.report import Report
from byline.web.exchange import Gone, NoArticle, Refused
from byline.web.fetcher import Fetcher

PAGES_A_STORY = 6
_TEASER_CHARS = 600
_MISSES_IN_A_ROW = 3
_PAGES_AT_ONCE = 3
# A link is often shared some days after it was written, but past this it is not news.
_OLDEST_PAGE = timedelta(days=14)
_OPENING_CHARS = 400


@dataclass
class Reading:
    """How far a story's pages have been read."""

    group: Group
    unread: list[tuple[Article, Item]]
    likeliest: Article  # to be the primary source
    pages: list[Page] = field(default_factory=list)
    fault: str = ""  # of the first page that was of no use
    reversal: str = ""  # a note that takes the story back, which its other pages may not know of
    may_recover: bool = False  # some page failed in a way that passes

    @property
    def shortfall(self) -> str:
        """Why it gives no account, once all is read. A refused opening is the usual cause."""
        if not self.pages:
            return self.fault
        holds = "its pages hold" if len(self.pages) > 1 else "its page holds"
        prose = (s for s in self.pages[0].spans if s.kind == "prose" and s.text[-1] in '.”"')
        fault = fault_of(opening) if (opening := next(prose, None)) else ""
        return f"{holds} too few facts that stand alone" + (fault and f" (the opening {fault})")

    def account(self, per_page: int, propose: Proposer | None = None) -> Account | None:
        """None, too, while the likeliest page waits for its turn."""
        is_waiting = any(article is self.likeliest for article, _ in self.unread)
        if is_waiting and not any(
            page.article is self.likeliest and page.lead for page in self.pages
        ):
            return None
        matters = len(self.group.publishers) > 1 or self.likeliest.item.origin in ASKED_FOR
        return give_account(self.pages, per_page, matters, propose)


class Reader:
    def __init__(
        self, desk: Desk, fetcher: Fetcher, report: Report, embedder: Embedder, scorer: Scorer
    ) -> None:
        self._desk = desk
        self._fetcher = fetcher
        self._report = report
        self._embedder = embedder
        self._scorer = scorer
        self._misses: Counter[str] = Counter()

    def is_futile(self, usable: Sequence[Article]) -> bool:
        """Whether these publishers keep giving no text in this run, as behind a paywall."""
        return all(self._misses[article.publisher] >= _MISSES_IN_A_ROW for article in usable)

    def plan(self, group: Group, usable: Sequence[Article]) -> Reading:
        """Each publisher's best page before anyone's second. The earliest is likeliest primary."""
        first = min(article.time for article in usable)
        ranked = sorted(
            usable, key=lambda a: (a.time - first) / FRESH_FOR / 2 - self._standing(a, group)
        )
        turns, taken = {}, Counter[str]()
        for article in ranked:
            turns[article] = taken[article.publisher]
            taken[article.publisher] += 1
        order = sorted(ranked, key=turns.__getitem__)
        addresses = {i.clean_url: (a, i) for a in order for i in reversed(a.listings)}
        return Reading(group, list(addresses.values())[:PAGES_A_STORY], order[0])

    def read(self, readings: Sequence[Reading]) -> int:
        """Take the next few pages of each, and return how many that was.

        A host is asked for one, the best story's: a second would cost the delay between requests.
        """
        by_host: dict[str, tuple[Reading, Article, Item]] = {}
        for reading in readings:
            # Its other pages will do: a round waits for the slowest of its hosts.
            if reading.pages:
                reading.unread = [page for page in reading.unread if not self.is_futile([page[0]])]
            for article, item in reading.unread[:_PAGES_AT_ONCE]:
                if (host := urlsplit(item.url).netloc) not in by_host:
                    by_host[host] = reading, article, item
                    reading.unread.remove((article, item))
        batch = by_host.values()
        with self._report.working("Reading the leading stories", len(batch)) as advance:
            saved = save_pages(self._desk, self._fetcher, [item for _, _, item in batch])
            for reading, article, item in batch:
                if fault := self._take(reading, article, item, saved[item.id]):
                    reading.fault = reading.fault or fault
                gave_text = not fault and len(reading.pages[-1].text) > _TEASER_CHARS
                misses = self._misses[article.publisher]
                self._misses[article.publisher] = 0 if gave_text else misses + 1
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
        if note := reversal_in(text):
            reading.reversal = note
            return f"a note on its page takes the story back: {note}"
        spans = cut_spans(list(saved.passages(text)), saved.title)
        if item.origin in ASKED_FOR:
            opening = " ".join(span.text for span in spans if span.kind == "prose")[:_OPENING_CHARS]
            vector = self._embedder.embed([describe(saved.title, opening)])[0]
        else:
            vector = unit_rows(article.vector + reading.group.vector)
        # A seed page is no news, so no year is too long ago for it.
        year = 0 if item.origin == "seed" else news_year(saved.published or article.time)
        subject = Subject(saved.title, f"{saved.title} {item.title}", vector, year)
        candidates = rate_spans(spans, subject, self._embedder)
        standing = self._standing(article, reading.group)
        reading.pages.append(Page(article, item, saved, text, spans, candidates, standing))
        return ""

    def _unfit(self, snapshot: Snapshot, text: str) -> str:
        now = self._desk.now()
        if snapshot.published and now - snapshot.published > _OLDEST_PAGE:
            return f"first published on {snapshot.published:%Y-%m-%d}"
        return unfit_page(text, snapshot.url, self._desk.settings.muted, now)

    def _standing(self, article: Article, group: Group) -> float:
        return 0.5 * self._scorer.authority(article) + float(article.vector @ group.vector)
