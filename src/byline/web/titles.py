"""A page's headline as its readers see it.

The title that it declares is written for search and sharing. It may be stale, or lack a hedge.
"""

import re
from copy import deepcopy

from lxml import etree
from lxml.html import HtmlElement

from byline.web.letters import tidy
from byline.web.markup import MAX_TITLE_CHARS, lines_of

_WORD = re.compile(r"\w+")
# A dash, then a clause. The extractor takes whatever follows a dash for the site's name.
_CLAUSE = re.compile(r" [-–—] [a-z]+(?: [^\s|–—·•»:-]\S*){2,}")
_HEADINGS = etree.XPath("/descendant::h1[not(ancestor::aside or ancestor::nav)][position() <= 20]")
_LEAST_SHARED = 0.5


def visible_title(tree: HtmlElement, declared: str) -> str:
    declared = tidy(declared)[:MAX_TITLE_CHARS]
    if any(tidy(one.text_content()) == declared for one in tree.iter("h2")):
        return declared
    words = _words(declared)
    headings = [text for text in map(heading_text, _HEADINGS(tree)) if _may_be(text, declared)]
    best = max(headings, key=lambda heading: _shared(_words(heading), words), default="")
    if _shared(_words(best), words) >= _LEAST_SHARED:
        # What stands around it in the heading is a kicker, a byline or an anchor, but for a clause.
        _, found, rest = best.partition(declared)
        return best if not found or re.match(r"[,;:]| [-–—a-z]", rest) else declared
    whole = tidy(tree.findtext(".//title") or "")[:MAX_TITLE_CHARS]
    clause = _CLAUSE.match(whole, len(declared)) if whole.startswith(declared) else None
    return declared + clause[0] if clause else declared


def heading_text(heading: HtmlElement) -> str:
    copy = deepcopy(heading)
    copy.tail = None
    etree.strip_elements(copy, "button", "svg", with_tail=False)
    return " ".join(line.text for line in lines_of(copy))


def _may_be(heading: str, declared: str) -> bool:
    """A few of the title's own words are the site's name."""
    is_a_logo = heading in declared and len(heading.split()) <= 3
    return len(heading) <= MAX_TITLE_CHARS and not is_a_logo


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _shared(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / max(1, len(one) + len(other))
