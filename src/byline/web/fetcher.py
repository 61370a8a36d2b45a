"""The only way to the open web. It only reads."""

import asyncio
import math
import threading
import time
from collections.abc import Callable, Coroutine, Iterable, Iterator
from concurrent.futures import Future
from datetime import UTC, datetime
from functools import cached_property
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, Self

from byline import __version__
from byline.config.sources import FetchSettings
from byline.desk.cache import Cache
from byline.errors import FetchError
from byline.web.addresses import AddressPolicy
from byline.web.exchange import Request, Response
from byline.web.manners import ROBOT_NAME, Manners

if TYPE_CHECKING:
    from byline.web.crawler import Crawler
    from byline.web.wire import Lookup

USER_AGENT = f"{ROBOT_NAME}/{__version__} (a personal news reader; obeys robots.txt)"

_LULL_SECONDS = 0.25

Outcome = Response | FetchError


class Fetcher:
    """Use one for a whole run, in a `with` block: the delays hold across its calls.

    Downloads go on in a thread of their own while the caller works on the first to arrive.
    The cache keeps robots rules and pauses for later runs. One that `follows_another` cannot
    know which hosts were just asked, so it waits out the delay of each.
    """

    def __init__(
        self,
        settings: FetchSettings,
        cache: Cache | None = None,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
        lookup: Lookup | None = None,
        *,
        follows_another: bool = False,
    ) -> None:
        self._last_request = time.monotonic() if follows_another else -math.inf
        self._settings = settings
        self._cache = cache
        self._clock = clock
        self._lookup = lookup
        self._crawler: Crawler | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def get(self, url: str) -> Response:
        """Raises FetchError if the document cannot be had."""
        ((_, outcome),) = self.get_all([Request(url)])
        if isinstance(outcome, FetchError):
            raise outcome
        return outcome

    def get_all(
        self, requests: Iterable[Request], in_a_lull: Callable[[], None] = lambda: None
    ) -> Iterator[tuple[Request, Outcome]]:
        """Start them all now, hosts in parallel, and yield each as it ends.

        `in_a_lull` is called whenever nothing has ended for a moment.
        """
        ended: SimpleQueue[Future[tuple[Request, Outcome]]] = SimpleQueue()
        started = [self._submit(_attempt(self._start(), request)) for request in requests]
        for future in started:
            future.add_done_callback(ended.put)
        return _as_they_end(ended, len(started), in_a_lull)

    def close(self) -> None:
        if self._crawler is None:
            return
        self._submit(_stop(self._crawler)).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        manners = self._crawler.manners.current(self._clock())
        self._crawler = None
        del self._loop
        if self._cache and manners != self._saved_manners:
            self._cache.put("web", "manners", manners)

    @cached_property
    def _saved_manners(self) -> Manners:
        return (self._cache and self._cache.get("web", "manners", Manners)) or Manners()

    @cached_property
    def _loop(self) -> asyncio.AbstractEventLoop:
        loop = asyncio.new_event_loop()

        def serve() -> None:
            loop.run_forever()
            loop.close()

        threading.Thread(target=serve, name="fetcher", daemon=True).start()
        return loop

    def _submit[T](self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def _start(self) -> Crawler:
        if self._crawler is None:
            # aiohttp is slow to import, and many runs fetch nothing.
            from byline.web.crawler import Crawler
            from byline.web.wire import Wire, system_lookup

            settings, manners = self._settings, self._saved_manners.current(self._clock())

            async def build() -> Crawler:
                policy, lookup = AddressPolicy(settings.allow_hosts), self._lookup or system_lookup
                wire = Wire(policy, lookup, USER_AGENT, settings.timeout)
                return Crawler(wire, manners, self._clock, settings, self._last_request)

            self._crawler = self._submit(build()).result()
        return self._crawler


async def _attempt(crawler: Crawler, request: Request) -> tuple[Request, Outcome]:
    try:
        return request, await crawler.fetch(request)
    except FetchError as error:
        return request, error


async def _stop(crawler: Crawler) -> None:
    unfinished = asyncio.all_tasks() - {asyncio.current_task()}
    for task in unfinished:
        task.cancel()
    await asyncio.gather(*unfinished, return_exceptions=True)
    await crawler.wire.close()


def _as_they_end[T](
    ended: SimpleQueue[Future[T]], count: int, in_a_lull: Callable[[], None]
) -> Iterator[T]:
    while count:
        try:
            future = ended.get(timeout=_LULL_SECONDS)
        except Empty:
            in_a_lull()
            continue
        count -= 1
        yield future.result()
