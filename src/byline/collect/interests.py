"""How near a text is to the owner's interests, in words and in meaning.

"Cycling" is seldom written in news about cycling. So the articles that plainly are on an
interest teach which other words, publishers and meanings go with it this week.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from byline.collect.articles import Article
from byline.models.embedder import Embedder, Vector
from byline.terms import terms
from byline.web.urls import same_site

# A broad interest is far from every headline, so "plainly on it" is set by the week's nearest.
_PLAIN_COSINE = (0.32, 0.45)
_LEARNED = (0.18, 0.6)
_SPECIALIST = (0.4, 0.8)
_RIDGE = 2
_IMAGINED_ARTICLES = 2
_CHARS_A_MENTION = 1000
# A page's words go together, so its twenty commonest are worth only a few separate clues.
_FREQUENT, _SEPARATE_CLUES = 20, 4
# A publisher that the owner follows is taken to be mostly on an interest, until it shows otherwise.
_FOLLOWED_SHARE = 0.65


def between(value: float, low: float, high: float) -> float:
    """0 at low, 1 at high."""
    return min(1.0, max(0.0, (value - low) / (high - low)))


class Phrase:
    """An interest as texts write it: whole, by two of its words, or by its initials."""

    def __init__(self, phrase: str) -> None:
        self._terms = terms(phrase)
        self._runs = [f" {' '.join(run)} " for run in (self._terms, *pairwise(self._terms))]
        spelled = [word for word in re.split(r"[\s-]+", phrase) if terms(word)]
        if phrase.strip() and not spelled:
            # "C++" and "R" leave no terms, and are looked for as they are written.
            form = re.escape(phrase)
        elif len(spelled) > 1 and not any(word.isupper() for word in spelled):
            form = "".join(rf"{re.escape(word[0].upper())}\.?" for word in spelled) + "s?"
        else:
            form = "(?!)"
        self._short_form = re.compile(rf"(?<!\w){form}(?!\w)")

    def mentions(self, text: str, text_terms: Sequence[str]) -> float:
        """Half a mention when its words are all there, but apart."""
        short = len(self._short_form.findall(text))
        if not self._terms:
            return short
        whole = max(map(f" {' '.join(text_terms)} ".count, self._runs))
        return max(whole + short, 0.5 * set(self._terms).issubset(text_terms))


class Interests:
    def __init__(self, phrases: Sequence[str], week: Sequence[Article], embedder: Embedder) -> None:
        self._phrases = [Phrase(phrase) for phrase in phrases]
        if not (phrases and week):
            return
        self._vectors = embedder.embed(phrases, query=True)
        vectors = np.array([article.vector for article in week])
        self._plain_cosine = np.quantile(vectors @ self._vectors.T, 0.97, axis=0).clip(
            *_PLAIN_COSINE
        )
        named = np.array([self._mentions(_labelled(article)) for article in week])
        self._named = dict(zip(week, named.max(axis=1).clip(0, 1).tolist(), strict=True))
        plainly = np.maximum(named, self._nearness(vectors)).clip(0, 1)
        self._slope, self._level = _regression(vectors, plainly.max(axis=1))
        learned = (vectors @ self._slope + self._level - _LEARNED[0]) / (_LEARNED[1] - _LEARNED[0])
        shares = np.maximum(plainly.max(axis=1), learned.clip(0, 1))
        self._own = dict(zip(week, shares.tolist(), strict=True))
        self._usual = (float(shares.sum()) + 1) / (len(week) + 4)
        self._clues = {article: _clues(article) for article in week}
        self._held = Counter(clue for clues in self._clues.values() for clue in clues)
        self._plain: dict[str, float] = defaultdict(float)
        for article, share in self._own.items():
            for clue in self._clues[article]:
                self._plain[clue] += share

    def relevance(self, article: Article) -> float:
        """1 when it names an interest, else by how often its words go with one."""
        if not self._phrases:
            return 1.0
        company = self._company(self._clues[article], 3, self._own[article])
        return max(self._named[article], between(company, 0.55, 0.95), self.beat(article))

    def beat(self, article: Article) -> float:
        """How far its publisher is a specialist, by what it writes or what is written of it."""
        if not self._phrases:
            return 1.0
        item = article.item
        prior = _FOLLOWED_SHARE * article.followed
        by_it = self._share(f"@{article.publisher}", self._own[article], prior)
        name = terms(item.source)[:1] if same_site(item.url, item.source_url) else []
        return max(between(by_it, *_SPECIALIST), between(self._company(name, 1, 0.0), 0.3, 0.7))

    def page_relevance(self, text: str) -> float:
        """By the words that a page keeps coming back to. One passing mention is little."""
        if not self._phrases:
            return 1.0
        named = min(1.0, sum(self._mentions(text)) / (1 + len(text) / _CHARS_A_MENTION))
        frequent = dict(Counter(terms(text)).most_common(_FREQUENT))
        best_clues = between(self._company(list(frequent), 6, 0.0), 0.55, 0.85)
        return math.sqrt(max(named, best_clues) * self._chance(frequent))

    def _chance(self, counts: Mapping[str, int]) -> float:
        """That a text with these terms is on an interest. Here terms count against it, too."""
        usual = _log_odds(self._usual)
        lifts = [_log_odds(self._share(term, 0.0, self._usual)) - usual for term in counts]
        lift = fmean(lifts, counts.values()) if counts else 0.0
        return 1 / (1 + math.exp(-usual - _SEPARATE_CLUES * lift))

    def _company(self, clues: Sequence[str], most: int, own: float) -> float:
        """Of the other articles that hold the most telling clues, the share on an interest."""
        return sum(sorted(self._share(clue, own, 0.0) for clue in clues)[-most:]) / most

    def _share(self, clue: str, own: float, prior: float) -> float:
        """An article cannot vouch for itself, so `own`, what it adds, is left out."""
        plain = self._plain[clue] - own + _IMAGINED_ARTICLES * prior
        return plain / (self._held[clue] - bool(own) + _IMAGINED_ARTICLES)

    def semantic(self, vector: Vector) -> float:
        if not self._phrases:
            return 1.0
        return max(
            float(self._nearness(vector).max()),
            between(float(vector @ self._slope) + self._level, *_LEARNED),
        )

    def _nearness(self, vectors: Vector) -> Vector:
        share = vectors @ self._vectors.T / self._plain_cosine
        return np.asarray(((share - 0.45) / 0.55).clip(0, 1))

    def _mentions(self, text: str) -> list[float]:
        text_terms = terms(text)
        return [phrase.mentions(text, text_terms) for phrase in self._phrases]


def _regression(vectors: Vector, shares: NDArray[np.float64]) -> tuple[NDArray[np.float64], float]:
    """The direction in which articles grow more plainly on an interest.

    It sets them against the rest of the week, so what all the feeds share counts for nothing.
    """
    middle = vectors.mean(axis=0)
    centred = vectors - middle
    spread = centred.T @ centred + _RIDGE * np.eye(len(middle), dtype=np.float32)
    slope = np.linalg.solve(spread, centred.T @ (shares - shares.mean()))
    usual = shares.sum() / (len(shares) + 5 * _IMAGINED_ARTICLES)
    return slope, float(usual - middle @ slope)


def _log_odds(share: float) -> float:
    return math.log(share / (1 - share))


def _labelled(article: Article) -> str:
    return ". ".join([article.text, *article.item.tags])


def _clues(article: Article) -> list[str]:
    return [*dict.fromkeys(terms(article.text)), f"@{article.publisher}"]
