"""What the gate decided and what went out."""

from datetime import datetime

from byline.records.base import Lookups, Record, Value, content_id
from byline.records.written import Link


class Rendition(Value, frozen=True):
    """A draft fitted to one outlet. Verdicts, intents and receipts belong to its id."""

    draft: str
    destination: str  # the account or folder, whatever the settings call the outlet
    parts: tuple[str, ...]  # as readers will see it: one post or file, or a thread
    card: Link | None = None
    filename: str = ""  # for outlets that are folders

    @property
    def id(self) -> str:
        return content_id(self)


class Verdict(Record, frozen=True):
    """A person's approval of exact renditions, or rejection of a whole draft."""

    draft: str
    approved: bool
    renditions: tuple[str, ...] = ()
    reason: str = ""

    def lookups(self) -> Lookups:
        return [("draft", self.draft), ("outcome", "approved" if self.approved else "rejected")]


class Intent(Record, frozen=True):
    """Synced to disk before anything is sent. Without an outcome, it counts as sent."""

    id: str
    outlet: str
    rendition: Rendition
    clean_urls: tuple[str, ...]
    keys: dict[str, str]  # what the outlet needs to find the post again

    def key(self) -> str:
        return self.id

    def lookups(self) -> Lookups:
        yield "draft", self.rendition.draft
        yield "destination", self.rendition.destination
        yield from (("url", url) for url in self.clean_urls)


class Delivery(Value, frozen=True):
    """Where a post now lives."""

    url: str
    ids: tuple[str, ...]  # the outlet's own, one a part


class Receipt(Record, frozen=True):
    intent: str
    draft: str
    outlet: str
    delivery: Delivery

    def key(self) -> str:
        return self.intent

    def lookups(self) -> Lookups:
        return [("draft", self.draft)]


class Limits(Value, frozen=True):
    """A server's own limits on a post."""

    characters: int
    characters_per_url: int


class Destination(Record, frozen=True):
    """An account or folder that the publisher knows. It gets no draft older than `opened`."""

    id: str
    opened: datetime
    limits: Limits | None = None

    def key(self) -> str:
        return self.id


class Flag(Record, frozen=True):
    """Something the owner should know about a post that has already gone out."""

    draft: str
    subject: str  # a fact's id, or "rejected"
    message: str

    def key(self) -> str:
        return f"{self.draft}/{self.subject}"

    def lookups(self) -> Lookups:
        return [("draft", self.draft)]
