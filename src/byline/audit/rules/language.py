"""The rules and the checker read English only, and what they cannot judge does not pass."""

from collections.abc import Iterator, Sequence

import simplemma

from byline.audit.case import Case, Fault, Passage
from byline.audit.words import Word, vocabulary

# Common in the languages that share English's letters, and as good as absent from English.
FOREIGN = vocabulary(
    """le les des du une est et pour dans avec sur que qui pas der das und ist nicht ein eine mit
    für fur von hat el los las una por para con il di che della het een niet och att uma nao"""
)


def check(case: Case) -> Iterator[Fault]:
    if not is_english([case.claim]):
        yield Fault("cannot judge: the sentence is not in English", case.claim.text)
    elif not is_english(case.passages):
        yield Fault("cannot judge: the source is not in English", "")


def is_english(passages: Sequence[Passage]) -> bool:
    """Names and figures say nothing either way, so only the other words are counted."""
    words = [word for passage in passages for word in passage.words if not word.is_number]
    letters = "".join(word.plain for word in words)
    if sum(not letter.isascii() for letter in letters) > len(letters) / 5:
        return False
    common = [word for word in words if word.text.islower()]
    foreign = sum(map(_is_foreign, common))
    return foreign < 2 or foreign < len(common) * 0.3


def _is_foreign(word: Word) -> bool:
    return word.plain in FOREIGN or (
        word.is_content and not simplemma.is_known(word.text, lang="en")
    )
