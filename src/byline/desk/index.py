"""Keeps a SQLite index in step with the journal. It can be deleted at any time."""

import hashlib
import sqlite3
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec

from byline.desk import journal
from byline.desk.database import Database, transaction
from byline.desk.journal import Journal, JournalFile
from byline.records.base import FORMAT_VERSION, Record

# Raise it when the schema, or any record's key, lookups or words, changes.
INDEX_VERSION = 3
_SCHEMA = """
CREATE TABLE IF NOT EXISTS files (
    name TEXT PRIMARY KEY, size INT, modified INT, indexed INT, digest BLOB);
CREATE TABLE IF NOT EXISTS spans (
    machine TEXT, file TEXT, first INT, last INT, tick INT, PRIMARY KEY (machine, file, first));
CREATE TABLE IF NOT EXISTS faults (kind TEXT, machine TEXT, message TEXT);
CREATE TABLE IF NOT EXISTS records (
    id INTEGER PRIMARY KEY, kind TEXT, key TEXT, tick INT, machine TEXT, at REAL, line BLOB,
    UNIQUE (kind, key));
CREATE INDEX IF NOT EXISTS records_in_order ON records (kind, tick, machine);
CREATE INDEX IF NOT EXISTS records_by_time ON records (kind, at);
CREATE TABLE IF NOT EXISTS lookups (
    name TEXT, value TEXT, tick INT, record INT, PRIMARY KEY (name, value, tick, record)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS lookups_by_record ON lookups (record);
CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5 (
    text, record UNINDEXED, tokenize = 'porter unicode61');
"""
_TABLES = ("files", "spans", "faults", "records", "lookups", "words")


class Fault(NamedTuple):
    """Something wrong with the journal itself."""

    kind: Literal["newer", "damaged", "altered", "gap", "fork"]
    machine: str
    message: str


class Index:
    def __init__(self, folder: Path, source: Journal, on_rewrite: Callable[[], None]) -> None:
        name = f"index-{FORMAT_VERSION}.{INDEX_VERSION}.sqlite"
        self.database = Database(folder / name, _SCHEMA)
        self._journal = source
        self._on_rewrite = on_rewrite

    def catch_up(self) -> None:
        self.database.run(self._catch_up)

    def rebuild(self) -> None:
        """Read the whole journal again, trusting no file's size and time and no earlier row."""

        def rebuild(db: sqlite3.Connection) -> None:
            with transaction(db):
                self._read_afresh(db)

        self.catch_up()
        self.database.run(rebuild)

    def rows(self, query: str, parameters: Sequence[object] = ()) -> list[Any]:
        return self.database.run(
            lambda db: db.execute(query, parameters).fetchall(), refill=self._catch_up
        )

    def records[R: Record](self, of: type[R], query: str, parameters: Sequence[object]) -> list[R]:
        """For a query that selects lines. One that no longer reads has the index made again."""

        def read(db: sqlite3.Connection) -> list[R]:
            rows = db.execute(query, parameters).fetchall()
            return [msgspec.json.decode(line, type=of) for (line,) in rows]

        return self.database.run(read, refill=self._catch_up)

    def sequence(self, machine: str) -> int:
        """The number of the machine's last record."""
        return self.rows("SELECT max(last) FROM spans WHERE machine = ?", [machine])[0][0] or 0

    def tick(self) -> int:
        return self.rows("SELECT max(tick) FROM spans")[0][0] or 0

    def faults(self) -> list[Fault]:
        faults = [Fault(*row) for row in self.rows("SELECT * FROM faults ORDER BY message")]
        reached: dict[str, int] = {}
        for machine, first, last in self.rows(
            "SELECT machine, first, last FROM spans ORDER BY 1, 2"
        ):
            expected = reached.get(machine, 0) + 1
            if first > expected:
                message = f"records {expected} to {first - 1} of {machine} are missing"
                faults.append(Fault("gap", machine, message))
            elif first < expected:
                faults.append(Fault("fork", machine, f"record {first} of {machine} stands twice"))
            reached[machine] = max(last, expected - 1)
        return faults

    def _catch_up(self, db: sqlite3.Connection) -> None:
        listed = db.execute("SELECT name, size, modified FROM files").fetchall()
        if set(listed) == set(self._journal.files()):
            return
        with transaction(db):
            if not self._read_changes(db):
                self._on_rewrite()
                self._read_afresh(db)

    def _read_afresh(self, db: sqlite3.Connection) -> None:
        for table in _TABLES:
            db.execute(f"DELETE FROM {table}")
        self._read_changes(db)

    def _read_changes(self, db: sqlite3.Connection) -> bool:
        """False when a file that was read before has since been rewritten or removed."""
        known = {row[0]: row for row in db.execute("SELECT * FROM files")}
        files = list(self._journal.files())
        if known.keys() - {file.name for file in files}:
            return False
        for file in files:
            *listed, indexed, digest = known.get(file.name, (0, None))
            if tuple(listed) == file:
                continue
            content = self._journal.read(file.name)
            hashed = hashlib.sha256(memoryview(content)[:indexed])
            if digest and hashed.digest() != digest:
                return False
            hashed.update(content[indexed:])
            _add_lines(db, file, content, indexed)
            state = (*file, len(content), hashed.digest())
            db.execute("REPLACE INTO files VALUES (?, ?, ?, ?, ?)", state)
        return True


def _add_lines(db: sqlite3.Connection, file: JournalFile, content: bytes, offset: int) -> None:
    machine = file.name.split("/")[0]
    last_span = "SELECT first, last, tick FROM spans WHERE file = ? ORDER BY first DESC LIMIT 1"
    spans = [list(row) for row in db.execute(last_span, [file.name])]

    def fault(kind: str, number: int, what: str) -> None:
        message = f"line {number} of journal/{file.name} {what}"
        db.execute("INSERT INTO faults VALUES (?, ?, ?)", (kind, machine, message))

    for number, line in enumerate(
        content[offset:].splitlines(), content.count(b"\n", 0, offset) + 1
    ):
        if not line.strip():
            continue
        try:
            record = journal.decode(line)
        except journal.NewerRecord as newer:
            fault("newer", number, "was written by a newer Byline")
            seq, tick = newer.header.seq, newer.header.tick
        except ValueError:
            fault("damaged", number, "cannot be read")
            continue
        else:
            if not journal.is_intact(line):
                fault("altered", number, f"({journal.kind_of(type(record))}) was altered")
            _add_record(db, record, line)
            seq, tick = record.seq, record.tick
        if spans and seq == spans[-1][1] + 1:
            spans[-1][1:] = seq, max(tick, spans[-1][2])
        elif any(first <= seq <= last for first, last, _ in spans):
            fault("fork", number, f"repeats record {seq}")
        else:
            spans.append([seq, seq, tick])
    rows = [(machine, file.name, *span) for span in spans]
    db.executemany("REPLACE INTO spans VALUES (?, ?, ?, ?, ?)", rows)


def _add_record(db: sqlite3.Connection, record: Record, line: bytes) -> None:
    kind, key = journal.kind_of(type(record)), record.key()
    query = "SELECT id, tick, machine FROM records WHERE kind = ? AND key = ?"
    if earlier := db.execute(query, (kind, key)).fetchone():
        if earlier[1:] > (record.tick, record.machine):
            return
        db.execute("DELETE FROM records WHERE id = ?", earlier[:1])
        db.execute("DELETE FROM lookups WHERE record = ?", earlier[:1])
        db.execute("DELETE FROM words WHERE rowid = ?", [_place(*earlier[1:])])
    row = (kind, key, record.tick, record.machine, record.at.timestamp(), line)
    id_ = db.execute("INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?)", row).lastrowid
    lookups = [(f"{kind}.{name}", value, record.tick, id_) for name, value in record.lookups()]
    db.executemany("INSERT OR IGNORE INTO lookups VALUES (?, ?, ?, ?)", lookups)
    if words := record.words():
        entry = _place(record.tick, record.machine), words, id_
        db.execute("REPLACE INTO words (rowid, text, record) VALUES (?, ?, ?)", entry)


def _place(tick: int, machine: str) -> int:
    """Journal order as one number, so that a search can stop at its first page of matches."""
    return tick << 20 | zlib.crc32(machine.encode()) >> 12
