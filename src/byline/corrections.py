"""Notes that a publisher adds to a page, above or below a text that it may leave as it was."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from textwrap import shorten
from typing import NamedTuple

from byline.patterns import pattern

_THIS_PAGE = r"this (?:article|story|post|piece|paper|report)"
_HEADING = r"correction|clarification|retraction|editor.s note"
_NOTE = pattern(
    rf"""^\W{{0,3}}(?:
    (?P<label>updated?|retracted|{_HEADING})\b[\w ,.()/]{{0,40}}(?::|\ ?[—–]|\ -)
    |(?P<heading>{_HEADING})(?: notice)?\W?$
    |{_THIS_PAGE} (?:has been|was) (?:retracted|withdrawn)
    |we(?: have|.ve)? (?:retracted|withdrawn|withdrew) {_THIS_PAGE})"""
)
_OF_ITS_PAGE = pattern(rf"\b{_THIS_PAGE}\b")
_REVERSAL = pattern(
    r"""(?<!\bthe )(?<!\ba )\b(?:called off|cancell?ed|postponed|withdr[ae]wn?|reversed|scrapped
    |overturned|abandoned)\b|\b(?:retract\w+|turned out to be|a hoax)\b"""
)
_ADMISSION = pattern(
    r"\b(?:(?P<still>is|are)|was|were) (?:wrong|incorrect|inaccurate|false|fabricated)\b"
)
_TEXT_IS_MENDED = pattern(
    rf"""\b(?:(?:earlier|previous|original|prior) version|misspel(?:led|t)
    |(?:{_THIS_PAGE}|correction\b.{{0,200}}) (?:originally|previously|initially)
    |(?:been|was) (?:updated|corrected|amended|changed))\b"""
)
_INVITATION = pattern(
    r"""^\W*correction policy
    |\b(?:you (?:spot|see|find|notice)|spotted|to report) an? (?:error|mistake|inaccuracy)\b"""
)
_AGE = pattern(r" \(?(?:\d+|an?) \w+ ago\)?")
_SENTENCE_END = pattern(r"[a-z]{3}[.!]\W?$")
_FEWEST_WORDS, _SHOWN_CHARS = 7, 160


class Note(NamedTuple):
    label: str
    lines: tuple[str, ...]

    @property
    def text(self) -> str:
        """Without its age, which would make it a new note every hour."""
        return _AGE.sub("", " ".join(self.lines))

    @property
    def withdraws(self) -> bool:
        """It takes back the story, and not just a detail."""
        is_of_old_text = self.label == "correction" and "version" in self.text
        return bool(_REVERSAL.search(self.text)) and not is_of_old_text

    @property
    def reverses(self) -> bool:
        """It makes the page's own text untrue."""
        admission = _ADMISSION.search(self.text)
        if self.withdraws or (admission and admission["still"] and self.label != "correction"):
            return True
        return bool(admission or self.label == "correction") and not self.is_of_a_mended_text

    @property
    def is_of_a_mended_text(self) -> bool:
        return bool(_TEXT_IS_MENDED.search(self.text))

    @property
    def may_repeat_the_error(self) -> bool:
        return self.label in ("correction", "clarification") or self.is_of_a_mended_text

    @property
    def names_its_page(self) -> bool:
        return bool(_OF_ITS_PAGE.search(self.text))


def may_name_its_page(text: str) -> bool:
    """A quick look at a whole page's text, with its lines run together."""
    return bool(re.search(_THIS_PAGE.replace(" ", r"\s+"), text.lower()))


def reversal_in(text: str) -> str:
    """A note that makes the page's own text untrue, or nothing."""
    return next((shown(note.text) for note in notes_on(text) if note.reverses), "")


def update_in(text: str) -> str:
    """A note of later events, which the text below may not know of, or nothing."""
    updates = (note for note in notes_on(text) if note.label in ("update", "updated"))
    return next((shown(note.text) for note in updates if not note.is_of_a_mended_text), "")


def shown(note: str) -> str:
    return f"“{shorten(note, _SHOWN_CHARS, placeholder='…')}”"


def notes_on(text: str) -> Iterator[Note]:
    """Those of a text whose first line is its title."""
    return notes_among(text.split("\n")[1:])


def notes_among(lines: Iterable[str]) -> Iterator[Note]:
    """A note's words may stand on the line below its heading, or a correction's below its date."""
    for line, below in pairwise([*lines, ""]):
        if found := _NOTE.match(line):
            label = (found["label"] or found["heading"] or "").lower()
            # With no sentence after it, "Updated" only gives the time.
            is_long = label != "updated" and len(line.split()) >= _FEWEST_WORDS
            is_whole = is_long or _SENTENCE_END.search(line) or _REVERSAL.search(line)
            if is_whole and not found["heading"]:
                note = Note(label, (line,))
            elif found["heading"] or label == "correction":
                note = Note(label, (line, below))
            else:
                continue
            if note.withdraws or not _INVITATION.search(note.text):
                yield note
