"""What a page has gained since it was quoted.

A story can be taken back in any words, so while a draft waits, every new passage counts. A post
that is up is flagged only for one that reads like a second thought.
"""

from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from byline.audit.words import split_sentences
from byline.collect.rereading import Rereading
from byline.corrections import is_on_every_page, without_age
from byline.patterns import pattern
from byline.terms import terms, words

_DOUBTING = pattern(
    r"""\b(?:retract|withdr[ae]w|(?:in)?correct|erratum|wrong|false|untrue|fabricat|mis(?:take|stat
    |report|lead|quot|read)|inaccura|erroneous|in error|apologi[sz]|sorry|regret|hoax|amend|clarif
    |den(?:ies|ied|ial)|disput|called off|cancell?ed|postponed|abandoned|scrapped|reversed|paused
    |suspended|pulled|yanked|rolled back|no longer|invalid|unreliable|under review
    |expression of concern)"""
)
_AFTERWORD = pattern(
    r"""\b(?:this (?:\S+ ){0,2}(?:article|story|post|piece)|(?:earlier|previous) version
    |(?:after|since) (?:\w+ ){0,3}publi(?:cation|shed|shing))\b
    |(?:^\W*|[\[(])(?:\S+ ){0,3}(?:(?:update|edit|note|record|addendum)d?\b[^.]{0,30}:|p\.?s\b)"""
)
_AFTERWORD_HEADING = pattern(r"^(?:\S+ ){0,3}(?:update|edit|addendum|postscript|for the record)\b")
_ROUTINE = pattern(
    r"""\b(?:subscribe\b|sign up|newsletter|cookies|thanks? (?:you )?for|reporting by
    |not (?:immediately )?respond|updated (?:with|to (?:add|include)) (?:\w+ )?(?:comment|photo))"""
)
_FEWEST_SMALL_WORDS = 4
_SAME_SENTENCE, _FEWEST_SHARED, _MOST_HEADING_CHARS = 0.75, 2, 40
# These bound the time that a page written wholly afresh can take.
_MOST_LINES, _MOST_LINE_CHARS, _MOST_COMPARED, _MOST_CHARS = 200, 2000, 60, 200_000


class Addition(NamedTuple):
    text: str
    is_a_second_thought: bool


def additions(before: Rereading, now: Rereading) -> Iterator[Addition]:
    """In the page's order, one for each line that has a new sentence."""
    title, *old_article = before.text.split("\n")
    subject, lines = set(terms(title)), now.surroundings.own
    opening = next((line for line in old_article if line.endswith(".")), "")
    top = lines.index(opening) if opening in lines else 0
    for place, new in _new_passages(before, now):
        is_headed = place and _is_an_afterwords_heading(lines[place - 1])
        is_afterword = is_headed or _AFTERWORD.search(new) or _AFTERWORD.match(lines[place])
        is_doubting = _DOUBTING.search(new)
        if lines[place] in now.surroundings.in_article or lines[place] in now.text:
            yield Addition(new, bool(place < top or is_afterword or is_doubting))
        elif is_doubting and (is_afterword or len(subject & set(terms(new))) >= _FEWEST_SHARED):
            yield Addition(new, True)


def _new_passages(before: Rereading, now: Rereading) -> Iterator[tuple[int, str]]:
    """The new sentences of each line, with its place among the page's own."""
    old = {*before.text.split("\n"), *before.surroundings.everything, *before.surroundings.own}
    titles = tuple(filter(None, (now.title, now.surroundings.headline)))
    changed = [
        (place, line)
        for place, line in enumerate(now.surroundings.own)
        if line not in old and not (line.startswith(titles) and not line.endswith("."))
    ]
    if not changed:
        return
    gone = old.difference(now.surroundings.everything)
    reworded = split_sentences("\n".join(line for line in before.surroundings.own if line in gone))
    said = _letters(" ".join([before.text, *before.surroundings.everything])[:_MOST_CHARS])
    for place, line in changed[:_MOST_LINES]:
        sentences = () if is_on_every_page(line) else split_sentences(line[:_MOST_LINE_CHARS])
        if new := [sentence for sentence in sentences if _is_news(sentence, said, reworded)]:
            yield place, without_age(" ".join(new))


def _is_news(sentence: str, said: str, reworded: list[str]) -> bool:
    """A mended sentence is none, unless it has gained a doubt."""
    if _letters(sentence) in said or not _is_prose(sentence):
        return False
    twin = "".join(get_close_matches(sentence, reworded[:_MOST_COMPARED], 1, _SAME_SENTENCE))
    return bool(_doubts(sentence) - _doubts(twin)) or not (twin or _ROUTINE.search(sentence))


def _is_prose(text: str) -> bool:
    """A byline, a date or a counter has few words in small letters."""
    small = sum(word.isalpha() and not word[0].isupper() for word in text.split())
    return small >= _FEWEST_SMALL_WORDS or "。" in text or bool(_doubts(text))


def _is_an_afterwords_heading(line: str) -> bool:
    return len(line) <= _MOST_HEADING_CHARS and bool(_AFTERWORD_HEADING.match(line))


def _letters(text: str) -> str:
    return "".join(words(text))


def _doubts(text: str) -> Counter[str]:
    return Counter(_DOUBTING.findall(text.lower()))
