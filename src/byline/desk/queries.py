"""Typed questions to the index. Every answer is in journal order, whatever the clocks said."""

import re
from collections.abc import Iterable
from datetime import datetime

import msgspec

from byline.desk.index import Index
from byline.desk.journal import kind_of
from byline.errors import DeskError
from byline.records.base import Record

Match = str | Iterable[str]
_EACH = "(SELECT value FROM json_each(?))"


class Queries:
    index: Index

    def get[R: Record](self, of: type[R], key: str) -> R | None:
        return self.get_many(of, [key]).get(key)

    def get_many[R: Record](self, of: type[R], keys: Iterable[str]) -> dict[str, R]:
        """Those that exist, in the order asked for."""
        keys = list(keys)
        query = f"SELECT line FROM records WHERE kind = ? AND key IN {_EACH}"
        found = {
            one.key(): one for one in self.index.records(of, query, (kind_of(of), _as_json(keys)))
        }
        return {key: found[key] for key in keys if key in found}

    def starting_with[R: Record](self, of: type[R], prefix: str) -> R | None:
        """The record whose id the owner typed the start of."""
        prefix = prefix.strip().lower()
        query = "SELECT line FROM records WHERE kind = ? AND key >= ? AND key < ? LIMIT 2"
        found = self.index.records(of, query, (kind_of(of), prefix, prefix + "\U0010ffff"))
        if len(found) > 1:
            raise DeskError(f"more than one {kind_of(of)} starts with {prefix!r}; type more of it")
        return found[0] if found and prefix else None

    def find[R: Record](
        self,
        of: type[R],
        *,
        since: datetime | None = None,
        until: datetime | None = None,
        newest_first: bool = False,
        limit: int = -1,
        offset: int = 0,
        **lookups: Match,
    ) -> list[R]:
        """Records written in [since, until) that match every lookup; a list matches any member."""
        source, parameters, tick = _select(of, since, until, lookups)
        way = "DESC" if newest_first else "ASC"
        query = f"SELECT line {source} ORDER BY {tick} {way}, machine {way} LIMIT ? OFFSET ?"
        return self.index.records(of, query, (*parameters, limit, offset))

    def latest[R: Record](self, of: type[R], **lookups: Match) -> R | None:
        found = self.find(
            of, since=None, until=None, newest_first=True, limit=1, offset=0, **lookups
        )
        return found[0] if found else None

    def count(
        self,
        of: type[Record],
        *,
        since: datetime | None = None,
        until: datetime | None = None,
        **lookups: Match,
    ) -> int:
        source, parameters, _ = _select(of, since, until, lookups)
        return int(self.index.rows(f"SELECT count(*) {source}", parameters)[0][0])

    def keys(self, of: type[Record], *, since: datetime, until: datetime) -> set[str]:
        source, parameters, _ = _select(of, since, until, {})
        return {key for (key,) in self.index.rows(f"SELECT key {source}", parameters)}

    def search[R: Record](
        self, of: type[R], text: str, *, limit: int = 50, offset: int = 0
    ) -> list[R]:
        """Newest first among records with every word."""
        terms = [f'"{word}"' for word in re.findall(r"\w+", text)[:32]]
        if not terms:
            return []
        query = (
            "SELECT line FROM words CROSS JOIN records ON id = words.record "
            "WHERE words MATCH ? AND kind = ? ORDER BY words.rowid DESC LIMIT ? OFFSET ?"
        )
        return self.index.records(of, query, (" ".join(terms), kind_of(of), limit, offset))


def _select(
    of: type[Record], since: datetime | None, until: datetime | None, lookups: dict[str, Match]
) -> tuple[str, list[object], str]:
    """A FROM clause, its parameters and the column to order by.

    The plan is spelled out because SQLite's own would scan a year to find a day: a time
    window leads if there is one, else the first lookup.
    """
    kind, rest = kind_of(of), list(lookups.items())
    parameters: list[object]
    if since or not rest:
        index = "records_by_time" if since else "records_in_order"
        source, tick = f"FROM records INDEXED BY {index} WHERE kind = ?", "tick"
        parameters = [kind]
    else:
        name, match = rest.pop(0)
        if isinstance(match, str):
            source = "FROM lookups CROSS JOIN records ON id = record WHERE name = ? AND value = ?"
            parameters, tick = [f"{kind}.{name}", match], "lookups.tick"
        else:
            matching = f"SELECT record FROM lookups WHERE name = ? AND value IN {_EACH}"
            source, tick = f"FROM records WHERE id IN ({matching})", "tick"
            parameters = [f"{kind}.{name}", _as_json(match)]
    for name, match in rest:
        source += (
            " AND EXISTS (SELECT 1 FROM lookups INDEXED BY lookups_by_record"
            f" WHERE record = id AND name = ? AND +value IN {_EACH})"
        )
        parameters += [f"{kind}.{name}", _as_json(match)]
    for comparison, moment in ((">=", since), ("<", until)):
        if moment:
            source += f" AND at {comparison} ?"
            parameters.append(moment.timestamp())
    return source, parameters, tick


def _as_json(match: Match) -> str:
    return msgspec.json.encode([match] if isinstance(match, str) else list(match)).decode()
