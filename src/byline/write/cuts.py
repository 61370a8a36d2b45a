"""Cuts that change a sentence's meaning while every word that is left is still the source's.

The checker misses these, since it sees nothing new. They bind only a model that was asked to
shorten one fact, where so strict a reading costs no more than falling back on the quote.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from byline.audit.words import Word, read_words, stems, tidy
from byline.records.chosen import Fact
from byline.records.written import Finding
from byline.write.outline import attribution

_MODALS = ("can", "could", "may", "might", "must", "should", "would")
_APPOSITION = re.compile(r", (an? [^,.]+)")
_DEFINITION = re.compile(r"(?:[,:—–] ?|\(|\b(?:is|was|as) )(?:an?|the|our|its) ")


def bad_cuts(text: str, fact: Fact) -> Iterator[Finding]:
    claim, quote = tidy(text), tidy(fact.quote)
    said, source = read_words(claim), read_words(quote)
    kept = stems(said)
    for place, word in enumerate(source):
        rest = source[place + 1 :]
        if after := _parted_from(word, rest, said):
            yield Finding("cut", f"it splits '{word.text} {after.text}'", after.text)
        if word.plain == "we" and _loses_its_subject(quote, source, place, said, fact):
            yield Finding("cut", f"it leaves out who did this: {attribution(fact)}")
        if (
            _is_name(word)
            and word.stem in kept
            and (lost := _lost_from_list(quote, word, rest, kept))
        ):
            yield Finding("cut", f"it leaves out '{lost}' from a list of names", lost)
    known = tidy(f"{fact.quote} {fact.title} {fact.context} {attribution(fact)}").casefold()
    for first, second in pairwise(said):
        name = claim[first.start : second.end]
        is_one_name = _is_name(first) and _is_name(second) and name == f"{first.text} {second.text}"
        if is_one_name and name.casefold() not in known:
            yield Finding("cut", f"the source does not speak of '{name}'", name)
        if first.plain in ("a", "an") and _is_only_plural(second, source):
            yield Finding("cut", f"the source speaks of more than one {second.text}", name)
    if (label := _APPOSITION.search(claim)) and not _DEFINITION.search(quote):
        yield Finding("cut", f"the source calls nothing '{label[1]}'", label[1])


def _is_only_plural(word: Word, source: Sequence[Word]) -> bool:
    forms = {other.plain for other in source if other.stem == word.stem}
    return forms in ({f"{word.plain}s"}, {f"{word.plain}es"})


def _is_name(word: Word) -> bool:
    return word.is_content and word.text[0].isupper()


def _parted_from(word: Word, rest: Sequence[Word], said: Sequence[Word]) -> Word | None:
    """A verb may not outlive its modal, nor "the same" the thing that is the same."""
    if word.plain not in (*_MODALS, "same"):
        return None
    after = next((later for later in rest if later.is_content), None)
    has_word = any(own.plain == word.plain for own in said)
    has_after = after is not None and after.stem in stems(said)
    is_parted = has_word and not has_after if word.plain == "same" else has_after and not has_word
    return after if is_parted else None


def _loses_its_subject(
    quote: str, source: Sequence[Word], place: int, said: Sequence[Word], fact: Fact
) -> bool:
    """With "we" gone and nobody named, whatever stood before it seems to be the doer."""
    start = source[place].end
    clause = takewhile(lambda word: "," not in quote[start : word.start], source[place + 1 :])
    kept = stems(said)
    added = Counter(word.stem for word in said) - Counter(word.stem for word in source)
    is_named = stems(read_words(attribution(fact))) & added.keys()
    return bool(stems(source[:place]) & kept and stems(clause) & kept and not is_named)


def _lost_from_list(quote: str, name: Word, rest: Sequence[Word], kept: set[str]) -> str:
    """Without its own description, the next name in a list takes on that of the first."""
    joined = list(takewhile(lambda word: word.plain in ("and", "or"), rest))
    if not (joined or quote[name.end :].startswith(",")):
        return ""
    member = rest[len(joined) :]
    lost = list(takewhile(lambda word: word.is_content and word.stem not in kept, member))
    following = member[len(lost) : len(lost) + 1]
    if lost and following and _is_name(following[0]):
        words = quote[lost[0].start : following[0].start].strip()
        return "" if "," in words else words
    return ""
