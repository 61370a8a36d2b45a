"""One GET, to an address that was checked, within a deadline and a size."""

import asyncio
import socket
import ssl
import sys
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from ipaddress import ip_address

import aiohttp
from aiohttp.abc import AbstractResolver, ResolveResult
from yarl import URL

from byline.errors import FetchError
from byline.web.addresses import AddressPolicy
from byline.web.exchange import Refused, Unreachable

Lookup = Callable[[str], list[str]]

MAX_CONNECTIONS = 200
LOOKUP_SECONDS = 8.0
CONNECT_SECONDS = 10.0

_ACCEPT = (
    "application/rss+xml, application/atom+xml, application/feed+json, text/html,"
    " application/xml;q=0.9, */*;q=0.5"
)
# Feeds are served under every type there is, so the first bytes have the last word.
_BINARY_TYPES = ("image/", "audio/", "video/", "font/", "application/pdf", "application/zip")


@dataclass(frozen=True)
class Reply:
    """`body` is read only for a success, and stops just past the limit it was given."""

    status: int
    headers: Mapping[str, str]
    body: bytes


def system_lookup(host: str) -> list[str]:
    """A host's addresses, from the system's resolver."""
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


class PinnedResolver(AbstractResolver):
    """Looks each host up once, so the address that was checked is the address that is dialled."""

    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup
        self._answers: dict[str, asyncio.Task[list[str]]] = {}

    async def addresses(self, host: str) -> list[str]:
        try:
            return [str(ip_address(host))]
        except ValueError:
            name = host.rstrip(".")
        if name not in self._answers:
            self._answers[name] = asyncio.create_task(self._look_up(name))
        return await asyncio.shield(self._answers[name])

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        return [
            ResolveResult(
                hostname=host,
                host=address,
                port=port,
                family=socket.AF_INET6 if ":" in address else socket.AF_INET,
                proto=0,
                flags=socket.AI_NUMERICHOST,
            )
            for address in await self.addresses(host)
        ]

    async def close(self) -> None:
        """Nothing is held open."""

    async def _look_up(self, host: str) -> list[str]:
        answer: Future[list[str]] = Future()
        answer.set_running_or_notify_cancel()

        def look_up() -> None:
            try:
                answer.set_result(self._lookup(host))
            except OSError, ValueError:
                answer.set_result([])

        # A lookup cannot be interrupted, and in a pool one that hangs would hold up the exit.
        threading.Thread(target=look_up, daemon=True).start()
        try:
            addresses = await asyncio.wait_for(asyncio.wrap_future(answer), LOOKUP_SECONDS)
        except TimeoutError:
            addresses = []
        if not addresses:
            raise Unreachable(f"the name {host} could not be looked up")
        return addresses


class Wire:
    """Follows no redirect, and uses no proxy, cookie or stored password."""

    def __init__(
        self, policy: AddressPolicy, lookup: Lookup, user_agent: str, timeout: float
    ) -> None:
        self._policy = policy
        self._timeout = timeout
        self._resolver = PinnedResolver(lookup)
        self._dead: set[URL] = set()
        self._slots = asyncio.Semaphore(MAX_CONNECTIONS)
        self._session = aiohttp.ClientSession(
            # Requests to one host are seconds apart, so idle connections would only use up files.
            connector=aiohttp.TCPConnector(
                resolver=self._resolver,
                use_dns_cache=False,
                limit=0,
                force_close=True,
                ssl=_trust(),
            ),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": user_agent, "Accept": _ACCEPT},
            timeout=aiohttp.ClientTimeout(total=None, connect=min(CONNECT_SECONDS, timeout * 0.9)),
            max_field_size=64 * 1024,
        )

    async def close(self) -> None:
        await self._session.close()

    async def secured(self, url: URL) -> URL:
        """Many feeds still link to http://, and the same page is nearly always on https."""
        if url.scheme != "http" or url.port != 80 or not url.raw_host:
            return url
        if self._policy.exempts(url.raw_host, await self._resolver.addresses(url.raw_host)):
            return url
        return url.with_port(None).with_scheme("https")

    async def check(self, url: URL) -> None:
        """Raise Refused unless this address may be dialled."""
        if url.scheme not in ("http", "https") or not url.raw_host or not url.port:
            raise Refused("it is not a web address; one starts with https://")
        if url.raw_user is not None or url.raw_password is not None:
            raise Refused("an address with a user name or a password is not fetched")
        addresses = await self._resolver.addresses(url.raw_host)
        self._policy.check(url.scheme, url.raw_host, url.port, addresses)

    def refuse_dead(self, url: URL) -> None:
        """A server that took no connection is not waited for twice in one run."""
        if url.origin() in self._dead:
            raise _unreachable(url)

    async def get(
        self, url: URL, headers: dict[str, str], limit: int, mark: Callable[[], None] = lambda: None
    ) -> Reply:
        """`mark` is called as the request starts, and again as its answer does."""
        await self.check(url)
        try:
            async with self._slots, asyncio.timeout(self._timeout):
                mark()
                async with self._session.get(url, headers=headers, allow_redirects=False) as reply:
                    mark()
                    body = await _read(reply, limit) if 200 <= reply.status < 300 else b""
                    return Reply(reply.status, reply.headers, body)
        except aiohttp.ClientSSLError as error:
            cause = getattr(error.__cause__, "verify_message", "the handshake failed")
            raise FetchError(f"no secure connection to {url.host} ({cause})") from error
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
            self._dead.add(url.origin())
            raise _unreachable(url) from error
        except TimeoutError as error:
            raise FetchError(f"no whole answer within {self._timeout:g} s") from error
        except (aiohttp.ClientError, OSError, ValueError) as error:
            # The error's own message may repeat whatever the server sent.
            kind = type(error).__name__
            raise FetchError(f"the answer was broken off or garbled ({kind})") from error


async def _read(reply: aiohttp.ClientResponse, limit: int) -> bytes:
    if reply.content_type.startswith(_BINARY_TYPES):
        raise FetchError(f"it is {reply.content_type}, not a page or a feed")
    body = bytearray()
    while len(body) <= limit and (chunk := await reply.content.readany()):
        body += chunk
    return bytes(body)


def _unreachable(url: URL) -> Unreachable:
    return Unreachable(f"could not connect to {url.host}")


def _trust() -> ssl.SSLContext | bool:
    """Only on Linux does Python's default know all the certificates that the system trusts."""
    if sys.platform in ("darwin", "win32"):
        import truststore

        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return True
