"""Where a scheduled run prints, under a scheduler that keeps no log of its own."""

from contextlib import suppress
from pathlib import Path

from byline import home

MAX_BYTES = 1_000_000


def log_file() -> Path:
    return home.state_folder().absolute() / "schedule.log"


def trim_log() -> None:
    """Keep a full log's newer half. In place, because the scheduler holds it open."""
    with suppress(OSError):
        if log_file().stat().st_size > MAX_BYTES:
            log_file().write_bytes(log_file().read_bytes()[-MAX_BYTES // 2 :].partition(b"\n")[2])
