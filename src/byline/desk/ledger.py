"""A private copy of what this machine sent and refused, kept outside the desk and its index.

It is filed under the seat's nonce, so it follows a journal to any path, and a new desk at an
old path starts a new one. Its mark tells whether the journal has lost records since.
"""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import msgspec

from byline import home
from byline.desk import journal
from byline.desk.desk import Desk
from byline.errors import DeskError
from byline.files import write_whole
from byline.records.base import Record, content_id
from byline.records.published import (
    Handover,
    Intent,
    Pause,
    Receipt,
    Recovery,
    Retraction,
    Unsent,
    Verdict,
)
from byline.records.runs import Seat

KEPT = (Intent, Receipt, Unsent, Retraction, Verdict, Pause, Handover, Recovery)
_ENDING_BYTES = 200
_GUARD_LOOKUPS = ("draft", "subject", "url")


class Mark(msgspec.Struct, frozen=True):
    """Where this machine's journal ended when it was last copied."""

    tick: int = 0
    file: str = ""
    # The end of the last line, whose checksum covers its sequence number. That number alone
    # would not do: a restored journal grows past it again as soon as the collector runs.
    ending: str = ""


class Ledger:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        seat = desk.get(Seat, desk.machine)
        name = content_id(desk.machine, seat.nonce if seat else "")
        self._folder = home.state_folder() / "ledgers" / name
        self._mark_file = self._folder / "mark.json"
        self._copies = self._folder / "records.jsonl"

    def is_ahead(self) -> bool:
        """Whether the journal lacks records that this machine once wrote to it."""
        return self._is_lost(self._mark())

    def update(self) -> bool:
        """Copy what is new. False, and nothing is copied, if the journal has lost records."""
        # Two copies of one desk share this lock, so only one of them can move on.
        with self._locked():
            mark = self._mark()
            if self._is_lost(mark):
                return False
            self._copy_since(mark)
            return True

    def is_indexed(self, names: Iterable[str]) -> bool:
        """Whether the index still finds what was sent or rejected under any such id or URL."""
        lines = self._lines()
        named = _latest(_holding(lines, names))
        intents = [one for one in named if isinstance(one, Intent)]
        rejections = [one for one in named if isinstance(one, Verdict) and not one.approved]
        # Without its receipt, a post that the owner has since deleted would pass for never sent.
        outcomes = _latest(_holding(lines, (intent.id for intent in intents)))
        receipts = [one for one in outcomes if isinstance(one, Receipt)]
        return all(
            self._finds(record, {name: value})
            for record in (*intents, *rejections, *receipts)
            for name, value in record.lookups()
            if name in _GUARD_LOOKUPS
        )

    def restore(self, faults: tuple[str, ...]) -> list[Record]:
        """Write back what the journal has lost, and go on from there."""
        with self._locked():
            lost = [record for record in _latest(self._lines()) if self._is_missing(record)]
            self._desk.append(*lost, Recovery(faults))
            self._copy_since(Mark())
            return lost

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock

        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self._folder / "lock"):
                yield
        except OSError as error:
            raise DeskError(
                f"cannot write to {self._folder}: {error.strerror}; make room or make it writable"
            ) from error

    def _mark(self) -> Mark | None:
        """None when it cannot be read, which proves nothing and so counts as a loss."""
        try:
            return msgspec.json.decode(self._mark_file.read_bytes(), type=Mark)
        except FileNotFoundError:
            return Mark()
        except msgspec.DecodeError:
            return None

    def _is_lost(self, mark: Mark | None) -> bool:
        if mark is None:
            return True
        try:
            return bool(mark.file) and (
                bytes.fromhex(mark.ending) not in self._desk.journal.read(mark.file)
            )
        except FileNotFoundError:
            return True

    def _copy_since(self, mark: Mark | None) -> None:
        desk, mark = self._desk, mark or Mark()
        # The end is read first: whatever is appended meanwhile is then copied, never skipped.
        file, ending = self._journal_end()
        if ending == mark.ending:
            return
        desk.index.catch_up()
        query = (
            "SELECT tick, line FROM records INDEXED BY records_in_order "
            f"WHERE kind IN ({', '.join('?' * len(KEPT))}) AND tick > ? AND machine = ?"
        )
        kinds = [journal.kind_of(kept) for kept in KEPT]
        rows = sorted(desk.index.rows(query, (*kinds, mark.tick, desk.machine)))
        if rows:
            with self._copies.open("ab") as copies:
                # The leading line end closes whatever a crash may have left unfinished.
                copies.write(b"\n" + b"\n".join(line for _, line in rows))
                copies.flush()
                os.fsync(copies.fileno())
                if sys.platform == "darwin":
                    import fcntl

                    # There, fsync stops at the drive's cache, which a power cut empties.
                    with suppress(OSError):
                        fcntl.fcntl(copies, fcntl.F_FULLFSYNC)
        tick = rows[-1][0] if rows else mark.tick
        moved = Mark(tick, file, ending)
        write_whole(self._mark_file, msgspec.json.encode(moved), private=True)

    def _journal_end(self) -> tuple[str, str]:
        own = f"{self._desk.machine}/"
        for file in reversed([f for f in self._desk.journal.files() if f.name.startswith(own)]):
            if content := self._desk.journal.read(file.name)[-_ENDING_BYTES:].rstrip():
                return file.name, content.splitlines()[-1].hex()
        return "", ""

    def _lines(self) -> list[bytes]:
        return self._copies.read_bytes().splitlines() if self._copies.exists() else []

    def _finds(self, record: Record, lookup: dict[str, Any]) -> bool:
        return record in self._desk.find(type(record), **lookup)

    def _is_missing(self, record: Record) -> bool:
        present = self._desk.get(type(record), record.key())
        if isinstance(record, Handover):
            # One that names this machine is never needed to keep a post from going out twice.
            return record.to != self._desk.machine and (
                present is None
                or present.machine == self._desk.machine
                or present.tick < record.tick
            )
        return present is None


def _holding(lines: Iterable[bytes], names: Iterable[str]) -> Iterator[bytes]:
    wanted = [msgspec.json.encode(name) for name in names]
    return (line for line in lines if any(name in line for name in wanted))


def _latest(lines: Iterable[bytes]) -> list[Record]:
    """The last copy of each."""
    latest: dict[tuple[type, str], Record] = {}
    for line in lines:
        with suppress(ValueError):
            record = journal.decode(line)
            latest[type(record), record.key()] = record
    return list(latest.values())


def keep(desk: Desk, *records: Record) -> None:
    """Append an owner's decision, and copy it at once so that no restore undoes it."""
    desk.append(*records)
    Ledger(desk).update()
