"""The words of a text that carry its subject, and how much each tells."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from byline.audit.words import FUNCTION_WORDS, STEMMER, vocabulary
from byline.records.base import content_id

Weights = Mapping[str, float]

# Chinese and Japanese have no spaces, so each character counts as a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
# A lone letter is no word, but it is part of a name such as "K3".
_WORD = re.compile(rf"(?:\b[a-z])?\d+(?:\.\d+)*|[{_UNSPACED}]|[^\W\d_{_UNSPACED}]{{2,}}")
_COMMON = FUNCTION_WORDS | vocabulary(
    """after again against all almost already always around back become becomes before behind
    even ever every few first get give go last less like many more most much never next now
    often once one only rather see several since still take three together two until us well
    without ll ve re don doesn didn isn aren won"""
)
# A small desk has read too little to know which words are rare; this steadies its guess.
_IMAGINED_TEXTS = 50


def words(text: str) -> list[str]:
    """In small letters, without accents."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(c for c in letters if not unicodedata.combining(c))
    return _WORD.findall(text.casefold())


def terms(text: str) -> list[str]:
    """The stems of its content words, in order."""
    return [stem(word) for word in words(text) if word not in _COMMON]


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    return str(STEMMER.stemWord(word))


def fingerprint(text: str) -> str:
    """Equal for texts that differ only in case, spacing and punctuation."""
    return content_id(re.sub(r"[\W_]+", "", text.casefold()))


class Rarity:
    """How much each term tells, judged by how few of some texts hold it."""

    def __init__(self, texts: Iterable[Iterable[str]]) -> None:
        held = [set(text) for text in texts]
        self.counts = Counter(term for text in held for term in text)
        self._total = len(held) + _IMAGINED_TEXTS

    def of(self, term: str) -> float:
        return math.log(self._total / max(1, self.counts[term]))


def unit(weights: Weights) -> dict[str, float]:
    length = math.hypot(*weights.values()) or 1.0
    return {term: weight / length for term, weight in weights.items()}


def overlap(one: Weights, other: Weights) -> float:
    return sum(one[term] * other[term] for term in one.keys() & other.keys())
