"""`byline run`, and each station by itself."""

from typing import TYPE_CHECKING, Annotated

import typer

from byline.cli.app import app
from byline.cli.common import find_desk, open_desk
from byline.errors import BylineError

if TYPE_CHECKING:
    from byline.config.machines import Role
    from byline.desk.desk import Desk


@app.command()
def run(
    context: typer.Context,
    every: Annotated[
        str | None,
        typer.Option(metavar="INTERVAL", help="Stay in the foreground and run again, as in 15m."),
    ] = None,
    scheduled: Annotated[
        bool, typer.Option("--scheduled", help="Do only what the schedule says is due.")
    ] = False,
) -> None:
    """Collect, write and publish.

    Runs every station that this machine holds. With no desk yet, it makes one from the starter
    feeds. It exits 0 on a quiet day, and 1 when a whole station fails.
    """
    from byline.config.base import parse_interval

    try:
        seconds = parse_interval(every).total_seconds() if every else 0
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--every") from error
    if not find_desk(context):
        from byline.setup.desks import make_first_desk
        from byline.terminal import note

        note(f"Made a desk in {make_first_desk()}, with starter feeds about AI.")
    desk = open_desk(context)
    if seconds:
        _keep_running(desk, seconds, scheduled)
    _run_once(desk, scheduled)


@app.command()
def collect(context: typer.Context) -> None:
    """Read the sources, choose stories and compile their facts."""
    _run_one(open_desk(context), "collect")


@app.command()
def write(context: typer.Context) -> None:
    """Draft and audit the chosen stories."""
    _run_one(open_desk(context), "write")


@app.command()
def publish(
    context: typer.Context,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would be sent, and send nothing.")
    ] = False,
) -> None:
    """Send what the gates let out."""
    desk = open_desk(context)
    if dry_run:
        from byline.report import Report
        from byline.sending import send

        send(desk, Report(), dry_run=True)
    else:
        _run_one(desk, "publish")


def _run_one(desk: "Desk", role: "Role") -> None:
    from byline.cli.outcome import run_and_tell
    from byline.run import STATIONS

    desk.require(role)
    run_and_tell(desk, {role: STATIONS[role]})


def _run_once(desk: "Desk", scheduled: bool) -> None:
    from byline.cli.outcome import run_and_tell
    from byline.desk.desk import DeskBusy
    from byline.run import stations_to_run

    try:
        run_and_tell(desk, stations_to_run(desk, scheduled=scheduled), terse=scheduled)
    except DeskBusy:
        if not scheduled:
            raise


def _keep_running(desk: "Desk", seconds: float, scheduled: bool) -> None:
    import signal
    import time

    from byline.terminal import note

    # A container is stopped with SIGTERM, which its first process ignores unless told otherwise.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    while True:
        next_run = time.monotonic() + seconds
        try:
            desk.refresh()
            _run_once(desk, scheduled)
        except (BylineError, OSError) as error:
            note(f"error: {error}")
        time.sleep(max(0, next_run - time.monotonic()))
