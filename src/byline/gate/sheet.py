"""One draft laid out for a person: each sentence with its evidence, and each outlet's text."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Literal, NamedTuple

from byline.desk.desk import Desk
from byline.gate.standing import Place, Standing
from byline.gate.unsaid import unsaid_limits
from byline.records.chosen import Fact
from byline.records.written import Audit, Finding, Sentence, SentenceAudit

Tone = Literal["title", "plain", "aside", "fault", "exact"]


class Line(NamedTuple):
    text: str = ""
    tone: Tone = "plain"
    indent: int = 0


def sheet(
    desk: Desk, standing: Standing, prospects: Mapping[str, str], *, evidence_last: bool = False
) -> Iterator[Line]:
    """Above a prompt the evidence goes last, so that a long post does not scroll it away."""
    parts = [_sentences(desk, standing), _places(standing, prospects)]
    return chain(_heading(desk, standing), *(parts[::-1] if evidence_last else parts))


def _heading(desk: Desk, standing: Standing) -> Iterator[Line]:
    draft = standing.draft
    writer = " ".join(filter(None, [draft.engine, draft.model]))
    written = f"{draft.at.astimezone(desk.settings.zone):%Y-%m-%d %H:%M}"
    yield Line(f"Draft {draft.id[:8]}: {standing.state}", "title")
    yield Line(f"A {draft.shape}, written {written} by {writer}.", "aside")
    if draft.replaces:
        yield Line(f"An edit of draft {draft.replaces[:8]}.", "aside")
    if draft.caution:
        yield Line(f"Take care: {draft.caution}", "fault")
    for flag in standing.flags:
        if answer := standing.answer_to(flag):
            yield Line(f"{answer.deed.capitalize()}, although {flag.message}", "aside")
        else:
            yield Line(f"Flagged: {flag.message}", "fault")


def _sentences(desk: Desk, standing: Standing) -> Iterator[Line]:
    draft, audit = standing.draft, standing.audit
    facts = desk.get_many(Fact, draft.cited())
    judged = dict(enumerate((audit.headline, *audit.sentences) if audit else ()))
    for number, sentence in enumerate((draft.headline, *draft.sentences)):
        yield Line()
        speaker = f"{draft.turns[sentence.turn].persona}: " if draft.turns and number else ""
        yield Line(f"{number or 'H'}. {speaker}{sentence.text}")
        yield from _evidence(sentence, facts, judged.get(number))
    yield Line()
    yield from (Line(f"Not in the draft: {limit}", "fault") for limit in unsaid_limits(desk, draft))
    yield from _audit(audit)
    for verdict in standing.verdicts:
        given = f"{verdict.deed.capitalize()} on {verdict.machine}"
        yield Line(f"{given}: {verdict.reason}" if verdict.reason else f"{given}.")


def _places(standing: Standing, prospects: Mapping[str, str]) -> Iterator[Line]:
    shown: dict[object, str] = {}
    for place in standing.outlets:
        yield Line()
        yield from _place(place, prospects.get(place.outlet, ""), shown)
    if not standing.outlets and standing.reason:
        yield Line(f"{standing.state.capitalize()}: {standing.reason}.")


def _evidence(
    sentence: Sentence, facts: Mapping[str, Fact], judged: SentenceAudit | None
) -> Iterator[Line]:
    outcome = "not audited" if not judged else "passed" if judged.passed else "FAILED"
    yield Line(f"{sentence.kind}, {outcome}", "aside" if outcome == "passed" else "fault", 3)
    for id_ in sentence.facts:
        if not (fact := facts.get(id_)):
            yield Line(f"fact {id_} has not synced yet", "fault", 3)
            continue
        if fact.line != sentence.text:
            yield Line(f"“{fact.line}”", "aside", 3)
        speaker = f"{fact.speaker}, in " if fact.speaker else ""
        yield Line(f"{speaker}{fact.publisher}: {fact.url}", "aside", 3)
    for finding in judged.findings if judged else ():
        yield Line(in_words(finding), "fault", 3)


def _audit(audit: Audit | None) -> Iterator[Line]:
    if not audit:
        yield Line("Its audit has not synced yet.", "fault")
        return
    yield Line(f"Audited by: {', '.join(audit.layers) or 'nothing'}.", "aside")
    if audit.reviewer_is_writer:
        yield Line(f"The reviewer ({audit.reviewer}) is the model that wrote it.", "aside")
    for layer in audit.missing:
        yield Line(f"Did not run: {layer}", "fault")
    for finding in audit.advice:
        yield Line(f"The reviewer's advice, {in_words(finding)}", "fault")
    for repair in audit.repairs:
        why = "; ".join(map(in_words, repair.findings))
        yield Line(f"Left out: “{repair.text}” ({why})", "aside")


def in_words(finding: Finding) -> str:
    words = "" if finding.words in finding.message else f" (“{finding.words}”)"
    return f"{finding.check}: {finding.message}{words}"


def _place(place: Place, prospect: str, shown: dict[object, str]) -> Iterator[Line]:
    yield Line(f"{place.outlet}: {place.state}", "title")
    url = place.receipt.delivery.url if place.receipt else ""
    for remark in filter(None, [place.reason, prospect and f"It {prospect}.", url]):
        yield Line(remark, "plain", 3)
    if not (rendition := place.rendition):
        return
    first = shown.setdefault((rendition.parts, rendition.card), place.outlet)
    if first != place.outlet:
        yield Line(f"The same text as for {first}.", "aside", 3)
        return
    if rendition.filename:
        yield Line(rendition.filename, "aside", 3)
    for number, part in enumerate(rendition.parts, 1):
        if rendition.parts[1:]:
            yield Line(f"Part {number} of {len(rendition.parts)}", "aside", 3)
        yield from (Line(line, "exact", 3) for line in part.splitlines())
        if number == 1 and (card := rendition.card):
            yield Line(f"Link card: {card.title} ({card.publisher}) {card.url}", "aside", 3)
