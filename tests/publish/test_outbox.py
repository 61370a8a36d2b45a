import signal
import subprocess
import sys
from contextlib import suppress
from datetime import timedelta

import pytest

from byline.desk import states
from byline.desk.desk import DeskBusy
from byline.errors import OutletError
from byline.gate import verdicts
from byline.gate.standing import standing
from byline.interrupts import never_lost
from byline.publish import git, mending
from byline.publish.outlets.base import NotSent, TooSoon, Unclear
from byline.records.chosen import Fact
from byline.records.gathered import Snapshot
from byline.records.published import Intent, Limits
from byline.report import Report
from byline.sending import next_departure, send
from byline.status import day_report
from byline.verify import verify
from tests.conftest import NOW
from tests.fakes.drafts import add_draft
from tests.fakes.outlet import PUBLISHER, configure, outlet, run, states_of

LINKEDIN = PUBLISHER + outlet(kind="linkedin")


def test_the_intent_is_on_disk_before_the_send(make_desk, account):
    desk = make_desk(outlet())
    draft, take = add_draft(desk), account.send
    seen = []
    account.send = lambda intent: seen.append(states.unknown(make_desk(None))) or take(intent)
    assert run(desk).counts["published"] == 1
    assert seen == [account.posts] and account.drafts == [draft.id]


def test_a_swallowed_ctrl_c_holds_back_the_post_until_the_next_run(make_desk, account):
    desk = make_desk(outlet())
    draft = add_draft(desk)
    with pytest.raises(KeyboardInterrupt), never_lost():
        with suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
        run(desk)
    assert not account.posts and not states.unknown(desk)
    desk.clock += timedelta(hours=1)
    run(desk)
    assert account.drafts == [draft.id]


def test_an_idle_pass_appends_nothing(make_desk, account):
    desk = make_desk(outlet() + outlet("other", gate="human"))
    add_draft(desk)
    run(desk)
    before = desk.appended
    assert not run(desk).notes
    assert desk.appended == before and len(account.posts) == 1


def test_an_idle_pass_imports_no_http_client(make_desk, closed_port):
    url = f"http://127.0.0.1:{closed_port}"
    desk = make_desk(
        PUBLISHER
        + outlet("a", "linkedin", url=url, api_url=url)
        + outlet("b", "mastodon", url=url)
        + outlet("c", "bluesky", url=url, handle="ada.test")
        + outlet("d", "jekyll")
    )
    script = (
        "import sys, pathlib, byline.sending, byline.report, byline.desk.desk as d;"
        "byline.sending.send(d.Desk(pathlib.Path(sys.argv[1])), byline.report.Report());"
        "assert not {'httpx', 'httpx2', 'aiohttp', 'playwright'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, desk.path], check=True)


@pytest.mark.parametrize("error", [Unclear("timed out"), RuntimeError("token hunter2")])
def test_an_unclear_send_is_never_repeated_until_resolved(make_desk, account, error):
    desk = make_desk(outlet())
    draft, account.errors = add_draft(desk), [error]
    report = run(desk)
    assert report.counts["unknown"] == 1 and "hunter2" not in report.failures[0].message
    before = desk.appended
    assert "byline resolve" in run(desk).notes[0]
    assert (account.tries, desk.appended) == (1, before)
    assert standing(desk, draft).state == "unknown"
    mending.resolve(desk, states.unknown(desk)[0], sent=False)
    run(desk)
    assert account.drafts == [draft.id]


def test_a_refusal_while_settling_is_no_proof_that_nothing_went_out(make_desk, account):
    def settle(intent):
        raise NotSent("the token has expired")

    desk = make_desk(outlet())
    draft, account.errors, account.settle = add_draft(desk), [Unclear("504")], settle
    run(desk)
    run(desk)
    assert states_of(desk, draft) == {"out": "unknown"} and account.tries == 1


def test_an_outcome_that_will_soon_be_known_raises_no_alarm(make_desk, account):
    def settle(intent):
        raise TooSoon("it may yet arrive")

    desk = make_desk(outlet())
    draft, account.errors, account.settle = add_draft(desk), [Unclear("504")], settle
    assert not run(desk).failures
    account.settle = lambda intent: None
    run(desk)
    assert account.drafts == [draft.id]


def test_outlets_fail_independently(make_desk, account):
    desk = make_desk(outlet("a") + outlet("b"))
    draft, account.errors = add_draft(desk), [NotSent("down")]
    send(desk, Report(quiet=True))
    assert states_of(desk, draft) == {"a": "cleared", "b": "published"}
    run(desk)
    assert [post.outlet for post in account.posts] == ["b", "a"]


def test_the_station_fails_when_every_outlet_does(make_desk, account):
    desk = make_desk(outlet())
    add_draft(desk)
    account.errors = [NotSent("down")]
    with pytest.raises(OutletError, match="down"):
        send(desk, Report(quiet=True))


def test_a_rate_limit_holds_every_draft_and_survives_the_cache(make_desk, account):
    desk = make_desk(outlet())
    add_draft(desk), add_draft(desk, "Skua")
    account.errors = [NotSent("429", NOW + timedelta(minutes=30))]
    run(desk)
    desk.cache.clear()
    desk.clock += timedelta(minutes=29)
    run(desk)
    assert account.tries == 1 and next_departure(desk) == NOW + timedelta(minutes=30)
    desk.clock += timedelta(minutes=1)
    assert run(desk).counts["published"] == 1


def test_a_lasting_failure_backs_off_and_stays_visible(make_desk, account):
    desk = make_desk(outlet())
    add_draft(desk)
    account.errors = [NotSent("refused")] * 50
    for _ in range(24):
        assert "refused" in run(desk).failures[0].message
        desk.clock += timedelta(minutes=15)
    assert account.tries <= 8


def test_a_draft_that_is_always_refused_blocks_no_other(make_desk, account):
    desk = make_desk(outlet())
    _, second = add_draft(desk), add_draft(desk, "Skua")
    account.errors = [NotSent("422")]
    run(desk)
    run(desk)
    assert account.drafts == [second.id]


def test_a_second_run_is_turned_away(make_desk, account):
    desk = make_desk(outlet())
    add_draft(desk)
    with desk.one_run(), pytest.raises(DeskBusy):
        run(make_desk(None))
    assert not account.posts


@pytest.mark.parametrize("change", ["reject", "pause", "gate"])
def test_what_happens_during_sign_in_still_stops_the_post(make_desk, account, change):
    desk = make_desk(outlet())
    draft, other = add_draft(desk), make_desk(None, machine="there")
    changes = {
        "reject": lambda: verdicts.reject(other, draft),
        "pause": lambda: mending.pause(other),
        "gate": lambda: configure(other, outlet(gate="human")),
    }
    account.prepare = lambda rendition: changes[change]() or {}
    run(desk)
    assert not account.tries and not desk.count(Intent)


def test_a_resume_does_not_lift_a_pause_that_it_never_saw(make_desk, account):
    desk, other = make_desk(outlet()), make_desk(None, machine="there")
    add_draft(desk)
    mending.pause(desk)
    mending.pause(other)
    in_transit = (desk.path / "journal" / "there").rename(desk.path / "in-transit")
    desk.refresh()
    assert mending.resume(desk)
    in_transit.rename(desk.path / "journal" / "there")
    assert "paused" in run(desk).notes[0] and not account.posts
    mending.resume(desk)
    assert run(desk).counts["published"] == 1


def test_a_dry_run_shows_the_text_and_changes_nothing(make_desk, account):
    desk = make_desk(outlet())
    add_draft(desk), add_draft(desk, "Skua")
    before = desk.appended
    first, second = run(desk, dry_run=True).notes
    assert "released Petrel" in first and "later run" in second
    assert desk.appended == before and not account.tries


def test_nothing_is_sent_unless_the_intent_was_pushed(make_desk, account, monkeypatch):
    def push(desk):
        pushed.append((len(states.unknown(desk)), account.tries))
        if len(pushed) == 1:
            raise OutletError("the remote is away")

    pushed, desk = [], make_desk("[publish]\npush_desk = true\n" + LINKEDIN)
    monkeypatch.setattr(git, "push_desk", push)
    draft = add_draft(desk)
    assert "away" in run(desk).failures[0].message
    assert states_of(desk, draft) == {"out": "cleared"}
    run(desk)
    assert pushed == [(1, 0), (1, 0)] and account.drafts == [draft.id]


def test_a_rejection_that_the_push_brings_in_stops_the_post(make_desk, account, monkeypatch):
    desk = make_desk("[publish]\npush_desk = true\n" + LINKEDIN)
    draft, other = add_draft(desk), make_desk(None, machine="there")
    monkeypatch.setattr(git, "push_desk", lambda desk: verdicts.reject(other, draft))
    run(desk)
    assert not account.tries and standing(desk, draft).state == "rejected"


@pytest.mark.parametrize(("damage", "posts"), [("altered", 0), ("absent", 1)])
def test_facts_are_verified_again_where_the_snapshot_is_present(make_desk, account, damage, posts):
    desk = make_desk(outlet())
    fact = desk.get(Fact, add_draft(desk).cited()[0])
    path = desk.snapshots.own_path(desk.get(Snapshot, fact.snapshot).text)
    path.write_bytes(b"other words") if damage == "altered" else path.unlink()
    report = run(desk)
    assert (len(account.posts), len(report.failures)) == (posts, 1 - posts)


def test_a_servers_own_limits_are_learnt_before_review(make_desk, account):
    desk = make_desk(PUBLISHER + outlet(kind="mastodon", gate="human", url="https://a.example"))
    draft, account.limits = add_draft(desk), lambda: Limits(120, 23)
    run(desk)
    (part,) = standing(desk, draft).outlets[0].rendition.parts
    assert "released" in part and "transcribes" not in part


def test_a_post_counts_once_however_many_outlets_take_it(make_desk):
    desk = make_desk(outlet() + outlet("other"))
    add_draft(desk)
    assert run(desk).counts == {"published": 1, "crossposts": 1}
    assert day_report(desk).funnel.published == verify(desk).checked["posts"] == 1


def test_an_account_that_was_never_signed_in_to_names_the_login(make_desk, account):
    desk = make_desk(outlet(kind="linkedin"))
    assert "`byline login linkedin`" in run(desk).failures[0].message
