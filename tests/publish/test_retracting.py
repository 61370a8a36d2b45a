"""Taking back a post that has gone out."""

from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from byline.desk.states import flagged_posts, open_flags
from byline.gate import verdicts
from byline.gate.standing import standing
from byline.publish import mending
from byline.publish.outlets.base import Unclear
from byline.records.published import Flag, Intent
from byline.records.written import Audit
from byline.report import Report
from byline.sending import retract
from tests.fakes.drafts import add_draft
from tests.fakes.outlet import configure, outlet, run, states_of


def test_a_late_rejection_is_flagged_once(make_desk, account):
    desk, other = make_desk(outlet()), make_desk(None, machine="there")
    draft = add_draft(desk)
    run(desk)
    verdicts.reject(other, draft, "wrong")
    assert "byline retract" in run(desk).notes[0]
    assert not run(desk).notes and desk.count(Flag, draft=draft.id) == 1


def test_a_retracted_post_is_removed_and_reaches_no_further_outlet(make_desk, account):
    desk = make_desk(outlet("a") + outlet("b", times=["18:00"]))
    draft = add_draft(desk)
    run(desk)
    retract(desk, Report(quiet=True), draft)
    desk.clock = datetime(2031, 3, 4, 18, tzinfo=UTC)
    run(desk)
    assert states_of(desk, draft) == {"a": "retracted", "b": "rejected"}
    assert not account.posts and not desk.count(Flag)


def test_retracting_an_unknown_post_sends_no_more_of_it(make_desk, account):
    desk = make_desk(outlet())
    draft = add_draft(desk)
    account.errors.append(Unclear("no answer"))
    run(desk)
    account.settle, account.trace = account.send, lambda intent: None
    retract(desk, Report(quiet=True), draft)
    assert account.tries == 1 and states_of(desk, draft) == {"out": "rejected"}


@pytest.mark.parametrize(
    ("url", "state"), [("https://a.example/1", "retracted"), ("", "published")]
)
def test_a_post_that_the_owner_found_is_retracted_by_its_link(make_desk, account, url, state):
    desk = make_desk(outlet())
    draft = add_draft(desk)
    account.errors.append(Unclear("no answer"))
    run(desk)
    mending.resolve(desk, desk.latest(Intent), sent=True, url=url)
    retract(desk, Report(quiet=True), draft)
    assert states_of(desk, draft) == {"out": state}


def test_a_retraction_says_where_it_failed(make_desk, account):
    desk, report = make_desk(outlet("a") + outlet("b")), Report(quiet=True)
    draft = add_draft(desk)
    run(desk)
    configure(desk, outlet("a"))
    retract(desk, report, draft)
    (failure,) = report.failures
    assert failure.subject == "b" and "https://social.example/" in failure.message
    assert states_of(desk, draft) == {"a": "retracted", "b": "published"}


def test_a_post_that_was_deleted_by_hand_is_recorded_as_gone(make_desk, account):
    desk, report = make_desk(outlet("a")), Report(quiet=True)
    draft = add_draft(desk)
    run(desk)
    configure(desk, outlet("b"))
    retract(desk, Report(quiet=True), draft)
    run(desk)
    assert flagged_posts(desk) == [draft.id]
    retract(desk, report, draft, deleted=True)
    assert not report.failures and states_of(desk, draft)["a"] == "retracted"
    assert not open_flags(desk)


@pytest.mark.parametrize(("is_moved", "state"), [(True, "retracted"), (False, "published")])
def test_a_blog_under_a_new_path_gives_up_a_post_only_if_it_has_it(make_desk, is_moved, state):
    desk = make_desk(outlet("blog", "jekyll", path="site"))
    draft = add_draft(desk)
    run(desk)
    if is_moved:
        (desk.path / "site").rename(desk.path / "www")
    configure(desk, outlet("blog", "jekyll", path="www"))
    assert [place.state for place in standing(desk, draft).outlets] == ["published"]
    retract(desk, Report(quiet=True), draft)
    assert standing(desk, draft).state == state
    assert bool(list(desk.path.glob("*/_posts/*"))) != is_moved


@pytest.mark.parametrize(("others", "is_flagged"), [("", True), (outlet("b", gate="human"), False)])
def test_an_edit_from_elsewhere_that_can_go_nowhere_flags_what_was_sent(
    make_desk, account, others, is_flagged
):
    desk, other = make_desk(outlet("a") + others), make_desk(None, machine="there")
    draft = add_draft(desk)
    run(desk)
    other.refresh()
    edit = replace(draft, sentences=draft.sentences[:2], replaces=draft.id)
    other.append(replace(desk.get(Audit, draft.id), draft=edit.id), edit)
    run(desk)
    assert flagged_posts(desk) == [draft.id] * is_flagged
