"""A draft's sentences, each beside its findings and the saved text behind it."""

from dataclasses import dataclass
from functools import cache
from itertools import groupby, zip_longest

from byline.desk.desk import Desk
from byline.desk.evidence import fact_fault
from byline.fit.plain import attributed
from byline.records.chosen import Fact
from byline.records.gathered import Snapshot
from byline.records.written import Audit, Draft, Finding, Sentence, SentenceAudit, Turn

_KINDS = {
    "quote": "Word for word from the source.",
    "claim": "New wording of what it cites.",
    "take": "Opinion, which may bring no new fact.",
    "template": "Fixed text that states no fact.",
    "verse": "Generated verse that states nothing.",
}


@dataclass(frozen=True)
class Citation:
    """A fact with the saved text on either side of it, or the reason why that cannot be shown."""

    fact: Fact | None
    snapshot: Snapshot | None = None
    before: str = ""
    after: str = ""
    fault: str = ""


@dataclass(frozen=True)
class Line:
    sentence: Sentence
    text: str  # as readers see it
    audit: SentenceAudit | None
    citations: list[Citation]
    turn: Turn | None  # set where a discussion's speaker changes

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.audit.findings if self.audit else ()

    @property
    def outcome(self) -> str:
        if any(cited.fault for cited in self.citations) or not self.audit:
            return "held"
        return "passed" if self.audit.passed else "failed"

    @property
    def summary(self) -> str:
        kind = _KINDS[self.sentence.kind]
        if not self.audit:
            return kind
        score = f" with a score of {self.audit.score:.2f}" if self.sentence.kind == "claim" else ""
        return f"{kind} It {'passed' if self.audit.passed else 'failed'} the audit{score}."


@dataclass(frozen=True)
class Proof:
    lines: list[Line]  # the headline first
    audit: Audit | None

    @property
    def opened(self) -> int:
        """The line to show first: one that needs a look, else the opening sentence."""
        return next((n for n, line in enumerate(self.lines) if line.outcome != "passed"), 1)


def citation(desk: Desk, fact: Fact | None) -> Citation:
    """Checked again as it is shown, so a highlight always marks the real saved words."""
    if not fact:
        return Citation(None, fault="The fact that it cites has not reached this machine.")
    snapshot, fault = desk.get(Snapshot, fact.snapshot), fact_fault(desk, fact)
    if snapshot and not fault:
        text = desk.snapshots.text(snapshot.text)
        return Citation(fact, snapshot, text[: fact.start], text[fact.end :])
    if fault and fault.kind == "altered":
        return Citation(fact, snapshot, fault="The saved text was altered; run `byline verify`.")
    return Citation(fact, snapshot, fault="The saved text is not on this machine.")


def proof_of(desk: Desk, draft: Draft) -> Proof:
    audit, facts = desk.get(Audit, draft.id), desk.get_many(Fact, draft.cited())
    cite = cache(lambda id_: citation(desk, facts.get(id_)))
    audits = iter((audit.headline, *audit.sentences) if audit else ())
    passages = groupby(draft.sentences, lambda one: (one.section, one.story, one.turn))
    lines: list[Line] = []
    for together in ([draft.headline], *(list(sentences) for _, sentences in passages)):
        turns = draft.turns[together[0].turn :][:1] if lines else ()
        for sentence, text, turn in zip_longest(together, attributed(together), turns):
            citations = [cite(id_) for id_ in sentence.facts]
            lines.append(Line(sentence, text, next(audits, None), citations, turn))
    return Proof(lines, audit)
