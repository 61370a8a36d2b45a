"""RSS, Atom and JSON Feed, read into plain entries."""

import json
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from hashlib import blake2b
from html import escape
from typing import Any

import fastfeedparser  # type: ignore[import-untyped]

from byline.errors import FetchError
from byline.web.markup import MAX_TITLE_CHARS, fragment_lines, headline
from byline.web.redact import redact
from byline.web.slips import mend_slips
from byline.web.urls import web_link

MAX_ENTRIES = 10_000
MAX_TAGS = 300_000
MAX_SUMMARY_CHARS = 1500

_ENTRY_MARKS = (b"</item>", b"</entry>", b'"date_published"')
_ROOT = re.compile(rb"<(html|!doctype html|head|body|opml|rss|feed|rdf:rdf)[\s>]", re.IGNORECASE)
_ARXIV_PREAMBLE = re.compile(r"^arXiv:\S+\s+Announce Type: (\S+)\s+Abstract: ")


class NotAFeed(FetchError):
    """A web page or a list of feeds, where a feed was expected."""


class Entry:
    """One entry of a feed. Most are old or known, so each part is worked out when asked for."""

    def __init__(self, fields: dict[str, Any], base: str) -> None:
        self._fields = fields
        self._base = base

    @property
    def guid(self) -> str:
        return self._text("id").encode(errors="replace").decode()

    @property
    def raw_title(self) -> str:
        return self._text("title")

    @property
    def raw_summary(self) -> str:
        return self._text("description")

    @property
    def signature(self) -> str:
        """Cheap to take, and the same while the feed lists the entry the same way."""
        listed = f"{self._text('link')} {self._text('id')}"
        return blake2b(listed.encode(errors="replace"), digest_size=6).hexdigest()

    @cached_property
    def url(self) -> str | None:
        """The link as the feed gave it, or its id where that is an address."""
        link = web_link(self._text("link"), self._base)
        return link or web_link(self._text("id"))

    @cached_property
    def published(self) -> datetime | None:
        stamp = self._text("published") or self._text("updated")
        return datetime.fromisoformat(stamp) if stamp else None

    @cached_property
    def title(self) -> str:
        """An untitled note goes by its opening words."""
        title = redact(headline(self.raw_title[: 4 * MAX_TITLE_CHARS])) or self.summary
        return shorten(title, MAX_TITLE_CHARS)

    @cached_property
    def summary(self) -> str:
        markup = _ARXIV_PREAMBLE.sub("", self.raw_summary) or self.content
        lines = fragment_lines(markup[: 8 * MAX_SUMMARY_CHARS])
        return shorten(redact(" ".join(line.text for line in lines)), MAX_SUMMARY_CHARS)

    @cached_property
    def content(self) -> str:
        """The fullest text that the feed carries, as HTML."""
        bodies = [self.raw_summary]
        for body in self._fields.get("content") or ():
            value = str(body.get("value") or "")
            bodies.append(escape(value) if body.get("type") in ("text", "text/plain") else value)
        return _ARXIV_PREAMBLE.sub("", max(bodies, key=len))

    @property
    def is_revision(self) -> bool:
        """arXiv announces a corrected old paper with today's date."""
        preamble = _ARXIV_PREAMBLE.match(self.raw_summary)
        return preamble is not None and preamble[1].startswith("replace")

    @property
    def tags(self) -> tuple[str, ...]:
        terms = (str(tag.get("term") or "")[:80] for tag in (self._fields.get("tags") or ())[:20])
        return tuple(filter(None, map(headline, terms)))

    def _text(self, name: str) -> str:
        value = self._fields.get(name)
        return value if isinstance(value, str) else ""


@dataclass(frozen=True)
class Feed:
    title: str
    home: str  # the site it says it speaks for
    entries: list[Entry]


def read_feed(body: bytes, url: str = "") -> Feed:
    """Parse a feed, resolving its links against `url`."""
    if max(map(body.count, _ENTRY_MARKS)) > MAX_ENTRIES:
        raise FetchError(f"the feed has over {MAX_ENTRIES:,} entries; use a shorter one")
    if body.count(b"<") > MAX_TAGS:
        raise FetchError(f"the feed has over {MAX_TAGS:,} tags; use a shorter one")
    body = body.removeprefix(BOM_UTF8)
    try:
        parsed = fastfeedparser.parse(
            body if _is_json(body) else mend_slips(body),
            include_media=False,
            include_enclosures=False,
        )
    except Exception as error:  # A malformed feed can trip the parser in any way at all.
        raise _explain(body, error) from error
    about = parsed["feed"]
    home = web_link(str(about.get("link") or ""), url) or ""
    title = headline(str(about.get("title") or ""))[:MAX_TITLE_CHARS]
    return Feed(title, home, [Entry(fields, url or home) for fields in parsed["entries"]])


def root_tag(body: bytes) -> str:
    """What a document's opening says it is: "html", "opml", "feed", or "" if it does not say."""
    opening = body[:4096]
    if opening.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        opening = opening.replace(b"\0", b"")[2:]
    if _is_json(opening.removeprefix(BOM_UTF8)):
        return "feed"
    root = _ROOT.search(opening)
    if root is None:
        return ""
    name = root[1].decode().lower()
    return "feed" if name in ("rss", "feed", "rdf:rdf") else "opml" if name == "opml" else "html"


def _is_json(body: bytes) -> bool:
    return body[:4096].lstrip().startswith(b"{")


def _explain(body: bytes, error: Exception) -> FetchError:
    if _is_json(body):
        try:
            json.loads(body)
        except (ValueError, RecursionError) as fault:
            return FetchError(f"its JSON is damaged ({fault})")
        return FetchError("it is JSON, but not a JSON Feed with a list of items")
    match root_tag(body):
        case "opml":
            return NotAFeed("it is a list of feeds (OPML), not a feed; use `byline sources import`")
        case "html":
            return NotAFeed("it is a web page, not a feed; `byline sources add` finds its feed")
    return FetchError(f"it is not a readable feed ({headline(str(error))[:120]})")


def shorten(text: str, limit: int) -> str:
    """Cut at a word, and show that it was cut."""
    return text if len(text) <= limit else text[: limit - 1].rsplit(" ", 1)[0] + "…"
