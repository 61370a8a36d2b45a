"""Sentences as readers see them. Code, never a model, adds quotation marks and attribution."""

import re
from collections.abc import Sequence

from byline.records.written import Draft, Sentence

_AUTHORS = "The authors "


def attributed(sentences: Sequence[Sentence]) -> list[str]:
    """One string a sentence. Call it on exactly the sentences that will stand together."""
    texts: list[str] = []
    named: set[str] = set()
    previous, day = None, ""
    for sentence in sentences:
        who = sentence.attribution
        if not (previous and previous.attribution == who):
            day = ""
        if sentence.day not in ("", day):
            day = sentence.day
            texts.append(f"From {who}, {day}: {_in_marks(sentence.text)}")
        elif sentence.kind == "quote":
            texts.append(_introduction(who, previous, named) + _in_marks(sentence.text))
        elif who and not (previous and previous.attribution == who):
            texts.append(_credited(sentence.text, who))
        else:
            texts.append(sentence.text)
        named.add(who)
        previous = sentence
    return texts


def draft_text(draft: Draft) -> str:
    """The whole draft as plain text."""
    return "\n\n".join([*attributed(draft.sentences), *(link.url for link in draft.links)])


def _introduction(who: str, previous: Sentence | None, named: set[str]) -> str:
    if not previous:
        return f"From {who}: "
    if previous.kind == "quote" and previous.attribution == who:
        return ""
    if who in named:
        return f"{re.sub('^a ', 'The ', who)} adds: "
    return f"And from {who}: " if previous.kind == "quote" else f"From {who}: "


def _in_marks(text: str) -> str:
    """Marks inside a quotation become single ones, so that a reader sees where it ends."""
    if re.fullmatch(r'["“][^"“”]*["”]', text):
        text = text[1:-1]
    text = re.sub(r"“([^“”]*)”", r"‘\1’", re.sub(r'(?<!\d)"([^"]*)"', r"‘\1’", text))
    # A mark that follows a figure and closes nothing stands for inches.
    text = re.sub(r'(?<=\d)["”]', "″", text).replace("“", "‘").replace("”", "’")
    return f"“{text}”"


def _credited(text: str, who: str) -> str:
    if re.search(rf"(?<!\w){re.escape(who)}(?!\w)", text, re.IGNORECASE):
        return text
    if who.startswith("a ") and text.startswith(_AUTHORS):
        return f"{_AUTHORS}of {who} {text.removeprefix(_AUTHORS)}"
    if ending := re.search(r"\.(”?)$", text):
        return f"{text[: ending.start()]},{ending[1]} according to {who}."
    return f"{text} ({who})"
