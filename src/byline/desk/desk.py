"""One machine's view of a desk: its settings, its clock, and the only way to write to it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, time, timedelta
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from byline import home
from byline.config.load import SETTINGS_FILE, load_settings
from byline.config.machines import Role
from byline.desk import journal
from byline.desk.cache import Cache
from byline.desk.index import Fault, Index
from byline.desk.queries import Queries
from byline.desk.snapshots import SnapshotStore
from byline.errors import DeskError
from byline.records.base import FORMAT_VERSION, Record
from byline.records.runs import Seat

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Desk(Queries):
    """Opening and querying a desk never writes to its folder."""

    def __init__(self, path: Path, as_of: datetime | None = None, machine: str = "") -> None:
        self.path = path.resolve()
        self.settings_file = self.path / SETTINGS_FILE
        self.as_of = as_of
        self.machine = machine or home.machine_name(self.path)
        self.settings = load_settings(self.settings_file).on_machine(self.machine)
        self.journal = journal.Journal(self.path / "journal")
        self.snapshots = SnapshotStore(self.path / "snapshots", self.machine)
        local = home.local_name(self.path)
        self.state_folder = home.state_folder() / local / self.machine
        self.cache = Cache(home.cache_folder() / local / "cache.sqlite")
        # After a restore, a kept ETag would hide items that the journal no longer has.
        self.index = Index(home.cache_folder() / local, self.journal, self.cache.clear)
        self.appended = 0
        self.index.catch_up()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.index.database.close()
        self.cache.database.close()

    def refresh(self) -> None:
        """See what other processes and machines have written since."""
        self.settings = load_settings(self.settings_file).on_machine(self.machine)
        self.index.catch_up()

    def now(self) -> datetime:
        return (self.as_of or datetime.now(UTC)).astimezone(UTC).replace(microsecond=0)

    def day_of(self, moment: datetime) -> tuple[datetime, datetime]:
        """The start and end of that day in the desk's time zone."""
        zone = self.settings.zone
        day = moment.astimezone(zone).date()
        start, end = (datetime.combine(day + timedelta(n), time(), zone) for n in (0, 1))
        return start.astimezone(UTC), end.astimezone(UTC)

    @property
    def is_replay(self) -> bool:
        """A replay desk has no network outlet, push or notification."""
        seats = self.find(Seat)
        return any(seat.replay for seat in seats) if seats else self.as_of is not None

    def holds(self, role: Role) -> bool:
        return role in self.settings.roles_of(self.machine)

    @property
    def has_joined(self) -> bool:
        return not self.settings.machines or self.machine in self.settings.machines

    def require_joined(self) -> None:
        if not self.has_joined:
            raise DeskError(
                f"this machine ({self.machine}) is not among the desk's "
                f"({', '.join(self.settings.machines)}); say which it is with `byline join NAME`"
            )

    def require(self, role: Role) -> None:
        self.require_joined()
        if not self.holds(role):
            holders = [name for name, m in self.settings.machines.items() if role in m.roles]
            where = f"run it on {' or '.join(holders)}, or " if holders else ""
            raise DeskError(
                f"this machine ({self.machine}) does not hold the {role} role; "
                f"{where}add the role under [machines.{self.machine}] in {self.settings_file}"
            )

    def faults(self) -> list[Fault]:
        faults = self.index.faults()
        for machine in self.journal.machines():
            for copy in self.journal.conflict_copies(machine):
                real = self.journal.folder / machine / f"{copy.name[:6]}.jsonl"
                # A copy that the real file has merely outgrown holds nothing new.
                if not (real.exists() and real.read_bytes().startswith(copy.read_bytes())):
                    message = f"journal/{machine}/{copy.name} holds records of its own"
                    faults.append(Fault("fork", machine, message))
        return faults

    def append(self, *records: Record) -> None:
        """On disk before this returns. A crash may keep only the first few of them."""
        if records:
            with self._journal_lock:
                self._take_seat(take_over=False)
                self._write(records)
            self.appended += len(records)

    def take_seat(self, *, take_over: bool = False) -> None:
        """Refuse now, rather than midway, if this computer may not write here."""
        with self._journal_lock:
            self._take_seat(take_over)

    @contextmanager
    def one_run(self) -> Iterator[None]:
        """Held for a whole run, or anything else that must not overlap one."""
        from filelock import Timeout

        try:
            self._run_lock.acquire(blocking=False)
        except Timeout as error:
            raise DeskBusy(
                "another Byline run is using this desk; try again when it has finished"
            ) from error
        try:
            self.take_seat()
            yield
        finally:
            self._run_lock.release()

    @cached_property
    def _run_lock(self) -> BaseFileLock:
        return self._lock("run")

    @cached_property
    def _journal_lock(self) -> BaseFileLock:
        return self._lock("journal")

    def _lock(self, name: str) -> BaseFileLock:
        from filelock import FileLock

        self.state_folder.mkdir(parents=True, exist_ok=True)
        return FileLock(self.state_folder / f"{name}.lock")

    def _take_seat(self, take_over: bool) -> None:
        self.index.catch_up()
        if self.as_of and not self.is_replay:
            raise DeskError(
                "--as-of would put false times in this desk's record; "
                "to replay, copy byline.toml into an empty folder and run there"
            )
        seat, computer = self.get(Seat, self.machine), home.computer_id()
        if seat and seat.computer == computer:
            return
        if seat and not take_over:
            raise DeskError(
                f"another computer writes to this desk as {self.machine!r}; give this one its own "
                "name with `byline join NAME`, or, if it replaces that computer, run "
                f"`byline join {self.machine} --take-over`"
            )
        nonce = seat.nonce if seat else os.urandom(8).hex()
        self._write((Seat(computer, nonce, self.is_replay),))

    def _write(self, records: tuple[Record, ...]) -> None:
        seq, tick, now = self.index.sequence(self.machine), self.index.tick(), self.now()
        stamped = (
            replace(r, v=FORMAT_VERSION, machine=self.machine, seq=seq + n, tick=tick + n, at=now)
            for n, r in enumerate(records, 1)
        )
        try:
            self.journal.append(self.machine, [journal.encode(record) for record in stamped])
        except OSError as error:
            raise DeskError(
                f"cannot write to {self.journal.folder}: {error.strerror}; make room or make it "
                "writable, then run again (nothing already saved is lost)"
            ) from error
        self.index.catch_up()


class DeskBusy(DeskError):
    """Another run holds this machine's lock."""
