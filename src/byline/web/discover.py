"""Finds a site's feed from any address on it."""

import re
from typing import NamedTuple
from urllib.parse import urljoin

from lxml import etree, html

from byline.errors import FetchError
from byline.web.exchange import Response
from byline.web.feeds import Feed, NotAFeed, read_feed, root_tag
from byline.web.fetcher import Fetcher
from byline.web.urls import web_link

MAX_TRIES = 8

_FEED_TYPE = re.compile(r"\s*application/(?:rss\+xml|atom\+xml|rdf\+xml|feed\+json)", re.I)
_FEED_LINK = re.compile(r"(?:/(?:feed|rss|atom)/?|\.(?:rss|atom)|(?:feed|rss|atom)\.xml)$", re.I)
_USUAL_PLACES = ("feed", "feed.xml", "rss.xml", "index.xml", "atom.xml")


class Found(NamedTuple):
    url: str
    feed: Feed
    others: list[str]  # further feeds that the page announces


def discover(fetcher: Fetcher, url: str) -> Found:
    """The feed at this address, else the first that its page names, else one in a usual place."""
    response = fetcher.get(url)
    if root_tag(response.body) != "html":
        return Found(url, read_feed(response.body, response.url), [])
    announced, linked = feed_links(response)
    folder = response.url if re.search(r"\.html?$|/$|\?", response.url) else f"{response.url}/"
    guesses = [*(urljoin(folder, place) for place in _USUAL_PLACES), urljoin(folder, "/feed")]
    trouble = ""
    for candidate in list(dict.fromkeys([*announced, *linked[:2], *guesses]))[:MAX_TRIES]:
        try:
            answer = fetcher.get(candidate)
            feed = read_feed(answer.body, answer.url)
        except FetchError as error:
            if candidate in announced:
                trouble = trouble or f" (it names {candidate}, but {error})"
        else:
            return Found(candidate, feed, [other for other in announced if other != candidate])
    raise NotAFeed(f"no feed was found{trouble}; to follow the page itself, add --watch")


def feed_links(page: Response) -> tuple[list[str], list[str]]:
    """The feeds that a page announces, those of comments last, and links that look like feeds."""
    try:
        tree = html.document_fromstring(page.body)
    except etree.ParserError:
        return [], []
    base = next((web_link(b.get("href", ""), page.url) for b in tree.iter("base")), None)
    announced, linked = [], []
    for element in tree.iter("link", "a"):
        if link := web_link(element.get("href", ""), base or page.url):
            if _FEED_TYPE.match(element.get("type", "")):
                announced.append(link)
            elif element.tag == "a" and _FEED_LINK.search(link):
                linked.append(link)
    return sorted(dict.fromkeys(announced), key=lambda link: "comment" in link.lower()), linked
