"""What every record has, and how ids are made."""

import hashlib
from collections.abc import Iterable
from datetime import UTC, datetime

import msgspec

FORMAT_VERSION = 1
NEVER = datetime.fromtimestamp(0, UTC)

Lookups = Iterable[tuple[str, str]]


class Value(msgspec.Struct, frozen=True, omit_defaults=True):
    """A part of a record."""


class Record(Value, frozen=True, kw_only=True, tag=str.lower):
    """One line of the journal. `Desk.append` fills in the fields below."""

    v: int = 0
    machine: str = ""
    seq: int = 0
    # A Lamport clock: it orders records across machines whatever their wall clocks say.
    tick: int = 0
    at: datetime = NEVER

    def key(self) -> str:
        """Of records that share a type and a key, queries return only the latest."""
        return f"{self.machine}/{self.seq}"

    def lookups(self) -> Lookups:
        """Names and values by which `Desk.find` can select this record."""
        return ()

    def words(self) -> str:
        """Text for `Desk.search`."""
        return ""


def content_id(*parts: object) -> str:
    """Sixteen hex digits that change whenever any part does."""
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:16]
