"""`byline schedule`: have the computer run the desk."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from byline.cli.app import app
from byline.cli.common import open_desk
from byline.errors import BylineError

if TYPE_CHECKING:
    from byline.desk.desk import Desk

schedule = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(schedule, name="schedule", help="Have this computer run the desk by itself.")

Kind = Annotated[
    Literal["systemd", "launchd", "windows", "cron"] | None,
    typer.Option("--scheduler", help="Default: this system's own."),
]


@schedule.command()
def install(context: typer.Context, kind: Kind = None) -> None:
    """Schedule this desk, or bring its entry up to date.

    The scheduler only wakes Byline. What runs when is set under [schedule] in byline.toml,
    and a change there needs no new install.
    """
    import os
    import sys

    from byline.schedule.cron import Cron
    from byline.schedule.schedulers import scheduler_for
    from byline.schedule.wake import CARRIED
    from byline.terminal import note, say

    desk = open_desk(context)
    if desk.is_replay:
        raise BylineError("a replay desk cannot be scheduled; make a live one with `byline init`")
    if not desk.settings.roles_of(desk.machine):
        raise BylineError(f"this machine ({desk.machine}) holds no role here; run `byline join`")
    if f"{os.sep}archive-v0{os.sep}" in sys.executable:
        raise BylineError(
            "this copy of Byline lives in uv's cache, which may be emptied at any time; "
            "install it with `uv tool install`, then schedule it"
        )
    scheduler = scheduler_for(desk, kind)
    scheduler.install()
    if isinstance(scheduler, Cron):
        note("Nothing is scheduled until you run `crontab -e` and add this line:")
        say(scheduler.line)
    else:
        say(f"Installed {scheduler.wake.name} in {scheduler.title}.")
    for line in (*_plan(desk), *scheduler.advice()):
        note(line)
    for name in sorted(os.environ.keys() - {*CARRIED, "BYLINE_DESK"}):
        if name.startswith("BYLINE_"):
            note(f"A scheduled run will not see {name}; save it with `byline secret`.")


@schedule.command()
def show(context: typer.Context, kind: Kind = None) -> None:
    """Show what runs when, and whether it is installed."""
    from byline.schedule.due import due_jobs
    from byline.schedule.schedulers import installation, scheduler_for
    from byline.terminal import say

    desk = open_desk(context)
    message = installation(desk, kind).message
    say(f"Schedule: {message}.")
    for path in scheduler_for(desk, kind).files():
        if path.exists():
            say(f"  {path}")
    for line in _plan(desk):
        say(line)
    say(f"The next wake would run: {', '.join(due_jobs(desk)) or 'nothing'}.")


@schedule.command()
def remove(context: typer.Context, kind: Kind = None) -> None:
    """Stop running this desk by itself."""
    from byline.schedule.schedulers import scheduler_for
    from byline.terminal import say

    scheduler = scheduler_for(open_desk(context), kind)
    if scheduler.remove():
        say(f"Removed {scheduler.wake.name} from {scheduler.title}.")
    else:
        say(f"This desk is not scheduled in {scheduler.title}.")


def _plan(desk: Desk) -> list[str]:
    settings, plan = desk.settings, desk.settings.schedule
    lines = [f"On {desk.machine}, by the clock of {settings.timezone}:"]
    if desk.holds("collect"):
        lines.append(f"  collect  at {plan.at}" + (f", then every {plan.every}" * bool(plan.every)))
    if desk.holds("write"):
        lines.append(f"  write    from {plan.write_at or plan.at}")
        if plan.discuss_at:
            days = ", ".join(plan.discuss_on) or "every day"
            idle = "" if plan.topics or settings.interests else " (once you set some topics)"
            lines.append(f"  discuss  at {plan.discuss_at}, {days}{idle}")
    if desk.holds("publish"):
        for name, outlet in settings.outlets.items():
            when = f"at {', '.join(outlet.times)}" if outlet.times else "at the next wake"
            what = "what you approve" if outlet.gate == "human" else "what passes the audit"
            lines.append(f"  publish  to {name} {when}: {what}")
    return lines
