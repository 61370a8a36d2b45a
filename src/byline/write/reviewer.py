"""A second chat call that reads the prose beside its sources. It can object, never acquit."""

import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from byline.audit.case import Passage
from byline.audit.quantities import read_quantities
from byline.desk.desk import Desk
from byline.errors import ModelError
from byline.models.chat import Chat, ask_json
from byline.records.written import Finding, Sentence
from byline.write.checks import Checks, Review, claim
from byline.write.outline import attribution, quotation
from byline.write.prompting import prompt
from byline.write.prose import TOKENS_A_SENTENCE
from byline.write.standards import claim_findings

_PROBLEMS = {
    "number": "a number differs from the source",
    "name": "a name or id is not in the source",
    "unsupported": "the source does not say this",
    "style": "it breaks the style rules",
}
_SENTENCES_A_CALL = 4  # so that the longest reply ends within the timeout at 3 tokens a second


class Objection(msgspec.Struct):
    problem: Literal["number", "name", "unsupported", "style"]
    words: str
    rewrite: str


class Reviewer(NamedTuple):
    """`chat` is the error instead when the reviewer's own model could not be opened."""

    desk: Desk
    chat: Chat | ModelError
    writer_model: str

    def mend(self, checks: Checks, sentences: Sequence[Sentence]) -> list[Sentence]:
        """An objected claim becomes its audited rewrite, else its quote; a take is dropped."""
        objections = self._read(checks, sentences)
        mended = []
        for sentence in sentences:
            if not (objection := objections.get(sentence)):
                mended.append(sentence)
                continue
            checks.refuse(sentence, [_finding(sentence, objection)])
            if sentence.kind == "claim":
                mended.append(_replacement(checks, sentence, objection))
        return mended

    def advise(self, checks: Checks, sentences: Sequence[Sentence]) -> None:
        """For text that must stay as it is, such as a person's own."""
        advice = tuple(_finding(*pair) for pair in self._read(checks, sentences).items())
        checks.review = checks.review._replace(advice=advice)

    def _read(self, checks: Checks, sentences: Sequence[Sentence]) -> dict[Sentence, Objection]:
        prose = [sentence for sentence in sentences if sentence.kind in ("claim", "take")]
        objections: dict[Sentence, Objection] = {}
        if isinstance(self.chat, ModelError):
            checks.missing["reviewer"] = str(self.chat)
            return objections
        try:
            for first in range(0, len(prose), _SENTENCES_A_CALL):
                objections |= self._ask(self.chat, checks, prose[first : first + _SENTENCES_A_CALL])
        except ModelError as error:
            checks.missing["reviewer"] = str(error)
        if prose:
            checks.review = Review(self.chat.model, self.chat.model == self.writer_model)
        return objections

    def _ask(self, chat: Chat, checks: Checks, prose: list[Sentence]) -> dict[Sentence, Objection]:
        numbers = range(1, len(prose) + 1)
        question = "\n".join(
            f"{number}. Source: {_source(checks, sentence)}\nSentence: {sentence.text}"
            for number, sentence in zip(numbers, prose, strict=True)
        )
        # A field for each sentence, so that none can go unread.
        verdict: Any = Literal["ok"] | Objection
        fields = [(f"s{n}", verdict, msgspec.field(name=str(n))) for n in numbers]
        style = self.desk.settings.voice.description
        messages = prompt(self.desk, "review", question, style and f"Style: {style[:400]}")
        answer = ask_json(
            chat,
            messages,
            msgspec.defstruct("Review", fields),
            max_tokens=(TOKENS_A_SENTENCE + 20) * len(prose),
        )
        verdicts = zip(prose, msgspec.structs.astuple(answer), strict=True)
        return {
            sentence: verdict
            for sentence, verdict in verdicts
            if verdict != "ok" and _is_specific(verdict, sentence)
        }


def _is_specific(objection: Objection, sentence: Sentence) -> bool:
    """A small model also objects to words that are not there, or to a figure where none is."""
    words = _bare(objection.words)
    has_figure = objection.problem != "number" or read_quantities(Passage(sentence.text))
    return bool(words and words in _bare(sentence.text) and has_figure)


def _bare(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


def _source(checks: Checks, sentence: Sentence) -> str:
    if sentence.kind == "take":
        return "none needed; it may give an opinion but state no fact."
    facts = checks.cited(sentence)
    return " ".join(f"({attribution(fact)}) {fact.line}" for fact in facts)


def _finding(sentence: Sentence, objection: Objection) -> Finding:
    """The reviewer's own text is never shown: it names words of the sentence, or all of it."""
    words = objection.words.strip()
    at_fault = words if words in sentence.text else sentence.text
    return Finding("reviewer", _PROBLEMS[objection.problem], at_fault)


def _replacement(checks: Checks, sentence: Sentence, objection: Objection) -> Sentence:
    facts = checks.cited(sentence)
    new = claim(objection.rewrite, facts)
    if _bare(objection.words) in _bare(new.text) or claim_findings(checks, new):
        new = quotation(facts[0])
    return replace(new, section=sentence.section, story=sentence.story, turn=sentence.turn)
