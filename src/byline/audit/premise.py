"""The evidence and the claim as the checker is shown them."""

import re

from byline.audit.case import Case, Passage
from byline.audit.naming import read_names
from byline.audit.rules.quotations import unquoted
from byline.audit.rules.speaker import first_person
from byline.audit.words import tidy


def premise(case: Case) -> str:
    """The chosen sentences in their own order, after whatever explains the claim's names."""
    sentences = [_in_third_person(case, index) for index in sorted(case.chosen)]
    missing = _name_stems(Passage(hypothesis(case))) - _all_stems(Passage(" ".join(sentences)))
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
    for publisher in {tidy(each.publisher) for each in case.evidence}:
        if not publisher or any(
            tidy(each.publisher) != publisher or each.speaker for each in case.evidence
        ):
            continue
        name = rf"(?:the )?{re.escape(publisher)}"
        says = r"(?:says|said|reports|reported|writes|wrote|notes|states)"
        text = re.sub(rf"(?i)^({name}) {says} (?:that )?it(?= )", r"\1", text)
        text = re.sub(rf"(?i)^({name}) {says} (?:that )?its(?= )", r"\1's", text)
        text = re.sub(
            rf"(?i)^(?:(?:according to|per) {name},|{name} (?:says|{says} that)) (?:that )?",
            "",
            text,
        )
        text = re.sub(
            rf"(?i), (?:according to {name}|per {name}|{name} {says})(?=[.,]|$)", "", text
        )
    return text[:1].upper() + text[1:]


def _in_third_person(case: Case, index: int) -> str:
    """With the source's own `we` named, unless it stands in someone else's quotation."""
    text, origin = case.sentences[index].text, case.origin(index)
    name = tidy(origin.speaker or origin.publisher)
    outside = Passage(unquoted(text))
    for at in reversed(first_person(outside) if name else []):
        word = outside.words[at]
        named = f"{name}'s" if word.plain in ("our", "ours", "my", "mine") else name
        text = text[: word.start] + named + text[word.end :]
    return text


def _name_stems(passage: Passage) -> set[str]:
    return {passage.words[index].stem for name in read_names(passage) for index in name}


def _all_stems(passage: Passage) -> set[str]:
    return {word.stem for word in passage.words}
