"""What the owner has been told."""

from typing import Literal

from byline.records.base import Lookups, Record


class Notice(Record, frozen=True):
    """Written once a message is delivered. A trouble stays open until it is over."""

    subject: str
    state: Literal["told", "open", "over"] = "told"

    def key(self) -> str:
        return self.subject

    def lookups(self) -> Lookups:
        return [("open_on", self.machine)] if self.state == "open" else []
