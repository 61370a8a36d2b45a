"""Testing a desk's parts."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

import typer

from byline.cli.app import app
from byline.cli.common import AsJson, open_desk
from byline.doctor import AREAS, Check, examine
from byline.errors import SettingsError
from byline.terminal import note, plural, progress, say, say_json

_LABELS = {"ok": "ok", "warn": "warn", "fail": "FAIL"}


@app.command()
def doctor(
    context: typer.Context,
    areas: Annotated[
        list[str] | None,
        typer.Argument(metavar="AREA", help=f"Only these of: {', '.join(AREAS)}."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Test every part, and give the fix for each failure."""
    asked = [area.lower() for area in areas or AREAS]
    if unknown := [area for area in asked if area not in AREAS]:
        raise typer.BadParameter(f"{unknown[0]} is not one of {', '.join(AREAS)}")
    states: Counter[str] = Counter()
    for area, checks in _examinations(context, asked):
        states.update(check.state for check in checks)
        if as_json:
            for check in checks:
                say_json({"area": area, **check._asdict()})
            continue
        say(area.capitalize() + ("" if checks else ": not this machine's job"))
        for check in checks:
            say(f"  {_LABELS[check.state]:<4}  {check.subject}: {check.message}")
    note(f"\n{plural(states['fail'], 'failure')}, {plural(states['warn'], 'warning')}.")
    if states["fail"]:
        raise typer.Exit(1)


def _examinations(context: typer.Context, areas: list[str]) -> Iterator[tuple[str, list[Check]]]:
    try:
        desk = open_desk(context)
    except SettingsError as error:
        yield "settings", [Check("fail", "file", str(error))]
        return
    for area in areas:
        with progress(f"Testing {area}"):
            checks = list(examine(desk, area))
        yield area, checks
