import io
import json
from datetime import UTC, datetime

import pytest

from byline.gate.standing import standing
from byline.gate.verdicts import approve
from byline.publish.outlets.base import Unclear
from byline.publish.outlets.text import Text
from byline.records.published import Flag
from tests.fakes.drafts import QUOTES, add_draft
from tests.fakes.outlet import configure, outlet, states_of


@pytest.fixture
def desk(make_desk, monkeypatch):
    desk = make_desk(outlet(gate="human", per_day=1))
    desk.clock = datetime.now(UTC).replace(microsecond=0)
    monkeypatch.chdir(desk.path)
    return desk


def test_drafts_as_json(desk, byline):
    draft = add_draft(desk)
    row = json.loads(byline("drafts", "--json")[1])
    assert (row["id"], row["state"], row["sources"]) == (draft.id, "queued", [draft.links[0].url])
    first = draft.sentences[0]
    assert row["sentences"][0] == {"kind": "quote", "text": first.text, "facts": [*first.facts]}
    assert first.text in row["text"]


def test_show_gives_the_evidence_and_exact_text_without_control_codes(desk, byline):
    draft = add_draft(desk, quotes=(*QUOTES, "It clears \x1b[2Jthe [bold]screen."))
    _, out, _ = byline("show", draft.id[:6])
    assert f"The Daily Tern: {draft.links[0].url}" in out and "\x1b" not in out
    for line in filter(None, standing(desk, draft).outlets[0].rendition.parts[0].split("\n")):
        assert f"| {line}" in out


def test_approve_says_when_the_post_leaves(desk, byline):
    first, second = add_draft(desk), add_draft(desk, "Skua")
    assert "leaves with the next run" in byline("approve", first.id)[1]
    assert "tomorrow at 00:00" in byline("approve", second.id)[1]
    assert not (desk.path / "out").exists()


def test_approve_now_passes_over_the_times_but_not_the_cap(desk, byline):
    configure(desk, outlet(gate="human", per_day=1, times=["23:59"]))
    first, second = add_draft(desk), add_draft(desk, "Skua")
    assert byline("approve", first.id, "--now")[0] == 0
    code, out, err = byline("approve", second.id, "--now")
    assert code == 1 and "tomorrow" in out and "the approval stands" in err
    assert len(list((desk.path / "out").iterdir())) == 1


def test_what_cannot_be_approved_says_why(desk, byline):
    draft = add_draft(desk)
    assert "this desk has: out" in byline("approve", draft.id, "--outlet", "oot")[2]
    byline("reject", draft.id, "--reason", "dull")
    code, _, err = byline("approve", draft.id)
    assert code == 1 and "rejected (dull)" in err


def test_review_walks_the_queue(desk, byline, monkeypatch):
    drafts = [add_draft(desk, name) for name in ("Petrel", "Skua", "Fulmar", "Auk")]
    monkeypatch.setattr("sys.stdin", io.StringIO("what\nA\nr\ntoo dull\ns\nq\n"))
    assert "2 drafts still waiting" in byline("review")[1]
    states = [states_of(desk, draft)["out"] for draft in drafts]
    assert states == ["approved", "rejected", "queued", "queued"]


def test_review_keeps_the_evidence_next_to_the_question(desk, byline, monkeypatch):
    add_draft(desk)
    monkeypatch.setattr("sys.stdin", io.StringIO("q\n"))
    shown = byline("review")[1]
    assert (
        shown.index("out: queued") < shown.index("quote, passed") < shown.index("It passed every")
    )


@pytest.mark.parametrize("answers", ["s\n", "\ufeffq\n"])
def test_review_ends_in_peace_when_piped_answers_run_out(desk, byline, monkeypatch, answers):
    add_draft(desk)
    add_draft(desk, "Skua")
    monkeypatch.setattr("sys.stdin", io.StringIO(answers))
    code, shown, _ = byline("review")
    assert code == 0 and "2 drafts still waiting" in shown


def test_a_clock_at_the_calendars_end_is_refused(desk, byline):
    assert "give a year from" in byline("--as-of", "0001-01-01", "status")[2]


def test_pause_holds_even_an_approval_with_now(desk, byline):
    draft = add_draft(desk)
    byline("pause")
    assert "paused" in byline("approve", draft.id, "--now")[1]
    byline("resume")
    byline("publish")
    assert states_of(desk, draft) == {"out": "published"}
    assert byline("retract", draft.id)[0] == 0
    assert not list((desk.path / "out").iterdir())


def test_resolve_lists_an_unknown_outcome_and_records_the_answer(desk, byline, monkeypatch):
    def unclear(self, intent):
        raise Unclear("no answer")

    monkeypatch.setattr(Text, "send", unclear)
    monkeypatch.setattr(Text, "settle", unclear)
    draft = add_draft(desk)
    byline("approve", draft.id, "--now")
    assert f"byline resolve {draft.id[:8]} --outlet out --sent" in byline("resolve")[1]
    assert byline("resolve", "--not-sent")[0] == 1
    byline("resolve", draft.id, "--sent", "--url", "https://social.example/1")
    assert "nothing to resolve" in byline("resolve")[1]
    code, _, err = byline("retract", draft.id)
    assert code == 1 and "https://social.example/1" in err


def test_a_command_that_was_refused_leaves_no_broken_day(desk, byline):
    draft = add_draft(desk)
    assert "needs a chat model" in byline("discuss", "petrel")[2]
    configure(desk, outlet(gate="human") + '[machines.here]\nroles = ["collect"]\n')
    assert "the approval stands" in byline("approve", draft.id, "--now")[2]
    assert json.loads(byline("status", "--json")[1])["outcome"] == "drafted"
    assert "failed" not in byline("doctor", "schedule")[1]


def test_rejecting_or_retracting_an_edited_draft_names_the_edit(desk, byline):
    first = add_draft(desk)
    second = add_draft(desk, replaces=first.id)
    last = add_draft(desk, replaces=second.id)
    assert f"byline reject {last.id[:8]}" in byline("reject", first.id)[2]
    byline("approve", last.id, "--now")
    assert f"byline retract {last.id[:8]}" in byline("retract", first.id)[2]


@pytest.fixture
def both(desk):
    """A post that waits, and an approved digest of the same story."""
    configure(desk, outlet(gate="human") + outlet("blog", gate="human", shape="digest"))
    post, digest = add_draft(desk), add_draft(desk, shape="digest")
    approve(desk, standing(desk, digest))
    return post, digest


def test_rejecting_a_post_takes_back_the_approval_of_its_digest(desk, byline, both):
    post, digest = both
    assert f"digest {digest.id[:8]}, now queued" in byline("reject", post.id)[1]
    assert states_of(desk, digest) == {"blog": "queued"}
    byline("approve", digest.id)
    assert states_of(desk, digest) == {"blog": "approved"}


def test_retracting_a_post_names_the_digest_that_still_tells_its_story(desk, byline, both):
    post, digest = both
    byline("approve", post.id)
    byline("publish")
    assert f"on blog: byline retract {digest.id[:8]}" in byline("retract", post.id)[1]


def test_keeping_a_flagged_post_dismisses_the_flag_and_sends_it_no_further(desk, byline):
    configure(desk, outlet() + outlet("later", gate="human"))
    draft = add_draft(desk)
    byline("publish")
    assert "is not up with a flag" in byline("keep", draft.id)[2]
    byline("approve", draft.id)
    desk.refresh()
    desk.append(Flag(draft.id, "page", "its headline has changed"))
    assert "its headline has changed" in byline("status")[1]
    byline("keep", draft.id)
    byline("publish")
    assert "its headline has changed" not in byline("status")[1]
    assert states_of(desk, draft) == {"out": "published", "later": "queued"}


def test_status_names_an_outlet_that_posts_are_not_reaching(desk, byline):
    configure(desk, outlet() + outlet("social", "linkedin"))
    add_draft(desk)
    byline("publish")
    out = byline("status")[1]
    assert "Posts are not reaching social: " in out and "Nothing needs you" not in out
