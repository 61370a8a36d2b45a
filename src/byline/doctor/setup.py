"""Whether the settings add up to a desk that can work, and whether anything wakes it."""

import os
import shutil
from collections.abc import Iterator
from datetime import timedelta

from byline import secrets
from byline.config.machines import ROLES
from byline.desk.desk import Desk
from byline.doctor import Check
from byline.notify.channels import ADDRESSES
from byline.schedule.attempts import failing_stations, last_attempts
from byline.schedule.schedulers import installation

LEAST_FREE_BYTES = 200_000_000
LONGEST_SILENCE = timedelta(days=2)


def check_settings(desk: Desk) -> Iterator[Check]:
    settings = desk.settings
    yield Check("ok", "file", f"{desk.settings_file} is valid")
    if roles := settings.roles_of(desk.machine):
        yield Check("ok", "machine", f"{desk.machine} may {', '.join(roles)}")
    else:
        fix = f"add [machines.{desk.machine}], or take a listed name with `byline join NAME`"
        yield Check("fail", "machine", f"{desk.machine} has no role; {fix}")
    held = {role for machine in settings.machines.values() for role in machine.roles}
    for role in (role for role in ROLES if settings.machines and role not in held):
        yield Check("fail", "roles", f"no machine may {role}; add that role under [machines]")
    if not settings.interests:
        fix = 'add some, like interests = ["databases"]'
        yield Check("warn", "interests", f"with none, no story is off topic; {fix}")
    if not os.access(desk.path, os.W_OK):
        yield Check("fail", "disk", f"{desk.path} is read-only; make it writable")
    elif (free := shutil.disk_usage(desk.path).free) < LEAST_FREE_BYTES:
        fix = "make room, or run `byline prune`"
        yield Check("fail", "disk", f"only {free / 1e6:.0f} MB are free; {fix}")


def check_schedule(desk: Desk) -> Iterator[Check]:
    if desk.is_replay:
        yield Check("ok", "scheduler", "a replay desk is never scheduled")
        return
    state, message = installation(desk)
    last = max((attempt.started for attempt in last_attempts(desk).values()), default=None)
    if state != "current":
        # Running by hand is a choice; an entry that no longer fits is a fault.
        yield Check("warn" if state == "absent" else "fail", "scheduler", message)
    elif last and desk.now() - last > LONGEST_SILENCE:
        fix = "run `byline schedule install` again"
        yield Check("fail", "scheduler", f"nothing has run since {last:%Y-%m-%d}; {fix}")
    else:
        yield Check("ok", "scheduler", message)
    for job, error in failing_stations(desk).items():
        yield Check("warn", job, f"its last run failed: {error}")
    if state == "current" and not secrets.get(ADDRESSES):
        yield Check(
            "warn", "notices", "nobody is told when a run fails; see `byline notify --help`"
        )
