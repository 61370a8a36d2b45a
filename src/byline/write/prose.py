"""The model's wording of facts. A claim that fails is rewritten once, then quoted instead."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from byline.audit.words import read_words, split_sentences, stems
from byline.desk.desk import Desk
from byline.models.chat import Chat, ask_json
from byline.records.chosen import Fact
from byline.records.written import Finding, Sentence
from byline.write.checks import Checks, claim
from byline.write.outline import attribution, is_hosted, quotation
from byline.write.prompting import owner_guidance, prompt
from byline.write.reported import can_be_reported, reported
from byline.write.voice import count_words

TOKENS_A_SENTENCE = 70
_MOST_COPIED = 2 / 3
_FEWEST_WORDS = 5
_MOST_NEW_WORDS = 2
# Marks around half a phrase are honest, but nobody would sign them.
_RAGGED_QUOTATION = re.compile(
    r"“(?:and|or|but|is|are|of|for|to|in)\b|”.*“|\b(?:the|an?|of|for|to|in|at|and|their|its)”"
    r"|”(?![.,;:]| (?:using|through|with|by|for|in|on|while|but)\b)"
)
_LABEL = re.compile(r"(?:\S+ ){0,2}\S+: ")
_ARTICLE = re.compile(r"\b(?:the|an?)\b", re.IGNORECASE)
_KEY_FIGURE = re.compile(r"[$€£]\d[\d.,]*\d?|\d[\d.]* ?[%×]")


class _Try(NamedTuple):
    """A small model takes its cue from the field that it fills and from how it is asked."""

    prompt: str
    field: str
    cue: str


# The first shortens, and copies what it cannot shorten; the second changes words instead.
_TRIES = (_Try("post", "gist", ""), _Try("rewrite", "reworded", "Reword: "))


class _Opinion(msgspec.Struct):
    opinion: str


def retell(desk: Desk, chat: Chat, checks: Checks, facts: Sequence[Fact]) -> list[Sentence]:
    """One sentence for each fact, in order."""
    told: dict[Fact, Sentence] = {}
    # A headline is the post's title too, and reworded it would stand there twice.
    faults = {fact: "" for fact in facts if fact.role != "headline" and can_be_reported(fact)}
    # Each prompt is used for all the facts in turn, so that a server can reuse its work on it.
    for attempt in _TRIES:
        for fact, fault in list(faults.items()):
            sentence = claim(_ask(desk, chat, attempt, fact, fault), [fact])
            if findings := claim_findings(checks, sentence):
                checks.refuse(sentence, findings)
                faults[fact] = "" if findings[0].check == "copying" else findings[0].message
            else:
                told[fact] = sentence
                del faults[fact]
    return [told.get(fact) or quotation(fact) for fact in facts]


def claim_findings(checks: Checks, sentence: Sentence) -> tuple[Finding, ...]:
    """What keeps a model's claim out of a post."""
    text, facts = sentence.text, checks.cited(sentence)
    quoted = " ".join(fact.quote for fact in facts)
    words = count_words(text)
    copied = count_words(" ".join(re.findall(r"“[^”]*”", text)))
    if copied > words * _MOST_COPIED or _RAGGED_QUOTATION.search(text):
        return (Finding("copying", "it copies too much"),)
    if words < _FEWEST_WORDS or _LABEL.match(text) or not re.search(r"[.。]”?$", text):
        return (Finding("voice", "it is not a whole statement"),)
    if len(split_sentences(text)) > 1:
        return (Finding("voice", "it is more than one sentence"),)
    if not _ARTICLE.search(text) and len(_ARTICLE.findall(quoted)) > 2:
        return (Finding("voice", "it drops “the” and “a”, as a headline does"),)
    figures = _KEY_FIGURE.findall(quoted)
    if figures and not re.search(r"[$€£%×]|\dx\b|\b(?:per ?cent|times|dollars)\b", text):
        return (Finding("voice", f"it leaves out {figures[0]}"),)
    for fact in filter(is_hosted, facts):
        site = re.compile(rf"\b{re.escape(fact.publisher.partition('.')[0])}\b", re.IGNORECASE)
        if (named := site.search(text)) and not site.search(fact.quote):
            return (Finding("speaker", f"{named[0]} only hosts this page", named[0]),)
    return _strayed(text, facts) or checks.check(sentence).findings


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


def _ask(desk: Desk, chat: Chat, attempt: _Try, fact: Fact, fault: str) -> str:
    """A fact at a time: shown several, a small model carries words from one into another."""
    question = attempt.cue + reported(fact) + (fault and f"\n(Mind: {fault})")
    messages = prompt(desk, attempt.prompt, question, owner_guidance(desk))
    answer: Any = msgspec.defstruct("Answer", [(attempt.field, str)])
    return str(
        getattr(ask_json(chat, messages, answer, max_tokens=TOKENS_A_SENTENCE), attempt.field)
    )
