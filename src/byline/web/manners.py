"""What a site asks of a robot: its robots.txt, the time between requests, and pauses."""

import asyncio
import math
import re
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

import msgspec
from protego import Protego

ROBOT_NAME = "Byline"
ROBOTS_BYTES = 512 * 1024
ROBOTS_LIFETIME = timedelta(days=1)
LONGEST_PAUSE = timedelta(days=7)
# After "too many requests" with no word on how long.
DEFAULT_PAUSE = timedelta(minutes=10)
# The parser files each rule under every robot of its group, so all the others get one name.
_OTHER_ROBOT = re.compile(
    rf"^[ \t]*user[ -]?agent\b(?![ \t:]*(?:\*[ \t\r#]|\*$|{ROBOT_NAME}(?![\w-])))[^\r\n]*",
    re.IGNORECASE | re.MULTILINE,
)


class Robots(msgspec.Struct, frozen=True):
    """A site's robots.txt. `text` is None where the site has none."""

    at: datetime
    text: str | None

    def is_current(self, now: datetime) -> bool:
        return timedelta() <= now - self.at < ROBOTS_LIFETIME


class Manners(msgspec.Struct):
    """Kept between runs: robots.txt by origin, and by host the time it asked to be left until."""

    robots: dict[str, Robots] = {}
    pauses: dict[str, datetime] = {}

    def pause_left(self, host: str, now: datetime) -> timedelta:
        left = self.pauses.get(host, now) - now
        # Further off than any pause we grant, it was written under a wrong clock.
        return left if timedelta() < left <= LONGEST_PAUSE else timedelta()

    def current(self, now: datetime) -> Manners:
        return Manners(
            {origin: robots for origin, robots in self.robots.items() if robots.is_current(now)},
            {host: until for host, until in self.pauses.items() if self.pause_left(host, now)},
        )


class Rules:
    """What one robots.txt allows Byline."""

    def __init__(self, text: str) -> None:
        self._parsed = Protego.parse(_OTHER_ROBOT.sub("User-agent: other", text))
        delay = self._parsed.crawl_delay(ROBOT_NAME) or 0.0
        self.delay = min(delay, LONGEST_PAUSE.total_seconds()) if math.isfinite(delay) else 0.0

    def allows(self, url: str) -> bool:
        return self._parsed.can_fetch(url, ROBOT_NAME)


class Pace:
    """Spaces the requests to one host. One that hangs does not hold up the next."""

    def __init__(self, last: float) -> None:
        self._queue = asyncio.Lock()
        self._last = last
        self._held_until = -math.inf

    def mark(self) -> None:
        self._last = time.monotonic()

    def hold(self, seconds: float) -> None:
        self._held_until = max(self._held_until, time.monotonic() + seconds)

    async def wait(self, delay: float, give_up: Callable[[], None]) -> None:
        """`give_up` raises once the request has no point, and then it uses up no turn."""
        async with self._queue:
            give_up()
            while (left := max(self._last + delay, self._held_until) - time.monotonic()) > 0:
                await asyncio.sleep(left)
                give_up()
            self.mark()


def retry_after(header: str, now: datetime) -> timedelta | None:
    """The pause that a Retry-After header asks for, in seconds or as a date."""
    header = header.strip()
    if header.isascii() and header.isdigit():
        return min(timedelta(seconds=int(header[:9])), LONGEST_PAUSE)
    try:
        until = parsedate_to_datetime(header)
    except ValueError, OverflowError:
        return None
    until = until if until.tzinfo else until.replace(tzinfo=UTC)
    return min(max(until - now, timedelta()), LONGEST_PAUSE)
