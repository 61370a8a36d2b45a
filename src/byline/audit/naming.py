"""Finds the names in a sentence, with their versions."""

from functools import lru_cache

import simplemma

from byline.audit.case import Passage
from byline.audit.quantities import read_quantities
from byline.audit.words import DAYS, MONTHS, Word, vocabulary

EDITIONS = vocabulary("mini nano micro lite flash pro plus max ultra turbo preview beta alpha")
CALENDAR = {
    spelling: name
    for name in (*MONTHS.split(), *DAYS.split())
    for spelling in (name, name[:3], name[:4])
    if spelling not in ("sun", "sat", "marc", "augu", "octo")
}


def calendar_name(passage: Passage, index: int) -> str:
    """The month or weekday that a word names, or nothing."""
    if not 0 <= index < len(passage.words) or not passage.words[index].text[0].isupper():
        return ""
    return CALENDAR.get(passage.plain_at(index), "")


def is_name(passage: Passage, index: int) -> bool:
    """Capitalised, and for some other reason than opening a sentence or a quotation."""
    word = passage.words[index]
    if word.text.islower() or not word.is_content or calendar_name(passage, index):
        return False
    if word.is_number or not any(letter.isupper() for letter in word.text):
        return False
    if index and not passage.gap(index).endswith(('"', " '", ": ")):
        return True
    return not word.text.istitle() or not _is_common(word) or _leads_a_name(passage, index)


@lru_cache(maxsize=4096)
def read_names(passage: Passage) -> tuple[range, ...]:
    """Word spans such as `Quillmere Labs`, `Tessavel 3.5 Mini` and `G2`."""
    counts = {
        index
        for quantity in read_quantities(passage)
        if quantity.unit or _is_year(passage.words[quantity.span[0]])
        for index in quantity.span
    }
    names: list[range] = []
    for index, word in enumerate(passage.words):
        gap = passage.gap(index)
        follows = bool(names) and names[-1].stop == index and gap in ("", " ", "-")
        if index in counts and not (follows and not gap):
            continue
        if (
            follows
            and (word.is_number or not gap or is_name(passage, index))
            and word.plain != "'s"
        ):
            names[-1] = range(names[-1].start, index + 1)
        elif is_name(passage, index) and (gap or not index):
            names.append(range(index, index + 1))
    return tuple(names)


def _is_year(word: Word) -> bool:
    return len(word.text) == 4 and word.text[:2] in ("19", "20") and word.text.isdecimal()


def _is_common(word: Word) -> bool:
    return (
        simplemma.is_known(word.plain, lang="en")
        and simplemma.lemmatize(word.plain, lang="en").islower()
    )


def _leads_a_name(passage: Passage, index: int) -> bool:
    """An ordinary word with a version or an edition: `Corvid 2`, `Skiff Pro`."""
    if passage.gap(index + 1) not in (" ", "-") or index + 1 == len(passage.words):
        return False
    following = passage.words[index + 1]
    return (following.text.istitle() and following.plain in EDITIONS) or any(
        quantity.span == range(index + 1, index + 2)
        and following.is_number
        and len(following.text.partition(".")[0]) == 1
        and not (quantity.unit or quantity.bound or passage.plain_at(index) == "only")
        for quantity in read_quantities(passage)
    )
