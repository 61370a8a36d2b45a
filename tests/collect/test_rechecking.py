"""No post leaves on a reading of its page that the page has since taken back."""

import io
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from byline.cli.outcome import next_steps
from byline.gate.standing import standing
from byline.gate.summary import at_a_glance
from byline.gate.verdicts import approve, reject
from byline.records.published import Receipt, Retraction
from byline.records.runs import Pass
from byline.records.written import Audit, Draft
from byline.run import STATIONS, run_stations, stations_to_run
from byline.schedule.attempts import note_attempts
from byline.verify import verify
from byline.write.material import newest_wordings
from tests.collect.newsroom import BRIDGE, GEARBOX
from tests.collect.posts import LEAD, PRICE, TESTED, WEIGHT, texts
from tests.fakes.outlet import configure, outlet, states_of
from tests.fakes.outlet import run as publish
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


def wake(desk, hours):
    """A scheduled run, on a morning whose collect is done. Returns the stations that ran."""
    note_attempts(desk, [Pass(job, 0, {}) for job in ("collect", "write")])
    desk.clock += timedelta(hours=hours)
    stations = stations_to_run(desk, scheduled=True)
    run_stations(desk, stations, quiet=True)
    return list(stations)


def test_a_scheduled_desk_reads_the_page_before_a_later_outlet_gets_the_post(room):
    room.publish("Torvik", GEARBOX, slug=GEARBOX.title[:4])
    outlets = outlet("blog", per_day=1) + outlet("social", per_day=1, times=["15:00"])
    desk = room.open(tables=f'{QUOTING}{outlets}[schedule]\nat = "06:00"\n')
    room.collect()
    run(desk)
    assert wake(desk, 1) == ["publish"]
    change_page(room, GEARBOX, *GEARBOX.paragraphs, RETRACTION)
    assert wake(desk, 8) == ["publish"]
    assert states_of(desk, desk.latest(Draft)) == {"blog": "published", "social": "queued"}


def test_a_machine_that_does_not_publish_reads_the_page_for_the_one_that_does(room, waiting):
    desk, draft = waiting("auto")
    machines = (
        '[machines.here]\nroles = ["collect", "write"]\nschedule = { at = "06:00" }\n'
        '[machines.there]\nroles = ["publish"]\n'
    )
    configure(desk, desk.settings_file.read_text(encoding="utf-8") + machines)
    change_page(room, GEARBOX, *GEARBOX.paragraphs, RETRACTION)
    assert [wake(desk, hours) for hours in (3, 2, 1)] == [[], ["recheck"], []]
    assert standing(desk, draft).flags


def test_an_edit_of_an_old_draft_does_not_make_its_reading_fresh(room, waiting):
    desk, draft = waiting("auto")
    change_page(room, GEARBOX, *GEARBOX.paragraphs, RETRACTION)
    desk.clock += timedelta(days=10)
    edit = replace(draft, replaces=draft.id)
    desk.append(replace(desk.get(Audit, draft.id), draft=edit.id), edit)
    publish(desk)
    assert states_of(desk, desk.latest(Draft)) == {"blog": "queued"}


def test_a_page_that_is_down_is_asked_for_once_and_holds_nothing_back(room, waiting):
    desk, draft = waiting("auto")
    room.site("Torvik").put(f"/{GEARBOX.title[:4]}", status=500)
    room.collect(hours=5)
    asked = room.pages_asked()
    publish(desk)
    assert (room.pages_asked(), states_of(desk, draft)) == (asked, {"blog": "published"})


@pytest.fixture
def corrected(room, waiting):
    """A draft from five hours ago by the real clock. Its page has since changed a figure."""
    room.now = datetime.now(UTC).replace(microsecond=0) - timedelta(hours=5)
    desk, draft = waiting("human")
    desk.clock += timedelta(hours=5)
    change_page(room, GEARBOX, *(line.replace("1,450", "1,950") for line in GEARBOX.paragraphs))
    return desk, draft


def test_approving_now_sends_nothing_that_the_page_has_corrected(corrected, byline):
    desk, draft = corrected
    code, _, error = byline("--desk", desk.path, "approve", draft.id, "--now")
    assert code == 1 and "its source has changed" in error
    assert states_of(desk, draft) == {"blog": "queued"}


def test_an_edit_quotes_the_corrected_page(corrected, edit, monkeypatch):
    desk, draft = corrected
    publish(desk)
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    assert "It passed the audit" in edit(desk, draft, "", "")[1]
    now = standing(desk, desk.latest(Draft))
    assert texts(now.draft) == [text.replace("1,450", "1,950") for text in texts(draft)]
    assert {sentence.kind for sentence in now.draft.sentences} == {"quote"}
    assert not now.flags and not verify(desk).breaks


@pytest.mark.parametrize(
    "changed",
    [
        (WEIGHT.replace("1,450", "1,950"), RETRACTION),
        (WEIGHT.replace("1,450 grams", "1,950 grams (see torvik.example)"),),
    ],
)
def test_new_wording_that_is_retracted_or_unfit_is_no_fact(room, waiting, changed):
    desk, draft = waiting("auto")
    change_page(room, GEARBOX, LEAD, TESTED, PRICE, *changed)
    room.collect(hours=5)
    assert standing(desk, draft).flags
    assert not newest_wordings(desk, draft.stories)
