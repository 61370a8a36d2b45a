"""Shortening may drop detail, but not the words that say which thing, or compared with what.

The checker is blind here: it takes almost any shortened sentence to follow from the long one.
"""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from byline.audit.alignment import akin, shared_before
from byline.audit.case import Case, Fault, Passage, phrases
from byline.audit.measuring import figures
from byline.audit.words import is_past, stems, vocabulary

NARROWING = vocabulary("that who whose with without")
COLLECTIVES = vocabulary("number total series set pair team group range collection one all")
PART_OF = phrases(
    """(?:variant|version|subset|part|portion|fraction|prototype|simulation|draft|replica)s? of,
    (?:half|third|quarter|minority|majority|handful|more|much|rest) of"""
)
COMPARATIVE = vocabulary(
    "more less fewer extra faster slower higher lower larger smaller cheaper longer shorter"
)
COMPARES = phrases(
    f"""{", ".join(sorted(COMPARATIVE))}, \\w+er than, add*, another, further, as, up, down, by,
    cut*, reduc*, sav*, increas*, gain*, speed*, improv*, boost*, better, quicker, bigger"""
)


def check(case: Case) -> Iterator[Fault]:
    for number, source in case.restated.items():
        for span in (
            *_narrowings(case, number, source),
            *_subjects(case, number, source),
            *_possessions(case, number, source),
            *_parts(case, number, source),
            *_comparisons(case, source),
            *_distinctions(case, source),
        ):
            words = source.spell(span)
            yield Fault(f"leaving out {words!r} changes the meaning", words)


def _narrowings(case: Case, number: int, source: Passage) -> Iterator[range]:
    """`Models that leak are banned` is not `Models are banned`."""
    kept = [case.places[index].word for index in case.carried(number, range(len(source.words)))]
    for noun, resumed in pairwise(kept):
        skipped = range(noun + 1, noun + 1 if source.words[resumed].is_number else resumed)
        if len(skipped) > 1 and _is_general(source, noun) and _narrows(source, skipped[0]):
            narrowing = stems(source.words[at] for at in skipped[1:])
            if narrowing and not narrowing & stems(case.claim.words):
                yield skipped


def _is_general(source: Passage, noun: int) -> bool:
    """A plural subject with no article or number, which speaks of all of its kind."""
    text = source.words[noun].text
    is_counted = any(w.plain in ("the", "these") or w.is_number for w in source.words[:noun])
    return noun < 5 and text.endswith("s") and text[1:].islower() and not is_counted


def _narrows(source: Passage, at: int) -> bool:
    is_passive = is_past(source.words[at]) and source.plain_at(at + 1) in ("by", "on", "with")
    return source.gap(at) == " " and (source.plain_at(at) in NARROWING or is_passive)


def _subjects(case: Case, number: int, source: Passage) -> Iterator[range]:
    """`The critics of Norvane sued` is not `Norvane sued`."""
    kept = case.carried(number, range(len(source.words)))
    if not kept or any(word.is_content for word in case.claim.words[: kept[0]]):
        return
    place = case.places[kept[0]]
    head = place.word - 2 - (source.plain_at(place.word - 1) in ("the", "a", "an"))
    if not 0 <= head < 8 or source.plain_at(head + 1) != "of" or place.run < 3:
        return
    word = source.words[head]
    is_lost = word.is_content and not any(akin(word, mine) for mine in case.claim.words)
    if is_lost and word.plain not in COLLECTIVES and not word.is_number:
        yield range(head, head + 2)


def _possessions(case: Case, number: int, source: Passage) -> Iterator[range]:
    """`Norvane's supplier failed` is not `Norvane failed`."""
    claim = case.claim
    for index in case.carried(number, range(len(source.words))) if case.is_cited else ():
        at = case.places[index].word
        if source.plain_at(at + 1) != "'s" or claim.plain_at(index + 1) == "'s":
            continue
        owned = source.words[at + 2 : at + 5]
        owned = tuple(takewhile(lambda word: word.is_content and not is_past(word), owned))
        is_lost = owned and not any(akin(word, mine) for word in owned for mine in claim.words)
        is_in_place = index == at == 0 or shared_before(claim.words, index, source.words, at)
        if is_lost and is_in_place and not any(word.text[0].isupper() for word in owned):
            yield range(at, at + 2 + len(owned))


def _parts(case: Case, number: int, source: Passage) -> Iterator[range]:
    """`An attack on a weaker variant of AES` is no attack on AES."""
    for span in source.find(PART_OF):
        whole = case.carried(number, range(span.stop, span.stop + 3))
        before = source.words[max(0, span[0] - 2) : span[0]]
        is_kept = case.claim.has(PART_OF) or stems([*before, source.words[span[0]]]) & stems(
            case.claim.words
        )
        if whole and not is_kept and source.plain_at(span[0] - 1) != "as":
            yield span


def _comparisons(case: Case, source: Passage) -> Iterator[range]:
    """`8 MiB more` is not `8 MiB`, and `7x its size` is not `7x`."""
    claim = case.claim
    used = {(mine.amount, mine.unit): mine for mine in figures(claim)}
    for theirs in figures(source):
        mine, stop = used.get((theirs.amount, theirs.unit)), theirs.span.stop
        if not mine or "," in source.gap(stop):
            continue
        if source.plain_at(stop) in COMPARATIVE and not claim.has(COMPARES):
            yield range(stop, stop + 1)
        elif theirs.unit == "times" and source.plain_at(stop) in ("its", "their", "the"):
            measure = stems(source.words[stop + 1 : stop + 2])
            is_reworded = claim.plain_at(mine.span.stop) in ("as", "the", *COMPARATIVE)
            if not measure <= stems(claim.words) and not is_reworded:
                yield range(stop, stop + 2)


def _distinctions(case: Case, source: Passage) -> Iterator[range]:
    """In `3B active parameters and 48B total parameters`, each figure needs its adjective."""
    claim = case.claim
    nouns = [source.plain_at(theirs.span.stop + 1) for theirs in figures(source)]
    for theirs, noun in zip(figures(source), nouns, strict=True):
        at = theirs.span.stop
        if not noun or nouns.count(noun) < 2 or not source.words[at].is_content:
            continue
        is_bare = any(
            mine.amount == theirs.amount
            and noun in map(claim.plain_at, (mine.span[-1], mine.span.stop))
            for mine in figures(claim)
        )
        if is_bare and source.words[at].stem not in stems(claim.words):
            yield range(at, at + 1)
