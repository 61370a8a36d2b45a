"""A claim laid word by word against its evidence."""

from collections.abc import Sequence
from typing import NamedTuple

from byline.audit.words import Word

NEIGHBOURHOOD = 4
REACH = 10


class Place(NamedTuple):
    """Where a claim's word stands in the evidence, and how long a run it shares with it."""

    sentence: int
    word: int
    run: int


def align(claim: Sequence[Word], sentences: Sequence[Sequence[Word]]) -> dict[int, Place]:
    """Each claim word's place, by index; a word that the evidence lacks has none.

    Of several places the longest shared run wins, then the most shared neighbours, then the
    earliest sentence. A function word has a place only as part of a run with a content word.
    """
    places: dict[int, Place] = {}
    nears = [[_around(sentence, at) for at in range(len(sentence))] for sentence in sentences]
    for index, word in enumerate(claim):
        near = _around(claim, index)
        options = [
            (Place(number, at, run), len(near & nears[number][at]))
            for number, sentence in enumerate(sentences)
            for at, other in enumerate(sentence)
            if akin(word, other) and (run := _run(claim, index, sentence, at))
        ]
        if options:
            places[index] = max(options, key=lambda option: option[0].run + option[1] / 2)[0]
    return places


def akin(one: Word, other: Word) -> bool:
    """The same word, or one made from the other: `valued` and `valuation`."""
    if one.stem == other.stem or one.stem[:4] != other.stem[:4]:
        return one.stem == other.stem
    short, long = sorted((one.stem, other.stem), key=len)
    return (
        len(short) >= 4
        and long.startswith(short)
        and len(long) - len(short) <= 3
        and one.is_content
        and other.is_content
        and not one.is_number
    )


def shared_before(one: Sequence[Word], index: int, other: Sequence[Word], at: int) -> list[Word]:
    """The words that both texts have just before these two positions."""
    count = 0
    while (
        count < min(index, at, REACH) and one[index - count - 1].stem == other[at - count - 1].stem
    ):
        count += 1
    return list(one[index - count : index])


def shared_after(one: Sequence[Word], index: int, other: Sequence[Word], at: int) -> list[Word]:
    """The words that both texts have just after these two positions."""
    shared = []
    for mine, theirs in zip(one[index + 1 :][:REACH], other[at + 1 :], strict=False):
        if mine.stem != theirs.stem:
            break
        shared.append(mine)
    return shared


def _run(claim: Sequence[Word], index: int, sentence: Sequence[Word], at: int) -> int:
    run = [
        *shared_before(claim, index, sentence, at),
        claim[index],
        *shared_after(claim, index, sentence, at),
    ]
    return len(run) if any(word.is_content for word in run) else 0


def _around(words: Sequence[Word], index: int) -> set[str]:
    near = words[max(0, index - NEIGHBOURHOOD) : index + NEIGHBOURHOOD + 1]
    return {word.stem for word in near if word.is_content}
