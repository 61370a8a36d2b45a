"""Every quantity is in the evidence, with its unit, rate and bound, and measures the same thing."""

from collections.abc import Iterator, Sequence

from byline.audit.alignment import akin
from byline.audit.case import Case, Fault, Passage
from byline.audit.naming import read_names
from byline.audit.quantities import Quantity, read_quantities
from byline.audit.units import CURRENCIES, PERIODS
from byline.audit.words import Word

# Evidence and claim may differ in bound only so: the claim gets vaguer and stays true.
LOOSER = {("", "about"), ("nearly", "about")}


def check(case: Case) -> Iterator[Fault]:
    claim = case.claim
    for quantity in figures(claim):
        words = _spell(claim, quantity)
        equal = _equal(quantity, case.sentences)
        if not equal:
            yield Fault(f"{words} is not in the source", words)
            continue
        objections = [_objection(case, quantity, passage, other) for passage, other in equal]
        if all(objections):
            yield Fault(objections[0], words)


def figures(passage: Passage) -> list[Quantity]:
    """The quantities of a passage that are not a name's version, nor a mere `first`."""
    versions = {index for name in read_names(passage) for index in name[1:]}
    return [
        quantity
        for quantity in read_quantities(passage)
        if quantity.span.start not in versions and passage.plain_at(quantity.span.start) != "first"
    ]


def _equal(mine: Quantity, sources: Sequence[Passage]) -> list[tuple[Passage, Quantity]]:
    """A bare number may be a version (`faster than in 2.3`); one with a unit may not."""
    return [
        (source, theirs)
        for source in sources
        for theirs in (figures(source) if mine.unit else read_quantities(source))
        if theirs.amount == mine.amount
    ]


def _objection(case: Case, mine: Quantity, source: Passage, theirs: Quantity) -> str:
    claim = case.claim
    words, original = _spell(claim, mine), _spell(source, theirs)
    if not _same_unit(claim, mine, source, theirs):
        return f"the source has {original}, not {words}"
    if mine.per != theirs.per and not _rate_is_implied(claim, mine, source, theirs):
        rate = f"per {theirs.per}" if theirs.per else f"with no 'per {mine.per}'"
        return f"the source gives {original} {rate}"
    if mine.bound != theirs.bound and (theirs.bound, mine.bound) not in LOOSER:
        return f"the source says {theirs.bound or 'exactly'} {original}"
    if source in case.restated.values() and _has_moved(claim, mine, source, theirs):
        return f"in the source, {original} measures something else"
    return ""


def _same_unit(claim: Passage, mine: Quantity, source: Passage, theirs: Quantity) -> bool:
    if mine.unit == theirs.unit:
        return True
    if mine.unit and theirs.unit:
        return False
    unit = mine.unit or theirs.unit
    bare = source if mine.unit else claim
    # "From eleven days to two": a unit may be left to a neighbour, and an age needs none.
    if any(other.unit == unit for other in read_quantities(bare)):
        return True
    return unit in ("year", "ordinal", "token", "parameter") or (
        not mine.unit and unit not in (*CURRENCIES, *PERIODS, "percent", "times", "point")
    )


def _rate_is_implied(claim: Passage, mine: Quantity, source: Passage, theirs: Quantity) -> bool:
    if mine.per and theirs.per:
        return False
    bare = source if mine.per else claim
    return any(PERIODS.get(word.plain) == (mine.per or theirs.per) for word in bare.words)


def _has_moved(claim: Passage, mine: Quantity, source: Passage, theirs: Quantity) -> bool:
    """Whether the words around the number belong, in the source, to another of its kind."""
    if {mine.role, theirs.role} in ({"from", "to"}, {"by", "to"}, {"by", "from"}):
        return "from" in (mine.role, theirs.role) or (
            mine.unit == "percent" and _alone(claim, mine)
        )
    others = figures(source)
    if theirs not in others or (mine.role and mine.role == theirs.role):
        return False
    around = _owned(claim, figures(claim), mine)
    own = _owned(source, others, theirs)
    for rival in others:
        if rival.unit != theirs.unit or rival.amount == theirs.amount:
            continue
        if {rival.role, theirs.role} & {"from"} and "from" not in (mine.role, theirs.role):
            continue
        foreign = _owned(source, others, rival)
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


def _alone(claim: Passage, mine: Quantity) -> bool:
    return sum(other.unit == mine.unit for other in figures(claim)) == 1


def _mentions(claim: Passage, quantity: Quantity) -> bool:
    return any(other.amount == quantity.amount for other in read_quantities(claim))


def _owned(passage: Passage, quantities: Sequence[Quantity], owner: Quantity) -> list[Word]:
    """The content words nearer to this quantity than to any other, clause by clause."""

    def distance(index: int, quantity: Quantity) -> tuple[int, float]:
        start, last = quantity.span[0], quantity.span[-1]
        between = range(last + 1, index + 1) if index > last else range(index + 1, start + 1)
        breaks = abs(passage.clauses[index] - passage.clauses[start])
        breaks += sum(passage.plain_at(at) in ("and", "versus", "than") for at in between)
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


def _spell(passage: Passage, quantity: Quantity) -> str:
    before, after = passage.gap(quantity.span.start)[-1:], passage.gap(quantity.span.stop)[:1]
    sign = before if before in CURRENCIES else ""
    return sign + passage.spell(quantity.span) + ("%" if after == "%" else "")
