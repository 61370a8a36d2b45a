"""Disposable bytes, such as ETags, robots rules and vectors. Losing them costs only time."""

import sqlite3
import time
from collections.abc import Iterable, Mapping
from datetime import timedelta
from pathlib import Path

import msgspec

from byline.desk.database import Database, transaction

_SCHEMA = """
CREATE TABLE IF NOT EXISTS cache (
    space TEXT, key TEXT, value BLOB, saved REAL, UNIQUE (space, key));
CREATE INDEX IF NOT EXISTS cache_by_age ON cache (space, saved);
"""


class Cache:
    def __init__(self, path: Path) -> None:
        self.database = Database(path, _SCHEMA)

    def get_many(self, space: str, keys: Iterable[str]) -> dict[str, bytes]:
        query = (
            "SELECT key, value FROM cache "
            "WHERE space = ? AND key IN (SELECT value FROM json_each(?))"
        )
        wanted = msgspec.json.encode(list(keys)).decode()
        return self.database.run(lambda db: dict(db.execute(query, (space, wanted))))

    def put_many(self, space: str, values: Mapping[str, bytes]) -> None:
        def put(db: sqlite3.Connection) -> None:
            rows = ((space, key, value, time.time()) for key, value in values.items())
            with transaction(db):
                db.executemany("REPLACE INTO cache VALUES (?, ?, ?, ?)", rows)

        self.database.run(put)

    def get[T](self, space: str, key: str, as_type: type[T]) -> T | None:
        """A value that no longer fits its type is a miss."""
        try:
            return msgspec.json.decode(self.get_many(space, [key])[key], type=as_type)
        except KeyError, msgspec.DecodeError:
            return None

    def put(self, space: str, key: str, value: object) -> None:
        self.put_many(space, {key: msgspec.json.encode(value)})

    def forget(self, space: str, older_than: timedelta) -> None:
        cutoff = time.time() - older_than.total_seconds()
        query = "DELETE FROM cache WHERE space = ? AND saved <= ?"
        self.database.run(lambda db: db.execute(query, (space, cutoff)))

    def clear(self) -> None:
        self.database.run(lambda db: db.execute("DELETE FROM cache"))
