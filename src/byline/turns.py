"""Sentences that take back part of the one before, which would mislead if it were told alone."""

import re

_TURN = re.compile(
    r"^(?:But|However|Yet|Unfortunately|Except|Nevertheless|Nonetheless)\b"
    r"|^(?:Still|That said|Even so|On the other hand),"
    r"|, however[,.]"
)
# "But why?" and a heading only move the page on.
_FULL_STOP = re.compile(r"\.[”\"’)]*$")


def is_turn(sentence: str) -> bool:
    return bool(_TURN.search(sentence) and _FULL_STOP.search(sentence))
