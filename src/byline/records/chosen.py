"""What the collector made of its reading."""

from datetime import datetime
from typing import Literal

from byline.records.base import Lookups, Record, content_id

Decision = Literal["chosen", "waiting", "dropped"]
Role = Literal["headline", "lead", "detail"]


class Story(Record, frozen=True):
    """Items that report one event. Written again whenever its items or its decision change."""

    id: str
    title: str
    items: tuple[str, ...]
    urls: tuple[str, ...]  # as the feeds gave them, lead first
    clean_urls: tuple[str, ...]
    scores: dict[str, float]
    composite: float
    decision: Decision
    reason: str
    facts: tuple[str, ...] = ()  # of a chosen story: headline, lead, then details, best first
    chosen_at: datetime | None = None
    caution: str = ""  # why a person must see it, even at the auto gate
    evergreen: bool = False  # from a seed page, so never worded as news
    read: bool = False  # judged on its pages, not on feed summaries alone
    joined: str = ""  # the story that took over its items, once both proved to be one event
    marks: tuple[str, ...] = ()  # of a chosen story: fingerprints by which a copy is known

    @property
    def decided_at(self) -> datetime:
        """A chosen story is written again as it gathers items, and keeps its first time."""
        return self.chosen_at or self.at

    def key(self) -> str:
        return self.id

    def lookups(self) -> Lookups:
        yield "decision", self.decision
        yield from (("mark", mark) for mark in self.marks)
        if not self.joined:
            yield from (("url", url) for url in self.clean_urls)


class Fact(Record, frozen=True):
    """A span of a snapshot's text, with what is needed to read it."""

    story: str
    snapshot: str
    start: int
    end: int
    quote: str
    url: str  # as in the story's `urls`
    publisher: str  # the page's, never the feed's
    title: str  # the page's
    role: Role = "detail"
    published: datetime | None = None
    only_seen: bool = False  # `published` is when it was listed or noticed, not the page's word
    speaker: str = ""  # who said it, when that is not the publisher
    context: str = ""  # the text just before it
    rewords: str = ""  # the fact that stood in its place before the page was changed

    @property
    def id(self) -> str:
        return content_id(self.snapshot, self.start, self.end, self.quote)

    @property
    def line(self) -> str:
        """Its quote on one line, as it may run on into the next paragraph."""
        return self.quote.replace("\n", " ")

    def overlaps(self, other: Fact) -> bool:
        return self.snapshot == other.snapshot and self.start < other.end and other.start < self.end

    def key(self) -> str:
        return self.id

    def lookups(self) -> Lookups:
        return [("story", self.story), ("snapshot", self.snapshot)]

    def words(self) -> str:
        return f"{self.quote} {self.title} {self.publisher}"


class Refusal(Record, frozen=True):
    """A model proposed a fact, and code refused it."""

    story: str
    snapshot: str
    quote: str
    reason: str
    model: str

    def key(self) -> str:
        return content_id(self.story, self.snapshot, self.quote)

    def lookups(self) -> Lookups:
        return [("story", self.story)]
