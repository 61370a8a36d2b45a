import io
import sys
from datetime import UTC, datetime, timedelta

import pytest

from byline.gate.standing import standing
from byline.gate.verdicts import approve
from byline.records.published import Flag, Intent, Rendition
from byline.records.written import Audit, Draft
from tests.fakes.drafts import add_draft, add_story
from tests.fakes.ollama import FakeOllama
from tests.fakes.outlet import outlet, states_of
from tests.fakes.outlet import run as publish
from tests.write.scripts import QUOTING, review, run, using

pytestmark = pytest.mark.usefixtures("checker")
OLD = "Petrel transcribes 41 languages and needs 300 MB of memory."


def test_an_edit_is_a_new_audited_draft(make_desk, edit):
    desk = make_desk(QUOTING)
    first = add_draft(desk)
    assert "passed" in edit(desk, first, OLD, "Petrel needs 300 MB of memory.")[1]
    second = desk.latest(Draft)
    assert second.replaces == first.id
    assert [sentence.kind for sentence in second.sentences] == ["quote", "claim", "quote"]
    assert not desk.get(Audit, second.id).clean  # No reviewer ran, so no auto gate may pass it.
    assert second.id[:8] in edit(desk, first, "", "")[2]


def test_an_emptied_file_cancels_the_edit(make_desk, byline, edit, monkeypatch):
    desk = make_desk(QUOTING)
    draft = add_draft(desk)
    with monkeypatch.context() as emptying:
        emptying.setenv("VISUAL", f'"{sys.executable}" -c "" >')
        assert "Nothing changed" in byline("--desk", desk.path, "edit", draft.id)[1]
    assert "passed" in edit(desk, draft, OLD, "Petrel needs 300 MB of memory.")[1]


def test_a_false_edit_is_kept_with_its_findings(make_desk, edit):
    desk = make_desk(QUOTING)
    assert "900" in edit(desk, add_draft(desk), "300 MB", "900 MB")[1]
    assert not desk.get(Audit, desk.latest(Draft).id).passed


def test_a_fault_of_style_does_not_hide_a_false_figure(make_desk, edit):
    desk = make_desk(QUOTING)
    out = edit(desk, add_draft(desk), OLD, "Today Petrel needs 900 MB of memory.")[1]
    assert "voice:" in out
    assert "900" in out


def test_the_reviewer_advises_on_a_persons_words_and_leaves_them(make_desk, edit):
    objection = {"problem": "style", "words": "memory", "rewrite": "Petrel needs 300 MB."}
    with FakeOllama(review(objection)) as server:
        desk = make_desk(using(server))
        edit(desk, add_draft(desk), OLD, "Petrel needs 300 MB of memory.")
    audit = desk.latest(Audit)
    assert (audit.passed, audit.clean, audit.advice[0].words) == (True, False, "memory")
    assert desk.latest(Draft).sentences[1].text == "Petrel needs 300 MB of memory."


def test_no_change_makes_no_draft(make_desk, edit):
    desk = make_desk(QUOTING)
    assert edit(desk, add_draft(desk), "", "")[1] == "Nothing changed.\n"
    assert desk.count(Draft) == 1


def test_a_mistake_loses_no_typing(make_desk, edit):
    desk = make_desk(QUOTING)
    draft = add_draft(desk)
    code, _, error = edit(desk, draft, f"[3] {OLD}", "[9] Petrel needs 300 MB.")
    assert code
    assert "no fact [9]" in error
    edit(desk, draft, "[9]", "[3]")
    assert desk.latest(Draft).sentences[1].text == "Petrel needs 300 MB."


def test_a_sent_draft_cannot_be_edited(make_desk, edit):
    desk = make_desk(QUOTING)
    draft = add_draft(desk)
    desk.append(Intent("1", "blog", Rendition(draft.id, "folder:site", ("",)), (), {}))
    assert "already been sent" in edit(desk, draft, "41", "42")[2]


@pytest.fixture
def live(make_desk):
    """A desk on the real clock, which the commands go by."""

    def live(toml):
        desk = make_desk(QUOTING + toml)
        desk.clock = datetime.now(UTC).replace(microsecond=0)
        return desk

    return live


def test_a_draft_that_one_outlet_has_is_edited_for_the_others(live, edit):
    desk = live(outlet("blog") + outlet("social", gate="human"))
    first = add_draft(desk)
    publish(desk)
    edit(desk, first, OLD, "Petrel needs 300 MB of memory.")
    approve(desk, standing(desk, second := desk.latest(Draft)))
    publish(desk)
    assert states_of(desk, first) == {"blog": "published", "social": "replaced"}
    assert states_of(desk, second) == {"blog": "skipped", "social": "published"}
    assert not desk.count(Flag)
    assert "already been sent" in edit(desk, second, "300 MB", "300 megabytes")[2]


@pytest.mark.parametrize(("answer", "drafts"), [("y\n", 2), ("\n", 1)])
def test_an_expired_draft_is_renewed_unchanged_only_on_request(
    live, edit, monkeypatch, answer, drafts
):
    desk = live(outlet())
    desk.clock -= timedelta(days=3)
    draft = add_draft(desk)
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    edit(desk, draft, "", "")
    assert [each.sentences for each in desk.find(Draft)] == [draft.sentences] * drafts


def test_an_edit_takes_the_disclosure_that_was_set_since(live, edit, monkeypatch):
    desk = live(outlet() + '[voice]\ndisclosure = "Made by a tool."\n')
    first = add_draft(desk)
    assert states_of(desk, first) == {"out": "queued"}
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    edit(desk, first, "", "")
    (place,) = standing(desk, desk.latest(Draft)).places("cleared")
    assert place.rendition.parts[0].endswith("Made by a tool.")


def test_an_edited_digest_keeps_its_sections(make_desk, edit):
    desk = make_desk(QUOTING + '[outlets.blog]\nkind = "jekyll"\nshape = "digest"')
    add_story(desk)
    run(desk)
    edit(desk, desk.latest(Draft), OLD, "Petrel needs 300 MB of memory.\nSmall is good.")
    assert [(s.kind, s.section) for s in desk.latest(Draft).sentences[:3]] == [
        ("quote", "tldr"),
        ("claim", "learned"),
        ("take", "take"),
    ]
