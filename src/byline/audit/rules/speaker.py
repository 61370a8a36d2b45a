"""A source's `we` or `I` never becomes the owner's voice."""

from collections.abc import Iterator

from byline.audit.case import Case, Fault, Passage, phrases
from byline.audit.naming import calendar_name, is_name, read_names
from byline.audit.rules.attribution import REPORTED
from byline.audit.rules.quotations import unquoted
from byline.audit.words import is_past, stems, vocabulary

FIRST_PERSON = vocabulary("i me my mine myself we us our ours ourselves")
NUMBERED = vocabulary("phase part war type class series title article level stage act tier")
WE = phrases("we")
AUXILIARIES = vocabulary("is are has have had will can now also")


def check(case: Case) -> Iterator[Fault]:
    claim = case.claim
    outside = Passage(unquoted(case.text))
    if spoken := first_person(outside):
        words = outside.words[spoken[0]].text
        yield Fault(f"{words!r} would be the owner speaking; name the source instead", words)
    elif (spoken := first_person(claim)) and not (outside.has(REPORTED) or read_names(outside)):
        words = claim.words[spoken[0]].text
        yield Fault(f"the quotation says {words!r} without saying who speaks", words)
    for number, source, span in case.found(WE) if case.is_cited else ():
        if usurper := _usurper(case, number, source, span[0]):
            yield Fault(f"it is the source's 'we' who does this, not {usurper}", usurper)


def _usurper(case: Case, number: int, source: Passage, we: int) -> str:
    """`At Port Elwin, we doubled fares` is not `Port Elwin doubled fares`."""
    claim = case.claim
    verb = next((at for at in source.rest_of_clause(we) if _is_verb(source, at)), None)
    if verb is None or not (carried := case.carried(number, range(verb, verb + 1))):
        return ""
    at = carried[0] - 1
    while claim.plain_at(at) in AUXILIARIES or claim.plain_at(at).endswith("ly"):
        at -= 1
    if at < 0 or claim.clauses[at] != claim.clauses[carried[0]] or calendar_name(claim, at):
        return ""
    subject = claim.words[at]
    is_passive = is_past(claim.words[carried[0]]) and claim.plain_at(at + 1) in ("is", "are")
    # `A ferry that we built` is `a ferry built`.
    antecedent = we - 1 - (source.plain_at(we - 1) in ("that", "which"))
    is_relative = source.plain_at(antecedent) == subject.plain and source.gap(we) == " "
    # An ordinary noun is seldom taken for the doer, unless it opens the source and nobody is named.
    is_opening = subject.stem in stems(source.words[: min(we, source.rest_of_clause(0).stop)])
    is_doer = not subject.text.islower() or (
        is_opening and not case.voice_stems & stems(claim.words)
    )
    is_other = subject.stem in stems(source.words) - case.voice_stems
    return subject.text if is_other and is_doer and not is_passive and not is_relative else ""


def _is_verb(source: Passage, at: int) -> bool:
    word = source.words[at]
    return word.is_content and word.plain not in AUXILIARIES and not word.plain.endswith("ly")


def first_person(passage: Passage) -> list[int]:
    return [
        index
        for index, word in enumerate(passage.words)
        if word.plain in FIRST_PERSON and not _is_another_word(passage, index)
    ]


def _is_another_word(passage: Passage, index: int) -> bool:
    """The US, Phase I, I/O, i.e., us-east-1, a coal mine."""
    word = passage.words[index]
    if word.text in ("US", "U.S.") or passage.gap(index + 1) in ("/", "-", "."):
        return index + 1 < len(passage.words) or word.is_content or word.text == "U.S."
    if word.plain == "mine":
        return passage.plain_at(index - 1) not in ("of", "is", "was", "are")
    is_numeral = word.text == "I" and index > 0 and passage.gap(index) == " "
    return is_numeral and is_name(passage, index - 1) and passage.plain_at(index - 1) in NUMBERED
