"""The stations in order, and the record of what they did."""

import time
from collections.abc import Callable, Sequence

from byline.collect.due_pages import due_before_sending
from byline.config.base import parse_time
from byline.config.blogs import BlogTable
from byline.config.machines import ROLES
from byline.desk.desk import Desk
from byline.errors import BylineError, explained
from byline.interrupts import never_lost
from byline.publish.publisher import hand_over
from byline.records.runs import Pass, Run
from byline.records.written import Draft, Skip
from byline.report import Report
from byline.schedule.attempts import note_attempts
from byline.sending import read_sources_again, send
from byline.terminal import note

Station = Callable[[Desk, Report], object]


def collect(desk: Desk, report: Report) -> None:
    from byline.collect.station import collect

    collect(desk, report, poll_only=only_polls(desk))


def write(desk: Desk, report: Report) -> None:
    from byline.write.station import write

    if not _is_too_early(desk):
        write(desk, report)


def write_and_refill(desk: Desk, report: Report) -> None:
    """The slot of a story that the writer gives up on would stay empty until the next run."""
    skipped = desk.count(Skip)
    write(desk, report)
    if desk.count(Skip) > skipped and not only_polls(desk):
        from byline.collect.station import choose

        choose(desk, report)
        write(desk, report)


def publish(desk: Desk, report: Report) -> None:
    send(desk, report)


def discuss(desk: Desk, report: Report) -> None:
    from byline.schedule.due import discussion_topic
    from byline.write.discussion import discuss

    discuss(desk, report, discussion_topic(desk))


STATIONS: dict[str, Station] = {job.__name__: job for job in (collect, write, discuss, publish)}


def stations_to_run(desk: Desk, *, scheduled: bool = False) -> dict[str, Station]:
    """All that this machine holds; on a scheduled wake, those that are due, once they can run."""
    if not desk.has_joined:
        # It may have been the publisher, whose successor is waiting to hear from it.
        hand_over(desk)
        desk.require_joined()
    jobs = _due_and_ready(desk) if scheduled else [role for role in ROLES if desk.holds(role)]
    stations = STATIONS | ({"write": write_and_refill} if desk.holds("collect") else {})
    due = {job: stations[job] for job in jobs}
    # The publisher is then another machine, which cannot read the sources for itself.
    only_collects = desk.holds("collect") and not {"collect", "publish"} & due.keys()
    if only_collects and due_before_sending(desk):
        return {"recheck": read_sources_again, **due}
    return due


def _due_and_ready(desk: Desk) -> Sequence[str]:
    from byline.schedule.due import due_jobs
    from byline.schedule.patience import wait_until_ready

    jobs = due_jobs(desk)
    wait_until_ready(desk, Report(), jobs)
    return jobs


def only_polls(desk: Desk) -> bool:
    """With `digest_at` set, one run a day chooses stories: the first after that time."""
    if not desk.settings.digest_at:
        return False
    start, end = desk.day_of(desk.now())
    digests = desk.find(Draft, since=start, until=end, shape="digest")
    return _is_too_early(desk) or any(not digest.replaces for digest in digests)


def _is_too_early(desk: Desk) -> bool:
    at, zone = desk.settings.digest_at, desk.settings.zone
    return bool(at) and desk.now().astimezone(zone).time() < parse_time(at)


def run_stations(
    desk: Desk,
    stations: dict[str, Station],
    *,
    quiet: bool = False,
    trial: bool = False,
    errand: bool = False,
) -> list[Pass]:
    """A station that fails does not stop the next, which may have older work to finish.

    A trial is not pushed, and sends no notification or heartbeat. An errand is one task that the
    owner typed: if it changed nothing, its error is theirs to read and no failure of the desk's.
    """
    passes: list[Pass] = []
    with desk.one_run():
        appended = desk.appended
        try:
            hand_over(desk)
            for name, station in stations.items():
                _attend(desk, name, station, quiet, passes)
        finally:
            changed = desk.appended > appended
            if changed or not errand:
                _record(desk, passes, changed, quiet)
        if not (trial or desk.is_replay):
            _tell_others(desk, passes)
    return passes


def _record(desk: Desk, passes: list[Pass], changed: bool, quiet: bool) -> None:
    note_attempts(desk, passes)
    if changed or _is_new_trouble(desk, passes):
        desk.append(Run(tuple(passes)))
        _update_status_pages(desk, Report(quiet=quiet))


def _attend(desk: Desk, name: str, station: Station, quiet: bool, passes: list[Pass]) -> None:
    report = Report(quiet=quiet, minutes=desk.settings.run_minutes)
    started, error = time.monotonic(), ""
    try:
        with never_lost():
            station(desk, report)
    except (BylineError, OSError) as failure:
        error = explained(failure)
    except KeyboardInterrupt:
        error = "interrupted; the next run carries on from here"
        raise
    except Exception as bug:
        import traceback

        note(traceback.format_exc())
        error = explained(bug)
    finally:
        counts = {key: count for key, count in report.counts.items() if count}
        seconds = round(time.monotonic() - started, 2)
        passes.append(Pass(name, seconds, counts, (*report.failures,), (*report.notes,), error))


def _troubles(passes: Sequence[Pass]) -> set[tuple[str, str]]:
    broken = {(one.station, "") for one in passes if one.error}
    return broken | {(one.station, failure.subject) for one in passes for failure in one.failures}


def _is_new_trouble(desk: Desk, passes: Sequence[Pass]) -> bool:
    """A failure is recorded once a day, and so is the recovery, however often Byline wakes."""
    today = desk.find(Run, since=desk.day_of(desk.now())[0], machine=desk.machine)
    recorded = [one for run in today for one in run.passes]
    was_broken = {one.station: bool(one.error) for one in recorded}
    changed = any(was_broken.get(one.station, False) != bool(one.error) for one in passes)
    return changed or not _troubles(passes) <= _troubles(recorded)


def _update_status_pages(desk: Desk, report: Report) -> None:
    if any(isinstance(outlet, BlogTable) for outlet in desk.settings.outlets.values()):
        from byline.publish.outlets.blog import update_status_pages

        try:
            update_status_pages(desk)
        except (BylineError, OSError) as error:
            report.fail("the site's Status page", error)


def _tell_others(desk: Desk, passes: list[Pass]) -> None:
    from byline.notify import notify

    # Pushed first, since a run whose push is refused must send no heartbeat.
    _push(desk)
    notify(desk, passes)
    _push(desk)


def _push(desk: Desk) -> None:
    if desk.settings.publish.push_desk:
        from byline.publish.git import push_desk

        push_desk(desk)
