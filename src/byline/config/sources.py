"""Where the news comes from, and how politely it is read."""

from ipaddress import ip_network
from typing import Annotated, Literal
from urllib.parse import urlsplit

from byline.config.base import Table, about

SourceKind = Literal["feed", "watch", "seed"]


class FetchSettings(Table, frozen=True, kw_only=True):
    delay: Annotated[float, about("Seconds between requests to one host.", ge=0, le=600)] = 2.0
    timeout: Annotated[float, about("Seconds allowed for a whole response.", ge=0.1, le=600)] = 20.0
    allow_hosts: Annotated[
        tuple[str, ...], about("Hosts or networks that may be private, plain http, on any port.")
    ] = ()
    require_robots: Annotated[bool, about("Skip a site that has no robots.txt.")] = False

    def __post_init__(self) -> None:
        for entry in self.allow_hosts:
            if any(sign in entry for sign in "/:*"):
                try:
                    ip_network(entry.strip(" []"), strict=False)
                except ValueError:
                    raise ValueError(
                        f"allow_hosts has {entry!r}; write a host with no scheme or port, such as "
                        '"news.example", or a network, such as "192.168.1.0/24"'
                    ) from None


class SourceSettings(Table, frozen=True, kw_only=True):
    url: Annotated[str, about("The feed's or page's address.")]
    name: Annotated[str, about("What to call it. Default: its host.")] = ""
    kind: Annotated[
        SourceKind,
        about("A feed, a page watched for new passages, or a page for days with no news."),
    ] = "feed"
    authority: Annotated[float, about("How far to trust it, from 0 to 1.", ge=0, le=1)] | None = (
        None
    )

    def __post_init__(self) -> None:
        _require_address(self.url)

    @property
    def label(self) -> str:
        return self.name or (urlsplit(self.url).hostname or self.url).removeprefix("www.")


class SearchSettings(Table, frozen=True, kw_only=True):
    provider: Annotated[
        Literal["off", "firecrawl", "searxng"],
        about("Web search, once a day for each query."),
    ] = "off"
    url: Annotated[
        str, about("The service's address. Default: Firecrawl's own, or SearXNG on port 8888.")
    ] = ""
    queries: Annotated[tuple[str, ...], about("What to search for. Default: your interests.")] = ()
    results: Annotated[int, about("Most results to take for a query.", ge=1, le=20)] = 5

    def __post_init__(self) -> None:
        if self.url:
            _require_address(self.url)


def _require_address(url: str) -> None:
    try:
        parts = urlsplit(url)
        is_address = parts.scheme and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address:
        raise ValueError(f'{url!r} is not a web address; write it like "https://example.org/feed"')
