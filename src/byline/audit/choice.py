"""Which sentences of the evidence a claim is judged against."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from byline.audit.words import read_words, stems, vocabulary

MOST_SENTENCES = 4
MOST_WORDS = 130
POINTS_BACK = vocabulary("he she it they his her its their this these that those")


def choose_sentences(claim: str, sentences: Sequence[str]) -> list[int]:
    """The few sentences that between them hold the claim's words, the closest first.

    Each is taken for the rare words and word pairs that it adds to those before it. Short
    evidence is both faster and safer: the checker finds support in any large heap of words.
    """
    wanted = _terms(claim)
    held = [_terms(sentence) & wanted for sentence in sentences]
    spread = Counter(term for terms in held for term in terms)
    worth = {
        term: math.log(1 + len(sentences) / count) * (0.4 if " " in term else 1)
        for term, count in spread.items()
    }

    def gain(index: int) -> float:
        return sum(worth[term] * (1 if term in wanted else 0.1) for term in sorted(held[index]))

    chosen: list[int] = []
    room = MOST_WORDS
    useful = list(range(len(sentences)))
    while useful and len(chosen) < MOST_SENTENCES:
        best = max(useful, key=gain)
        chosen.append(best)
        wanted -= held[best]
        room -= len(sentences[best].split())
        useful = [
            index
            for index in useful
            if any(" " not in term for term in held[index] & wanted)
            and len(sentences[index].split()) <= room
        ]
    if chosen and chosen[0] > 0 and chosen[0] - 1 not in chosen:
        opening = read_words(sentences[chosen[0]])[:3]
        if any(word.plain in POINTS_BACK for word in opening):
            chosen.append(chosen[0] - 1)
    return chosen


@lru_cache(maxsize=4096)
def _terms(text: str) -> frozenset[str]:
    words = read_words(text)
    return frozenset(stems(words) | {f"{a.stem} {b.stem}" for a, b in pairwise(words)})
