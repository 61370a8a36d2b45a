from datetime import UTC, datetime, timedelta

import pytest

from byline.errors import SettingsError
from byline.records.published import Verdict
from byline.records.runs import Pass, Run
from byline.schedule.attempts import note_attempts
from byline.schedule.due import discussion_topic, due_jobs
from tests.fakes.drafts import add_draft, add_story

PAIR = """
[machines.statler]
roles = ["collect"]
schedule = { at = "05:00", every = "3h" }
[machines.waldorf]
roles = ["write", "publish"]
schedule = { at = "07:00" }
"""


def at(time, day=4, month=3):
    return datetime(2031, month, day, *map(int, time.split(":")), tzinfo=UTC)


def wake(desk, moment, error="", seconds=1.0):
    """Runs what is due, and returns it without the outbox's pass, which every wake has."""
    desk.clock = moment
    desk.refresh()
    jobs = due_jobs(desk)
    desk.clock += timedelta(seconds=seconds * len(jobs))
    note_attempts(desk, [Pass(job, seconds, {}, error=error) for job in jobs])
    return [job for job in jobs if job != "publish"]


def wakes(desk, job, start, hours):
    moments = (start + timedelta(minutes=15 * step) for step in range(hours * 4))
    return [f"{moment:%d %H:%M}" for moment in moments if job in wake(desk, moment)]


def fill_the_day(desk):
    return [add_draft(desk, name) for name in ("Petrel", "Skua")]


def test_a_finished_day_runs_once_and_the_next_starts_on_time(make_desk):
    desk = make_desk()
    assert wake(desk, at("06:00")) == ["collect", "write"]
    fill_the_day(desk)
    assert wakes(desk, "collect", at("06:15"), 24) == ["05 06:00"]


def test_a_run_missed_late_at_night_is_caught_up_in_the_morning(make_desk):
    desk = make_desk('schedule.at = "23:00"')
    wake(desk, at("23:00"))
    assert wake(desk, at("09:00", 5)) == []
    assert wake(desk, at("09:00", 6)) == ["collect", "write"]
    assert wake(desk, at("09:15", 6)) == []


def test_a_failed_station_is_tried_at_each_wake_until_it_passes(make_desk):
    desk = make_desk()
    wake(desk, at("06:00"), error="no network")
    assert wake(desk, at("06:15"), error="no network") == ["collect", "write"]
    assert wake(desk, at("06:30")) == ["collect", "write"]
    assert wake(desk, at("06:45")) == []


def test_a_pass_that_ran_out_of_time_goes_on(make_desk):
    desk = make_desk("run_minutes = 1")
    wake(desk, at("06:00"), seconds=61)
    assert wake(desk, at("06:15")) == ["collect", "write"]


def test_a_quiet_day_is_looked_at_again_every_two_hours_until_midnight(make_desk):
    desk = make_desk('schedule.at = "18:00"')
    assert wakes(desk, "collect", at("18:00"), 12) == ["04 18:00", "04 20:00", "04 22:00"]


def test_a_rejection_frees_a_slot_to_collect_for(make_desk):
    desk = make_desk()
    wake(desk, at("06:00"))
    first, _ = fill_the_day(desk)
    assert wake(desk, at("09:00")) == []
    desk.append(Verdict(first.id, approved=False))
    assert wake(desk, at("09:15")) == ["collect", "write"]


def test_the_outbox_is_asked_at_every_wake_for_posting_times_and_late_approvals(make_desk):
    desk = make_desk()
    wake(desk, at("06:00"))
    assert due_jobs(desk) == ["publish"]


def test_each_machine_of_a_pair_keeps_its_own_schedule(make_desk):
    statler = make_desk(PAIR, machine="statler")
    statler.clock = at("05:00")
    fill_the_day(statler)
    assert due_jobs(statler) == ["collect"]
    assert wakes(statler, "collect", at("05:00"), 7) == ["04 05:00", "04 08:00", "04 11:00"]


def test_the_writer_waits_for_its_time_then_takes_a_story_that_syncs_late(make_desk):
    statler, waldorf = make_desk(PAIR, machine="statler"), make_desk(None, machine="waldorf")
    wake(waldorf, at("07:00", 3))
    statler.clock = at("05:00")
    add_story(statler)
    assert wake(waldorf, at("06:45")) == []
    assert wake(waldorf, at("07:00")) == ["write"]
    add_draft(statler)
    assert wake(waldorf, at("07:15")) == []
    add_story(statler, "Skua")
    assert wake(waldorf, at("07:30")) == ["write"]


def test_a_digest_is_still_due_once_the_posts_are_written(make_desk):
    desk = make_desk('outlets.blog = {kind = "jekyll", shape = "digest"}')
    wake(desk, at("06:00"))
    fill_the_day(desk)
    assert wake(desk, at("06:15")) == ["write"]
    add_draft(desk, shape="digest")
    assert wake(desk, at("06:30")) == []


def test_writing_can_start_later_than_collecting(make_desk):
    desk = make_desk('schedule.write_at = "07:30"')
    wake(desk, at("08:00", 3))
    assert wake(desk, at("06:00")) == ["collect"]
    assert wake(desk, at("07:30")) == ["write"]


def test_a_poll_before_the_digest_does_not_count_as_the_day_s_run(make_desk):
    desk = make_desk('digest_at = "07:00"')
    assert wakes(desk, "write", at("06:00"), 2) == ["04 06:00", "04 07:00"]


def test_a_time_that_daylight_saving_skips_still_runs_once(make_desk):
    desk = make_desk('timezone = "Europe/Paris"\nschedule.write_at = "02:30"')
    wake(desk, at("22:45", 29))
    assert wakes(desk, "write", at("23:00", 29), 4) == ["30 01:30"]


def test_a_clock_set_back_does_not_silence_the_desk(make_desk):
    desk = make_desk()
    wake(desk, at("06:00", month=9))
    assert wake(desk, at("06:00")) == ["collect", "write"]


def test_the_journal_stands_in_for_a_lost_cache(make_desk):
    desk = make_desk()
    desk.clock = at("06:05")
    desk.append(Run((Pass("collect", 5, {}), Pass("write", 5, {}))))
    assert wake(desk, at("06:15")) == []


def test_discussions_keep_their_days_and_the_topics_take_turns(make_desk):
    desk = make_desk(
        '[schedule]\ndiscuss_at = "6 pm"\ndiscuss_on = ["Tue", "friday"]\ntopics = ["a", "b", "c"]'
    )
    topics = []
    for day in (4, 7, 11):
        assert "discuss" in wake(desk, at("18:00", day))
        topics.append(discussion_topic(desk))
        assert "discuss" not in wake(desk, at("18:00", day + 1))
    assert sorted(topics) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('at = "25:00"', "not a time of day"),
        ('every = "often"', "not a length of time"),
        ('discuss_at = "18:00"\ndiscuss_on = ["fryday"]', "not a day of the week"),
        ('topics = ["owls"]', "add discuss_at"),
    ],
)
def test_a_mistake_in_the_schedule_is_named(make_desk, line, cause):
    with pytest.raises(SettingsError, match=cause):
        make_desk(f"[schedule]\n{line}")
