import pytest
from msgspec.structs import replace

from byline.fit.plain import draft_text
from byline.records.gathered import Snapshot
from byline.records.written import Draft, Skip
from tests.fakes.drafts import add_story
from tests.write.scripts import QUOTING, run


@pytest.mark.parametrize("arrived", [None, 20])
def test_a_story_waits_for_its_whole_snapshot(make_desk, arrived):
    desk = make_desk(QUOTING)
    add_story(desk)
    path = desk.snapshots.own_path(desk.latest(Snapshot).text)
    content, before = path.read_bytes(), desk.appended
    path.unlink()
    if arrived:
        path.write_bytes(content[:arrived])
    assert "waits" in run(desk).notes[0]
    assert desk.appended == before
    path.write_bytes(content)
    assert run(desk).counts["drafts"] == 1


def test_a_story_waits_for_a_fact_that_has_not_arrived(make_desk):
    desk = make_desk(QUOTING)
    story, facts = add_story(desk)
    late = replace(facts[2], end=facts[2].start + 6, quote="Petrel")
    desk.append(replace(story, facts=(*story.facts, late.id)))
    assert not run(desk).counts
    desk.append(late)
    assert run(desk).counts["drafts"] == 1


def test_a_fact_that_is_not_in_its_snapshot_is_never_drafted_from(make_desk):
    desk = make_desk(QUOTING)
    story, facts = add_story(desk)
    forged = replace(facts[1], quote="Norvane Labs has gone out of business.")
    desk.append(forged, replace(story, facts=(forged.id, *story.facts)))
    assert forged.id in run(desk).failures[0].message
    assert "business" not in draft_text(desk.latest(Draft))
    assert not desk.find(Skip)
