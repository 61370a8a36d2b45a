"""A source's `we` or `I` never becomes the owner's voice."""

from collections.abc import Iterator

from byline.audit.case import Case, Fault, Passage
from byline.audit.naming import is_name, read_names
from byline.audit.rules.attribution import REPORTED
from byline.audit.rules.quotations import unquoted
from byline.audit.words import vocabulary

FIRST_PERSON = vocabulary("i me my mine myself we us our ours ourselves")


def check(case: Case) -> Iterator[Fault]:
    claim = case.claim
    outside = Passage(unquoted(case.text))
    if spoken := first_person(outside):
        words = outside.words[spoken[0]].text
        yield Fault(f"{words!r} would be the owner speaking; name the source instead", words)
    elif (spoken := first_person(claim)) and not (outside.has(REPORTED) or read_names(outside)):
        words = claim.words[spoken[0]].text
        yield Fault(f"the quotation says {words!r} without saying who speaks", words)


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


NUMBERED = vocabulary("phase part war type class series title article level stage act tier")
