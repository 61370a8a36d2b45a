"""`byline run`, and each station by itself."""

from typing import TYPE_CHECKING, Annotated

import typer

from byline.cli.app import app
from byline.cli.common import find_desk, open_desk, require_desk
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
    if not (context.obj.desk or find_desk(context)):
        from byline.setup.desks import make_first_desk
        from byline.terminal import note

        note(f"Made a desk in {make_first_desk()}, with starter feeds about AI.")
        note("For your own interests and feeds: byline init")
    if seconds:
        _keep_running(context, seconds, scheduled)
    elif scheduled:
        _run_unattended(context, scheduled)
    else:
        _run_all(open_desk(context), scheduled)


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


def _run_one(desk: Desk, role: Role) -> None:
    from byline.cli.outcome import run_and_tell
    from byline.run import STATIONS

    desk.require(role)
    run_and_tell(desk, {role: STATIONS[role]})


def _run_all(desk: Desk, scheduled: bool) -> None:
    from byline.cli.outcome import run_and_tell
    from byline.run import stations_to_run

    run_and_tell(desk, stations_to_run(desk, scheduled=scheduled), terse=scheduled)


def _run_unattended(context: typer.Context, scheduled: bool) -> None:
    """Nobody reads the output, so whatever stops the run itself is sent to the owner."""
    from byline.cli.outcome import StationFailed
    from byline.desk.desk import Desk, DeskBusy
    from byline.notify import stoppage
    from byline.schedule.log import trim_log

    trim_log()
    folder = context.obj.desk or require_desk(context)
    try:
        with Desk(require_desk(context), context.obj.as_of) as desk:
            _run_all(desk, scheduled)
    except DeskBusy:
        return
    except StationFailed:
        stoppage.end(folder)
        raise
    except Exception as error:
        if not context.obj.as_of:
            stoppage.tell(folder, error)
        raise
    stoppage.end(folder)


def _keep_running(context: typer.Context, seconds: float, scheduled: bool) -> None:
    import signal
    import time

    from byline.errors import explained
    from byline.terminal import note

    require_desk(context)
    # A container is stopped with SIGTERM, which its first process ignores unless told otherwise.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    while True:
        next_run = time.monotonic() + seconds
        try:
            _run_unattended(context, scheduled)
        except (BylineError, OSError) as error:
            note(f"error: {explained(error)}")
        time.sleep(max(0, next_run - time.monotonic()))
