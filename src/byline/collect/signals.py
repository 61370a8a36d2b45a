"""The eight signals of a story, each from 0 to 1."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from operator import itemgetter
from statistics import median_high

from msgspec.structs import asdict

from byline.collect.articles import Article, publisher_of
from byline.collect.group import Group, likeness, neighbours
from byline.collect.interests import Interests, between
from byline.collect.traits import EVENT
from byline.config.choosing import WeightSettings
from byline.config.settings import Settings
from byline.patterns import pattern
from byline.web.urls import host_of

Scores = dict[str, float]

_HALF_LIFE = timedelta(hours=36)
_FOLLOWED, _STRANGER = 0.65, 0.3
# Kinds of site whose standing is the same on every subject.
_SHIPPED_AUTHORITY = {
    0.8: (
        ".gov", ".gov.uk", ".europa.eu", ".int", ".nature.com", ".science.org", ".reuters.com",
        ".apnews.com", ".bbc.com", ".bbc.co.uk",
    ),
    0.6: (".edu", ".ac.uk", ".arxiv.org", ".acm.org", ".ieee.org", ".wikipedia.org"),
    0.15: (
        ".x.com", ".twitter.com", ".reddit.com", ".facebook.com", ".instagram.com", ".tiktok.com",
        ".youtube.com", ".linkedin.com", ".medium.com", ".prnewswire.com", ".businesswire.com",
    ),
}  # fmt: skip
# A publisher with more articles than this in three days cannot stand behind each as news.
_FLOOD = 40
_ECHO = (0.33, 0.53)
_USABLE = pattern(
    r"""\b(?:(open.?(?:source|weight|model)|weights|source code|repositor|dataset|licen[cs]e)
    |(APIs?\b|SDK|library|toolkit|framework|plug-?in|specification|protocol|standard\b)
    |(available|download|releas|launch|introduc|ships?\b|rolling out|preview|beta\b|version)
    |(method|technique|algorithm|architecture|benchmark|study|results|guide\b|checklist))"""
)
_OPINION = pattern(
    r"""\b(?-i:I|[Mm]y|[Mm]e|[Yy]ou|[Yy]our)\b|\?|^(?:opinion|ask \w+|show \w+|review|podcast)\b
    |\b(?:thoughts|musings|reflections|rant)\b"""
)


class Scorer:
    def __init__(
        self,
        settings: Settings,
        week: Sequence[Group],
        scored: Sequence[Group],
        interests: Interests,
        now: datetime,
    ) -> None:
        self._interests = interests
        self._now = now
        self._near = {
            group: [week[n] for n in found]
            for group, found in zip(scored, neighbours(scored, week), strict=True)
        }
        self._set = {s.url: s.authority for s in settings.sources if s.authority is not None}
        self._by_publisher: dict[str, dict[str, float]] = defaultdict(dict)
        for url, figure in self._set.items():
            self._by_publisher[publisher_of(url)][url] = figure
        self._output: Counter[str] = Counter()
        self._echoed: Counter[str] = Counter()
        self._lately: Counter[str] = Counter()
        for group in week:
            self._output.update(group.publishers.keys())
            if len(group.publishers) > 1 or any(len(a.listings) > 1 for a in group.articles):
                self._echoed.update(group.publishers.keys())
            self._lately.update(a.publisher for a in group.articles if (now - a.time).days < 3)

    def scores(self, group: Group, covered: Sequence[Group]) -> Scores:
        articles = group.articles
        nearest = max((float(group.vector @ other.vector) for other in covered), default=0.0)
        return {
            "recency": recency(articles, self._now),
            "novelty": 1 - between(nearest, 0.25, 0.75),
            # A terse headline should not sink a story, nor one stray article carry it.
            "relevance": median_high(map(self._interests.relevance, articles)),
            "semantic": median_high(self._interests.semantic(a.vector) for a in articles),
            "velocity": velocity(articles, self._echoes(group), self._now),
            "actionability": actionability(" ".join(article.text for article in articles)),
            "authority": max(map(self.authority, articles)),
            "signal": 1 - 0.5 ** (independent_publishers(articles) - 1),
        }

    def _echoes(self, group: Group) -> dict[Article, float]:
        """Each other publisher's nearest piece on the same subject, and how near it is."""
        nearest: dict[str, tuple[float, Article]] = {}
        for other in self._near[group]:
            share = between(likeness(group, other), *_ECHO)
            for article in other.articles if share and other is not group else ():
                if article.followed and article.publisher not in group.publishers:
                    known = nearest.get(article.publisher, (0.0, article))
                    nearest[article.publisher] = max(known, (share, article), key=itemgetter(0))
        return {article: share for share, article in nearest.values()}

    def authority(self, article: Article, least: float = 0.0) -> float:
        """The owner's figure, else a shipped one, else what the publisher has earned this week."""
        name = article.publisher
        host = f".{host_of(article.item.url)}"
        shipped = (value for value, sites in _SHIPPED_AUTHORITY.items() if host.endswith(sites))
        earned = 0.5 * self._echoed[name] / (self._output[name] + 2)
        usual = next(shipped, _FOLLOWED if article.followed else _STRANGER) + earned
        if _OPINION.search(article.item.title):
            usual *= 0.6
        elif EVENT.search(article.item.title):
            usual += 0.15
        trust = max(self._owners_figures(article), default=min(1.0, max(least, usual)))
        return trust * min(1.0, _FLOOD / max(1, self._lately[name]))

    def _owners_figures(self, article: Article) -> list[float]:
        """Those of its publisher's own sources come before those of feeds that link to it."""
        listing = {item.source_url for item in article.listings}
        figures = self._by_publisher.get(article.publisher, {})
        if any(publisher_of(url) == article.publisher for url in listing):
            figures = {url: figure for url, figure in figures.items() if url in listing}
        return list(figures.values()) or [self._set[url] for url in listing & self._set.keys()]


def composite(scores: Mapping[str, float], weights: WeightSettings) -> float:
    each: dict[str, float] = asdict(weights)
    return sum(scores[name] * weight for name, weight in each.items()) / sum(each.values())


def recency(articles: Sequence[Article], now: datetime) -> float:
    """By its middle article, so that one late comment does not renew it. Undated is not recent."""
    if any(article.item.origin in ("seed", "request") for article in articles):
        return 1.0
    dates = sorted(article.time for article in articles if article.item.published)
    return _faded(now - dates[len(dates) // 2]) if dates else 0.0


def velocity(articles: Sequence[Article], echoes: Mapping[Article, float], now: datetime) -> float:
    """Each source after the first adds speed, as does part of each echo. Both fade."""
    in_order = sorted(articles, key=lambda article: article.time)
    listed = {item.source_url: a.time for a in in_order for item in a.listings}
    pace = sum(_faded(now - moment) for moment in sorted(listed.values())[1:])
    pace += sum(share * _faded(now - echo.time) ** 0.5 for echo, share in echoes.items())
    return float(1 - 0.4**pace)


def actionability(text: str) -> float:
    kinds = {found.lastindex for found in _USABLE.finditer(text)}
    return 1 - 0.5 ** len(kinds)


def independent_publishers(articles: Sequence[Article]) -> int:
    """A syndicated copy counts for the publisher who had it first."""
    names, seen = set(), set[str]()
    for article in sorted(articles, key=lambda article: article.time):
        if not article.marks & seen:
            names.add(article.publisher)
        seen |= article.marks
    return len(names)


def _faded(age: timedelta) -> float:
    return float(0.5 ** max(0.0, age / _HALF_LIFE))
