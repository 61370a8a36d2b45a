"""The `byline` command and its global options."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from byline import __version__

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)


@dataclass(frozen=True)
class Options:
    desk: Path | None = None
    as_of: datetime | None = None


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError as error:
        raise typer.BadParameter("write it like 2027-01-31T06:00Z") from error
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _version(asked: bool) -> None:
    if asked:
        print(f"byline {__version__}")
        raise typer.Exit


@app.callback()
def byline(
    context: typer.Context,
    desk: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            envvar="BYLINE_DESK",
            help="The desk. Default: the one around this folder, else your usual one.",
        ),
    ] = None,
    as_of: Annotated[
        datetime | None,
        typer.Option(parser=_moment, metavar="TIME", help="Set the clock, to replay a past day."),
    ] = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Reads the news, writes the best of it, proves each sentence, and publishes."""
    context.obj = Options(desk, as_of)
