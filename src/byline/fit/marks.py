"""Links, tags and mentions: those from code and settings are live, and source text never is."""

import re
import unicodedata
from typing import Literal, NamedTuple
from urllib.parse import quote

from byline.fit.visible import visible

# Invisible, and no service reads a link, tag or mention across it.
JOINER = "\u2060"

_SIGN = re.compile(r"([@#＠＃])(?![\s.,;:!?)”]|\ufe0f\u20e3|$)")
_SCHEME = re.compile(r"(:(?=//)|(?<=xmpp):|(?<=magnet):)", re.IGNORECASE)
_DOMAIN = re.compile(r"(?<=\w)(\.)(?=[^\W\d_]{2})")
_LIVE = re.compile(
    r"(?P<link>https?://\S*[^\s.,;:!?)”])|(?<!\S)#(?=\d*[^\W\d])(?P<tag>[^\s.,;:!?)”]+)"
)


class Mark(NamedTuple):
    start: int
    end: int
    kind: Literal["link", "tag"]
    value: str  # the address, or the tag without its sign


def inert(text: str, *, bare_domains: bool = False) -> str:
    """Source text on one line, looking the same, with nothing that a service would act on."""
    text = visible(text)
    for pattern in (_SIGN, _SCHEME, _DOMAIN) if bare_domains else (_SIGN, _SCHEME):
        text = pattern.sub(rf"\1{JOINER}", text)
    return text


def address(url: str) -> str:
    """A link that every service reads whole, with no room for a mention or a tag to ride along."""
    url = quote(url.strip(), safe="/:?&=#%+~,;@[]")
    return re.sub(r"[.,;:\]]$", lambda last: f"%{ord(last[0]):02X}", url.rstrip("?#&"))


def hashtag(tag: str) -> str:
    """Tags end at a hyphen or a space, so "web-notes" becomes #WebNotes. Empty if it cannot be."""
    words = re.findall(r"[^\s_./-]+", tag.lstrip("#"))
    name = "".join(word[0].upper() + word[1:] for word in words) if words[1:] else "".join(words)
    is_word = name[:1].isalnum() and all(unicodedata.category(sign)[0] in "LMN" for sign in name)
    return f"#{name}" if is_word and any(sign.isalpha() for sign in name) else ""


def live(text: str) -> list[Mark]:
    """The links and tags in one part of a rendition."""
    return [
        Mark(*found.span(), "link" if found["link"] else "tag", found["link"] or found["tag"])
        for found in _LIVE.finditer(text)
    ]
