"""What the gate decided and what went out."""

from datetime import datetime
from typing import Literal

from byline.records.base import NEVER, Lookups, Record, Value, content_id
from byline.records.written import Draft, Link, Shape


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
    """A person's approval of exact renditions, or rejection of a whole draft.

    An approval of no rendition keeps a flagged post up, and lets nothing out.
    """

    draft: str
    approved: bool
    renditions: tuple[str, ...] = ()
    reason: str = ""
    clean_urls: tuple[str, ...] = ()  # of a rejected draft's stories, in case the draft is lost

    @property
    def deed(self) -> str:
        return "rejected" if not self.approved else "approved" if self.renditions else "kept up"

    def answers(self, flag: Flag) -> bool:
        return self.approved and self.tick > flag.tick

    def key(self) -> str:
        return content_id(self.draft, self.approved, self.renditions, self.reason)

    def lookups(self) -> Lookups:
        yield "draft", self.draft
        yield "outcome", "approved" if self.approved else "rejected"
        yield from (("url", url) for url in self.clean_urls)


class Clearance(Value, frozen=True):
    """The gate's word to the outbox, good for this moment only and never stored."""

    draft: Draft
    outlet: str
    rendition: Rendition
    approved_at: datetime | None = None  # None when the auto gate passed it
    failure: str = ""  # of the last try, if there was one


class Offer(Record, frozen=True):
    """The publisher has seen a draft. Written again when nothing is left to do with it."""

    draft: str
    destinations: tuple[str, ...]  # those in the settings at first sight; others came later
    state: Literal["open", "done", "expired"] = "open"

    def key(self) -> str:
        return self.draft

    def lookups(self) -> Lookups:
        return [("state", self.state)]


class Intent(Record, frozen=True):
    """Synced to disk before anything is sent. Without an outcome, it counts as sent."""

    id: str
    outlet: str
    rendition: Rendition
    clean_urls: tuple[str, ...]
    keys: dict[str, str]  # what the outlet needs to find the post again
    kind: str = ""  # the outlet's
    shape: Shape = "post"
    subjects: tuple[str, ...] = ()  # ids of the draft, the drafts it is an edit of, and its stories
    alongside: tuple[str, ...] = ()  # every destination in the settings at the time
    started: datetime = NEVER  # unlike `at`, it survives being copied back after a restore

    def key(self) -> str:
        return self.id

    def lookups(self) -> Lookups:
        yield "draft", self.rendition.draft
        yield "destination", self.rendition.destination
        yield from (("url", url) for url in self.clean_urls)
        yield from (("subject", subject) for subject in self.subjects)


class Delivery(Value, frozen=True):
    """Where a post now lives."""

    url: str
    ids: tuple[str, ...]  # the outlet's own, one a part; none when the owner vouched for it


class Receipt(Record, frozen=True):
    """An intent's post went out. It outweighs any other outcome of that intent."""

    intent: str
    draft: str
    outlet: str
    delivery: Delivery

    def key(self) -> str:
        return self.intent

    def lookups(self) -> Lookups:
        return [("draft", self.draft)]


class Unsent(Record, frozen=True):
    """An intent's post certainly did not go out, so the draft may be tried again."""

    intent: str
    reason: str
    retry_at: datetime | None = None  # the service's own word

    def key(self) -> str:
        return self.intent


class Doubt(Record, frozen=True):
    """Why an intent's outcome is unknown."""

    intent: str
    reason: str

    def key(self) -> str:
        return self.intent


class Retraction(Record, frozen=True):
    """An intent's post was removed. Its story still counts as told."""

    intent: str

    def key(self) -> str:
        return self.intent


class Pause(Record, frozen=True):
    """Lifted by name, so that no machine's resume can undo a pause that it has not seen."""

    id: str
    reason: str = ""
    lifted: bool = False

    def key(self) -> str:
        return self.id

    def lookups(self) -> Lookups:
        return [("state", "lifted" if self.lifted else "active")]


class Handover(Record, frozen=True):
    """The right to publish passes to a machine. Only the one that has it writes the next."""

    to: str

    def key(self) -> str:
        return "publisher"


class Recovery(Record, frozen=True):
    """The owner let publishing go on though records were lost. Earlier approvals lapse."""

    faults: tuple[str, ...] = ()  # those of the journal that the owner accepted


class Limits(Value, frozen=True):
    """A server's own limits on a post."""

    characters: int
    characters_per_url: int


class Destination(Record, frozen=True):
    """What an account's server said of itself."""

    id: str
    limits: Limits | None = None

    def key(self) -> str:
        return self.id


class Flag(Record, frozen=True):
    """Something the owner should know about a post that was written, and may have gone out."""

    draft: str
    # A fact's, headline's or snapshot's id, "/" and the change's; a story's id; or one word.
    subject: str
    message: str
    is_on_a_story: bool = False  # `draft` names a story yet to be written, whose drafts inherit it

    def key(self) -> str:
        return f"{self.draft}/{self.subject}"

    def lookups(self) -> Lookups:
        return [("draft", self.draft)]
