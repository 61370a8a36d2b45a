"""Holds each sentence of one draft to the audit and to the owner's voice."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from byline.audit.auditor import Auditor
from byline.audit.copying import copied_runs
from byline.config.writing import VoiceSettings
from byline.errors import ModelError
from byline.records.chosen import Fact
from byline.records.written import Audit, Draft, Finding, Repair, Sentence, SentenceAudit
from byline.write.outline import attribution
from byline.write.voice import voice_findings


class Review(NamedTuple):
    """Who reviewed a draft, and the objections that still stand."""

    reviewer: str = ""
    is_writer: bool = False
    advice: tuple[Finding, ...] = ()


class Checks:
    """It remembers what it found, and which layers could not run, for the draft's audit."""

    def __init__(
        self, auditor: Auditor, voice: VoiceSettings, facts: Iterable[Fact], evergreen: bool = False
    ) -> None:
        self.facts = {fact.id: fact for fact in facts}
        self.missing: dict[str, str] = {}
        self.repairs: list[Repair] = []
        self.review = Review()
        self._auditor, self._voice, self._evergreen = auditor, voice, evergreen
        self._found: dict[tuple[str, str, tuple[str, ...]], SentenceAudit] = {}

    def check(self, sentence: Sentence) -> SentenceAudit:
        key = sentence.kind, sentence.text, sentence.facts
        if key not in self._found:
            self._found[key] = self._judge(sentence)
        return self._found[key]

    def cited(self, sentence: Sentence) -> list[Fact]:
        return [self.facts[id_] for id_ in sentence.facts]

    def refuse(self, sentence: Sentence, findings: Sequence[Finding]) -> None:
        self.repairs.append(Repair(sentence.text, tuple(findings)))

    def audit(self, draft: Draft) -> Audit:
        headline, *sentences = map(self.check, (draft.headline, *draft.sentences))
        has_claims = any(s.kind == "claim" for s in (draft.headline, *draft.sentences))
        needed = {"rules": True, "entailment": has_claims, "reviewer": has_prose(draft)}
        missing = {layer: cause for layer, cause in self.missing.items() if needed[layer]}
        if needed["reviewer"] and not self.review.reviewer:
            missing.setdefault("reviewer", "there is no chat model")
        return Audit(
            draft.id,
            headline,
            tuple(sentences),
            layers=tuple(layer for layer in needed if needed[layer] and layer not in missing),
            missing=tuple(f"{layer}: {cause}" for layer, cause in missing.items()),
            advice=self.review.advice,
            reviewer=self.review.reviewer,
            reviewer_is_writer=self.review.is_writer,
            repairs=tuple(self.repairs),
        )

    def _judge(self, sentence: Sentence) -> SentenceAudit:
        if sentence.kind in ("template", "verse"):
            return SentenceAudit(True)
        try:
            truth = self._auditor.check_sentence(sentence, self.facts)
        except ModelError as error:
            # The rules come first and found nothing; the missing layer holds the draft.
            self.missing["entailment"] = str(error)
            truth = SentenceAudit(True, 0.0)
        style = tuple(voice_findings(sentence, self._voice, self._evergreen))
        return SentenceAudit(truth.passed and not style, truth.score, truth.findings + style)


def has_prose(draft: Draft) -> bool:
    return any(s.kind in ("claim", "take") for s in (draft.headline, *draft.sentences))


def claim(text: str, facts: Sequence[Fact]) -> Sentence:
    """Someone's wording of those facts, with each long copied run put in quotation marks."""
    text = _curled(" ".join(text.split()))
    for fact in facts:
        for start, end in reversed(copied_runs(text, fact.quote)):
            if not _is_quoted(text, start, end):
                inner = text[start:end].replace("“", "‘").replace("”", "’")
                text = f"{text[:start]}“{inner}”{text[end:]}"
    sources = dict.fromkeys(attribution(fact) for fact in facts)
    return Sentence("claim", text, tuple(fact.id for fact in facts), " and ".join(sources))


def _curled(text: str) -> str:
    """Straight double marks become opening and closing ones, when they pair up."""
    while text.count('"') >= 2:
        text = text.replace('"', "“", 1).replace('"', "”", 1)
    return text


def _is_quoted(text: str, start: int, end: int) -> bool:
    return text.rfind("“", 0, start) > text.rfind("”", 0, start) and "”" not in text[start:end]
