"""How Mastodon and Bluesky count a post."""

import re

from byline.fit.marks import live
from byline.records.published import Limits

MASTODON_LIMITS = Limits(characters=500, characters_per_url=23)
BLUESKY_GRAPHEMES = 300
BLUESKY_BYTES = 3000
# Mastodon shortens only what it recognises: a named host, and a link that ends like one.
_SHORTENED = re.compile(r"https?://(?:[a-z0-9-]+\.)+[a-z]{2,}(?:[/?#](?:[^\[\]]*[\w/=])?)?", re.I)


def graphemes(text: str) -> int:
    import regex

    return len(regex.findall(r"\X", text))


def fits_mastodon(text: str, limits: Limits) -> bool:
    length = graphemes(text)
    for url in (mark.value for mark in live(text) if mark.kind == "link"):
        each = limits.characters_per_url
        length += each - graphemes(url) if _SHORTENED.fullmatch(url) else each
    return length <= limits.characters


def fits_bluesky(text: str) -> bool:
    return len(text.encode()) <= BLUESKY_BYTES and graphemes(text) <= BLUESKY_GRAPHEMES
