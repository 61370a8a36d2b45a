from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from byline.config.social import TextSettings
from byline.publish.pacing import Pace

PARIS = ZoneInfo("Europe/Paris")
TWICE = ("09:00", "15:30")


def at(text):
    return datetime.fromisoformat(f"2031-{text}").replace(tzinfo=PARIS).astimezone(UTC)


def pace(times=(), per_day=2):
    return Pace(TextSettings(times=times, per_day=per_day), PARIS, timedelta(hours=2))


def test_the_cap_starts_again_at_the_desks_midnight():
    sent = [at("03-04 00:30"), at("03-04 08:00")]
    assert pace().departure(at("03-04 23:00"), sent) == at("03-05 00:00")
    assert pace(per_day=0).departure(at("03-04 23:00"), []) is None


def test_each_time_lets_out_its_share():
    assert pace(TWICE).departure(at("03-04 06:00"), []) == at("03-04 09:00")
    assert pace(TWICE).departure(at("03-04 09:05"), [at("03-04 09:04")]) == at("03-04 15:30")


def test_late_posts_are_made_up_and_spaced_apart():
    assert pace(TWICE).departure(at("03-04 17:00"), []) == at("03-04 17:00")
    assert pace(TWICE).departure(at("03-04 17:15"), [at("03-04 17:00")]) == at("03-04 19:00")
    assert pace(TWICE).departure(at("03-04 23:15"), [at("03-04 23:00")]) == at("03-05 09:00")


def test_spacing_does_not_delay_close_times():
    close = pace(("09:00", "09:30"))
    assert close.departure(at("03-04 09:10"), [at("03-04 09:05")]) == at("03-04 09:30")


def test_an_approval_waits_for_the_next_time():
    now = at("03-04 22:00")
    assert pace(TWICE).departure(now, [], approved_at=now) == at("03-05 09:00")
    assert pace().departure(now, [], approved_at=now + timedelta(minutes=5)) == now


def test_a_time_that_daylight_saving_skips_or_repeats_comes_once():
    night = pace(("02:30",), per_day=1)
    assert night.departure(at("03-30 00:00"), []) == at("03-30 03:30")
    first = night.departure(at("10-26 00:00"), [])
    assert first == datetime(2031, 10, 26, 0, 30, tzinfo=UTC)
    assert night.departure(first + timedelta(hours=1), [first]) == at("10-27 02:30")


def test_a_clock_set_back_frees_no_room_and_one_set_far_ahead_takes_none():
    assert pace(per_day=1).departure(at("03-04 06:00"), [at("03-04 18:00")]) == at("03-05 00:00")
    assert pace(TWICE, 1).departure(at("03-04 09:00"), [at("12-04 18:00")]) == at("03-04 09:00")


@given(
    st.lists(st.sampled_from(["00:00", "02:30", "09:00", "15:30", "23:45"]), max_size=4),
    st.integers(1, 4),
    st.sampled_from(["03-29 00:00", "10-25 00:00"]),
    st.lists(st.integers(1, 400), max_size=40),
)
def test_no_pattern_of_wakes_breaks_the_cap_or_makes_a_burst(times, per_day, start, waits):
    now, sent = at(start), []
    for minutes in waits:
        now += timedelta(minutes=minutes)
        while pace(tuple(times), per_day).departure(now, sent) == now:
            sent.append(now)
    days = [moment.astimezone(PARIS).date() for moment in sent]
    assert all(days.count(day) <= per_day for day in days)
    assert not times or all(b - a >= timedelta(minutes=45) for a, b in pairwise(sent))
