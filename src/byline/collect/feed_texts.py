"""The full texts that feeds carry, kept at hand in case a page cannot be had.

Few are ever needed, so they wait in the cache and only a used one becomes a snapshot.
"""

from collections.abc import Iterable
from datetime import timedelta

from byline.desk.desk import Desk

KEPT_FOR = timedelta(days=7)
_SPACE = "feed texts"


def keep_feed_texts(desk: Desk, texts: dict[str, str]) -> None:
    desk.cache.forget(_SPACE, KEPT_FOR)
    desk.cache.put_many(_SPACE, {url: text.encode(errors="replace") for url, text in texts.items()})


def feed_texts(desk: Desk, clean_urls: Iterable[str]) -> dict[str, bytes]:
    return desk.cache.get_many(_SPACE, clean_urls)
