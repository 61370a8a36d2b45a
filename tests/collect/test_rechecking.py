"""No post leaves on a reading of its page that the page has since taken back."""

import pytest
from msgspec.structs import replace

from byline.cli.outcome import next_steps
from byline.gate.standing import standing
from byline.gate.summary import at_a_glance
from byline.gate.verdicts import approve, reject
from byline.records.published import Receipt, Retraction
from byline.records.written import Audit, Draft
from byline.run import STATIONS, run_stations
from tests.collect.newsroom import BRIDGE, GEARBOX
from tests.collect.posts import WEIGHT
from tests.fakes.web import article
from tests.write.scripts import QUOTING, run

BLOG = '[outlets.blog]\nkind = "jekyll"\nper_day = 1\n'
RETRACTION = "Update: This story has been retracted by its editors."
UPDATE = "Update: Torvik now expects its first deliveries in October."


def change_page(room, piece, *paragraphs):
    room.site("Torvik").put(f"/{piece.title[:4]}", article(piece.title, paragraphs, "Torvik"))


@pytest.fixture
def waiting(room):
    def waiting(gate):
        room.publish("Torvik", GEARBOX, slug=GEARBOX.title[:4])
        desk = room.open(tables=f'{QUOTING}{BLOG}gate = "{gate}"\n')
        room.collect()
        run(desk)
        return desk, desk.latest(Draft)

    return waiting


@pytest.mark.parametrize("note", [RETRACTION, UPDATE])
def test_a_new_note_takes_a_waiting_draft_from_the_auto_gate(room, waiting, note):
    desk, draft = waiting("auto")
    change_page(room, GEARBOX, *GEARBOX.paragraphs, note)
    room.collect(hours=5)
    now = standing(desk, draft)
    assert (now.state, now.reason) == ("queued", "it is flagged")
    assert note in at_a_glance(now)


def test_a_changed_figure_undoes_an_approval_until_it_is_given_again(room, waiting):
    desk, draft = waiting("human")
    approve(desk, standing(desk, draft))
    change_page(room, GEARBOX, *(line.replace("1,450", "1,950") for line in GEARBOX.paragraphs))
    room.collect(hours=5)
    now = standing(desk, draft)
    assert (now.state, now.reason) == ("queued", "its approval lapsed when it was flagged")
    assert f"“{WEIGHT}” but “{WEIGHT.replace('1,450', '1,950')}”" in now.flags[0].message
    approve(desk, now)
    room.collect(hours=5)
    run_stations(desk, {"publish": STATIONS["publish"]}, quiet=True)
    assert standing(desk, draft).state == "published"
    assert list(next_steps(desk)) == ["Nothing needs you."]


@pytest.mark.parametrize(("kept", "state"), [(slice(0, 2), "queued"), (slice(0, 1), "cleared")])
def test_an_edit_keeps_the_flag_while_it_keeps_the_fact(room, waiting, kept, state):
    desk, draft = waiting("auto")
    change_page(room, GEARBOX, *(line.replace("1,450", "1,950") for line in GEARBOX.paragraphs))
    room.collect(hours=5)
    edit, audit = replace(draft, sentences=draft.sentences[kept]), desk.get(Audit, draft.id)
    edit = replace(edit, replaces=draft.id)
    desk.append(replace(audit, draft=edit.id, sentences=audit.sentences[kept]), edit)
    assert standing(desk, desk.get(Draft, edit.id)).state == state


def test_a_waiting_drafts_page_is_read_every_four_hours_until_it_is_rejected(room, waiting):
    desk, draft = waiting("auto")
    for _ in range(9):
        room.collect(hours=1)
    assert (len(room.pages_asked()), standing(desk, draft).state) == (1 + 2, "cleared")
    reject(desk, draft)
    room.collect(hours=9)
    assert len(room.pages_asked()) == 1 + 2


def test_a_story_that_waited_a_day_for_its_slot_is_read_again(room):
    pieces = {piece.title: piece for piece in (GEARBOX, BRIDGE)}
    for piece in pieces.values():
        room.publish("Torvik", piece, slug=piece.title[:4])
    room.open(tables=BLOG)
    room.collect()
    del pieces[room.chosen()[0]]
    (second,) = pieces.values()
    assert f"/{second.title[:4]}" in room.pages_asked()
    change_page(room, second, *second.paragraphs, RETRACTION)
    room.collect(days=1)
    assert second.title not in room.chosen()


def test_an_update_that_was_there_at_the_approval_raises_no_flag(room):
    room.publish("Torvik", GEARBOX._replace(paragraphs=(*GEARBOX.paragraphs, UPDATE)))
    desk = room.open(tables=QUOTING + BLOG)
    room.collect()
    run(desk)
    approve(desk, standing(desk, draft := desk.latest(Draft)))
    room.collect(hours=5)
    assert (len(room.pages_asked()), standing(desk, draft).state) == (2, "approved")


def test_a_run_does_not_say_that_all_is_well_while_a_flagged_post_is_up(room, waiting):
    desk, draft = waiting("auto")
    run_stations(desk, {"publish": STATIONS["publish"]}, quiet=True)
    assert list(next_steps(desk)) == ["Nothing needs you."]
    change_page(room, GEARBOX, *GEARBOX.paragraphs, RETRACTION)
    room.collect(days=1)
    (step,) = next_steps(desk)
    assert f"byline retract {draft.id[:8]}" in step
    desk.append(Retraction(desk.latest(Receipt).intent))
    assert list(next_steps(desk)) == ["Nothing needs you."]


def test_each_note_is_flagged_once_and_an_edit_keeps_it(room, waiting):
    desk, draft = waiting("auto")
    for note in (UPDATE, UPDATE, RETRACTION, RETRACTION):
        change_page(room, GEARBOX, *GEARBOX.paragraphs, note)
        room.collect(hours=5)
    desk.append(edit := replace(draft, sentences=draft.sentences[:1], replaces=draft.id))
    room.collect(hours=5)
    assert len(standing(desk, draft).flags) == len(standing(desk, edit).flags) == 2
