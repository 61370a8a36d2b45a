"""Words of a cited fact are not joined in a way that it does not join them."""

import re
from collections.abc import Iterator

from byline.audit.case import Case, Fault, Passage, phrases
from byline.audit.words import is_past, stems

REASON = r"""because, due to, as a result, thanks to, owing to, caused by, therefore, thus,
    leading to, resulting in, by \w+ing, using"""
GROUNDS = f"""{REASON}, result*, caus*, since, so, led, leads?, through, via, blam*,
    attribut*, citing, after, following"""
_REASON, _GROUNDS = phrases(REASON), phrases(GROUNDS)
_SHOWN, _HINTED = phrases("show(?:s|ed|n)?, confirm*"), phrases("indicat*, suggest*, hint*")
_ADJECTIVE = re.compile(r"[a-z]{3,}(?:al|ic|ous|ive|ful|less|[ai]ble|ary|ant|(?<!m)ent)")
_BEFORE_A_MODIFIER = ("a", "an", "the", "during", "in")


def check(case: Case) -> Iterator[Fault]:
    if case.is_cited:
        yield from _reasons(case)
        yield from _certainties(case)
        yield from _modifiers(case)


def _reasons(case: Case) -> Iterator[Fault]:
    """`Cut fares while adding boats` is not `cut fares by adding boats`."""
    if not any(source.has(_GROUNDS) for source in case.sentences):
        for words in map(case.claim.spell, case.claim.find(_REASON)):
            yield Fault(f"the source gives no such reason ({words!r})", words)


def _certainties(case: Case) -> Iterator[Fault]:
    """What tests only indicate, they do not show."""
    is_hinted = any(source.has(_HINTED) for source in case.sentences)
    if is_hinted and not any(source.has(_SHOWN) for source in case.sentences):
        for words in map(case.claim.spell, case.claim.find(_SHOWN)):
            yield Fault(f"the source is less sure than {words!r}", words)


def _modifiers(case: Case) -> Iterator[Fault]:
    """`Illegal access to ferries` is not `access to illegal ferries`."""
    claim = case.claim
    for index, place in case.places.items():
        source, word = case.passages[place.sentence], claim.words[index]
        if not _is_modifier(source, place.word):
            continue
        now = [at for at in claim.phrase_after(index) if at in case.places]
        before = [
            source.words[later]
            for at, other in enumerate(source.words)
            if other.stem == word.stem
            for later in source.phrase_after(at)
        ]
        if now and before and not stems(before) & stems(claim.words[at] for at in now):
            words = claim.spell(range(index, now[-1] + 1))
            yield Fault(f"the source says {word.text!r} of something else", words)


def _is_modifier(source: Passage, at: int) -> bool:
    """As near as can be told without a parser: by its ending, and by what stands before it."""
    word = source.words[at]
    is_placed = source.plain_at(at - 1) in _BEFORE_A_MODIFIER or is_past(source.words[at - 1])
    return at > 0 and is_placed and (is_past(word) or bool(_ADJECTIVE.fullmatch(word.text)))
