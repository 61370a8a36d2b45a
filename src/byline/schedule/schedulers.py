"""Which scheduler this computer has, and whether the desk is in it."""

import sys
from pathlib import Path
from typing import Literal, NamedTuple

from byline.desk.desk import Desk
from byline.schedule.cron import Cron
from byline.schedule.launchd import Launchd
from byline.schedule.systemd import Systemd
from byline.schedule.wake import Scheduler, wake_for
from byline.schedule.windows import TaskScheduler

SCHEDULERS: dict[str, type[Scheduler]] = {
    "systemd": Systemd,
    "launchd": Launchd,
    "windows": TaskScheduler,
    "cron": Cron,
}


class Installation(NamedTuple):
    state: Literal["current", "outdated", "absent"]
    message: str  # with the fix, unless it is current


def scheduler_for(desk: Desk, kind: str | None = None) -> Scheduler:
    """The kind asked for, else the one that holds this desk already, else the system's own."""
    wake = wake_for(desk)
    if kind:
        return SCHEDULERS[kind](wake)
    cron = Cron(wake)
    return cron if cron.is_active() else SCHEDULERS[_native_kind()](wake)


def installation(desk: Desk, kind: str | None = None) -> Installation:
    scheduler = scheduler_for(desk, kind)
    fix = "run `byline schedule install`"
    if not scheduler.is_active():
        return Installation("absent", f"this desk is not scheduled in {scheduler.title}; {fix}")
    if not scheduler.is_current():
        cause = f"the entry in {scheduler.title} was made for another Python or other settings"
        return Installation("outdated", f"{cause}; {fix}")
    return Installation(
        "current", f"{scheduler.title} wakes this desk every {scheduler.wake.minutes} min"
    )


def _native_kind() -> str:
    has_systemd = Path("/run/systemd/system").is_dir()
    kinds = {"win32": "windows", "darwin": "launchd"}
    return kinds.get(sys.platform, "systemd" if has_systemd else "cron")
