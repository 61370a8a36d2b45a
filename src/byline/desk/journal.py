"""The append-only files that are the desk's one source of truth."""

import hashlib
import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from byline.files import sync_folder
from byline.home import MACHINE_NAME
from byline.records import chosen, gathered, notices, published, runs, written
from byline.records.base import FORMAT_VERSION, Record

# Every query looks at each file's size, and every append rereads the last file.
FULL_BYTES = 8_000_000
# Strict, so that a sync tool's temporary and conflict copies are never read as records.
_FILE_NAME = re.compile(r"\d{6}\.jsonl")
_SEAL_BYTES = len(b',"sum":"0123456789ab"}')


class JournalFile(NamedTuple):
    name: str  # machine/number.jsonl
    size: int
    modified: int


class Header(msgspec.Struct):
    """What a line of any format version has."""

    type: str
    v: int
    seq: int
    tick: int


class NewerRecord(Exception):
    """A line that only a later Byline can read."""

    def __init__(self, header: Header) -> None:
        self.header = header


def kind_of(record_type: type[Record]) -> str:
    return str(record_type.__struct_config__.tag)


@cache
def record_types() -> dict[str, type[Record]]:
    modules = {module.__name__ for module in (gathered, chosen, written, published, runs, notices)}
    return {kind_of(cls): cls for cls in Record.__subclasses__() if cls.__module__ in modules}


def encode(record: Record) -> bytes:
    return _sealed(msgspec.json.encode(record)[:-1]) + b"\n"


def decode(line: bytes) -> Record:
    """Raises `NewerRecord`, or `ValueError` for a damaged line."""
    header = msgspec.json.decode(line, type=Header)
    if header.v > FORMAT_VERSION or header.type not in record_types():
        raise NewerRecord(header)
    return msgspec.json.decode(line, type=record_types()[header.type])


def is_intact(line: bytes) -> bool:
    return line == _sealed(line[:-_SEAL_BYTES])


def _sealed(fields: bytes) -> bytes:
    return b'%s,"sum":"%s"}' % (fields, hashlib.sha256(fields).hexdigest()[:12].encode())


class Journal:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def machines(self) -> list[str]:
        if not self.folder.is_dir():
            return []
        names = (entry.name for entry in os.scandir(self.folder) if entry.is_dir())
        return sorted(name for name in names if re.fullmatch(MACHINE_NAME, name))

    def files(self) -> Iterator[JournalFile]:
        for machine in self.machines():
            for entry in sorted(os.scandir(self.folder / machine), key=lambda entry: entry.name):
                if _FILE_NAME.fullmatch(entry.name):
                    # Not entry.stat(): Windows lists stale sizes for files being written.
                    stat = os.stat(entry.path)  # noqa: PTH116
                    yield JournalFile(f"{machine}/{entry.name}", stat.st_size, stat.st_mtime_ns)

    def conflict_copies(self, machine: str) -> list[Path]:
        """Files that a sync tool set aside because two computers wrote the same one."""
        return sorted((self.folder / machine).glob("[0-9]*[cC]onflict*.jsonl"))

    def read(self, name: str) -> bytes:
        """A file's whole lines. A torn last line was never written, as far as anyone knows."""
        content = (self.folder / name).read_bytes()
        return content[: content.rfind(b"\n") + 1]

    def append(self, machine: str, lines: list[bytes]) -> None:
        """Returns only once the lines are on disk."""
        folder = self.folder / machine
        folder.mkdir(parents=True, exist_ok=True)
        names = (name for name in os.listdir(folder) if _FILE_NAME.fullmatch(name))  # noqa: PTH208
        number = int(max(names, default="000001")[:6])
        written = 0
        while written < len(lines):
            with (folder / f"{number:06}.jsonl").open("a+b") as file:
                size = began = file.seek(0, os.SEEK_END)
                file.seek(max(0, size - 1))
                torn = file.read(1) not in (b"", b"\n")
                file.seek(0, os.SEEK_END)
                while not torn and size < FULL_BYTES and written < len(lines):
                    size += file.write(lines[written])
                    written += 1
                file.flush()
                os.fsync(file.fileno())
            if not began:
                sync_folder(folder)
                sync_folder(self.folder)
            number += 1
