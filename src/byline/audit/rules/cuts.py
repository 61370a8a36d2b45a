"""A cited fact is not cut in the middle of a phrase, where what is left says something else."""

import re
from collections.abc import Iterator

from byline.audit.case import Case, Fault, Passage, leading, phrases
from byline.audit.naming import is_name
from byline.audit.rules.negation import NEGATION
from byline.audit.words import is_past, stems, vocabulary

BAN = phrases("ban(?:s|ned|ning)?, prohibit*, forb[ia]d*, bar(?:s|red), block(?:s|ed)")
SCOPE = re.compile(
    r"^(?:among|under|outside|during|across|in(?! addition| fact| short| total| \w+ \d| \d)"
    r"|for(?! example| instance| (?:\w+ ){0,3}(?:time|days|weeks|months|years|decades|part) )) "
)
NARROWS = vocabulary("from in on for with that")
NO_NOUN = vocabulary(
    """today now yesterday tomorrow already still again alone only first even ever yet later
    earlier last next well together before after since until without against like including
    using rather instead around outside inside behind beyond toward towards more most less plus
    number"""
)


def check(case: Case) -> Iterator[Fault]:
    for number, source in case.restated.items() if case.is_cited else ():
        for find in (_heads, _likenesses, _members, _scopes, _openings):
            for span in find(case, number, source):
                words = source.spell(span)
                yield Fault(f"leaving out {words!r} changes the meaning", words)


def _heads(case: Case, number: int, source: Passage) -> Iterator[range]:
    """`A rise in bug reports` is no rise in bugs, and `the Norvane Cup team` is not Norvane."""
    for index in case.carried(number, range(len(source.words))):
        at = case.places[index].word
        nouns = leading(source.phrase_after(at), lambda later: _continues_a_noun(source, later))
        lost = _lost(case, source, at + 1)[: len(nouns)]
        if not lost or not _is_noun(source, at):
            continue
        if source.words[at].text.islower():
            ends_there = not case.claim.phrase_after(index)
            if lost == nouns and ends_there and case.places[index].run > 2:
                yield lost
        # One word less is a short form, as `Norvane` is for `Norvane Labs`.
        elif len(lost) > 1 and source.gap(at + 1) == " " and _resumes(case, index, lost.stop):
            yield lost


def _resumes(case: Case, index: int, at: int) -> bool:
    """Whether the claim's next word comes from here in the source, or just after."""
    place = case.places.get(index + 1)
    return place is not None and 0 <= place.word - at < 3


def _is_noun(source: Passage, at: int) -> bool:
    """As near as can be told without a parser."""
    word = source.words[at]
    is_other = is_past(word) or word.plain in NO_NOUN or word.plain.endswith(("ly", "ing"))
    return not is_other and not word.is_number and len(word.text) > 1


def _continues_a_noun(source: Passage, at: int) -> bool:
    """After a plural, or with an -s after the subject, a word is more likely the verb."""
    opening = source.words[source.clauses.index(source.clauses[at]) : at]
    is_subject = all(word.is_content and not is_past(word) for word in opening[1:])
    is_verb = source.plain_at(at - 1).endswith("s") or (
        is_subject and source.plain_at(at)[-1] == "s"
    )
    return _is_noun(source, at) and not is_verb


def _likenesses(case: Case, _number: int, source: Passage) -> Iterator[range]:
    """`Has the same battery as` is not `is the same as`."""
    for at, word in enumerate(source.words):
        if word.plain == "same" and "same" in case.claim.plain.split():
            phrase = source.phrase_after(at)
            if phrase and phrase[-1] in _lost(case, source, at + 1):
                yield phrase


def _members(case: Case, number: int, source: Passage) -> Iterator[range]:
    """`Danish yards Holm and Irish-owned Tolliver` are not `Danish yards Holm and Tolliver`."""
    claim = case.claim
    for index in case.carried(number, range(1, len(source.words))):
        at = case.places[index].word
        start = at + 1 + (source.plain_at(at + 1) in ("and", "or"))
        is_listed = start > at + 1 or "," in source.gap(start)
        lost = _lost(case, source, start) if is_listed and is_name(source, at) else range(0)
        if not lost or lost.stop == len(source.words) or not is_name(source, lost.stop):
            continue
        if source.plain_at(lost[-1]) in NO_NOUN:
            continue
        follows = case.carried(number, range(lost.stop, lost.stop + 1))
        is_described = any(
            word.is_content and word.plain.endswith("s") for word in claim.words[:index]
        )
        if (
            follows
            and 0 < follows[0] - index < 3
            and is_described
            and "," not in source.gap(lost.stop)
        ):
            yield lost


def _scopes(case: Case, number: int, source: Passage) -> Iterator[range]:
    """What is denied or banned grows as it is cut: `bans phones in class`, `bans phones`."""
    for phrase in (NEGATION, BAN):
        for span in source.find(phrase) if case.claim.has(phrase) else ():
            scope = source.rest_of_clause(span[-1])
            kept = [case.places[index].word for index in case.carried(number, scope)]
            if not kept or source.plain_at(after := max(kept) + 1) not in NARROWS:
                continue
            rest = range(after, scope.stop)
            if stems(source.words[at] for at in rest) and not _is_reworded(case, number, max(kept)):
                yield rest


def _openings(case: Case, number: int, source: Passage) -> Iterator[range]:
    """`For paying users, it is twice as fast` holds for nobody else."""
    opening = range(source.rest_of_clause(0).stop)
    is_dropped = not stems(source.words[at] for at in opening) & stems(case.claim.words)
    is_restated = case.carried(number, range(opening.stop, len(source.words)))
    if source.has(SCOPE) and is_dropped and is_restated:
        yield opening


def _is_reworded(case: Case, number: int, at: int) -> bool:
    """Whether the claim goes on from this word of the source in words of its own."""
    rest = case.claim.rest_of_clause(case.carried(number, range(at, at + 1))[-1])
    return any(case.claim.words[index].is_content and index not in case.places for index in rest)


def _lost(case: Case, source: Passage, start: int) -> range:
    """The content words from here on, for as long as the claim lacks them."""
    missing = stems(source.words) - stems(case.claim.words)
    return leading(range(start, len(source.words)), lambda at: source.words[at].stem in missing)
