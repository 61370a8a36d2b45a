"""Sentences that are quoted together, since one of them is unclear or unfair without the other."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from byline.caveats import is_caveat
from byline.collect.spans import Span
from byline.collect.standalone import FRAGMENT, LEANS, MAX_CHARS, fault_of, leans

_PRONOUN = re.compile(r"(?:It|Its|They|Their|This|These|That)\b")
_MOST_CAVEATS = 2


def ways_to_quote(spans: Sequence[Span], place: int) -> Iterator[Span]:
    """That sentence with the caveats that follow it, then with a sequel that leans on it too."""
    span, *following = spans[place : place + _MOST_CAVEATS + 2]
    while following and is_caveat(span.after) and is_sequel(span, following[0]):
        span = joined(span, following.pop(0))
    if is_caveat(span.after):
        return
    yield span
    for sequel in following[:1]:
        is_close = sequel.line == span.line and sequel.end - span.start <= MAX_CHARS
        is_whole = _PRONOUN.match(sequel.text) and not is_caveat(sequel.after)
        if is_close and is_whole and is_sequel(span, sequel):
            yield joined(span, sequel)


def can_follow(span: Span) -> bool:
    """Whether it may be quoted after the sentence before it.

    A fragment within a paragraph is prose. On a line of its own it is a caption or a button.
    """
    is_prose = span.text != span.paragraph or leans(span)
    return not fault_of(span, but=(LEANS, *FRAGMENT) if is_prose else ())


def is_sequel(span: Span, sequel: Span) -> bool:
    """Whether it comes straight after the span, and at worst leans on it."""
    follows = sequel.start == span.end + 1 and not span.text[-1].isalnum()
    return follows and not (span.quoted or sequel.quoted) and can_follow(sequel)


def joined(span: Span, sequel: Span) -> Span:
    gap = " " if sequel.place else "\n"
    return replace(span, text=f"{span.text}{gap}{sequel.text}", after=sequel.after)
