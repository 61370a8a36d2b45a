"""Where the news comes from, and how politely it is read."""

from typing import Annotated, Literal

from byline.config.base import Table, about


class FetchSettings(Table, frozen=True, kw_only=True):
    delay: Annotated[float, about("Seconds between requests to one host.", ge=0)] = 2.0
    allow_hosts: Annotated[
        tuple[str, ...], about("Hosts or networks that may be private, plain http, on any port.")
    ] = ()
    require_robots: Annotated[bool, about("Skip a site that has no robots.txt.")] = False


class SourceSettings(Table, frozen=True, kw_only=True):
    url: Annotated[str, about("The feed's or page's address.")]
    name: Annotated[str, about("What to call it.")] = ""
    kind: Annotated[
        Literal["feed", "watch", "seed"],
        about("A feed, a page watched for new passages, or a page for days with no news."),
    ] = "feed"
    authority: Annotated[float, about("How far to trust it, from 0 to 1.", ge=0, le=1)] | None = (
        None
    )


class SearchSettings(Table, frozen=True, kw_only=True):
    provider: Annotated[Literal["off", "firecrawl", "searxng"], about("Web search.")] = "off"
