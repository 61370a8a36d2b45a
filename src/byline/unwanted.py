"""The owner's muted terms and banned phrases, found in a text."""

import re
from collections.abc import Sequence
from functools import cache

from byline.terms import stem, words

MUTED = "mentions the muted term"


def find_phrase(text: str, phrases: tuple[str, ...]) -> str:
    """The first of them that it holds, as it spells it, or nothing."""
    found = _pattern(phrases).search(text.replace("’", "'"))
    return found[0] if found else ""


def why_muted(text: str, muted: Sequence[str]) -> str:
    """Nothing, unless it holds a muted term: as whole words, in any case or inflection."""

    def spelled(text: str) -> str:
        return f" {' '.join(map(stem, words(text)))} "

    stems = spelled(text) if muted else ""
    for term in filter(None, map(str.strip, muted)):
        plural = "s?" if len(term) > 2 else ""
        as_typed = re.search(rf"(?<!\w){re.escape(term)}{plural}(?!\w)", text, re.IGNORECASE)
        if as_typed or (_is_all_words(term) and spelled(term) in stems):
            return f"{MUTED} “{term}”"
    return ""


def _is_all_words(term: str) -> bool:
    """Cut into words, "e-bike" would mute every bike, and ".NET" every net."""
    kept, typed = (sum(map(str.isalnum, text)) for text in ("".join(words(term)), term))
    return 0 < typed <= kept and not re.search(r"[+#]|^\W", term)


@cache
def _pattern(phrases: tuple[str, ...]) -> re.Pattern[str]:
    """Whole words in any case, with a space or a hyphen between them; `*` is any ending."""
    spelled = (re.findall(r"[^\s-]+", phrase.replace("’", "'")) for phrase in phrases)
    options = [r"[\s‑-]+".join(map(re.escape, words)) for words in spelled if words]
    choice = "|".join(options).replace(r"\*", r"\w*") or "(?!)"
    return re.compile(rf"(?<![a-zà-ÿ\d])(?:{choice})(?![a-zà-ÿ\d])", re.IGNORECASE)
