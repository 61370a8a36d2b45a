"""Sentences that take back part of what came before, which would mislead if it were told alone."""

import re

_CAVEAT = re.compile(
    r"^(?:But|However|Yet|Unfortunately|Except|Nevertheless|Nonetheless|Only|Neither|None of)\b"
    r"|^(?:Still|That said|Even so|On the other hand),"
    r"|, however[,.]"
    r"|\bputs? (?:the|that) (?:true |real )?(?:figure|number|total|turnout|toll) (?:at|closer)\b"
)
_SAID = r"(?:said|says|told|called|calls|insist(?:s|ed))"
_UNTRUE = (
    r"(?:false|untrue|wrong|incorrect|inaccurate|baseless|unfounded|fabricated|nonsense"
    r"|misleading|rigged|without merit|not (?:true|the case)|a (?:forgery|fake|hoax|lie))"
)
_CLAIM = r"(?:claim|allegation|accusation|report|charge|complaint|finding|figure|account|story)s?"
_DENIAL = re.compile(
    # Not "he was denied any help".
    r"(?<!\b(?:was|are)\s)(?<!\b(?:were|been)\s)(?<!\b(?:is|be)\s)"
    rf"\b(?:denie[sd]|disput(?:es|ed)) (?:this|that|it|any|all|\w+ing|(?:\w+ ){{1,2}}{_CLAIM})\b"
    rf"|\b(?:reject|dismiss|refut)(?:e?s|ed) (?:\w+ ){{1,2}}(?:claim|allegation|accusation)s?\b"
    rf"|\b{_SAID} (?:that )?(?:this|that|it|the (?:\S+ ){{0,2}}\S+) (?:(?:is|was|are|were) )?"
    rf"(?:\w+ly )?[“\"‘']?(?:\w+ly )?{_UNTRUE}\b(?= and| or|[^\w -])"
    rf"|^[“\"‘'](?:(?:This|That|It|The\w* {_CLAIM}) (?:is|was|are|were) (?:\w+ly )?{_UNTRUE}"
    r"|None of \w+ is true)"
    rf"[,.][”\"’'] (?:\S+ ){{0,4}}{_SAID}\b"
    rf"|^(?:This|That|The\w*) {_CLAIM} (?:is|was|are|were) (?:\w+ly )?{_UNTRUE}, .* {_SAID}\."
    r"|\b[Rr]ate[ds]? th\w+ (?:claim|statement|post)s? (?:as )?(?:[Mm]ostly )?[Ff]alse\b"
    r"|^(?:Our )?(?:[Vv]erdict|[Rr]uling|[Rr]ating)\W{1,3}(?:Mostly )?(?:False|Misleading)\b"
)
_TWO_SIDES = re.compile(r"\b(?:[Bb]ut|[Dd]espite) |, [Yy]et ")
# "But why?" and a heading only move the page on.
_FULL_STOP = re.compile(r"\.[”\"’')]*$")


def is_caveat(sentence: str) -> bool:
    return bool(_CAVEAT.search(sentence) and _FULL_STOP.search(sentence)) or is_denial(sentence)


def has_two_sides(headline: str) -> bool:
    return bool(_TWO_SIDES.search(headline))


def is_denial(sentence: str) -> bool:
    """Whether it reports that somebody calls a claim false."""
    return bool(_DENIAL.search(sentence))
