"""What is remembered of each source between runs, and when it is next worth asking."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime, timedelta

import msgspec
from msgspec.structs import replace

from byline.config.sources import SourceSettings
from byline.desk.cache import Cache
from byline.records.base import NEVER

FIRST_BACKOFF = timedelta(minutes=30)
# Under a day, so that a desk which runs each morning still tries every source each morning.
LONGEST_BACKOFF = timedelta(hours=20)


class Poll(msgspec.Struct, frozen=True, omit_defaults=True):
    """A source as it last answered. `digest` is empty until it has been read once."""

    etag: str = ""
    modified: str = ""
    digest: str = ""
    listed: str = ""  # the signatures of its entries, with spaces between
    failures: int = 0
    tried: datetime = NEVER

    @property
    def due(self) -> datetime:
        return self.tried + backoff(self.failures)

    def is_due(self, now: datetime) -> bool:
        # A try in the future means that the clock was wrong, then or now.
        return not self.tried <= now < self.due

    def failed(self, now: datetime) -> Poll:
        return replace(self, failures=self.failures + 1, tried=now)

    def answered(self, now: datetime) -> Poll:
        return replace(self, failures=0, tried=now)


def backoff(failures: int) -> timedelta:
    """One failure may be chance. From the second on, the wait doubles."""
    if failures < 2:
        return timedelta()
    return min(FIRST_BACKOFF * (1 << min(failures - 2, 10)), LONGEST_BACKOFF)


def load_polls(cache: Cache, sources: Iterable[SourceSettings]) -> dict[SourceSettings, Poll]:
    keys = {source: _key(source) for source in sources}
    saved = cache.get_many("polls", keys.values())
    polls = dict.fromkeys(keys, Poll())
    for source, key in keys.items():
        with suppress(KeyError, msgspec.DecodeError):
            polls[source] = msgspec.json.decode(saved[key], type=Poll)
    return polls


def save_polls(cache: Cache, polls: Mapping[SourceSettings, Poll]) -> None:
    cache.put_many("polls", {_key(s): msgspec.json.encode(poll) for s, poll in polls.items()})


def _key(source: SourceSettings) -> str:
    return f"{source.kind} {source.url}"
