"""Ties each figure of a sentence to the words that say what it measures."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from byline.audit.alignment import akin
from byline.audit.case import Passage
from byline.audit.naming import read_names
from byline.audit.quantities import Quantity, read_quantities
from byline.audit.words import Word, stems

VERSUS = ("", "to", "versus", "vs", "against")


@lru_cache(maxsize=4096)
def figures(passage: Passage) -> list[Quantity]:
    """The quantities of a passage that are not a name's version, nor a mere `first`."""
    versions = {index for name in read_names(passage) for index in name[1:]}
    return [
        quantity
        for quantity in read_quantities(passage)
        if quantity.span.start not in versions and passage.plain_at(quantity.span.start) != "first"
    ]


def has_moved(claim: Passage, mine: Quantity, source: Passage, theirs: Quantity) -> bool:
    """Whether the words around the number belong, in the source, to another of its kind."""
    if {mine.role, theirs.role} in ({"from", "to"}, {"by", "to"}, {"by", "from"}):
        return "from" in (mine.role, theirs.role) or _alone(claim, mine)
    others = figures(source)
    if _is_a_whole(claim, mine):
        return False
    if theirs not in others or (mine.role and mine.role == theirs.role):
        return False
    around = _owned(claim, mine)
    own = _owned(source, theirs)
    for rival in others:
        if rival.unit != theirs.unit or rival.amount == theirs.amount:
            continue
        if {rival.role, theirs.role} & {"from"} and "from" not in (mine.role, theirs.role):
            continue
        if _is_a_score(claim, sorted((theirs, rival), key=lambda each: each.span.start)):
            continue
        counted = _counted(source, rival)
        if not mine.unit and counted and _counted(claim, mine) & _counted(source, theirs) - counted:
            continue
        foreign = _owned(source, rival)
        only_own, only_foreign = _without(own, foreign), _without(foreign, own)
        kept = len(around) - len(_without(around, only_own))
        taken = len(around) - len(_without(around, only_foreign))
        # Words before the first number are often the subject of both.
        if rival.span.start < theirs.span.start:
            if taken and only_own and not kept:
                return True
        elif taken > kept or (taken and not _mentions(claim, rival) and taken * 2 >= kept):
            return True
    return False


def counts_another(claim: Passage, mine: Quantity, source: Passage, theirs: Quantity) -> bool:
    """`Ten answers to problems` are not `ten problems`."""
    counted, original = _counted(claim, mine), _counted(source, theirs)
    plurals = stems(word for word in source.words if word.text.islower() and word.plain[-1] == "s")
    is_bare = not mine.unit and not theirs.unit
    return bool(is_bare and counted & plurals and original & plurals and not counted & original)


def _counted(passage: Passage, quantity: Quantity) -> set[str]:
    """The nouns that a bare number counts: `ways` in `three ways`."""
    return stems(passage.words[at] for at in passage.phrase_after(quantity.span[-1])[:5])


def _is_a_score(claim: Passage, pair: Sequence[Quantity]) -> bool:
    """`Won by 88% to 71%` sets two figures side by side, in the source's order."""
    return any(
        [first.amount, second.amount] == [each.amount for each in pair]
        and " ".join(map(claim.plain_at, range(first.span.stop, second.span.start))) in VERSUS
        for first, second in pairwise(figures(claim))
    )


def _is_a_whole(claim: Passage, mine: Quantity) -> bool:
    """The nine of `seven of the nine`, whose sentence is about the seven."""
    return not mine.unit and any(
        claim.plain_at(part.span.stop) == "of" and 0 < mine.span.start - part.span.stop < 3
        for part in figures(claim)
    )


def _alone(claim: Passage, mine: Quantity) -> bool:
    return sum(other.unit == mine.unit for other in figures(claim)) == 1


def _mentions(claim: Passage, quantity: Quantity) -> bool:
    return any(other.amount == quantity.amount for other in read_quantities(claim))


@lru_cache(maxsize=256)
def _owned(passage: Passage, owner: Quantity) -> list[Word]:
    """The content words nearer to this quantity than to any other, clause by clause."""
    quantities = figures(passage)

    def distance(index: int, quantity: Quantity) -> tuple[int, float]:
        start, last = quantity.span[0], quantity.span[-1]
        between = range(last + 1, index + 1) if index > last else range(index + 1, start + 1)
        breaks = abs(passage.clauses[index] - passage.clauses[start])
        breaks += sum(passage.plain_at(at) in ("and", "versus", "than") for at in between)
        if index < start and passage.plain_at(index + 1) == "of" and len(between) < 4:
            return breaks, 0
        return breaks, len(between) * (0.6 if index > last else 1)

    return [
        word
        for index, word in enumerate(passage.words)
        if word.is_content
        and not any(index in quantity.span for quantity in quantities)
        and min(quantities, key=lambda quantity: distance(index, quantity)) == owner
    ]


def _without(words: Sequence[Word], others: Sequence[Word]) -> list[Word]:
    return [word for word in words if not any(akin(word, other) for other in others)]
