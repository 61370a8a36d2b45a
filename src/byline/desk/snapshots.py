"""Compressed files named by the hash of their content, and never rewritten."""

import gzip
import hashlib
import re
import zlib
from pathlib import Path

from byline.errors import DeskError
from byline.files import write_whole


class AbsentSnapshot(DeskError):
    """Not synced yet, pruned, or left out of a public repository."""


class AlteredSnapshot(DeskError):
    """Its content no longer matches its name."""


class SnapshotStore:
    def __init__(self, folder: Path, machine: str) -> None:
        self.folder = folder
        self._machine = machine

    def put(self, content: bytes) -> str:
        digest = hashlib.sha256(content).hexdigest()
        if not (path := self.own_path(digest)).exists():
            write_whole(path, gzip.compress(content, compresslevel=6, mtime=0))
        return digest

    def get(self, digest: str) -> bytes:
        """From whichever machine saved it, checked against its hash."""
        named_well = re.fullmatch(r"[0-9a-f]{64}", digest)
        paths = sorted(self.folder.glob(f"*/{digest[:2]}/{digest}.gz")) if named_well else []
        if not paths:
            raise AbsentSnapshot(f"snapshot file {digest[:16]} is not in {self.folder}")
        for path in paths:
            try:
                content = gzip.decompress(path.read_bytes())
            except gzip.BadGzipFile, EOFError, zlib.error:
                continue
            if hashlib.sha256(content).hexdigest() == digest:
                return content
        raise AlteredSnapshot(f"{paths[0]} was altered; restore it from a backup")

    def text(self, digest: str) -> str:
        return self.get(digest).decode()

    def own_path(self, digest: str) -> Path:
        return self.folder / self._machine / digest[:2] / f"{digest}.gz"
