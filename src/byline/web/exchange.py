"""What is asked of the fetcher, what it brings back, and the ways it can fail."""

from dataclasses import dataclass

from byline.errors import FetchError

MAX_BODY_BYTES = 5 * 1024 * 1024

_BINARY_OPENINGS = (b"%PDF", b"PK\x03\x04", b"\x1f\x8b", b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_UTF16_OPENINGS = (b"\xff\xfe", b"\xfe\xff")


@dataclass(frozen=True)
class Request:
    """With an `etag` or a `modified` date, an unchanged document is not sent again."""

    url: str
    etag: str = ""
    modified: str = ""


@dataclass(frozen=True)
class Response:
    """A document, or word that it is unchanged. `url` is where the redirects ended."""

    url: str
    body: bytes
    content_type: str = ""
    etag: str = ""
    modified: str = ""
    unchanged: bool = False


class Refused(FetchError):
    """An address or a path that the fetcher will not ask for."""


class Unreachable(FetchError):
    """No connection could be made, which may be this machine's fault and not the site's."""


class Postponed(FetchError):
    """The site asked for a pause that outlasts this run."""


class Gone(FetchError):
    """The site says that there is no such document."""

    def __init__(self, status: int) -> None:
        cause = "the page is withheld by law" if status == 451 else "there is no such page"
        super().__init__(f"{cause} (HTTP {status})")
        self.on_purpose = status == 410


class NoArticle(FetchError):
    """A page with no text worth keeping."""


class Wall(NoArticle):
    """A notice that stands in front of the article, which may well be there behind it."""


def refuse_unreadable(body: bytes) -> None:
    """Raise FetchError if a document is too large, or its first bytes show that it is no text."""
    if len(body) > MAX_BODY_BYTES:
        raise FetchError(f"it is over the limit of {MAX_BODY_BYTES // 2**20} MB")
    has_zeros = body.count(0, 0, 1024) > 2 and not body.startswith(_UTF16_OPENINGS)
    if has_zeros or body.startswith(_BINARY_OPENINGS):
        raise FetchError("it is a binary file, not a page or a feed")
