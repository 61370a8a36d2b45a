"""Which articles report one event. Stories grow and join, but never split, so their ids last."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median

import numpy as np

from byline.collect.articles import Article
from byline.collect.screen import ROUNDUP
from byline.models.embedder import Vector
from byline.records.chosen import Story
from byline.terms import overlap

SAME_EVENT = 0.45
_MEANING_SHARE = 0.45
_PER_LOG_DAY = 0.09
# A publisher seldom tells one event twice. Sites that feeds only link to write around a subject,
# each with a project of its own, far more often than they report one event.
_SAME_PUBLISHER = 0.035
_BOTH_STRANGERS = 0.14
# How alike a story must be to one that was told, to be held back. See `same_topic`.
_FOLLOW_UP, _SAME_TOPIC, _NEW_TURN = 0.38, 0.49, 0.56
_FOLLOW_UP_DAYS = 2
_HOUSE_STYLE = 0.08
_NEIGHBOURS = 11
_LEAST_COSINE = 0.25


@dataclass(eq=False)
class Group:
    """A story in the making."""

    articles: list[Article]
    stories: list[Story] = field(default_factory=list)  # already on record; the first keeps its id

    @property
    def chosen(self) -> bool:
        return any(story.decision == "chosen" for story in self.stories)

    @cached_property
    def vector(self) -> Vector:
        """Halfway between the mean, which punishes variety, and the mean's direction."""
        mean = np.mean([article.vector for article in self.articles], axis=0)
        vector: Vector = mean / max(1e-6, math.sqrt(np.linalg.norm(mean)))
        return vector

    @cached_property
    def weights(self) -> dict[str, float]:
        """Scaled as the vector is."""
        mean: dict[str, float] = defaultdict(float)
        for article in self.articles:
            for term, weight in article.weights.items():
                mean[term] += weight / len(self.articles)
        scale = math.sqrt(math.hypot(*mean.values())) or 1.0
        return {term: weight / scale for term, weight in mean.items()}

    @cached_property
    def publishers(self) -> dict[str, float]:
        counts = Counter(article.publisher for article in self.articles)
        return {name: count / len(self.articles) for name, count in counts.items()}

    @cached_property
    def strangers(self) -> float:
        return sum(not article.followed for article in self.articles) / len(self.articles)

    @cached_property
    def days(self) -> list[float]:
        """When its articles appeared; an even sample of a large story."""
        times = sorted(article.time.timestamp() / 86400 for article in self.articles)
        return times[:: 1 + len(times) // 8]

    @cached_property
    def marks(self) -> frozenset[str]:
        return frozenset(mark for article in self.articles for mark in article.marks)

    @cached_property
    def is_roundup(self) -> bool:
        """A round-up touches many events, and would chain them together."""
        return all(ROUNDUP.search(article.text) for article in self.articles)


def likeness(one: Group, other: Group) -> float:
    """How alike their subjects are, in meaning and in rare words, whenever they appeared."""
    meaning = float(one.vector @ other.vector)
    wording = math.sqrt(overlap(one.weights, other.weights))
    return _MEANING_SHARE * meaning + (1 - _MEANING_SHARE) * wording


def same_topic(story: Group, told: Group) -> bool:
    """Reports that follow hard on an event often share few words with its announcement, so in
    doubt they are held back. When several publishers return to it later, something has happened.
    """
    if abs(median(story.days) - median(told.days)) < _FOLLOW_UP_DAYS:
        least = _FOLLOW_UP
    else:
        least = _NEW_TURN if len(story.publishers) > 1 else _SAME_TOPIC
    house_style = _HOUSE_STYLE * overlap(story.publishers, told.publishers)
    return likeness(story, told) - house_style >= least


def affinity(one: Group, other: Group) -> float:
    """At `SAME_EVENT` or more, the two are one story."""
    if one.chosen and other.chosen:
        return 0.0
    if one.marks & other.marks:
        return 1.0
    if one.is_roundup or other.is_roundup:
        return 0.0
    gaps = [math.log1p(abs(a - b)) for a in one.days for b in other.days]
    return (
        likeness(one, other)
        - _PER_LOG_DAY * sum(gaps) / len(gaps)
        - _SAME_PUBLISHER * overlap(one.publishers, other.publishers)
        - _BOTH_STRANGERS * one.strangers * other.strangers
    )


def regroup(settled: Sequence[Group], new: Sequence[Group]) -> list[Group]:
    """Join the closest two again and again, starting from what is new."""
    groups = dict(enumerate([*settled, *new]))
    near: dict[int, set[int]] = defaultdict(set)
    for a, b in _candidates(list(groups.values()), len(settled)):
        near[a].add(b)
        near[b].add(a)
    queue: list[tuple[float, int, int]] = []

    def compare(a: int) -> None:
        for b in near[a]:
            if b < a and (closeness := affinity(groups[a], groups[b])) >= SAME_EVENT:
                heapq.heappush(queue, (-closeness, b, a))

    for number in range(len(settled), len(groups)):
        compare(number)
    number = len(groups)
    while queue:
        _, a, b = heapq.heappop(queue)
        if a in groups and b in groups:
            groups[number] = _joined(groups.pop(a), groups.pop(b))
            near[number] = {n for n in near[a] | near[b] if n in groups}
            for neighbour in near[number]:
                near[neighbour].add(number)
            compare(number)
            number += 1
    return list(groups.values())


def _joined(one: Group, other: Group) -> Group:
    stories = sorted(one.stories + other.stories, key=lambda s: (not s.facts, -len(s.items), s.id))
    return Group(one.articles + other.articles, stories)


def _candidates(groups: Sequence[Group], first_new: int) -> Iterator[tuple[int, int]]:
    """Only copies and nearest neighbours are compared, so a busy day costs no more per item."""
    marked: dict[str, int] = {}
    for number, group in enumerate(groups):
        for mark in group.marks:
            if marked.setdefault(mark, number) != number:
                yield marked[mark], number
    for number, found in enumerate(neighbours(groups[first_new:], groups), first_new):
        yield from ((number, other) for other in found if other != number)


def neighbours(some: Sequence[Group], among: Sequence[Group]) -> Iterator[list[int]]:
    """For each of some, the places of its nearest in meaning. Blocks bound the memory used."""
    vectors = np.array([group.vector for group in among])
    count = min(_NEIGHBOURS + 1, len(among))
    for start in range(0, len(some), 256):
        cosines = np.array([group.vector for group in some[start : start + 256]]) @ vectors.T
        for row, nearest in enumerate(np.argpartition(cosines, -count)[:, -count:].tolist()):
            yield [n for n in nearest if cosines[row, n] >= _LEAST_COSINE]
