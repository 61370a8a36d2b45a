"""Outlets that are accounts on a social network, and the text to paste into one."""

import re
from datetime import date
from ipaddress import ip_address
from typing import Annotated, Literal
from urllib.parse import urlsplit

from byline.config.base import FolderTable, OutletTable, about


def server_of(url: str) -> str:
    """The server in an address, a profile's link or @you@example.social."""
    url = url.strip()
    try:
        address = urlsplit(url if "://" in url else f"https://{url}")
        host, port = (address.hostname or "").encode("idna").decode(), address.port
    except ValueError:
        host = ""
    if not re.fullmatch(r"[a-z0-9.:-]+", host):
        raise ValueError('that is not a server\'s address; write it like "https://example.social"')
    if address.scheme != "https" and not (address.scheme == "http" and _is_loopback(host)):
        raise ValueError("a token may travel only over https; begin the address with https://")
    host = f"[{host}]" if ":" in host else host
    return f"{address.scheme}://{host}" + (f":{port}" if port not in (None, 443) else "")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class TextSettings(FolderTable, frozen=True, kw_only=True, tag="text"):
    path: Annotated[str, about("The folder, relative to the desk.")] = "paste"


class AccountTable(OutletTable, frozen=True, kw_only=True):
    """An outlet that is an account on a server."""

    url: str

    def __post_init__(self) -> None:
        super().__post_init__()
        server_of(self.url)

    @property
    def server(self) -> str:
        return server_of(self.url)


class LinkedInTable(AccountTable, frozen=True, kw_only=True):
    url: Annotated[str, about("LinkedIn's site.")] = "https://www.linkedin.com"

    @property
    def destination(self) -> str:
        # One person has one profile, whichever route reaches it.
        return "linkedin"


class LinkedInSettings(LinkedInTable, frozen=True, kw_only=True, tag="linkedin"):
    api_url: Annotated[str, about("LinkedIn's API.")] = "https://api.linkedin.com"
    version: Annotated[
        int | str, about("The API's version, as YYYYMM. Empty follows the calendar.")
    ] = ""
    token_ends: Annotated[
        date | None, about("When the token ends, if it comes from the environment.")
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        server_of(self.api_url)
        if self.version and not re.fullmatch(r"20\d\d(0[1-9]|1[0-2])", str(self.version)):
            raise ValueError('write the version as a year and a month, like "202610", or remove it')


class LinkedInBrowserSettings(LinkedInTable, frozen=True, kw_only=True, tag="linkedin-browser"):
    browser: Annotated[str, about("Chromium's or Chrome's path. Empty looks for one.")] = ""
    wait_seconds: Annotated[
        float, about("How long to wait for each step on the page.", ge=1, le=300)
    ] = 30


class MastodonSettings(AccountTable, frozen=True, kw_only=True, tag="mastodon"):
    url: Annotated[str, about("Your instance's address.")]
    visibility: Annotated[
        Literal["public", "unlisted", "private"],
        about("Who sees a post. The rest of a public thread is unlisted."),
    ] = "public"
    language: Annotated[str, about("The posts' language code. Empty means your account's.")] = ""

    @property
    def destination(self) -> str:
        return "mastodon:" + self.server.partition("://")[2]


class BlueskySettings(AccountTable, frozen=True, kw_only=True, tag="bluesky"):
    handle: Annotated[str, about("Your handle, such as you.bsky.social.")]
    url: Annotated[str, about("The server that hosts your account.")] = "https://bsky.social"
    language: Annotated[str, about("The posts' language code.")] = "en"

    def __post_init__(self) -> None:
        super().__post_init__()
        if not re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)+", self.account):
            raise ValueError('write the handle in full, like "you.bsky.social"')

    @property
    def account(self) -> str:
        # Bluesky's app wraps a copied handle in invisible direction marks.
        return self.handle.strip(" @\u202a\u202c").lower()

    @property
    def destination(self) -> str:
        return "bluesky:" + self.account


SocialSettings = (
    TextSettings | LinkedInSettings | LinkedInBrowserSettings | MastodonSettings | BlueskySettings
)
