"""The evidence and the claim as the checker is shown them."""

import re

from byline.audit.case import Case, Passage
from byline.audit.rules.quotations import unquoted
from byline.audit.rules.speaker import first_person
from byline.audit.words import stems, tidy

SAYS = "(?:says|said|reports|reported|writes|wrote|notes|states)"


def premise(case: Case) -> str:
    """The chosen sentences in their own order, after whatever explains the claim's names."""
    sentences = [_in_third_person(case, index) for index in sorted(case.chosen)]
    missing = _capitalised(Passage(hypothesis(case))) - _all_stems(Passage(" ".join(sentences)))
    for passage in reversed(case.background):
        if missing & _all_stems(passage):
            missing -= _all_stems(passage)
            sentences.insert(0, passage.text if passage.text[-1] in ".?!" else f"{passage.text}.")
    for voice in case.voices:
        if missing & _all_stems(voice):
            missing -= _all_stems(voice)
            sentences.insert(0, f"{voice.text} says:")
    return " ".join(sentences)


def hypothesis(case: Case) -> str:
    """The claim without `according to` its own publisher, which is true of all that it cites."""
    text = case.claim.text
    speakers = {tidy(each.speaker or each.publisher) for each in case.evidence}
    if len(speakers) == 1 and (speaker := speakers.pop()):
        name = rf"(?:the )?{re.escape(speaker)}"
        for credit, kept in (
            (rf"^({name}) {SAYS} (?:that )?it(?= )", r"\1"),
            (rf"^({name}) {SAYS} (?:that )?its(?= )", r"\1's"),
            (rf"^(?:(?:according to|per) {name},|{name} (?:{SAYS} that|says|said)) (?=\S)", ""),
            (rf", (?:(?:according to|per) {name}|{name} {SAYS})(?=[.,]|$)", ""),
        ):
            text = re.sub(credit, kept, text, flags=re.IGNORECASE)
    return text[:1].upper() + text[1:]


def _in_third_person(case: Case, index: int) -> str:
    """With the source's own `we` named, unless it stands in someone else's quotation."""
    text, origin = case.sentences[index].text, case.origin(index)
    name = tidy(origin.speaker or origin.publisher)
    outside = Passage(unquoted(text))
    for at in reversed(first_person(outside) if name else []):
        word = outside.words[at]
        named = f"{name}'s" if word.plain in ("our", "ours", "my", "mine") else name
        rest = re.sub(r"^(?: are| am|'re|'m)\b", " is", text[word.end :])
        text = text[: word.start] + named + re.sub(r"^(?: have|'ve)\b", " has", rest)
    return text


def _capitalised(passage: Passage) -> set[str]:
    return stems(word for word in passage.words if not word.text.islower() and not word.is_number)


def _all_stems(passage: Passage) -> set[str]:
    return {word.stem for word in passage.words}
