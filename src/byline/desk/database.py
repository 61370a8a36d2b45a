"""A SQLite file that holds nothing of its own, so a damaged one is simply made again."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from byline.errors import DeskError

_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
)


class Database:
    def __init__(self, path: Path, schema: str) -> None:
        self.path = path
        self._schema = schema
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.RLock()

    def run[T](
        self,
        work: Callable[[sqlite3.Connection], T],
        refill: Callable[[sqlite3.Connection], object] = lambda _: None,
    ) -> T:
        """Do work; if the file proves damaged, start a new one, refill it and do the work again."""
        with self._lock:
            try:
                try:
                    return work(self._connect())
                except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeDecodeError) as error:
                    # SQLite cannot see damage within a value, so such an error has no code.
                    if (
                        getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
                        not in _DAMAGE
                    ):
                        raise
                    self.discard()
                    refill(self._connect())
                    return work(self._connect())
            except sqlite3.OperationalError as error:
                raise DeskError(
                    f"cannot use {self.path}: {error}; free some disk space, or set BYLINE_HOME "
                    "to a folder that Byline may write to"
                ) from error

    def discard(self) -> None:
        self.close()
        for suffix in ("-wal", "-shm", ""):
            Path(f"{self.path}{suffix}").unlink(missing_ok=True)

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
                self._connection = None

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                self.path, timeout=120, isolation_level=None, check_same_thread=False
            )
            # Larger pages, and a cache that holds a year's, keep a rebuild's time in proportion.
            self._connection.execute("PRAGMA page_size=16384")
            try:
                self._connection.execute("PRAGMA journal_mode=WAL")
            except sqlite3.OperationalError as error:
                # SQLite does not wait here when another process is making the same switch.
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
            self._connection.executescript(
                f"PRAGMA synchronous=NORMAL; PRAGMA cache_size=-512000; {self._schema}"
            )
        return self._connection


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    with db:
        db.execute("BEGIN IMMEDIATE")
        yield
