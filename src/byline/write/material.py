"""A story's facts, each found again in its snapshot before anything is written from it."""

from collections.abc import Iterable
from typing import NamedTuple

from byline.desk.desk import Desk
from byline.desk.evidence import fact_fault
from byline.desk.snapshots import AlteredSnapshot
from byline.records.chosen import Fact, Story
from byline.records.gathered import Snapshot
from byline.report import Report


class Material(NamedTuple):
    story: Story
    facts: tuple[Fact, ...]  # best first


def material_of(desk: Desk, story: Story, report: Report) -> Material | None:
    """None while some of its evidence has yet to sync."""
    facts = desk.get_many(Fact, story.facts)
    sound, is_whole = verified(desk, facts.values(), report)
    if is_whole and len(facts) == len(set(story.facts)):
        return Material(story, sound)
    report.note(f"“{story.title}” waits for its evidence to arrive.")
    return None


def verified(desk: Desk, facts: Iterable[Fact], report: Report) -> tuple[tuple[Fact, ...], bool]:
    """The facts that stand in their snapshots, and whether every snapshot could be read."""
    sound, is_whole = [], True
    for fact in facts:
        if not (fault := fact_fault(desk, fact)):
            sound.append(fact)
        elif fault.kind == "absent":
            is_whole = False
        else:
            report.fail(fact.title, fault.message)
            is_whole &= not _is_damaged(desk, fact)
    return tuple(sound), is_whole


def _is_damaged(desk: Desk, fact: Fact) -> bool:
    """A file that fails its hash may be half copied, so it is worth waiting for."""
    try:
        for snapshot in desk.get_many(Snapshot, [fact.snapshot]).values():
            desk.snapshots.get(snapshot.text)
    except AlteredSnapshot:
        return True
    return False
