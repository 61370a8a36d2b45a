"""What a wake has to do. The scheduler only wakes Byline often; every decision is made here."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime, timedelta

from byline.collect.memory import open_slots
from byline.config.base import parse_interval, parse_time
from byline.config.scheduling import parse_weekday
from byline.config.settings import Settings
from byline.desk.desk import Desk
from byline.records.written import Draft
from byline.schedule.attempts import Attempt, Job, last_attempt
from byline.write.assignments import due_digest, due_posts, held_drafts

# While the day's slots are not filled, the sources are read again after this long.
LOOK_AGAIN = timedelta(hours=2)
EVERY_DAY = range(7)


def due_jobs(desk: Desk) -> list[Job]:
    """In the order to run them. Reads the desk and changes nothing."""
    jobs: list[Job] = []
    if desk.holds("collect") and _collect_is_due(desk):
        jobs.append("collect")
    if desk.holds("write"):
        if _write_is_due(desk, collecting="collect" in jobs):
            jobs.append("write")
        if _discussion_is_due(desk):
            jobs.append("discuss")
    # Posting times, spacing and approvals are the outbox's to judge, and its idle pass is free.
    if desk.holds("publish"):
        jobs.append("publish")
    return jobs


def discussion_topic(desk: Desk) -> str:
    """The topics take turns, one for each scheduled day. Empty when there are none."""
    schedule = desk.settings.schedule
    if not (topics := schedule.topics or desk.settings.interests) or not schedule.discuss_at:
        return ""
    days = _discussion_days(desk.settings)
    day = last_time(desk.settings, [schedule.discuss_at], desk.now(), days)
    day = day.astimezone(desk.settings.zone)
    week = (day.toordinal() - 1) // 7
    return topics[(week * len(days) + days.index(day.weekday())) % len(topics)]


def last_time(
    settings: Settings, times: Iterable[str], now: datetime, days: Collection[int] = EVERY_DAY
) -> datetime:
    """The latest moment, up to now, at which the desk's clock showed one of those times."""
    today = now.astimezone(settings.zone).date()
    moments = (
        datetime.combine(day, parse_time(text), settings.zone).astimezone(UTC)
        for text in filter(None, times)
        for day in (today - timedelta(back) for back in range(8))
        if day.weekday() in days
    )
    return max(moment for moment in moments if moment <= now)


def is_owed(settings: Settings, attempt: Attempt | None, since: datetime, now: datetime) -> bool:
    """True unless a pass began between those moments and finished its work."""
    if not attempt or not since <= attempt.started <= now:
        return True
    return bool(attempt.error) or attempt.seconds >= settings.run_minutes * 60


def _collect_is_due(desk: Desk) -> bool:
    settings, now = desk.settings, desk.now()
    start = last_time(settings, [settings.schedule.at], now)
    moments = [last_time(settings, [settings.schedule.at, settings.digest_at], now)]
    if start >= desk.day_of(now)[0]:
        intervals = [parse_interval(settings.schedule.every)] if settings.schedule.every else []
        if open_slots(desk):
            intervals.append(LOOK_AGAIN)
        moments += [now - (now - start) % interval for interval in intervals]
    return is_owed(settings, last_attempt(desk, "collect"), max(moments), now)


def _write_is_due(desk: Desk, *, collecting: bool) -> bool:
    """From its time until midnight, a story is drafted as soon as it is chosen or syncs in."""
    settings, now = desk.settings, desk.now()
    if collecting and not settings.schedule.write_at:
        return True
    start = last_time(settings, [settings.schedule.write_at or settings.schedule.at], now)
    since = max(
        start, last_time(settings, [settings.digest_at], now) if settings.digest_at else start
    )
    if is_owed(settings, last_attempt(desk, "write"), since, now):
        return True
    unwritten = [*due_posts(desk), *due_digest(desk)]
    if start < desk.day_of(now)[0]:
        return any(story.decided_at <= start for story in unwritten)
    return collecting or bool(unwritten or held_drafts(desk))


def _discussion_is_due(desk: Desk) -> bool:
    if not discussion_topic(desk):
        return False
    settings, now = desk.settings, desk.now()
    since = last_time(settings, [settings.schedule.discuss_at], now, _discussion_days(settings))
    if desk.count(Draft, since=since, shape="discussion"):
        return False
    return is_owed(settings, last_attempt(desk, "discuss"), since, now)


def _discussion_days(settings: Settings) -> list[int]:
    return sorted({parse_weekday(day) for day in settings.schedule.discuss_on} or EVERY_DAY)
