"""Lines that the page does not assert, as only their heading, label or layout shows."""

import re
from collections import Counter
from collections.abc import Sequence

from byline.collect.terms import pattern
from byline.records.gathered import Passage

_FRAMING_HEADING = pattern(
    r"""^\W{0,3}(?:(?:(?:bugs?|issues?) )?(?:fixed|resolved)(?: bugs| issues)?|(?:bug ?)?fixes
    |removed|deprecated|before|myths?(?:\W.*)?|(?:the )?claims?
    |(?:option|scenario|alternative|proposal) (?:[a-e]|\d+|one|two|three)\b.*
    |(?-i:[A-Z]\w+(?: [A-Z]\w*)?), \d\d(?:, .{2,40})?)\W?$"""
)
_SPEAKER_LABEL = re.compile(r"((?:[A-Z][\w.’'-]* ){0,2}[A-Z][\w’'-]*): ")


def framed_lines(passages: Sequence[Passage], quotations: str) -> set[int]:
    """By number. `quotations` is all that the page sets in quotation marks."""
    labels = [found[1] if (found := _SPEAKER_LABEL.match(p.text)) else "" for p in passages]
    turns = Counter(filter(None, labels))
    speakers = {label for label in turns if turns[label] > 1}
    framed, is_under = set(), False
    for number, (passage, label) in enumerate(zip(passages, labels, strict=True)):
        if passage.kind == "heading":
            is_under = bool(_FRAMING_HEADING.match(passage.text))
        # In a dialogue, a speaker's turn runs on over paragraphs that do not name them.
        is_under = is_under or (len(speakers) > 1 and label in speakers)
        is_pulled = passage.text[:1].isalnum() and passage.text.rstrip(".") in quotations
        if is_under or " " in label or is_pulled:
            framed.add(number)
    return framed
