"""One sentence and its evidence, read once for every check."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import NamedTuple

from byline.audit.alignment import Place, align
from byline.audit.choice import choose_sentences
from byline.audit.words import Word, read_words, split_sentences, stems, tidy

LONGEST_SENTENCE = 150
CITED = 4
MOST_OF_A_CLAIM = 0.7
CLAUSE_MARK = re.compile(r"[,;:()—–]|\s-+\s|--")
CLAUSE_WORDS = ("but", "while", "whereas", "although", "though", "because", "which", "who")


@dataclass(frozen=True)
class Evidence:
    """What a sentence may rest on. The other fields say who and what `text` speaks of."""

    text: str
    publisher: str = ""
    title: str = ""
    speaker: str = ""
    context: str = ""


class Fault(NamedTuple):
    """What a rule objects to, and the words at fault."""

    message: str
    words: str


@dataclass(frozen=True)
class Passage:
    text: str

    @cached_property
    def words(self) -> tuple[Word, ...]:
        return read_words(self.text)

    @cached_property
    def plain(self) -> str:
        """The words alone, lower-cased, one space apart."""
        return " ".join(word.plain for word in self.words)

    @cached_property
    def clauses(self) -> tuple[int, ...]:
        """For each word, the number of its clause."""
        numbers, number = [], 0
        for index, word in enumerate(self.words):
            number += bool(CLAUSE_MARK.search(self.gap(index))) or word.plain in CLAUSE_WORDS
            numbers.append(number)
        return tuple(numbers)

    def gap(self, index: int) -> str:
        """The spaces and marks before a word, or after the last."""
        start = self.words[index - 1].end if index else 0
        return self.text[start : self.words[index].start if index < len(self.words) else None]

    def plain_at(self, index: int) -> str:
        return self.words[index].plain if 0 <= index < len(self.words) else ""

    def spell(self, span: range) -> str:
        return self.text[self.words[span[0]].start : self.words[span[-1]].end]

    def find(self, phrase: re.Pattern[str]) -> list[range]:
        """The word spans where a pattern from `phrases` occurs."""
        spans = []
        for match in phrase.finditer(self.plain):
            first = self.plain.count(" ", 0, match.start())
            spans.append(range(first, first + match[0].count(" ") + 1))
        return spans

    def has(self, phrase: re.Pattern[str]) -> bool:
        return phrase.search(self.plain) is not None

    def rest_of_clause(self, index: int) -> range:
        """The words after this one, to the end of its clause."""
        last = len(self.words) - self.clauses[::-1].index(self.clauses[index])
        return range(index + 1, last)

    def phrase_after(self, index: int) -> range:
        """The content words after this one, up to the next function word or mark."""
        return leading(self.rest_of_clause(index), lambda at: self.words[at].is_content)


def leading(span: range, holds: Callable[[int], bool]) -> range:
    """The start of a span, for as long as something holds of its words."""
    return span[: sum(1 for _ in takewhile(holds, span))]


def phrases(listed: str) -> re.Pattern[str]:
    """A pattern for whole plain words from a comma-separated list; `*` stands for any ending."""
    options = (" ".join(option.split()).replace("*", r"\w*") for option in listed.split(","))
    return re.compile(rf"(?<!\S)(?:{'|'.join(options)})(?!\S)")


@dataclass(frozen=True)
class Case:
    text: str
    evidence: tuple[Evidence, ...]

    @cached_property
    def claim(self) -> Passage:
        """The sentence without its quotation marks, which may fall in the middle of a name."""
        return Passage(" ".join(self.text.replace('"', "").split()))

    @property
    def is_cited(self) -> bool:
        """Whether the evidence is a few cited sentences, and not a page to be searched."""
        return len(self.sentences) <= CITED

    @cached_property
    def sentences(self) -> tuple[Passage, ...]:
        """Every sentence of the evidence."""
        return tuple(passage for passage, _ in self._owned)

    @cached_property
    def chosen(self) -> list[int]:
        """Which sentences the claim is judged against, the closest first."""
        return choose_sentences(self.claim.text, [passage.text for passage in self.sentences])

    @cached_property
    def passages(self) -> tuple[Passage, ...]:
        return tuple(self.sentences[index] for index in self.chosen)

    @cached_property
    def voices(self) -> tuple[Passage, ...]:
        """The publishers and speakers behind the evidence."""
        named = (name for each in self.evidence for name in (each.publisher, each.speaker))
        return tuple(Passage(tidy(name)) for name in dict.fromkeys(named) if name)

    @cached_property
    def voice_stems(self) -> set[str]:
        return stems(word for voice in self.voices for word in voice.words)

    @cached_property
    def background(self) -> tuple[Passage, ...]:
        """Titles and context: good for a name, never for a figure."""
        texts = (text for each in self.evidence for text in (each.context, each.title))
        return tuple(passage for text in dict.fromkeys(texts) for passage in _passages(text))

    @cached_property
    def everything(self) -> tuple[Passage, ...]:
        return (*self.sentences, *self.background, *self.voices)

    @cached_property
    def places(self) -> dict[int, Place]:
        """The claim's words aligned with `passages`."""
        return align(self.claim.words, [passage.words for passage in self.passages])

    @cached_property
    def restated(self) -> dict[int, Passage]:
        """Those of `passages`, by number, whose meaning the claim must keep.

        A cited fact is always one. In a whole page, a sentence may share a few words with the
        claim by chance, so there it must hold most of them.
        """
        if self.is_cited:
            return dict(enumerate(self.passages))
        mine = stems(self.claim.words)
        return {
            number: passage
            for number, passage in enumerate(self.passages)
            if len(mine & stems(passage.words)) >= MOST_OF_A_CLAIM * len(mine)
        }

    def origin(self, index: int) -> Evidence:
        """The evidence that one of `sentences` came from."""
        return self._owned[index][1]

    def carried(self, sentence: int, span: range) -> list[int]:
        """The claim's content words that were taken from this span of one of `passages`."""
        return [
            index
            for index, place in self.places.items()
            if place.sentence == sentence
            and place.word in span
            and self.claim.words[index].is_content
        ]

    def found(self, phrase: re.Pattern[str]) -> Iterator[tuple[int, Passage, range]]:
        """Each occurrence of a phrase in the passages that the claim restates."""
        for number, passage in self.restated.items():
            for span in passage.find(phrase):
                yield number, passage, span

    @cached_property
    def _owned(self) -> Sequence[tuple[Passage, Evidence]]:
        return [(passage, each) for each in self.evidence for passage in _passages(each.text)]


@lru_cache(maxsize=32)
def _passages(text: str) -> tuple[Passage, ...]:
    return tuple(Passage(each) for each in split_sentences(text) if not is_too_long(each))


def is_too_long(sentence: str) -> bool:
    """Alignment costs the square of a sentence's length."""
    return len(sentence) > 10 * LONGEST_SENTENCE or len(read_words(sentence)) > LONGEST_SENTENCE
