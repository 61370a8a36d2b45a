"""What a post calls the site that a page is on."""

import re
from collections import Counter
from typing import TYPE_CHECKING

from byline.web.urls import host_of, is_on

if TYPE_CHECKING:
    from byline.web.pages import Page

# They give no name of their own, or not the one they are known by.
_KNOWN = {"arxiv.org": "arXiv", "wikipedia.org": "Wikipedia"}
_HOST = re.compile(r"(?:[a-z0-9-]+\.)+[a-z0-9]+")
# Only a site at the top of its domain owns the name in it: ana.example.io is not Example.
_OWN_DOMAIN = re.compile(
    r"(?:(?:blogs?|news|research|developers?|about|press|engineering|[a-z-]*docs)\.)?"
    r"([a-z][a-z0-9-]{2,})(?:\.(?:com|org|net|edu|gov|ai|io|co|dev|(?:co|ac|org)\.uk))?"
)


def publisher_of(page: "Page", url: str, feed_name: str = "") -> str:
    """The page's own name for its site. `feed_name` is that of the site's own feed, if any.

    A bare host reads badly in a post, so it is spelled as the page spells it where it does.
    """
    if known := next((name for site, name in _KNOWN.items() if is_on(url, site)), None):
        return known
    if page.site and not _HOST.fullmatch(page.site):
        return page.site
    host = page.site.removeprefix("www.") or host_of(url)
    spelled = _spelling(host, f"{page.title}\n{feed_name}\n{page.text}")
    return spelled or (host if page.site else feed_name or host)


def _spelling(host: str, text: str) -> str:
    if not (domain := _OWN_DOMAIN.fullmatch(host)):
        return ""
    letters = "[ -]?".join(domain[1].replace("-", ""))
    found = re.findall(rf"(?<![\w./@-]){letters}(?![\w-]|\.\w)", text, re.IGNORECASE)
    names = Counter(name for name in found if all(not word.islower() for word in name.split()))
    return names.most_common(1)[0][0] if names else ""
