"""What a reader must have met before a sentence makes sense, since a post skips the rest."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from byline.collect.grammar import FIRST_HAND, glossed_names, names_in, short_names
from byline.collect.spans import Span
from byline.collect.standalone import under_a_lead
from byline.patterns import pattern
from byline.terms import terms

_DEFINITE = re.compile(
    r"\b[Tt]he (?:new |two |three )?([a-z]{3,})\b(?! (?:of|that|[a-z]+ of|[A-Z]))"
)
# "The company" and its like are whatever the opening was about.
_UNDERSTOOD = frozenset(
    terms("company startup team researchers authors study paper report project results model deal")
)
_SOMEBODY = re.compile(
    r"\b[Tt]he (?:company|firm|startup|group|agency|bank|club|model|product|deal|study)\b"
    r"(?! of| that)"
)
_SOMETHING = re.compile(r"The ((?:[a-z-]+ ){1,2})")
_EARLY_CHARS = 80
_FEWEST_SHARED = 2
# These head more about the page's own subject.
_PLAIN_HEADING = pattern(
    r"""^(?:what|why|how)\b|\b(?:highlights|in this (?:release|version|update)
    |new features|key (?:features|findings|points|numbers)|improvements|results
    |availability|pricing|summary)\b"""
)


class Needs(NamedTuple):
    """Each is a set of terms."""

    names: frozenset[str] = frozenset()  # the rest of "Okafor", or what initials stand for
    things: frozenset[str] = frozenset()  # "the parser" needs a parser
    pointed_at: frozenset[str] = frozenset()  # "these parsers" needs them in the lead just above


class Introductions:
    """How one page brings in its names."""

    def __init__(self, spans: Sequence[Span]) -> None:
        self._short = short_names(span.text for span in spans)
        self._glossed = glossed_names(span.text for span in spans)

    def needs_of(self, span: Span) -> Needs:
        text, words, short = span.text, re.findall(r"\w+", span.text), self._short
        halved = [short[word] for word in words if word in short and short[word] not in text]
        unexplained = [word for word in words if self._glossed.get(word, text) not in text]
        return Needs(
            names=frozenset(terms(" ".join(halved + unexplained))),
            things=frozenset(terms(" ".join(_DEFINITE.findall(text[:60])[:1]))) - _UNDERSTOOD,
            pointed_at=frozenset(terms(under_a_lead(span)[1])),
        )


def name_terms(text: str) -> set[str]:
    return set(terms(" ".join(names_in(text))))


def subject_terms(sentence: str) -> set[str]:
    """The names among its first words."""
    return name_terms(" ".join(sentence.split()[:5]))


def may_mean_another(span: Span, introduced: frozenset[str], top: int = 0) -> bool:
    """Further down a page "the company" or "the engines" can be a rival's, unseen in a post.

    `top` is the line of what the post has said before it.
    """
    if span.line == top or (span.line == top + 1 and span.place == 0):
        return False
    strangers = name_terms(span.before) - introduced
    # Late in a sentence, it means whom the sentence has named. Early, that may be "Unlike X, …".
    if (somebody := _SOMEBODY.search(span.text)) and (
        somebody.end() <= _EARLY_CHARS or not name_terms(span.text[: somebody.start()]) & introduced
    ):
        return bool(strangers or not subject_terms(span.before))
    thing = _SOMETHING.match(span.text)
    return bool(strangers and thing and set(terms(thing[1])) & set(terms(span.before)))


def takes_its_subject_from_above(span: Span, lead: Span, introduced: frozenset[str]) -> bool:
    """Past a heading or within a paragraph, only the lines above may say what it speaks of."""
    is_on_subject = span.heading == lead.heading or _PLAIN_HEADING.search(span.heading)
    if is_on_subject and (span.line == lead.line or not span.place):
        return False
    shared = introduced.intersection(terms(span.text))
    is_named = bool(shared & name_terms(span.text) or FIRST_HAND.search(span.text))
    return span.english and not is_named and len(shared) < _FEWEST_SHARED
