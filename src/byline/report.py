"""What a station says while it works, and what it leaves for the run's record."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from byline import terminal
from byline.records.runs import Failure


class Report:
    """Stations speak only through this, so that standard output stays free for results."""

    def __init__(self, *, quiet: bool = False, minutes: float = float("inf")) -> None:
        self.counts: Counter[str] = Counter()
        self.failures: list[Failure] = []
        self.notes: list[str] = []
        self._quiet = quiet
        self._deadline = time.monotonic() + minutes * 60

    @property
    def out_of_time(self) -> bool:
        """Start no new work once this is true; the next run picks it up."""
        return time.monotonic() > self._deadline

    def count(self, name: str, amount: int = 1) -> None:
        self.counts[name] += amount

    def note(self, message: str) -> None:
        if message not in self.notes:
            self.notes.append(message)
            self._say(message)

    def fail(self, subject: str, error: Exception | str) -> None:
        """One source, story or outlet failed. A whole station fails by raising."""
        self.failures.append(Failure(subject, str(error)))
        self._say(f"{subject}: {error}")

    @contextmanager
    def working(self, label: str, total: int | None = None) -> Iterator[Callable[[], None]]:
        """Shows progress on a terminal; call what it yields after each step."""
        if self._quiet:
            yield lambda: None
        else:
            with terminal.progress(label, total) as advance:
                yield advance

    def _say(self, message: str) -> None:
        if not self._quiet:
            terminal.note(message)
