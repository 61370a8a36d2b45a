"""What belongs to this computer and never to a desk: its name, caches, locks and secrets."""

import os
import re
import sys
from pathlib import Path

import platformdirs

from byline.errors import DeskError
from byline.files import read_text, write_whole
from byline.records.base import content_id

# Lower case only, because names that differ by case clash in a synced folder.
MACHINE_NAME = r"[a-z0-9][a-z0-9_-]{0,39}"


def cache_folder() -> Path:
    """Everything here may be deleted at any time."""
    home = os.environ.get("BYLINE_HOME")
    return Path(home, "cache") if home else platformdirs.user_cache_path("byline", False)


def state_folder() -> Path:
    """What must outlast the cache, yet never sync."""
    home = os.environ.get("BYLINE_HOME")
    return Path(home, "state") if home else platformdirs.user_state_path("byline", False)


def recall(name: str) -> str:
    path = state_folder() / name
    return read_text(path).strip() if path.exists() else ""


def remember(name: str, value: str) -> str:
    write_whole(state_folder() / name, value.encode())
    return value


def local_name(desk: Path) -> str:
    """The subfolder, of the cache and of the state, that belongs to one desk."""
    path = str(desk.resolve())
    if sys.platform == "darwin":
        from unicodedata import normalize

        # macOS opens one folder by several spellings, and they must share one lock.
        path = normalize("NFC", path).casefold()
    return f"desks/{content_id(path)}"


def name_machine(desk: Path, name: str) -> None:
    remember(f"{local_name(desk)}/machine", name)


def machine_name(desk: Path) -> str:
    """The name it joined under; else the host's, kept because a laptop's varies with its Wi-Fi."""
    joined = recall(f"{local_name(desk)}/machine")
    if name := os.environ.get("BYLINE_MACHINE") or joined or recall("machine"):
        return checked_machine_name(name)
    import socket

    host = re.sub(r"[^a-z0-9]+", "-", socket.gethostname().split(".")[0].lower()).strip("-")
    return remember("machine", host[:40] or "machine")


def checked_machine_name(name: str) -> str:
    if not re.fullmatch(MACHINE_NAME, name.lower()):
        raise DeskError(f"{name!r} cannot name a machine; use up to 40 letters, digits, - or _")
    return name.lower()


def computer_id() -> str:
    """Tells apart two computers that were given one machine name."""
    known = os.environ.get("BYLINE_COMPUTER") or recall("computer")
    return known or remember("computer", os.urandom(8).hex())
