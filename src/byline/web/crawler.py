"""A polite fetch: robots.txt first, a turn at the host, and every redirect checked afresh."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from datetime import datetime, timedelta

from yarl import URL

from byline.config.sources import FetchSettings
from byline.errors import FetchError
from byline.web.exchange import (
    MAX_BODY_BYTES,
    Gone,
    Postponed,
    Refused,
    Request,
    Response,
    Unreachable,
    refuse_unreadable,
)
from byline.web.manners import (
    DEFAULT_PAUSE,
    ROBOTS_BYTES,
    Manners,
    Pace,
    Robots,
    Rules,
    retry_after,
)
from byline.web.wire import Reply, Wire

MAX_REDIRECTS = 5
# A longer Retry-After or Crawl-delay is kept to by a later run, so that this one can end.
LONGEST_RETRY = timedelta(seconds=5)
LONGEST_DELAY = timedelta(seconds=30)

_REDIRECTS = (301, 302, 303, 307, 308)
_GONE = (404, 410)


class Crawler:
    """Lives on the fetcher's event loop for one run."""

    def __init__(
        self,
        wire: Wire,
        manners: Manners,
        clock: Callable[[], datetime],
        settings: FetchSettings,
        last_request: float,
    ) -> None:
        self.wire = wire
        self.manners = manners
        self._clock = clock
        self._delay = settings.delay
        self._require_robots = settings.require_robots
        self._rules: dict[URL, asyncio.Task[Rules]] = {}
        self._paces: defaultdict[str, Pace] = defaultdict(lambda: Pace(last_request))

    async def fetch(self, request: Request) -> Response:
        url = await self.wire.secured(_parse(request.url))
        validators = {"If-None-Match": request.etag, "If-Modified-Since": request.modified}
        headers = {name: value for name, value in validators.items() if value}
        for _ in range(MAX_REDIRECTS + 1):
            reply = await self._get_politely(url, headers)
            if reply.status not in _REDIRECTS:
                return _response(url, reply, was_conditional=bool(headers))
            url = _parse(reply.headers.get("Location", ""), url)
        raise FetchError(f"it redirects more than {MAX_REDIRECTS} times")

    async def _get_politely(self, url: URL, headers: dict[str, str]) -> Reply:
        await self.wire.check(url)
        self._mind_host(url)
        rules = await self._rules_at(url.origin())
        if not rules.allows(str(url)):
            raise Refused(f"the robots.txt of {url.host} forbids it")
        delay, pace = max(self._delay, rules.delay), self._paces[_host(url)]
        is_slow = rules.delay > max(self._delay, LONGEST_DELAY.total_seconds())
        for may_retry in (True, False):
            await pace.wait(self._delay if is_slow else delay, lambda: self._mind_host(url))
            if is_slow:
                self._pause(url, timedelta(seconds=delay))
            reply = await self.wire.get(url, headers, MAX_BODY_BYTES, pace.mark)
            pause = self._pause_asked(reply)
            if pause is None:
                break
            if not may_retry or pause > LONGEST_RETRY:
                self._pause(url, pause)
                break
            pace.hold(pause.total_seconds())
        return reply

    async def _rules_at(self, origin: URL) -> Rules:
        if origin not in self._rules:
            self._rules[origin] = asyncio.create_task(self._read_rules(origin))
        return await asyncio.shield(self._rules[origin])

    async def _read_rules(self, origin: URL) -> Rules:
        robots = self.manners.robots.get(str(origin))
        if robots is None or not robots.is_current(self._clock()):
            try:
                robots = Robots(self._clock(), await self._download_robots(origin))
            except Unreachable:
                raise
            except FetchError as error:
                message = f"the site is skipped, as its robots.txt could not be read: {error}"
                raise FetchError(message) from error
            self.manners.robots[str(origin)] = robots
        if robots.text is None and self._require_robots:
            raise Refused(f"{origin.host} has no robots.txt, and fetch.require_robots is on")
        return Rules(robots.text or "")

    async def _download_robots(self, origin: URL) -> str | None:
        url = origin / "robots.txt"
        for _ in range(MAX_REDIRECTS + 1):
            reply = await self.wire.get(url, {}, ROBOTS_BYTES)
            if reply.status in _GONE:
                return None
            if 200 <= reply.status < 300:
                text = reply.body[:ROBOTS_BYTES].decode("utf-8-sig", errors="ignore")
                # Half an Allow line would allow more than the whole of it does.
                return text.rpartition("\n")[0] if len(reply.body) > ROBOTS_BYTES else text
            if reply.status not in _REDIRECTS:
                self._pause(url, self._pause_asked(reply) or timedelta())
                raise _status_error(reply.status)
            url = _parse(reply.headers.get("Location", ""), url)
        raise FetchError(f"it redirects more than {MAX_REDIRECTS} times")

    def _pause_asked(self, reply: Reply) -> timedelta | None:
        if reply.status not in (429, 503):
            return None
        asked = retry_after(reply.headers.get("Retry-After", ""), self._clock())
        return DEFAULT_PAUSE if asked is None and reply.status == 429 else asked

    def _pause(self, url: URL, length: timedelta) -> None:
        now = self._clock()
        self.manners.pauses[_host(url)] = now + max(
            length, self.manners.pause_left(_host(url), now)
        )

    def _mind_host(self, url: URL) -> None:
        self.wire.refuse_dead(url)
        if left := self.manners.pause_left(_host(url), self._clock()):
            minutes = -(-left // timedelta(minutes=1))
            raise Postponed(f"{url.host} asked to be left alone; {minutes} min to go")


def _host(url: URL) -> str:
    return (url.raw_host or "").rstrip(".")


def _parse(link: str, base: URL | None = None) -> URL:
    if base is not None and not link:
        raise FetchError("it redirects to nowhere")
    try:
        url = URL(link.strip())
        url = url if base is None else base.join(url)
        _ = url.port, url.host
    except (ValueError, IndexError) as error:
        raise Refused("it is not a valid web address") from error
    return url.with_fragment(None)


def _response(url: URL, reply: Reply, was_conditional: bool) -> Response:
    if reply.status == 304 and was_conditional:
        return Response(str(url), b"", unchanged=True)
    if not 200 <= reply.status < 300:
        raise _status_error(reply.status)
    refuse_unreadable(reply.body)
    kind, etag, modified = (
        value if value.isascii() and value.isprintable() and len(value) < 500 else ""
        for value in (reply.headers.get(n, "") for n in ("Content-Type", "ETag", "Last-Modified"))
    )
    return Response(str(url), reply.body, kind, etag, modified)


def _status_error(status: int) -> FetchError:
    if status in (*_GONE, 451):
        return Gone(status)
    if status in (401, 402, 403):
        return FetchError(f"the site turns robots away or wants a sign-in (HTTP {status})")
    if status == 429:
        return FetchError("the site says it gets too many requests (HTTP 429)")
    return FetchError(f"the site answered HTTP {status}")
