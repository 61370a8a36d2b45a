"""What a story's headlines, side by side, say against telling any one of them."""

import re
from collections.abc import Iterable, Sequence
from datetime import timedelta

from byline.collect.articles import Article
from byline.patterns import pattern

_UNDOING = pattern(
    r"""\b(?:call(?:s|ed)? off|br(?:eaks?|oke) off|walks? away|backs? (?:out|down)|u-turn|denie[sd]
    |(?:end|cancell?|scrapp?|abandon|withdraw|retract|revers|postpon|overturn|shelv|nix|axe?
    |backtrack)(?:e?s|ed|n)|pulls (?!ahead|off|in\b)|pulled|(?:talks|deal) collapses?)\b"""
)
# Reports within this of each other tell one event in different words.
_LATER = timedelta(hours=6)
_COUNT = re.compile(r"(?<![\w.$£€-])(\d[\d,]*) ([a-z]{3,}s)\b")
_ROUNDING = 0.25


def overtaken(articles: Sequence[Article]) -> dict[Article, Article]:
    """Each that knows nothing of a later headline which undoes the story, with that one."""
    undoing = [article for article in articles if _UNDOING.search(article.item.title)]
    if not undoing:
        return {}
    first = min(undoing, key=lambda article: article.time)
    earlier = (article for article in articles if article.time < first.time - _LATER)
    return {article: first for article in earlier if not _UNDOING.search(article.text)}


def disagreement(headlines: Iterable[str]) -> str:
    """Two counts of one thing that rounding does not explain, or nothing."""
    seen: dict[str, tuple[int, str]] = {}
    for headline in headlines:
        counts = {m[2]: (int(m[1].replace(",", "")[:18]), m[0]) for m in _COUNT.finditer(headline)}
        for thing, (count, words) in counts.items():
            other, other_words = seen.setdefault(thing, (count, words))
            if abs(count - other) > _ROUNDING * max(count, other):
                return f"“{other_words}” and “{words}”"
    return ""
