"""Judges one sentence against its evidence: the rules first, then the checker."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from byline.audit.case import LONGEST_SENTENCE, Case, Evidence, is_too_long
from byline.audit.rules import CLAIM_RULES, TAKE_RULES, Rule
from byline.audit.words import split_sentences
from byline.config.auditing import AuditSettings
from byline.records.chosen import Fact
from byline.records.written import Finding, Sentence, SentenceAudit

if TYPE_CHECKING:
    from byline.models.checker import Checker

__all__ = ["Auditor", "Evidence", "Judgement", "evidence_of"]

LONGEST_TEXT = 200_000
# With one of these, a reader would see other digits than the rules do.
REORDERS = re.compile("[\u202a-\u202e\u2066-\u2069]")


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

    def __init__(self, settings: AuditSettings, checker: Checker | None = None) -> None:
        self._settings = settings
        self._checker = checker

    def check_claim(self, text: str, evidence: Sequence[Evidence]) -> Judgement:
        """Whether the evidence supports every sentence of the text."""
        cases, judgement = _by_rules(text, evidence, CLAIM_RULES)
        if not judgement.passed:
            return judgement
        if not cases[0].sentences:
            return _refused("evidence", "the source has no sentence to judge by")
        from byline.audit.support import weigh

        for case in cases:
            support = weigh(case, self._load())
            judgement = replace(judgement, score=min(judgement.score, support.score))
            if not support.passed:
                message = "the source does not clearly support this"
                message += f", least of all {support.weakest!r}" if support.weakest else ""
                finding = Finding("entailment", message, support.weakest or case.text)
                return replace(judgement, passed=False, findings=(finding,))
        return judgement

    def check_take(self, text: str, evidence: Sequence[Evidence]) -> Judgement:
        """Whether an opinion keeps from any new name, number, event, link or experience."""
        return _by_rules(text, evidence, TAKE_RULES)[1]

    def check_sentence(self, sentence: Sentence, facts: Mapping[str, Fact]) -> SentenceAudit:
        """Any kind of sentence. A take that cites nothing is held against all of `facts`."""
        judgement = self._judge(sentence, facts)
        return SentenceAudit(judgement.passed, judgement.score, judgement.findings)

    def _judge(self, sentence: Sentence, facts: Mapping[str, Fact]) -> Judgement:
        if unknown := [id_ for id_ in sentence.facts if id_ not in facts]:
            return _refused("citation", f"{unknown[0]} is not one of the facts", unknown[0])
        cited = [facts[id_] for id_ in sentence.facts]
        if sentence.kind in ("template", "verse"):
            return Judgement(True, 1.0)
        if sentence.kind == "take":
            return self.check_take(sentence.text, list(map(evidence_of, cited or facts.values())))
        if not cited:
            return _refused("citation", "the sentence cites no fact", sentence.text)
        if sentence.kind == "claim":
            return self.check_claim(sentence.text, list(map(evidence_of, cited)))
        if any(sentence.text.split() == fact.quote.split() for fact in cited):
            return Judgement(True, 1.0)
        return _refused("quotation", "the quote is not its fact word for word", sentence.text)

    def _load(self) -> Checker:
        if self._checker is None:
            from byline.models.checker import DEFAULT, OnnxChecker

            self._checker = OnnxChecker(DEFAULT.replaced_by(self._settings.checker))
        return self._checker


def _by_rules(
    text: str, evidence: Sequence[Evidence], rules: Mapping[str, Rule]
) -> tuple[list[Case], Judgement]:
    if (
        len(text) + sum(len(each.text + each.title + each.context) for each in evidence)
        > LONGEST_TEXT
    ):
        return [], _refused("length", f"cannot judge over {LONGEST_TEXT:,} characters at once")
    if REORDERS.search(text):
        return [], _refused("language", "cannot judge text with hidden direction marks")
    cases = [Case(sentence, tuple(evidence)) for sentence in split_sentences(text)]
    if not cases:
        return [], _refused("length", "the text has no words")
    if any(is_too_long(case.text) for case in cases):
        return [], _refused("length", f"cannot judge a sentence of over {LONGEST_SENTENCE} words")
    findings = dict.fromkeys(
        Finding(name, *fault)
        for case in cases
        for name, rule in rules.items()
        for fault in rule(case)
    )
    used = dict.fromkeys(case.sentences[at].text for case in cases for at in sorted(case.chosen))
    return cases, Judgement(not findings, float(not findings), tuple(findings), tuple(used))


def _refused(check: str, message: str, words: str = "") -> Judgement:
    return Judgement(False, 0.0, (Finding(check, message, words),))
