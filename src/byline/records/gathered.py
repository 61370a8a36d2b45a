"""What the collector read."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal, NamedTuple

from byline.records.base import Lookups, Record

Origin = Literal["feed", "watch", "seed", "search", "request"]
LineKind = Literal["prose", "heading", "item", "quote", "caption", "table", "code"]

REDACTED = "[redacted]"
# Ends the `clean_url` of the snapshots that a watched page is compared with.
WATCHED = "#watched"
KIND_LETTERS: dict[LineKind, str] = {
    "prose": "p",
    "heading": "h",
    "item": "i",
    "quote": "q",
    "caption": "f",
    "table": "t",
    "code": "c",
}
_KINDS = {letter: kind for kind, letter in KIND_LETTERS.items()}


class Item(Record, frozen=True):
    """One entry from a feed, a watched page or a search. `at` is when it was first seen."""

    id: str
    url: str  # as the feed gave it
    clean_url: str
    title: str
    source: str  # the name of the source that listed it
    source_url: str
    summary: str = ""
    published: datetime | None = None  # None when undated or dated in the future
    origin: Origin = "feed"
    snapshot: str = ""  # the new passages of a watched page
    tags: tuple[str, ...] = ()  # the feed's categories
    marks: tuple[str, ...] = ()  # hashes by which it is known again under another address

    def key(self) -> str:
        return self.id

    def lookups(self) -> Lookups:
        return [("url", self.clean_url), *(("mark", mark) for mark in self.marks)]


class Duplicate(Record, frozen=True):
    """A known item, listed under a new address or by another source."""

    url: str
    clean_url: str
    item: str
    source_url: str
    summary: str = ""

    def key(self) -> str:
        return f"{self.clean_url} {self.source_url}"

    def lookups(self) -> Lookups:
        return [("item", self.item), ("url", self.clean_url)]


class Passage(NamedTuple):
    """One line of a snapshot's text, and where it starts."""

    kind: LineKind
    start: int
    text: str


class Snapshot(Record, frozen=True):
    """A fetched page. Its text is the title, a newline, then one paragraph a line."""

    id: str
    url: str
    clean_url: str
    title: str
    publisher: str
    raw: str  # hash of the raw bytes in the snapshot store
    text: str  # hash of the extracted text in the snapshot store
    published: datetime | None = None
    kinds: str = ""  # one of KIND_LETTERS for each line after the title
    from_feed: bool = False  # the feed's copy of the text, not the page's

    def passages(self, text: str) -> Iterator[Passage]:
        """The lines of its text after the title. One of no recorded kind is prose."""
        title, *lines = text.split("\n")
        start = len(title) + 1
        for letter, line in zip(self.kinds.ljust(len(lines), "p"), lines, strict=False):
            yield Passage(_KINDS.get(letter, "prose"), start, line)
            start += len(line) + 1

    def key(self) -> str:
        return self.id

    def lookups(self) -> Lookups:
        return [("url", self.clean_url), ("text", self.text)]


class SourceHealth(Record, frozen=True):
    """Written when a source starts or stops failing, so `at` says since when."""

    url: str
    name: str
    error: str = ""

    def key(self) -> str:
        return self.url
