"""Several things do not become one, nor one thing several."""

from collections.abc import Iterator

from byline.audit.case import Case, Fault, Passage
from byline.audit.words import Word, is_past

ONE = ("a", "an", "one")


def check(case: Case) -> Iterator[Fault]:
    claim = case.claim
    for index, place in case.places.items() if case.is_cited else ():
        source = case.passages[place.sentence]
        mine, theirs = claim.words[index], source.words[place.word]
        if (
            any(word.plain == mine.plain for word in source.words)
            or claim.plain_at(index + 1) == "'s"
        ):
            continue
        if _is_plural_of(theirs, mine) and _is_one(claim, index, place.run):
            yield Fault(f"the source speaks of more than one {mine.text}", mine.text)
        # Alone, the word may have become a verb: `a price cut` and `cuts prices`.
        elif place.run > 1 and _is_plural_of(mine, theirs) and _is_one(source, place.word, 2):
            yield Fault(f"the source speaks of one {theirs.text}", mine.text)


def _is_plural_of(word: Word, singular: Word) -> bool:
    is_singular = not singular.plain.endswith(("s", "ing")) and not is_past(singular)
    return word.is_content and word.plain.endswith("s") and is_singular


def _is_one(passage: Passage, noun: int, reach: int) -> bool:
    """Whether `a` or `one` stands before the noun, with at most its adjectives between."""
    at = noun - 1
    while at > max(0, noun - reach) and passage.words[at].is_content:
        at -= 1
    return passage.plain_at(at) in ONE
