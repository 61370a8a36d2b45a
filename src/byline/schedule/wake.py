"""The command that a scheduler starts, and what every scheduler must be able to do."""

import os
import subprocess
import sys
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

from byline.desk.desk import Desk
from byline.errors import BylineError
from byline.files import write_whole
from byline.records.base import content_id

# A scheduler reads no shell profile, and without these it would find another machine's name,
# other secrets or no models. None of them is a secret.
CARRIED_FOLDERS = ("BYLINE_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "HF_HOME", "HF_HUB_CACHE")
CARRIED = (*CARRIED_FOLDERS, "BYLINE_MACHINE", "BYLINE_COMPUTER", "OLLAMA_HOST")
_TOOL_SECONDS = 60


@dataclass(frozen=True)
class Wake:
    desk: str
    python: str
    environment: dict[str, str]
    minutes: int
    limit_minutes: int  # after which a run counts as hung
    folder: Path  # the desk's own, on this computer

    @property
    def name(self) -> str:
        return f"byline-{content_id(self.desk)[:8]}"

    @property
    def arguments(self) -> list[str]:
        # -P, so that a folder named byline in the scheduler's working directory is not imported.
        return ["-P", "-m", "byline", "--desk", self.desk, "run", "--scheduled"]


def wake_for(desk: Desk) -> Wake:
    environment = {
        name: str(Path(value).absolute()) if name in CARRIED_FOLDERS else value
        for name in CARRIED
        if (value := os.environ.get(name))
    }
    for text in (str(desk.path), sys.executable, *environment.values()):
        if any(character < " " for character in text):
            raise BylineError(f"no scheduler can take the control character in {text!r}; rename it")
    schedule = desk.settings.schedule
    limit = int(4 * desk.settings.run_minutes + schedule.wait_minutes) + 120
    folder = desk.state_folder.absolute()
    return Wake(str(desk.path), sys.executable, environment, schedule.wake_minutes, limit, folder)


class Scheduler(ABC):
    title: str

    def __init__(self, wake: Wake) -> None:
        self.wake = wake

    @abstractmethod
    def files(self) -> dict[Path, bytes]:
        """What `install` writes."""

    @abstractmethod
    def start(self) -> None:
        """Hand the files to the system, replacing any earlier version."""

    @abstractmethod
    def stop(self) -> None:
        """Called only while it is active."""

    @abstractmethod
    def is_active(self) -> bool: ...

    @abstractmethod
    def advice(self) -> list[str]:
        """What the owner should know once it is installed."""

    def install(self) -> None:
        for path, content in self.files().items():
            write_whole(path, content)
        self.start()

    def remove(self) -> bool:
        """False when there was nothing to remove."""
        if was_active := self.is_active():
            self.stop()
        present = [path for path in self.files() if path.exists()]
        for path in present:
            path.unlink()
        return was_active or bool(present)

    def is_current(self) -> bool:
        files = self.files().items()
        return all(path.exists() and path.read_bytes() == content for path, content in files)


def call(*command: str) -> str:
    """Run one of the system's own tools, and return what it printed."""
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=_TOOL_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        cause = str(error)
    else:
        if not done.returncode:
            return done.stdout
        cause = done.stderr.strip() or done.stdout.strip() or f"exit code {done.returncode}"
    raise BylineError(
        f"`{' '.join(command)}` failed: {cause}; mend that and try again, or use "
        "`byline schedule install --scheduler cron` or `byline run --every 15m`"
    )


def succeeds(*command: str) -> bool:
    try:
        call(*command)
    except BylineError:
        return False
    return True
