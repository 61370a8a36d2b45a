"""What the collector read."""

from datetime import datetime
from typing import Literal

from byline.records.base import Lookups, Record

Origin = Literal["feed", "watch", "seed", "search", "request"]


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
    snapshot: str = ""  # the feed's own full text, or a watched page

    def key(self) -> str:
        return self.id

    def lookups(self) -> Lookups:
        return [("url", self.clean_url)]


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

    def key(self) -> str:
        return self.id

    def lookups(self) -> Lookups:
        return [("url", self.clean_url)]


class SourceHealth(Record, frozen=True):
    """Written when a source starts or stops failing."""

    url: str
    name: str
    error: str = ""

    def key(self) -> str:
        return self.url
