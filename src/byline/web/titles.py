"""A page's headline as its readers see it.

The title that it declares is written for search and sharing. It may be stale, or lack a hedge.
"""

import re

from lxml.html import HtmlElement

from byline.web.letters import tidy
from byline.web.markup import MAX_TITLE_CHARS, lines_of

_WORD = re.compile(r"\w+")
# A site's or a section's name is short, and opens with a capital or is a host.
_SITE = re.compile(r"(?: [-–—|·•»]+ (?:[^\sa-z]|\S+\.\w)\S*(?: [^\s|–—-]\S*){0,5})+$")
_LEAST_SHARED, _MOST_HEADINGS = 0.5, 20


def shown_title(tree: HtmlElement, declared: str) -> str:
    declared = tidy(declared)[:MAX_TITLE_CHARS]
    words = _words(declared)
    headings = [heading_text(one) for one in tree.findall(".//h1")[:_MOST_HEADINGS]]
    best = max(headings, key=lambda heading: _shared(_words(heading), words), default="")
    if _shared(_words(best), words) >= _LEAST_SHARED and len(best) <= MAX_TITLE_CHARS:
        # What stands before it in the heading is a kicker, and one mark after it is an anchor.
        _, found, rest = best.partition(declared)
        return best if not found or len(_WORD.findall(rest)) > 1 else declared
    # The extractor cuts a title at its first dash.
    whole = _SITE.sub("", tidy(tree.findtext(".//title") or "")[:MAX_TITLE_CHARS])
    return whole if declared and whole.startswith(declared) else declared


def heading_text(heading: HtmlElement) -> str:
    return " ".join(line.text for line in lines_of(heading) if line.kind == "heading")


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _shared(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / max(1, len(one) + len(other))
