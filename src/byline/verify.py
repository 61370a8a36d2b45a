"""Walks the record back to the saved pages by hashes and spans. It never extracts text again,
so a library that extracts differently cannot make an honest record fail."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from byline.desk.desk import Desk
from byline.desk.evidence import stands_in
from byline.desk.snapshots import AbsentSnapshot, AlteredSnapshot
from byline.records.chosen import Fact
from byline.records.gathered import Snapshot
from byline.records.published import Intent, Receipt, Recovery
from byline.records.runs import Pruned
from byline.records.written import Audit, Draft


class Break(NamedTuple):
    kind: Literal["absent", "altered", "missing", "journal"]
    message: str


@dataclass
class Verification:
    """`absent` is a snapshot file that is not here; `missing` is a record that is not."""

    checked: Counter[str] = field(default_factory=Counter)
    breaks: list[Break] = field(default_factory=list)


def verify(desk: Desk) -> Verification:
    desk.index.rebuild()
    result = Verification()
    result.breaks += [Break("journal", fault.message) for fault in desk.faults()]
    facts_on: dict[str, list[Fact]] = {}
    for fact in desk.find(Fact):
        result.checked["facts"] += 1
        facts_on.setdefault(fact.snapshot, []).append(fact)
    for snapshot in desk.find(Snapshot):
        # A pruned page that gave facts was saved again afterwards.
        facts = facts_on.pop(snapshot.id, [])
        if facts or not desk.latest(Pruned, snapshot=snapshot.id):
            result.checked["snapshots"] += 1
            result.breaks += _snapshot_breaks(desk, snapshot, facts)
    for id_, facts in facts_on.items():
        result.breaks += (Break("missing", f"snapshot {id_}, behind fact {f.id}") for f in facts)
    for draft in desk.find(Draft):
        result.checked["drafts"] += 1
        result.breaks += _draft_breaks(desk, draft)
    receipts = desk.find(Receipt)
    result.checked.update("posts" for _ in {receipt.draft for receipt in receipts})
    for receipt in receipts:
        result.breaks += _post_breaks(desk, receipt)
    result.breaks = list(dict.fromkeys(result.breaks))
    return result


def _snapshot_breaks(desk: Desk, snapshot: Snapshot, facts: list[Fact]) -> Iterator[Break]:
    name = f"snapshot {snapshot.id} ({snapshot.url})"
    for part, digest, quoted in (("raw page", snapshot.raw, []), ("text", snapshot.text, facts)):
        try:
            content = desk.snapshots.get(digest)
        except AbsentSnapshot as error:
            yield Break("absent", f"the {part} of {name}: {error}")
            continue
        except AlteredSnapshot as error:
            yield Break("altered", f"the {part} of {name}: {error}")
            content = b""
        text = content.decode() if quoted else ""
        for fact in quoted:
            if not stands_in(fact, text):
                yield Break("altered", f"fact {fact.id} is not in the saved text of {name}")


def _draft_breaks(desk: Desk, draft: Draft) -> Iterator[Break]:
    facts = desk.get_many(Fact, draft.cited())
    for id_ in draft.cited():
        if id_ not in facts:
            yield Break("missing", f"fact {id_}, cited by draft {draft.id}")
    if not (audit := desk.get(Audit, draft.id)):
        yield Break("missing", f"the audit of draft {draft.id}, as its text now stands")
        return
    judged = zip(
        (draft.headline, *draft.sentences), (audit.headline, *audit.sentences), strict=False
    )
    for sentence, finding in judged:
        quotes = [facts[id_].line for id_ in sentence.facts if id_ in facts]
        is_verbatim = any(sentence.text in quote for quote in quotes)
        if sentence.kind == "quote" and finding.passed and quotes and not is_verbatim:
            yield Break("altered", f"draft {draft.id} misquotes its fact: {sentence.text}")


def _post_breaks(desk: Desk, receipt: Receipt) -> Iterator[Break]:
    # After a restore, the publisher recovers what it sent but not the drafts behind it.
    if not desk.get(Draft, receipt.draft) and not _was_recovered(desk, receipt):
        yield Break("missing", f"draft {receipt.draft}, published on {receipt.outlet}")
    if not desk.get(Intent, receipt.intent):
        yield Break("missing", f"the text of draft {receipt.draft} as sent to {receipt.outlet}")


def _was_recovered(desk: Desk, receipt: Receipt) -> bool:
    intent = desk.get(Intent, receipt.intent)
    return bool(intent and intent.started != intent.at and desk.latest(Recovery))
