"""Notes that a publisher adds to a page, above or below a text that it may leave as it was."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from textwrap import shorten
from typing import NamedTuple

from byline.patterns import pattern

_THIS_ARTICLE = r"this (?:article|story|post|piece)"
_THIS_PAGE = rf"(?:{_THIS_ARTICLE}|this (?:paper|report))"
_LABELS = r"""(?P<update>updated?|edit(?=:| \())
    |(?P<correction>corrections?(?: (?:&|and) \w+)?|corrected(?=[:,]| \d)|erratum)
    |(?P<clarification>clarification)|(?P<retraction>retraction|retracted|withdrawn(?=:|$)
    |expression of concern)
    |(?P<remark>(?:editor|publisher)\W?s\W? note|note (?:to|from) (?:\w+ )?(?:reader|editor)s?)"""
_LABELLED = pattern(
    rf"""^\W{{0,3}}(?:{_LABELS})\b
    (?:(?P<heading>(?: notice| article)?\W?$)|[\w ,.()/]{{0,40}}(?::|\ ?[—–]|\ -))"""
)
_KINDS = ("update", "correction", "clarification", "retraction", "remark")
_IN_BRACKETS = pattern(rf"(?<=\S )[\[(](?:{_LABELS})\b[\w ,./]{{0,30}}:[^\])]{{1,600}}")
_HAS_BEEN = r"(?:has (?:\w+ )?been|was|is)(?: \w+)?"
# News tells of papers and reports that were retracted, so these two must open the line.
_UNLABELLED = pattern(
    rf"""(?:(?<![“"])\b{_THIS_ARTICLE}|^[^\w“"]{{0,3}}{_THIS_PAGE})
    \ {_HAS_BEEN} (?:retracted|withdrawn)
    |\b(?:retract|withdr[ae]w)\w* {_THIS_ARTICLE}\b
    |^\W{{0,3}}we(?: \w+|.[rv]e)? (?:retract|withdr[ae]w)\w* {_THIS_PAGE}
    |\b{_THIS_ARTICLE} {_HAS_BEEN} (?:amended|corrected)\b"""
)
_MARKED_TITLE = pattern(
    r"^(?:retracted|withdrawn)(?: article)?(?::| [—–-])|[\[(](?:retracted|withdrawn)[\])]"
)
_OF_ITS_PAGE = pattern(rf"\b{_THIS_PAGE}\b")
_MAY_BE_ITS_OWN = re.compile(
    _THIS_PAGE.replace(" ", r"\s+")
    + "|correct(?:ion|ed)|clarification|retract|withdrawn|of concern"
)
_REVERSAL = pattern(
    r"""(?<!\bthe )(?<!\ba )\b(?:called off|cancell?ed|postponed|withdr[ae]wn?|reversed|scrapped
    |overturned|abandoned)\b|\b(?:retract\w+|withdrawing|turned out to be|a hoax
    |expression of concern)\b"""
)
_ADMISSION = pattern(
    r"\b(?:(?P<still>is|are)|was|were) (?:wrong|incorrect|inaccurate|false|fabricated)\b"
)
_TEXT_IS_MENDED = pattern(
    rf"""\b(?:(?:earlier|previous|original|prior) version|misspel(?:led|t)
    |(?:{_THIS_PAGE}|correction\b.{{0,200}}) (?:originally|previously|initially)
    |(?:been|was) (?:updated|corrected|amended|changed))\b"""
)
_ON_EVERY_PAGE = pattern(
    r"""^\W*corrections? (?:policy|(?:&|and) \w+ column)|\bearn (?:an? )?(?:\w+ )?commission
    |\baffiliate links?\b|\b(?:corrects|to correct) (?:\w+ )?(?:errors|mistakes)\b
    |\bremains neutral with regard|\bappears in print\b
    |\b(?:you (?:spot|see|find|notice)|spotted|to report) an? (?:error|mistake|inaccuracy)\b"""
)
_OF_ANOTHER_PAGE = pattern(r"\b(?:last \w+.s|previous) (?:issue|newsletter)\b")
_AGE = pattern(r" \(?(?:\d+|an?) \w+ ago\)?")
_TIMESTAMP = pattern(
    r"""(?:[\W\d]|\bby(?-i:(?: [A-Z]\S+){1,3})|(?<![a-z])(?:updated?|published|at|on|[ap]\.?m|st|nd
    |rd|th|min(?:ute)?s?|read|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}
    |[a-z]{3,6}day|(?-i:[A-Z]{1,3}T|UTC))\b)++"""
)
_FULL_STOP = re.compile(r"(?<=[a-z\d]{2})\. (?=[A-Z])")
_SENTENCE_END = pattern(r"[a-z]{3}[.!]\W?$")
_FEWEST_WORDS, _SHOWN_CHARS = 7, 160


class Note(NamedTuple):
    kind: str  # one of _KINDS, or nothing if it has no label
    lines: tuple[str, ...]

    @property
    def text(self) -> str:
        return without_age(" ".join(self.lines))

    @property
    def withdraws(self) -> bool:
        """It takes back the story, and not just a detail."""
        is_of_old_text = self.kind == "correction" and "version" in self.text
        return bool(_REVERSAL.search(self.text)) and not is_of_old_text

    @property
    def reverses(self) -> bool:
        """It makes the page's own text untrue."""
        admission = _ADMISSION.search(self.text)
        if self.withdraws or (admission and admission["still"] and self.kind != "correction"):
            return True
        return bool(admission or self.kind == "correction") and not self.is_of_a_mended_text

    @property
    def is_of_a_mended_text(self) -> bool:
        return bool(_TEXT_IS_MENDED.search(self.text))

    @property
    def may_repeat_the_error(self) -> bool:
        return self.kind in ("correction", "clarification") or self.is_of_a_mended_text

    @property
    def is_its_pages_own(self) -> bool:
        """Outside the article, an update may be the whole site's, and a heading a menu's."""
        is_sentence = self.text.rstrip('”"’)').endswith(".")
        names_it = _OF_ITS_PAGE.search(self.text)
        if self.lines[1:]:
            return self.kind == "retraction" or bool(is_sentence and names_it)
        is_correction = is_sentence and self.kind in ("correction", "clarification", "retraction")
        return bool(is_correction or names_it or _MARKED_TITLE.match(self.text))


def may_hold_its_own_note(text: str) -> bool:
    """A quick look at a whole page's text, with its lines run together."""
    return bool(_MAY_BE_ITS_OWN.search(text.lower()))


def without_age(text: str) -> str:
    """Its "2 hours ago" would make it new every hour."""
    return _AGE.sub("", text)


def is_on_every_page(text: str) -> bool:
    """By its first sentence, as a real correction may end in an invitation to report others."""
    return bool(_ON_EVERY_PAGE.search(_FULL_STOP.split(text, 1)[0]))


def reversal_in(text: str) -> str:
    """A note that makes the page's own text untrue, or nothing."""
    return next((shown(note.text) for note in notes_on(text) if note.reverses), "")


def update_in(text: str) -> str:
    """A note of later events, which the text below may not know of, or nothing."""
    updates = (note for note in notes_on(text) if note.kind == "update")
    return next((shown(note.text) for note in updates if not note.is_of_a_mended_text), "")


def shown(note: str) -> str:
    return f"“{shorten(note, _SHOWN_CHARS, placeholder='…')}”"


def notes_on(text: str) -> Iterator[Note]:
    """Those of a text whose first line is its title, where "Update:" is only a way to open."""
    title, *lines = text.split("\n")
    if _MARKED_TITLE.search(title):
        yield Note("retraction", (title,))
    yield from notes_among(line for line in lines if line != title)


def notes_among(lines: Iterable[str]) -> Iterator[Note]:
    for line, below in pairwise([*lines, ""]):
        bracketed = (Note(_kind(found), (found[0][1:],)) for found in _IN_BRACKETS.finditer(line))
        for note in filter(None, (_opening_with(line, below), *bracketed)):
            is_beside_the_point = is_on_every_page(note.text) or _OF_ANOTHER_PAGE.search(note.text)
            if note.withdraws or not is_beside_the_point:
                yield note


def _opening_with(line: str, below: str) -> Note | None:
    """A note's words may stand on the line below its heading, or a correction's below its date."""
    if not (found := _LABELLED.match(line)):
        return Note("", (line,)) if _UNLABELLED.search(line) else None
    kind = _kind(found)
    if found["heading"] is not None:
        return None if kind == "update" else Note(kind, (line, below))
    # With no sentence after it, "Updated" only gives the time.
    is_long = found[kind].lower() != "updated" and len(line.split()) >= _FEWEST_WORDS
    is_whole = is_long or _SENTENCE_END.search(line) or _REVERSAL.search(line)
    if is_whole and not _TIMESTAMP.fullmatch(line, found.end(kind)):
        return Note(kind, (line,))
    return Note(kind, (line, below)) if kind == "correction" else None


def _kind(label: re.Match[str]) -> str:
    return next(kind for kind in _KINDS if label[kind])
