"""Every name is in the evidence, whole and with its version."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from byline.audit.case import Case, Fault, Passage
from byline.audit.naming import EDITIONS, is_name, read_names
from byline.audit.words import Word, is_past, stems, vocabulary

PEOPLE_OF = ("n", "an", "ian", "ese", "ish", "i", "s")
TITLES = vocabulary(
    """ceo cto cfo coo chief officer president chair chairman director founder professor senator
    governor minister secretary judge mayor"""
)


def check(case: Case) -> Iterator[Fault]:
    claim = case.claim
    names = read_names(claim)
    # An opening word shows no capital of its own, but it can still have lost its edition.
    is_unread = stems(claim.words[:1]) and (not names or names[0].start)
    if is_unread and (edition := _lost_edition(claim.words[:1], case.passages)):
        yield Fault(f"the source speaks of {claim.words[0].text} {edition}", claim.words[0].text)
    for name in names:
        words = claim.spell(name)
        parts = [claim.words[index] for index in name]
        if not all(_is_known(claim, index, case.everything) for index in name):
            yield Fault(f"the source does not name {words}", words)
        elif any(_is_spliced(*pair, case) for pair in pairwise(parts)):
            yield Fault(f"the source does not join the parts of {words}", words)
        elif edition := _lost_edition(parts[-2:], case.passages):
            yield Fault(f"the source speaks of {words} {edition}", words)


def _is_known(claim: Passage, index: int, sources: Sequence[Passage]) -> bool:
    """Whether the sources have this word, or what it is short for, or its short form."""
    word = claim.words[index]
    if any(word.stem == other.stem for source in sources for other in source.words):
        return True
    if word.is_number:
        return False
    shortened = claim.gap(index + 1).startswith(".") and index + 1 < len(claim.words)
    letters = word.text.replace(".", "").removesuffix("s")
    own_initials = _initials(claim)
    for source in sources:
        if letters.isupper() and len(letters) > 1:
            # "CEO" is often written "chief executive".
            wanted = "ce" if letters == "CEO" else letters.lower()
            if wanted in _initials(source):
                return True
        for at, other in enumerate(source.words):
            if not other.text[0].isupper():
                continue
            if _same_people(word, other) or (shortened and other.plain.startswith(word.plain)):
                return True
            if (
                source.gap(at + 1) == ". "
                and len(other.plain) > 1
                and word.plain.startswith(other.plain)
            ):
                return True
            spelled_out = other.text.isupper() and len(other.plain) > 1
            if spelled_out and word.plain[0] in other.plain and other.plain in own_initials:
                return True
    return False


def _initials(passage: Passage) -> str:
    return "".join(
        word.plain[0] if word.is_content else "" if word.plain in ("of", "and", "for") else " "
        for word in passage.words
    )


def _same_people(one: Word, other: Word) -> bool:
    """A country and its adjective: Ukraine and Ukrainian, China and Chinese."""
    short, long = sorted((one.plain, other.plain), key=len)
    roots = (short, short.rstrip("aey"))
    return len(short) > 4 and any(long == root + end for root in roots for end in PEOPLE_OF)


def _is_spliced(left: Word, right: Word, case: Case) -> bool:
    """Two parts that never meet in the sources, though each is a name there.

    A page has many names to join fairly, so there each part must belong to a longer one.
    """
    lefts = rights = False
    for source in case.everything:
        for at, word in enumerate(source.words):
            if word.stem == left.stem:
                reach = source.words[at + 1 : at + (2 if right.is_number else 4)]
                if case.is_cited:
                    reach = tuple(takewhile(lambda w: not is_past(w), reach))
                if any(other.stem == right.stem for other in reach):
                    return False
                lefts |= case.is_cited or any(at in name[:-1] for name in read_names(source))
            elif word.stem == right.stem:
                is_second = at > 0 and is_name(source, at - 1) and source.gap(at) == " "
                rights |= case.is_cited or is_second
    return right.is_number or (lefts and rights and not {left.plain, right.plain} & TITLES)


def _is_edition(word: str) -> bool:
    return word.lower() in EDITIONS and (word[0].isupper() or word in ("mini", "nano"))


def _lost_edition(ending: Sequence[Word], sources: Sequence[Passage]) -> str:
    """The `Mini` that follows the name wherever the sources use it."""
    wanted = [word.stem for word in ending]
    following = [
        source.words[at].text if at < len(source.words) and source.gap(at) in (" ", "-") else ""
        for source in sources
        for at in range(len(wanted), len(source.words) + 1)
        if [word.stem for word in source.words[at - len(wanted) : at]] == wanted
    ]
    return following[0] if following and all(map(_is_edition, following)) else ""
