"""The rules of the owner's voice that code can enforce."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import regex

from byline.config.writing import VoiceSettings
from byline.records.written import Finding, Sentence
from byline.unwanted import find_phrase

_EMOJI = regex.compile(r"(?=\p{Emoji_Presentation}|\p{Extended_Pictographic}\uFE0F)\X")
_QUOTATION = re.compile(r"“[^”]*”")
# A post is read a day or more after its source was written.
_RELATIVE_DAYS = ("today", "tonight", "yesterday", "tomorrow", "this morning", "last night")
_NEWS_WORDS = ("breaking news", "this week", "this month", "has just", "have just")
_OWN_NEWS_WORDS = ("just", "now", "newly", "latest", "recently", "announces", "launches")


def voice_findings(sentence: Sentence, voice: VoiceSettings, evergreen: bool) -> Iterator[Finding]:
    """A source may write as it likes inside quotation marks, short of a banned phrase."""
    text = sentence.text
    own = _QUOTATION.sub("…", text) if sentence.kind in ("claim", "take") else ""
    rules = (
        (text, voice.banned, "is a banned phrase"),
        (own, _cliches() if voice.ban_cliches else (), "is a cliché"),
        (own, _RELATIVE_DAYS, "will be wrong on the day this is read"),
        (text, _RELATIVE_DAYS + _NEWS_WORDS if evergreen else (), "words an old page as news"),
        (own, _OWN_NEWS_WORDS if evergreen else (), "words an old page as news"),
    )
    for searched, phrases, fault in rules:
        if found := find_phrase(searched, phrases):
            yield Finding("voice", f"“{found}” {fault}", found)
    if len(emoji := _EMOJI.findall(text)) > voice.emoji:
        yield Finding("voice", "it has too many emoji", "".join(emoji))
    if count_words(own) > voice.sentence_words:
        yield Finding("voice", f"it is longer than {voice.sentence_words} words")


def counts_from_its_day(text: str) -> bool:
    return bool(find_phrase(text, _RELATIVE_DAYS))


def count_words(text: str) -> int:
    """In scripts without spaces, two characters make about one word."""
    unspaced = len(regex.findall(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]", text))
    return len(text.split()) + unspaced // 2


@cache
def _cliches() -> tuple[str, ...]:
    lines = Path(__file__).with_name("cliches.txt").read_text(encoding="utf-8").splitlines()
    return tuple(line for line in lines if not line.startswith("#"))
