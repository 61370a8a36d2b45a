"""Each station's last pass on this machine, idle ones included."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal, get_args

from byline.desk.desk import Desk
from byline.records.base import Value
from byline.records.runs import Failure, Pass, Run

Job = Literal["collect", "write", "discuss", "publish"]
JOBS: tuple[Job, ...] = get_args(Job)
_SPACE = "attempts"


class Attempt(Value, frozen=True):
    started: datetime
    seconds: float
    error: str
    failures: tuple[Failure, ...] = ()


def note_attempts(desk: Desk, passes: Sequence[Pass]) -> None:
    """Call after every run: the journal leaves out idle passes and repeated failures."""
    for station, attempt in _attempts(passes, desk.now()).items():
        desk.cache.put(_SPACE, f"{desk.machine}/{station}", attempt)


def last_attempt(desk: Desk, job: Job) -> Attempt | None:
    """Without the cache, the journal's answer is merely older, so a job repeats at worst."""
    if attempt := desk.cache.get(_SPACE, f"{desk.machine}/{job}", Attempt):
        return attempt
    run = desk.latest(Run, station=job, machine=desk.machine)
    return _attempts(run.passes, run.at)[job] if run else None


def last_attempts(desk: Desk) -> dict[Job, Attempt]:
    return {job: attempt for job in JOBS if (attempt := last_attempt(desk, job))}


def failing_stations(desk: Desk) -> dict[Job, str]:
    """Those of this machine whose last pass failed, with the error."""
    held = [job for job in JOBS if desk.holds("write" if job == "discuss" else job)]
    if not desk.settings.schedule.discuss_at and "discuss" in held:
        held.remove("discuss")
    attempts = {job: last_attempt(desk, job) for job in held}
    return {job: attempt.error for job, attempt in attempts.items() if attempt and attempt.error}


def failing_outlets(desk: Desk) -> list[Failure]:
    """As this machine's last publish pass found them."""
    attempt = last_attempt(desk, "publish")
    failures = {failure.subject: failure for failure in attempt.failures} if attempt else {}
    return [failures[name] for name in desk.settings.outlets if name in failures]


def _attempts(passes: Sequence[Pass], ended: datetime) -> dict[str, Attempt]:
    started = ended - timedelta(seconds=int(sum(one.seconds for one in passes)))
    return {one.station: Attempt(started, one.seconds, one.error, one.failures) for one in passes}
