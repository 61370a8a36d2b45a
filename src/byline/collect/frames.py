"""Lines that the page does not assert, as only their heading, label or layout shows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from byline.collect.grammar import FIRST_HAND
from byline.patterns import pattern
from byline.records.gathered import Passage

_FRAMING_HEADING = pattern(
    r"""^\W{0,3}(?:(?:(?:bugs?|issues?) )?(?:fixed|resolved)(?: bugs| issues)?|(?:bug ?)?fixes
    |removed|deprecated|before|myths?(?:\W.*)?|(?:the )?claims?
    |(?:option|scenario|alternative|proposal) (?:[a-e]|\d+|one|two|three)\b.*
    |(?-i:[A-Z]\w+(?: [A-Z]\w*)?), \d\d(?:, .{2,40})?
    |(?-i:About(?! Th(?:e|is)\b)(?: [A-Z][\w&.,-]*){1,4}))\W?$"""
)
# Under these a page goes on in the present tense about what is not so, no longer or not yet.
_UNREAL_HEADING = pattern(
    r"""^\W{0,3}(?:(?:the|our|an?|some) )?(?:planned|plans? for|roadmap|upcoming|wish ?list
    |future (?:plans|work|releases?)|coming (?:soon|next|later|up|in)|what.s (?:next|coming|planned)
    |next steps|what we(?:.d| would)? (?:want|hope|expect|like)|rumou?r(?:s|ed)|leaks|unconfirmed
    |(?:old|previous|legacy|original) (?:\w+ )?(?:design|system|way|approach|setup|architecture
    |plan|rules?|pric\w+|behaviou?r|version)s?|how it (?:used to|worked)|where we started
    |(?:\w+ ){0,3}(?:not (?:affected|vulnerable|supported|included)|unaffected)|non-goals
    |out of scope|rejected|alternatives considered
    |(?:worked |hypothetical )?example(?!s? of)|scenario)\b(?: \S+){0,3}\W?$"""
)
COMMENTS = pattern(
    r"""^(?:(?:\d+ |reader.?s?.? |your )?(?:comments?|responses|replies)|\d+ (?:responses?
    |thoughts?) (?:to|on) .*|have your say|leave a (?:comment|reply)|join the (?:conversation
    |discussion))(?: \(\d+\))?:?$"""
)
_LABEL_WORDS = 6
# An author sets out a view as if it were true, and only then says whose it is.
_DISOWNING = pattern(
    r"""(?:^|(?<=[.!?] ))(?:or so |so (?:runs|goes|says) |none of (?:it|this|that) is true
    |(?:at least,? )?(?:that|such)(?:, at least,)?(?:.s| is| was)(?:,? at least,?)?
    \ (?:the (?:story|claim|pitch|theory|promise|rumou?r|sales pitch)\b
    |(?:what|how) [^.]{0,40}(?:claims?|would have (?:you|us) believe|tells? it)\b)
    |(?:it|that|this|the (?:plan|motion|amendment|proposal|bill)) was (?:\w+ly )?(?:defeated
    |rejected|voted down|thrown out)\b|that was (?:[^.]{0,60} years ago|(?:back )?in \d{4}|then)\b
    |all of (?:that|this) comes from\b)"""
)
_GUEST = pattern(r"\bguest (?:blog )?(?:post|blog|article|column|essay) (?:is |was )?(?:by|from)\b")
_INTERVIEWER = re.compile(r"Your?\b.*\?$")
_SPEAKER_LABEL = re.compile(r"((?:[A-Z][\w.’'-]* ){0,2}[A-Z][\w’'-]*): ")


def framed_lines(passages: Sequence[Passage], quotations: str) -> set[int]:
    """By number. `quotations` is all that the page sets in quotation marks."""
    labels = [found[1] if (found := _SPEAKER_LABEL.match(p.text)) else "" for p in passages]
    speakers = {label for label, uses in Counter(labels).items() if label and uses > 1}
    framed, is_under, is_labelled = set(_disowned(passages)), False, False
    has_guest = any(_GUEST.search(passage.text) for passage in passages)
    for number, (passage, label) in enumerate(zip(passages, labels, strict=True)):
        if passage.kind == "heading":
            is_under = _frames(passage.text) or bool(COMMENTS.match(passage.text))
            is_labelled = False
        elif heads_a_section(passage):
            # It may be only a caption or a button, so it ends no true heading's frame.
            is_labelled = _frames(passage.text)
        # In a dialogue, an answer runs on over paragraphs that do not name its speaker.
        is_under = is_under or (len(speakers) > 1 and label in speakers)
        is_pulled = passage.text[:1].isalnum() and passage.text.rstrip(".") in quotations
        is_personal = _INTERVIEWER.match(passage.text) or (
            has_guest and FIRST_HAND.search(passage.text)
        )
        if is_under or is_labelled or " " in label or is_pulled or is_personal:
            framed.add(number)
    return framed


def heads_a_section(passage: Passage) -> bool:
    """Many sites set a heading as a short paragraph in bold."""
    text = passage.text
    is_label = len(text.split()) <= _LABEL_WORDS and text[-1:].isalnum() and text.isascii()
    return passage.kind == "heading" or (passage.kind == "prose" and is_label)


def _frames(heading: str) -> bool:
    return bool(_FRAMING_HEADING.match(heading) or _UNREAL_HEADING.match(heading))


def _disowned(passages: Sequence[Passage]) -> Iterator[int]:
    for number, passage in enumerate(passages):
        if found := _DISOWNING.search(passage.text):
            yield number if found.start() else number - 1
