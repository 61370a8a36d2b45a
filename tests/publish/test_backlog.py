"""Which drafts leave, and which expire, when more wait than there is room for."""

from datetime import timedelta

from byline.gate.standing import standing
from tests.conftest import NOW
from tests.fakes.drafts import add_draft
from tests.fakes.outlet import outlet, run


def test_a_backlog_keeps_to_the_caps_and_what_expires_is_reported(make_desk, account):
    desk = make_desk(outlet(per_day=2))
    drafts = [add_draft(desk, name) for name in ("Petrel", "Skua", "Fulmar")]
    assert [run(desk).counts["published"] for _ in range(3)] == [1, 1, 0]
    desk.clock += timedelta(hours=49)
    assert drafts[2].id[:8] in run(desk).notes[0]
    desk.clock = NOW + timedelta(days=1)
    run(desk)
    assert len(account.posts) == 2 and standing(desk, drafts[2]).state == "expired"


def test_a_draft_from_a_clock_far_ahead_never_goes_out_stale(make_desk, account):
    desk = make_desk(outlet())
    desk.clock = ahead = NOW + timedelta(days=365)
    add_draft(desk)
    desk.clock = NOW
    assert "check the clock" in run(desk).notes[0]
    desk.clock = ahead
    run(desk)
    assert not account.posts


def test_a_draft_that_came_and_went_while_the_publisher_was_off_is_reported(make_desk, account):
    desk = make_desk(outlet())
    add_draft(desk)
    run(desk)
    missed = add_draft(desk, "Skua")
    desk.clock += timedelta(days=14)
    assert missed.id[:8] in run(desk).notes[0] and len(account.posts) == 1


def test_todays_news_goes_before_a_backlog(make_desk, account):
    desk = make_desk(outlet())
    add_draft(desk)
    desk.clock += timedelta(days=1)
    fresh = add_draft(desk, "Skua")
    run(desk)
    assert account.drafts == [fresh.id]


def test_a_missed_digest_does_not_make_the_next_one_late(make_desk, account):
    desk = make_desk('digest_at = "06:00"\n' + outlet(shape="digest", per_day=1))
    add_draft(desk, shape="digest")
    desk.clock += timedelta(hours=19)
    run(desk)
    desk.clock += timedelta(hours=5)
    fresh = add_draft(desk, "Skua", shape="digest")
    run(desk)
    assert account.drafts == [fresh.id]


def test_a_backlog_waits_for_the_days_news_and_takes_the_room_left(make_desk, account):
    desk = make_desk(outlet(per_day=2, per_run=2) + '[schedule]\nat = "07:00"\n')
    old = [add_draft(desk), add_draft(desk, "Auk")]
    desk.clock += timedelta(hours=19)
    run(desk)
    assert not account.posts
    desk.clock += timedelta(hours=6)
    fresh = add_draft(desk, "Skua")
    run(desk)
    assert account.drafts == [fresh.id, old[0].id]


def test_a_draft_written_before_the_scheduled_run_leaves_at_once(make_desk, account):
    desk = make_desk(outlet() + '[schedule]\nat = "07:00"\n')
    draft = add_draft(desk)
    run(desk)
    assert account.drafts == [draft.id]
