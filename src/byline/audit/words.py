"""Text as the checks see it: sentences, and words with their stems and places."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import sentencex
import simplemma
import snowballstemmer

TYPOGRAPHY = str.maketrans("‘’‛`“”„«»‐‑‒−", "''''" + '"""""' + "----")
WORD = re.compile(
    r"\d+(?:[.,]\d+)*"
    r"|(?:[A-Z]\.){2,}"
    r"|[^\W\d_]+(?=n't\b)|n't\b|(?<=[^\W_])'(?:s|re|ve|ll|d|m)\b"
    r"|[^\W\d_]+",
)
CONTRACTED = {
    "n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would", "'m": "am",
    "wo": "will", "cannot": "not",
}  # fmt: skip
# Without a space, 10² would be read as 102, and 3½ as 31/2.
RAISED_DIGIT = re.compile(r"(?<=[0-9])(?=[¹²³⁰⁴-⁹¼-¾⅐-⅞])")
LOOSE_MARK = re.compile(r" (?=[.,;:!?](?: |$))")
LINE_MARK = re.compile(r"^(?:[-*•>]|#+|\d{1,2}[.)])\s+")
WRAPPED_WIDTH = 55
MONTHS = "january february march april may june july august september october november december"
DAYS = "monday tuesday wednesday thursday friday saturday sunday"
STEMMER = snowballstemmer.stemmer("english")


def vocabulary(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


FUNCTION_WORDS = vocabulary(
    """a an the this that these those 's am is are was were be been being has have had having do
    does did will would shall should can could may might must of in on at to for from by with as
    into onto about over under through during between among across per via within than and or but
    nor so yet if then while whereas because which who whom whose what when where why how there
    here it its itself they them their themselves he him his himself she her hers herself i me my
    we us our you your not no also too very just such some any each both other another own same up
    down out off however additionally meanwhile furthermore moreover although though whether"""
)
IRREGULAR = vocabulary("more most less least worse worst people children men women feet media")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    start: int
    end: int
    plain: str
    stem: str

    @property
    def is_content(self) -> bool:
        return self.plain not in FUNCTION_WORDS or self.text in ("US", "IT", "WHO")

    @property
    def is_number(self) -> bool:
        return self.text[0].isdigit()


def tidy(text: str) -> str:
    """One spelling for what looks the same: straight quotes, plain hyphens, single spaces."""
    visible = "".join(c for c in text if unicodedata.category(c) not in ("Cf", "Cs"))
    normal = unicodedata.normalize("NFKC", RAISED_DIGIT.sub(" ", visible))
    spaced = " ".join(normal.translate(TYPOGRAPHY).split())
    return LOOSE_MARK.sub("", spaced)


def split_sentences(text: str) -> list[str]:
    pieces = (piece for line in text.splitlines() for piece in sentencex.segment("en", tidy(line)))
    return [piece.strip() for piece in pieces if WORD.search(piece)]


def unwrapped(text: str) -> str:
    """A typed text with its wrapped lines joined, and its list and heading marks removed."""
    lines = [line.strip() for line in text.splitlines()]
    pieces = []
    for previous, line in pairwise(["", *lines]):
        runs_on = len(previous) >= WRAPPED_WIDTH or line[:1].islower()
        is_new = not previous or previous.startswith("#") or LINE_MARK.match(line) or not runs_on
        pieces.append(("\n" if is_new or not line else " ") + LINE_MARK.sub("", line))
    return "".join(pieces)


@lru_cache(maxsize=4096)
def read_words(text: str) -> tuple[Word, ...]:
    found = []
    for match in WORD.finditer(text):
        plain = match[0].lower() if match[0][0].isdigit() else _fold(match[0])
        found.append(Word(match[0], match.start(), match.end(), plain, stem(plain)))
    return tuple(found)


def _fold(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.replace(".", "").lower())
    plain = "".join(c for c in letters if not unicodedata.combining(c)) or word
    return CONTRACTED.get(plain, plain)


@lru_cache(maxsize=65536)
def stem(plain: str) -> str:
    if plain[0].isdigit():
        return plain.replace(",", "")
    return str(STEMMER.stemWord(simplemma.lemmatize(plain, lang="en").lower()))


def is_past(word: Word) -> bool:
    """A past tense or participle: an inflected form that is no plural, -ing or degree."""
    if not word.is_content or not word.text.islower() or word.plain in IRREGULAR:
        return False
    is_inflected = simplemma.lemmatize(word.plain, lang="en").lower() != word.plain
    return is_inflected and not word.plain.endswith(("s", "ing", "er", "est"))


def stems(words: Iterable[Word]) -> set[str]:
    return {word.stem for word in words if word.is_content}


def spelled(text: str, words: Sequence[Word]) -> str:
    """The stretch of text from the first of these words to the last."""
    return text[words[0].start : words[-1].end]
