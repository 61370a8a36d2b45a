"""Every quantity is in the evidence, with its unit, rate and bound, and measures the same thing."""

from collections.abc import Iterator, Sequence

from byline.audit.case import Case, Fault, Passage
from byline.audit.measuring import counts_another, figures, has_moved
from byline.audit.quantities import Quantity, read_quantities
from byline.audit.units import CURRENCIES, PERIODS

# Evidence and claim may differ in bound only so: the claim gets vaguer and stays true.
LOOSER = {("", "about"), ("nearly", "about")}
MOST_FIGURES = 20


def check(case: Case) -> Iterator[Fault]:
    claim = case.claim
    if any(len(figures(passage)) > MOST_FIGURES for passage in (claim, *case.passages)):
        yield Fault(f"cannot judge among over {MOST_FIGURES} figures in one sentence", "")
        return
    for quantity in figures(claim):
        words = _spell(claim, quantity)
        # A page names two people without counting them.
        if not case.is_cited and words == "two" and claim.plain_at(quantity.span[0] - 1) == "the":
            continue
        equal = _equal(quantity, case.sentences)
        if not equal:
            yield Fault(f"{words} is not in the source", words)
            continue
        if all(_objection(case, quantity, *each) for each in equal):
            yield Fault(_objection(case, quantity, *equal[0]), words)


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
    if source in case.restated.values() and has_moved(claim, mine, source, theirs):
        return f"in the source, {original} measures something else"
    if case.is_cited and counts_another(claim, mine, source, theirs):
        return f"in the source, {original} counts something else"
    whole = _whole_of(source, theirs)
    if whole and (own := _whole_of(claim, mine)) and own.amount != whole.amount:
        return f"in the source, {original} is part of {_spell(source, whole)}"
    return ""


def _whole_of(passage: Passage, part: Quantity) -> Quantity | None:
    """For "four of which", the quantity before it."""
    first, second = (passage.plain_at(part.span.stop + step) for step in (0, 1))
    if first != "of" or second not in ("which", "whom", "them", "those", "these"):
        return None
    earlier = (other for other in figures(passage) if other.span.stop <= part.span.start)
    return max(earlier, key=lambda other: other.span.stop, default=None)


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
        not mine.unit and unit not in (*CURRENCIES, *PERIODS, "percent", "point")
    )


def _rate_is_implied(claim: Passage, mine: Quantity, source: Passage, theirs: Quantity) -> bool:
    if mine.per and theirs.per:
        return False
    bare = source if mine.per else claim
    return any(PERIODS.get(word.plain) == (mine.per or theirs.per) for word in bare.words)


def _spell(passage: Passage, quantity: Quantity) -> str:
    before, after = passage.gap(quantity.span.start)[-1:], passage.gap(quantity.span.stop)[:1]
    sign = before if before in CURRENCIES else ""
    return sign + passage.spell(quantity.span) + ("%" if after == "%" else "")
