"""The model's wording of facts. A claim that fails is rewritten once, then quoted instead."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from byline.audit.words import read_words, stems
from byline.desk.desk import Desk
from byline.models.chat import Chat, ask_json
from byline.records.chosen import Fact
from byline.records.written import Finding, Sentence
from byline.write.checks import Checks, claim
from byline.write.cuts import bad_cuts
from byline.write.outline import attribution, is_hosted, quotation
from byline.write.prompting import owner_guidance, prompt
from byline.write.voice import count_words

TOKENS_A_SENTENCE = 70
_MOST_COPIED = 0.75
_FEWEST_WORDS = 5
_MOST_NEW_WORDS = 2
# Marks around half a phrase are honest, but nobody would sign them.
_RAGGED_QUOTATION = re.compile(r"“(?:and|or|but|is|are)\b|”(?![.,;:])")
_LABEL = re.compile(r"(?:\S+ ){0,2}\S+: ")
_KEY_FIGURE = re.compile(r"[$€£]\d[\d.,]*\d?|\d[\d.]* ?[%×]")


class _Try(NamedTuple):
    """A small model takes its cue from the field that it fills and from the last line it read."""

    prompt: str
    field: str
    last_line: str


# The first is the more faithful, and tends to copy; the second copies less, and strays more.
_TRIES = (
    _Try("post", "short", ""),
    _Try("rewrite", "paraphrase", "Paraphrase each in simpler words."),
)


class _Opinion(msgspec.Struct):
    opinion: str


def retell(desk: Desk, chat: Chat, checks: Checks, facts: Sequence[Fact]) -> list[Sentence]:
    """One sentence for each fact, in order."""
    told: dict[Fact, Sentence] = {}
    faults = dict.fromkeys(facts, "")
    for attempt in _TRIES:
        for fact, text in _ask(desk, chat, attempt, faults).items():
            sentence = claim(text, [fact])
            if findings := claim_findings(checks, sentence):
                checks.refuse(sentence, findings)
                faults[fact] = findings[0].message
            else:
                told[fact] = sentence
                del faults[fact]
        if not faults:
            break
    return [told.get(fact) or quotation(fact) for fact in facts]


def claim_findings(checks: Checks, sentence: Sentence) -> tuple[Finding, ...]:
    """What keeps a model's claim out of a post."""
    text = sentence.text
    words = count_words(text)
    copied = count_words(" ".join(re.findall(r"“[^”]*”", text)))
    if copied > words * _MOST_COPIED or _RAGGED_QUOTATION.search(text):
        return (Finding("copying", "it copies too much"),)
    if words < _FEWEST_WORDS or _LABEL.match(text) or not re.search(r"[.。]”?$", text):
        return (Finding("voice", "it is not a whole statement"),)
    figures = _KEY_FIGURE.findall(" ".join(fact.quote for fact in checks.cited(sentence)))
    if figures and not re.search(r"[$€£%×]|\dx\b|\b(?:per ?cent|times|dollars)\b", text):
        return (Finding("voice", f"it leaves out {figures[0]}"),)
    for fact in filter(is_hosted, checks.cited(sentence)):
        site = re.compile(rf"\b{re.escape(fact.publisher.partition('.')[0])}\b", re.IGNORECASE)
        if (named := site.search(text)) and not site.search(fact.quote):
            return (Finding("speaker", f"{named[0]} only hosts this page", named[0]),)
    facts = checks.cited(sentence)
    cuts = tuple(finding for fact in facts for finding in bad_cuts(text, fact))
    return cuts or checks.check(sentence).findings or _strayed(text, facts)


def _strayed(text: str, facts: Sequence[Fact]) -> tuple[Finding, ...]:
    """The audit is least sure of a free paraphrase, which is where a small model goes wrong."""
    known = stems(read_words(" ".join(f"{f.quote} {f.title} {attribution(f)}" for f in facts)))
    new = [word.text for word in read_words(text) if word.is_content and word.stem not in known]
    if len(new) > _MOST_NEW_WORDS:
        return (Finding("voice", "it strays too far from the fact's words", " ".join(new)),)
    return ()


def opine(
    desk: Desk, chat: Chat, checks: Checks, question: str, name: str, guidance: str
) -> Sentence | None:
    """A take that passes the audit at the first or second try."""
    for _ in range(2):
        messages = prompt(desk, name, question, guidance or owner_guidance(desk))
        text = ask_json(chat, messages, _Opinion, max_tokens=TOKENS_A_SENTENCE).opinion
        take = Sentence("take", " ".join(text.split()))
        if not (findings := checks.check(take).findings):
            return take
        checks.refuse(take, findings)
        question += "\nAnswer with a short question that names nothing."
    return None


def _ask(desk: Desk, chat: Chat, attempt: _Try, faults: Mapping[Fact, str]) -> dict[Fact, str]:
    """Facts go by their number in the prompt, as an id of sixteen digits costs sixteen tokens."""
    numbered = dict(enumerate(faults, 1))
    lines, source = [], ""
    for number, fact in numbered.items():
        if source != (source := "the authors" if is_hosted(fact) else attribution(fact)):
            lines.append(f"Source: {source}")
        lines.append(f"{number}. {fact.quote}")
        if faults[fact]:
            lines.append(f"(Mind: {faults[fact]})")
    messages = prompt(
        desk, attempt.prompt, "\n".join([*lines, attempt.last_line]).strip(), owner_guidance(desk)
    )
    most = TOKENS_A_SENTENCE * len(numbered)
    answer = ask_json(chat, messages, _answer_type(tuple(numbered), attempt.field), max_tokens=most)
    return {numbered[line.fact]: getattr(line, attempt.field) for line in reversed(answer.lines)}


def _answer_type(numbers: tuple[int, ...], field: str) -> Any:
    line: Any = msgspec.defstruct("Line", [("fact", Literal[numbers]), (field, str)])
    size = msgspec.Meta(min_length=1, max_length=len(numbers))
    return msgspec.defstruct("Lines", [("lines", Annotated[list[line], size])])
