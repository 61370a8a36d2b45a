"""A name does not stand where the evidence has another: A sued B is not B sued A."""

from collections.abc import Iterator

from byline.audit.alignment import shared_after, shared_before
from byline.audit.case import Case, Fault, Passage
from byline.audit.naming import read_names
from byline.audit.words import stems

NATIONAL = ("an", "ese", "ish", "ch")


def check(case: Case) -> Iterator[Fault]:
    claim = case.claim
    known = {word.stem for source in case.everything for word in source.words}
    for name in _parties(claim):
        mine = _stems(claim, name)
        if not mine <= known:
            continue
        own, best, rival = 0.0, 0.0, ""
        for source in case.restated.values():
            for other in _parties(source):
                fit = _fit(claim, name, source, other)
                if _is_same(mine, _stems(source, other)):
                    own = max(own, fit)
                elif fit > best and (case.is_cited or not _describes(source, other, mine)):
                    best, rival = fit, source.spell(other)
        if best >= 1.5 and own < best - 1 and own < 1.5 and not mine <= case.voice_stems:
            words = claim.spell(name)
            yield Fault(f"the source says this of {rival}, not of {words}", words)


def _describes(source: Passage, other: range, name: set[str]) -> bool:
    """The `Danish` of `Danish shipyard Holm` is no rival of Holm."""
    following = [source.words[at] for at in source.phrase_after(other[-1])[:2]]
    return bool(stems(following) & name) and source.plain_at(other[-1]).endswith(NATIONAL)


def _parties(passage: Passage) -> list[range]:
    """Names, with those that are listed together or own one another taken as one."""
    parties: list[range] = []
    for name in read_names(passage):
        between = range(parties[-1].stop, name.start) if parties else None
        if between is not None and all(
            passage.plain_at(index) in ("and", "or", "'s", "of", "the") for index in between
        ):
            parties[-1] = range(parties[-1].start, name.stop)
        else:
            parties.append(name)
    return parties


def _stems(passage: Passage, name: range) -> set[str]:
    return stems(passage.words[index] for index in name)


def _is_same(one: set[str], other: set[str]) -> bool:
    """Names that overlap are one, unless only their endings differ, as versions do."""
    shared = one & other
    return bool(shared) and (one <= other or other <= one or len(one | other) > len(shared) + 2)


def _fit(claim: Passage, name: range, source: Passage, other: range) -> float:
    shared = (
        *shared_before(claim.words, name[0], source.words, other[0]),
        *shared_after(claim.words, name[-1], source.words, other[-1]),
    )
    both_open = name[0] == other[0] == 0
    return sum(1 if word.is_content else 0.25 for word in shared) + 0.5 * both_open
