"""The model's wording of facts. A claim that fails is rewritten once, then quoted instead."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from byline.desk.desk import Desk
from byline.models.chat import Chat, ask_json
from byline.records.chosen import Fact
from byline.records.written import Sentence
from byline.write.checks import Checks, claim
from byline.write.outline import quotation
from byline.write.prompting import owner_guidance, prompt
from byline.write.reported import can_be_reported, reported
from byline.write.standards import claim_findings

TOKENS_A_SENTENCE = 70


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
                faults[fact] = findings[0].message
                # Asked again, a model that copied a fact copies it again, or mangles it.
                if findings[0].check == "copying":
                    del faults[fact]
            else:
                told[fact] = sentence
                del faults[fact]
    return [told.get(fact) or quotation(fact) for fact in facts]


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
    reply = ask_json(chat, messages, answer, max_tokens=TOKENS_A_SENTENCE)
    return str(getattr(reply, attempt.field))
