"""The `byline` command and its global options."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import typer
from typer._completion_shared import _completion_scripts
from typer.core import TyperGroup

from byline import __version__
from byline.cli.table import SECTIONS

# Days are added to the clock and taken from it, and a date has ends.
_YEARS = range(1971, 9000)


class Sections(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """`byline status --desk DIR` means the same as `byline --desk DIR status`."""
        shared, others, words = [], [], iter(args)
        for word in words:
            if word == "--":
                others += [word, *words]
            elif word.partition("=")[0] not in ("--desk", "--as-of"):
                others.append(word)
            elif "=" in word:
                shared.append(word)
            elif (value := next(words, None)) is None:
                return super().parse_args(ctx, [word])
            else:
                shared += [word, value]
        return super().parse_args(ctx, [*shared, *others])

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for heading, section in SECTIONS.items():
            listed = [name for name in section if name in self.commands]
            with formatter.section(heading):
                formatter.write_dl(
                    [(f"{name:9}", self.commands[name].get_short_help_str(65)) for name in listed]
                )


# The first Tab runs typer's file for zsh, which by itself only defines the completer.
_completion_scripts["zsh"] += "if [[ $funcstack[1] == _%(prog_name)s ]]; then %(complete_func)s; fi"

# Plain help, because rich help takes longer to import than all the rest.
app = typer.Typer(
    cls=Sections, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False
)


@dataclass(frozen=True)
class Options:
    desk: Path | None = None
    as_of: datetime | None = None


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError as error:
        raise typer.BadParameter("write it like 2027-01-31T06:00Z") from error
    if moment.year not in _YEARS:
        raise typer.BadParameter(f"give a year from {_YEARS[0]} to {_YEARS[-1]}")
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
