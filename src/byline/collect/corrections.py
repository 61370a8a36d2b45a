"""Notes that a publisher adds to a page, above or below a text that it leaves as it was."""

from collections.abc import Iterator
from textwrap import shorten

from byline.terms import pattern

_NOTE = pattern(
    r"""^\W{0,3}(?:(?P<label>updated?|correction|clarification|retraction|retracted|editor.s note)\b
    [\w ,.()/]{0,40}(?::|\ ?[—–]|\ -)
    |this (?:article|story|post|piece|paper) (?:has been|was) (?:retracted|withdrawn))"""
)
_REVERSAL = pattern(
    r"""\b(?:called off|cancell?ed|postponed|withdr[ae]wn?|retract\w+|reversed|scrapped|overturned
    |abandoned|turned out to be|a hoax)\b"""
)
_TEXT_IS_MENDED = pattern(
    r"""\b(?:(?:earlier|previous|original|prior) version|originally|previously|initially
    |(?:been|was) (?:updated|corrected|amended|changed))\b"""
)
_SENTENCE_END = pattern(r"[a-z]{3}[.!]\W?$")
_FEWEST_WORDS, _SHOWN_CHARS = 7, 160


def reversal_in(text: str) -> str:
    """A note that makes the page's own text untrue, or nothing."""
    for label, note in _notes(text):
        if label == "correction" and not _TEXT_IS_MENDED.search(note):
            return shown(note)
        if _REVERSAL.search(note) and not (label == "correction" and "version" in note):
            return shown(note)
    return ""


def update_in(text: str) -> str:
    """A note of later events, which the text below may not know of, or nothing."""
    # With no sentence after it, "Updated" only gives the time.
    notes = (
        note
        for label, note in _notes(text)
        if label == "update" or (label == "updated" and _SENTENCE_END.search(note))
    )
    return next((shown(note) for note in notes if not _TEXT_IS_MENDED.search(note)), "")


def shown(note: str) -> str:
    return f"“{shorten(note, _SHOWN_CHARS, placeholder='…')}”"


def _notes(text: str) -> Iterator[tuple[str, str]]:
    """Each with its label. A correction's words may stand on the line below its date."""
    _title, *lines = text.split("\n")
    for line, below in zip(lines, [*lines[1:], ""], strict=False):
        if found := _NOTE.match(line):
            label = (found["label"] or "").lower()
            if len(line.split()) >= _FEWEST_WORDS or _REVERSAL.search(line):
                yield label, line
            elif label == "correction":
                yield label, f"{line} {below}"
