"""What a post calls the site that a page is on. A page cannot pass for another publisher's."""

import re
from collections import Counter
from collections.abc import Iterable
from ipaddress import ip_address
from typing import TYPE_CHECKING

from byline.web.addresses import is_public
from byline.web.urls import host_of, is_on

if TYPE_CHECKING:
    from byline.web.pages import Page

# They give no name of their own, or not the one they are known by.
_FAMOUS = {"arxiv.org": "arXiv", "wikipedia.org": "Wikipedia"}
_HOST = re.compile(r"(?:[a-z0-9-]+\.)+[a-z0-9]+")
# Only a site at the top of its domain owns the name in it: ana.example.io is not Example.
_OWN_DOMAIN = re.compile(
    r"(?:(?:blogs?|news|research|developers?|about|press|engineering|(?:api-)?docs)\.)?"
    r"([a-z0-9][a-z0-9-]{2,})(?:\.(?:com|org|net|edu|gov|dev|(?:(?:com?|ac|org)\.)?[a-z]{2}))?"
)
_FEED_HOST = re.compile(r"^(?:feeds?|rss)\.")
_MOST_WORDS = 8
_KIND_OF_SITE = ("blog", "news", "magazine")


def publisher_name(page: Page, url: str, source_name: str = "", known: Iterable[str] = ()) -> str:
    """The page's own name for its site, if the owner chose that site or its address bears it out.

    `source_name` is that of the owner's source on this very site, if there is one. A bare host
    reads badly in a post, so it is spelled as the page, or one of the `known` names, spells it.
    """
    if famous := next((name for site, name in _FAMOUS.items() if is_on(url, site)), None):
        return famous
    host, declared = host_of(url), page.site
    is_chosen = bool(source_name) or _is_private(host)
    if _HOST.fullmatch(declared):
        if is_chosen:
            host, source_name = declared.removeprefix("www."), ""
    elif declared and (is_chosen or _bears_out(host, declared)):
        return declared
    text = "\n".join([declared, page.title, source_name, page.text, *known])
    return _spelling(host, text) or source_name or host


def is_site_of(url: str, source_url: str) -> bool:
    """Whether a page is on a source's very site. A subdomain may be a stranger's."""
    host = host_of(source_url)
    return host_of(url) in (host, _FEED_HOST.sub("", host))


def _is_private(host: str) -> bool:
    """Such an address is fetched only because the owner listed it."""
    try:
        return not is_public(ip_address(host))
    except ValueError:
        return False


def _bears_out(host: str, name: str) -> bool:
    """Whether a domain is this name, as elwincourier.com and ecourier.com are The Elwin Courier."""
    if not (domain := _OWN_DOMAIN.fullmatch(host)):
        return False
    words = re.findall(r"[^\W_]+", name.casefold().removeprefix("the "))
    if not 0 < len(words) <= _MOST_WORDS:
        return False
    opening = "".join(f"{word[0]}(?:{word[1:]})?" for word in words[:-1])
    spellings = [opening + words[-1]]
    if words[-1] in _KIND_OF_SITE:
        spellings.append("".join(words[:-1]))
    return bool(re.fullmatch(f"(?:the)?(?:{'|'.join(spellings)})", domain[1].replace("-", "")))


def _spelling(host: str, text: str) -> str:
    if not (domain := _OWN_DOMAIN.fullmatch(host)):
        return ""
    letters = "[ -]?".join(domain[1].replace("-", ""))
    found = re.findall(rf"(?<![\w./@-]){letters}(?![\w-]|\.\w)", text, re.IGNORECASE)
    names = Counter(name for name in found if all(not word.islower() for word in name.split()))
    return names.most_common(1)[0][0] if names else ""
