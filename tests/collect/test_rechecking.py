"""No post leaves on a reading of its page that the page has since taken back."""

import io
from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from byline.cli.outcome import next_steps
from byline.desk.states import flagged_posts, newest_wordings, open_flags
from byline.errors import BylineError
from byline.gate.standing import standing
from byline.gate.summary import at_a_glance
from byline.gate.verdicts import approve, reject
from byline.records.chosen import Fact
from byline.records.gathered import Snapshot
from byline.records.published import Receipt, Retraction
from byline.records.runs import Pass
from byline.records.written import Audit, Draft
from byline.report import Report
from byline.run import STATIONS, run_stations, stations_to_run
from byline.schedule.attempts import note_attempts
from byline.verify import verify
from byline.write.editing import citable_facts
from tests.collect.newsroom import BRIDGE, GEARBOX
from tests.collect.posts import BLOG, LEAD, PRICE, TESTED, WEIGHT, texts
from tests.fakes.outlet import configure, outlet, states_of
from tests.fakes.outlet import run as publish
from tests.fakes.web import article
from tests.write.scripts import QUOTING, run

RETRACTION = "Update: This story has been retracted by its editors."
UPDATE = "Update: Torvik now expects its first deliveries in October."


def change_page(room, piece, *paragraphs):
    room.site("Torvik").put(f"/{piece.title[:4]}", article(piece.title, paragraphs, "Torvik"))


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


def reweigh(room, grams, *more):
    change_page(room, GEARBOX, *(p.replace("1,450", grams) for p in GEARBOX.paragraphs), *more)
    room.collect(hours=5)


@pytest.mark.parametrize("weights", [("1450", "1,950"), ("1,950", "1,450", "1,950")])
def test_an_approval_in_spite_of_one_change_does_not_cover_the_next(room, waiting, weights):
    desk, draft = waiting("human")
    for grams in weights[:-1]:
        reweigh(room, grams)
    approve(desk, standing(desk, draft))
    room.collect(hours=5)
    assert standing(desk, draft).state == "approved"
    reweigh(room, weights[-1])
    assert standing(desk, draft).state == "queued"
    newest = newest_wordings(desk, draft.stories)
    assert any("1,950" in desk.get(Fact, newest.get(i, i)).quote for i in draft.cited())


def test_an_edit_back_to_a_restored_sentence_carries_no_flag(room, waiting):
    desk, draft = waiting("human")
    reweigh(room, "1,950")
    reweigh(room, "1,450")
    assert not verify(desk).breaks
    desk.append(edit := replace(draft, replaces=draft.id))
    assert standing(desk, draft).flags and not standing(desk, edit).flags


def test_an_earlier_note_does_not_hide_a_later_one(room, waiting):
    desk, draft = waiting("human")
    caption = "Correction: The photograph shows a prototype, not the finished gearbox."
    reweigh(room, "1,450", caption)
    approve(desk, standing(desk, draft))
    reweigh(room, "1,450", caption, RETRACTION)
    (flag,) = standing(desk, draft).unanswered_flags
    assert RETRACTION in flag.message


@pytest.mark.parametrize(
    "note",
    [
        f"Correction: An earlier version of this article said: {WEIGHT}",
        "Correction: This article misstated the weight of the gearbox.",
    ],
)
def test_a_mended_text_is_flagged_and_reworded_whatever_its_note_says(room, waiting, note):
    desk, draft = waiting("auto")
    reweigh(room, "1,950", note)
    assert any("no longer says" in flag.message for flag in standing(desk, draft).flags)
    assert newest_wordings(desk, draft.stories)


def test_a_removal_notice_is_not_given_as_a_sentences_new_wording(room, waiting):
    desk, draft = waiting("auto")
    change_page(
        room,
        GEARBOX,
        *(f"Our lawyers have had us take down part {n} of these words for now." for n in range(6)),
    )
    room.collect(hours=5)
    flags = standing(desk, draft).flags
    assert flags and all("” but “" not in flag.message for flag in flags)


def test_what_is_found_for_a_waiting_draft_flags_the_live_post_too(room, waiting):
    desk, draft = waiting("auto")
    publish(desk)
    edit = replace(draft, sentences=draft.sentences[:2], replaces=draft.id)
    desk.append(replace(desk.get(Audit, draft.id), draft=edit.id), edit)
    reweigh(room, "1,450", RETRACTION)
    assert flagged_posts(desk) == [draft.id]


def test_a_digest_follows_a_corrected_headline(room, edit, monkeypatch):
    room.now = datetime.now(UTC).replace(microsecond=0) - timedelta(hours=5)
    room.publish("Torvik", GEARBOX, slug=GEARBOX.title[:4])
    desk = room.open(tables=f'{QUOTING}{BLOG}gate = "auto"\nshape = "digest"\n')
    room.collect()
    run(desk)
    draft = desk.latest(Draft)
    mended = GEARBOX._replace(title=GEARBOX.title.replace("a sealed", "an oiled"))
    change_page(room, mended, *GEARBOX.paragraphs)
    room.collect(hours=5)
    assert standing(desk, draft).reason == "it is flagged"
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    edit(desk, draft, "", "")
    room.collect(hours=5)
    now = standing(desk, desk.latest(Draft))
    assert ([link.title for link in now.draft.links], now.state) == ([mended.title], "cleared")


def test_a_flagged_draft_is_approved_only_with_a_reason(corrected, byline):
    desk, draft = corrected
    publish(desk)
    code, _, error = byline("--desk", desk.path, "approve", draft.id)
    assert code == 1 and "1,950" in error and states_of(desk, draft) == {"blog": "queued"}
    byline("--desk", desk.path, "approve", draft.id, "--reason", "the page has a misprint")
    assert states_of(desk, draft) == {"blog": "approved"}


def test_a_flag_raised_while_the_owner_reads_stops_the_approval(room, waiting):
    desk, draft = waiting("human")
    shown = standing(desk, draft)
    reweigh(room, "1,950")
    with pytest.raises(BylineError, match="just been flagged"):
        approve(desk, shown)


def test_an_unfinished_edit_does_not_hide_the_new_wording(corrected, byline, edit, monkeypatch):
    desk, draft = corrected
    with monkeypatch.context() as failing:
        failing.setenv("VISUAL", "exit 1;")
        assert byline("--desk", desk.path, "edit", draft.id)[0] == 1
    publish(desk)
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    assert "your unfinished edit" in edit(desk, draft, "", "")[2]
    assert "1,950" in " ".join(texts(desk.latest(Draft)))


def hold_roles(desk, here, there):
    machines = f"[machines.here]\nroles = {here}\n[machines.there]\nroles = {there}\n"
    rest = desk.settings_file.read_text(encoding="utf-8").partition("[machines.")[0]
    configure(desk, rest + machines)


def test_a_story_that_waits_for_another_machine_to_write_it_is_read_again(room):
    room.publish("Torvik", GEARBOX, slug=GEARBOX.title[:4])
    desk = room.open(tables=QUOTING + BLOG)
    hold_roles(desk, ["collect"], ["write", "publish"])
    room.collect()
    reweigh(room, "1450")
    reweigh(room, "1,450", RETRACTION)
    assert not open_flags(desk)
    hold_roles(desk, ["collect", "write", "publish"], ["collect"])
    run(desk)
    flags = standing(desk, desk.latest(Draft)).unanswered_flags
    assert any(RETRACTION in flag.message for flag in flags) and not verify(desk).breaks


@pytest.mark.parametrize("form", [{}, {"stories": (), "clean_urls": ()}])
def test_a_draft_renewed_where_no_page_is_read_is_flagged(corrected, edit, monkeypatch, form):
    desk, draft = corrected
    desk.append(draft := replace(draft, **form))
    reject(desk, draft)
    hold_roles(desk, ["write", "publish"], ["collect"])
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    assert "but is flagged" in edit(desk, draft, "", "")[1]


@pytest.mark.parametrize("weight", [[WEIGHT.replace("1,450", "1,950")], []])
def test_an_edit_is_offered_no_spare_fact_that_the_page_has_dropped(room, waiting, weight):
    desk, draft = waiting("human")
    desk.append(short := replace(draft, sentences=draft.sentences[:1], replaces=draft.id))
    change_page(room, GEARBOX, LEAD, *weight, TESTED, PRICE)
    room.collect(hours=5)
    offered = " ".join(fact.quote for fact in citable_facts(desk, short, Report(quiet=True)))
    assert "1,450" not in offered and ("1,950" in offered) == bool(weight)
    assert not standing(desk, short).flags


def test_a_draft_renewed_on_the_collector_is_read_at_once(corrected, edit, monkeypatch):
    desk, draft = corrected
    reject(desk, draft)
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    assert "1,950" in edit(desk, draft, "", "")[1]


@pytest.mark.parametrize(
    "added",
    [
        "Update: The launch was delayed.",
        "Update: Torvik, which previously gave the weight as 1,450 grams, now says 1,950.",
        "Correction: This article originally gave the wrong weight for the gearbox.",
        "But the price leaves out the hub, which Torvik sells for another €900.",
        "That figure is false, the dealers' union said.",
    ],
)
def test_what_is_added_to_an_unchanged_text_is_flagged(room, waiting, added):
    desk, draft = waiting("auto")
    reweigh(room, "1,450", added)
    (flag,) = standing(desk, draft).flags
    assert added in flag.message


def test_a_reader_who_quotes_the_old_sentence_hides_no_correction(room, waiting):
    desk, draft = waiting("auto")
    page = article(GEARBOX.title, [p.replace("1,450", "1,950") for p in GEARBOX.paragraphs])
    comment = f"<section id='comments'><p>{WEIGHT}</p></section><footer>"
    room.site("Torvik").put(f"/{GEARBOX.title[:4]}", page.replace("<footer>", comment))
    room.collect(hours=5)
    assert standing(desk, draft).flags


def test_a_failed_answer_is_no_reading(room, waiting):
    desk, draft = waiting("auto")
    room.site("Torvik").put(f"/{GEARBOX.title[:4]}", status=500)
    room.collect(hours=5)
    change_page(room, GEARBOX, *GEARBOX.paragraphs, RETRACTION)
    desk.clock += timedelta(hours=1)
    publish(desk)
    assert states_of(desk, draft) == {"blog": "queued"}


def test_a_page_with_no_headline_of_its_own_has_not_lost_it(room):
    url = room.site("Torvik").put("/bare", article("", GEARBOX.paragraphs, "Torvik"))
    room.link("Torvik", GEARBOX, url)
    desk = room.open(tables=QUOTING + BLOG)
    room.collect()
    run(desk)
    facts = desk.find(Fact)
    room.collect(hours=5)
    assert not standing(desk, desk.latest(Draft)).flags and desk.find(Fact) == facts


def test_a_clock_on_a_changed_page_brings_no_more_flags_or_copies(room, waiting):
    desk, draft = waiting("auto")
    for hours in (2, 7, 12):
        reweigh(room, "1,950", UPDATE.replace("Update", f"Update ({hours} hours ago)"))
    assert (len(standing(desk, draft).flags), desk.count(Snapshot)) == (2, 2)


def test_a_headline_that_is_written_afresh_is_given_and_offered(room, waiting):
    desk, draft = waiting("auto")
    new = GEARBOX._replace(title="Torvik shows twelve gears in one box")
    change_page(room, new, *GEARBOX.paragraphs)
    room.collect(hours=5)
    assert new.title in standing(desk, draft).flags[0].message
    (id_,) = newest_wordings(desk, draft.stories).values()
    assert desk.get(Fact, id_).quote == new.title
