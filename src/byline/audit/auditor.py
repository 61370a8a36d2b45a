"""Judges one sentence against its evidence: the rules first, then the checker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from byline.audit.case import Case, Evidence
from byline.audit.premise import hypothesis, premise
from byline.audit.rules import CLAIM_RULES, TAKE_RULES, Rule
from byline.audit.words import split_sentences
from byline.config.auditing import AuditSettings
from byline.records.chosen import Fact
from byline.records.written import Finding, Sentence, SentenceAudit

if TYPE_CHECKING:
    from byline.models.checker import Checker

__all__ = ["Auditor", "Evidence", "Judgement", "evidence_of"]

LONGEST_SENTENCE = 1000
LEAST_SUPPORT = 0.9


@dataclass(frozen=True)
class Judgement:
    """`score` runs from 0 to 1; `evidence` holds the passages that the text was held against."""

    passed: bool
    score: float
    findings: tuple[Finding, ...] = ()
    evidence: tuple[str, ...] = ()


def evidence_of(fact: Fact) -> Evidence:
    return Evidence(fact.quote, fact.publisher, fact.title, fact.speaker, fact.context)


class Auditor:
    """The checker loads when a claim first needs it, and raises ModelError if it cannot."""

    def __init__(self, settings: AuditSettings, checker: "Checker | None" = None) -> None:
        self._settings = settings
        self._checker = checker

    def check_claim(self, text: str, evidence: Sequence[Evidence]) -> Judgement:
        """Whether the evidence supports every sentence of the text."""
        cases = _cases(text, evidence)
        verdict = _by_rules(cases, CLAIM_RULES)
        if not verdict.passed:
            return verdict
        score = 1.0
        for case in cases:
            score = min(score, self._load().read(premise(case), hypothesis(case)).support)
            if score < LEAST_SUPPORT:
                finding = Finding(
                    "entailment", "the source does not clearly support this", case.claim.text
                )
                return Judgement(False, score, (finding,), verdict.evidence)
        return Judgement(True, score, (), verdict.evidence)

    def check_take(self, text: str, evidence: Sequence[Evidence]) -> Judgement:
        """Whether an opinion keeps from any new name, number, event, link or experience."""
        return _by_rules(_cases(text, evidence), TAKE_RULES)

    def check_sentence(self, sentence: Sentence, facts: Mapping[str, Fact]) -> SentenceAudit:
        """Any kind of sentence. A take that cites nothing is held against all of `facts`."""
        if unknown := [id_ for id_ in sentence.facts if id_ not in facts]:
            return _refused("citation", f"{unknown[0]} is not one of the facts", unknown[0])
        cited = [facts[id_] for id_ in sentence.facts]
        if sentence.kind in ("template", "verse"):
            return SentenceAudit(True)
        if sentence.kind == "take":
            evidence = [evidence_of(fact) for fact in cited or facts.values()]
            judgement = self.check_take(sentence.text, evidence)
        elif not cited:
            return _refused("citation", "the sentence cites no fact", sentence.text)
        elif sentence.kind == "claim":
            judgement = self.check_claim(sentence.text, [evidence_of(fact) for fact in cited])
        elif any(sentence.text.split() == fact.quote.split() for fact in cited):
            return SentenceAudit(True)
        else:
            return _refused("quotation", "the quote is not its fact word for word", sentence.text)
        return SentenceAudit(judgement.passed, judgement.score, judgement.findings)

    def _load(self) -> "Checker":
        if self._checker is None:
            from byline.models.checker import DEFAULT, OnnxChecker

            self._checker = OnnxChecker(DEFAULT.replaced_by(self._settings.checker))
        return self._checker


def _cases(text: str, evidence: Sequence[Evidence]) -> list[Case]:
    return [Case(sentence, tuple(evidence)) for sentence in split_sentences(text)]


def _by_rules(cases: Sequence[Case], rules: Mapping[str, Rule]) -> Judgement:
    if not cases:
        return Judgement(False, 0.0, (Finding("length", "the text has no words"),))
    if any(len(case.claim.text) > LONGEST_SENTENCE for case in cases):
        message = f"cannot judge a sentence of over {LONGEST_SENTENCE:,} characters"
        return Judgement(False, 0.0, (Finding("length", message),))
    findings = dict.fromkeys(
        Finding(name, *fault)
        for case in cases
        for name, rule in rules.items()
        for fault in rule(case)
    )
    used = dict.fromkeys(case.sentences[at].text for case in cases for at in sorted(case.chosen))
    return Judgement(not findings, float(not findings), tuple(findings), tuple(used))


def _refused(check: str, message: str, words: str) -> SentenceAudit:
    return SentenceAudit(False, 0.0, (Finding(check, message, words),))
