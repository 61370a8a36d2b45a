"""What the owner has been told."""

from byline.records.base import Lookups, Record


class Notice(Record, frozen=True):
    """Written once a message is delivered, and again when a trouble that can return has passed."""

    subject: str
    over: bool = False

    def key(self) -> str:
        return self.subject

    def lookups(self) -> Lookups:
        return [] if self.over else [("topic", self.subject.partition(" ")[0])]
