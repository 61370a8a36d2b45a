"""Search services. The owner chose them, so they are asked with a plain client.

Only their results are on the open web, and those go through the fetcher like any other link.
"""

from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

import httpx2
import msgspec

from byline import secrets
from byline.config.sources import SearchSettings
from byline.errors import FetchError
from byline.web.exchange import MAX_BODY_BYTES
from byline.web.fetcher import USER_AGENT
from byline.web.markup import iso_moment

FIRECRAWL = "https://api.firecrawl.dev"
SEARXNG = "http://127.0.0.1:8888"
FIRECRAWL_KEY = "firecrawl-key"
SEARCH_SECONDS = 60


class Hit(NamedTuple):
    url: str
    title: str
    snippet: str
    published: datetime | None = None


class _Result(msgspec.Struct):
    url: str = ""
    title: str | None = None
    description: str | None = None  # Firecrawl's snippet
    content: str | None = None  # SearXNG's
    date: str | None = msgspec.field(default=None, name="publishedDate")


class _FirecrawlData(msgspec.Struct):
    web: list[_Result] = []


class _FirecrawlReply(msgspec.Struct):
    data: _FirecrawlData


class _SearxngReply(msgspec.Struct):
    results: list[_Result]
    unresponsive_engines: list[Any] = []


def search(settings: SearchSettings, query: str) -> list[Hit]:
    """The last day's results. Raises FetchError, with the fix, if the service gives none."""
    try:
        results = PROVIDERS[settings.provider](settings, query)
    except msgspec.DecodeError as error:
        raise FetchError(f"the answer is not {settings.provider}'s; check search.url") from error
    return [
        Hit(
            one.url,
            one.title or "",
            one.description or one.content or "",
            iso_moment(one.date or ""),
        )
        for one in results[: settings.results]
    ]


def _firecrawl(settings: SearchSettings, query: str) -> list[_Result]:
    server = settings.url or FIRECRAWL
    key = secrets.get(FIRECRAWL_KEY, server)
    give_key = f"set {secrets.variable(FIRECRAWL_KEY, server)}, or see `byline secret --help`"
    if not key and not settings.url:
        raise FetchError(f"Firecrawl needs a key; {give_key}")
    body = _ask(
        "POST",
        f"{server.rstrip('/')}/v2/search",
        {401: f"it refused the key; {give_key}", 402: "the account is out of credit"},
        headers={"Authorization": f"Bearer {key}"} if key else {},
        # Its news results ignore the time filter, so only the web is searched.
        json={
            "query": query[:500],
            "limit": settings.results,
            "sources": [{"type": "web"}],
            "tbs": "qdr:d",
            "highlights": False,
        },
    )
    return msgspec.json.decode(body, type=_FirecrawlReply).data.web


def _searxng(settings: SearchSettings, query: str) -> list[_Result]:
    body = _ask(
        "GET",
        f"{(settings.url or SEARXNG).rstrip('/').removesuffix('/search')}/search",
        {403: "it refuses JSON; add json to search.formats in its settings.yml"},
        params={"q": query, "format": "json", "categories": "news", "time_range": "day"},
    )
    reply = msgspec.json.decode(body, type=_SearxngReply)
    if reply.unresponsive_engines and not reply.results:
        raise FetchError("it found nothing, and some of its engines did not answer")
    return reply.results


PROVIDERS: dict[str, Callable[[SearchSettings, str], list[_Result]]] = {
    "firecrawl": _firecrawl,
    "searxng": _searxng,
}


def _ask(method: str, url: str, advice: dict[int, str], **options: Any) -> bytes:
    advice = {429: "it gets too many requests; use fewer search.queries", **advice}
    body = bytearray()
    try:
        with (
            httpx2.Client(timeout=SEARCH_SECONDS, headers={"User-Agent": USER_AGENT}) as client,
            client.stream(method, url, **options) as reply,
        ):
            if reply.status_code != 200:
                cause = advice.get(reply.status_code, "check search.url, or try later")
                raise FetchError(f"HTTP {reply.status_code}: {cause}")
            for chunk in reply.iter_bytes():
                body += chunk
                if len(body) > MAX_BODY_BYTES:
                    raise FetchError("its answer is too large; check search.url")
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        # The error's own message could repeat the key.
        raise FetchError(f"no answer ({type(error).__name__}); check search.url") from None
    return bytes(body)
