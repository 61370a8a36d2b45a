"""How near a text is to the owner's interests, in words and in meaning.

"Cycling" is seldom written in news about cycling. So the articles that plainly are on an
interest teach which other words, publishers and meanings go with it this week.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from byline.collect.articles import Article
from byline.collect.terms import terms
from byline.models.embedder import Embedder, Vector, unit_rows

# Cosines at which a text is unrelated, and plainly related.
_TO_INTEREST = (0.15, 0.45)
_TO_EXAMPLES = (0.18, 0.50)
_IMAGINED_ARTICLES = 2
_MENTIONS_PER_PAGE = 3


def between(value: float, low: float, high: float) -> float:
    """0 at low, 1 at high."""
    return min(1.0, max(0.0, (value - low) / (high - low)))


class Phrase:
    """An interest as texts write it: whole, by two of its words, or by its initials."""

    def __init__(self, phrase: str) -> None:
        self._terms = terms(phrase)
        self._runs = [self._terms, *map(list, pairwise(self._terms))]
        spelled = [word for word in re.split(r"[\s-]+", phrase) if terms(word)]
        initials = "".join(word[0] for word in spelled).upper()
        has_initials = len(spelled) > 1 and not any(word.isupper() for word in spelled)
        # "C++" and "R" leave no terms, and are looked for as they are written.
        forms = [re.escape(initials) + "s?"] * has_initials + [re.escape(phrase)] * (not spelled)
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(forms) or '(?!)'})(?!\w)")

    def mentions(self, text: str, text_terms: Sequence[str]) -> float:
        joined = f" {' '.join(text_terms)} "
        runs = (
            max(joined.count(f" {' '.join(run)} ") for run in self._runs if run)
            if self._terms
            else 0
        )
        scattered = bool(self._terms) and set(self._terms) <= set(text_terms)
        return max(runs + len(self._pattern.findall(text)), 0.5 * scattered)


class Interests:
    def __init__(self, phrases: Sequence[str], week: Sequence[Article], embedder: Embedder) -> None:
        self._phrases = [Phrase(phrase) for phrase in phrases]
        self._held: Counter[str] = Counter()
        self._plain: dict[str, float] = Counter()
        if not (phrases and week):
            return
        self._vectors = embedder.embed(phrases, query=True)
        vectors = np.array([article.vector for article in week])
        low, high = _TO_INTEREST
        named = np.array([self._mentions(article.text) for article in week])
        plainly = np.maximum(named, (vectors @ self._vectors.T - low) / (high - low)).clip(0, 1)
        # Each publisher has one voice among the examples, however much it writes.
        output = Counter(article.publisher for article in week)
        voices = np.array([output[article.publisher] ** -0.5 for article in week])
        self._examples = unit_rows(((plainly > 0.6).T * voices) @ vectors)
        self._own = dict(zip(week, plainly.max(axis=1).tolist(), strict=True))
        for article, share in self._own.items():
            for term in _clues(article):
                self._held[term] += 1
                self._plain[term] += share

    def relevance(self, article: Article) -> float:
        """1 when it names an interest, else by how often its words go with one."""
        if not self._phrases:
            return 1.0
        own = self._own[article]
        shares = sorted(
            (self._plain[term] - own) / (self._held[term] - 1 + _IMAGINED_ARTICLES)
            for term in _clues(article)
        )
        return min(
            1.0, max(*self._mentions(article.text), between(sum(shares[-3:]) / 3, 0.35, 0.9))
        )

    def page_relevance(self, text: str) -> float:
        return min(1.0, sum(self._mentions(text)) / _MENTIONS_PER_PAGE) if self._phrases else 1.0

    def semantic(self, vector: Vector) -> float:
        if not self._phrases:
            return 1.0
        return max(
            between(float((self._vectors @ vector).max()), *_TO_INTEREST),
            between(float((self._examples @ vector).max()), *_TO_EXAMPLES),
        )

    def _mentions(self, text: str) -> list[float]:
        text_terms = terms(text)
        return [phrase.mentions(text, text_terms) for phrase in self._phrases]


def _clues(article: Article) -> list[str]:
    return [*article.weights, f"@{article.publisher}"]
