"""`drafts` and `show`: what was written, and where it stands."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from byline.cli.app import app
from byline.cli.common import AsJson, DraftId, find_draft, open_desk

if TYPE_CHECKING:
    from byline.desk.desk import Desk
    from byline.gate.standing import Standing

LISTED = 20


@app.command()
def drafts(
    context: typer.Context,
    as_json: AsJson = False,
    every: Annotated[
        bool, typer.Option("--all", help=f"List every draft, not just the last {LISTED}.")
    ] = False,
) -> None:
    """List the drafts and where each stands."""
    from byline import terminal
    from byline.gate.standing import standing
    from byline.gate.summary import as_row, in_a_line
    from byline.records.written import Draft

    desk = open_desk(context)
    found = desk.find(Draft, newest_first=True, limit=-1 if as_json or every else LISTED + 1)
    if not every and not as_json and len(found) > LISTED:
        terminal.note(f"The last {LISTED}; `byline drafts --all` lists every draft.")
        found.pop()
    for draft in reversed(found):
        if as_json:
            terminal.say_json(as_row(standing(desk, draft)))
        else:
            terminal.say(in_a_line(standing(desk, draft), desk.settings.zone))
    if not found and not as_json:
        terminal.note("There are no drafts yet; `byline run` reads the news and writes some.")


@app.command()
def show(context: typer.Context, id_: DraftId, as_json: AsJson = False) -> None:
    """Show a draft, its evidence and each outlet's exact text."""
    from byline import terminal
    from byline.gate.standing import standing
    from byline.gate.summary import as_row

    desk = open_desk(context)
    shown = standing(desk, find_draft(desk, id_))
    if as_json:
        terminal.say_json(as_row(shown))
        return
    print_sheet(desk, shown)
    if shown.places("queued"):
        id_ = shown.draft.id[:8]
        step = "edit" if shown.unanswered_flags else "approve"
        terminal.note(f'\nNext: byline {step} {id_}, or byline reject {id_} --reason "…"')


def print_sheet(desk: Desk, shown: Standing, *, evidence_last: bool = False) -> None:
    """Wrapped and coloured on a terminal; in a pipe, each sentence stays on one line."""
    import shutil
    import sys
    import textwrap

    from byline.gate.sheet import sheet
    from byline.sending import prospects
    from byline.terminal import printable

    styles: dict[str, dict[str, Any]] = {
        "title": {"bold": True},
        "aside": {"dim": True},
        "fault": {"fg": "red"},
    }
    width = min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else sys.maxsize
    lines = sheet(desk, shown, prospects(desk, shown.draft), evidence_last=evidence_last)
    for text, tone, indent in lines:
        margin = " " * indent + ("| " if tone == "exact" else "")
        rows = textwrap.wrap(
            printable(text),
            width,
            initial_indent=margin,
            subsequent_indent=margin or "   ",
            break_long_words=False,
            break_on_hyphens=False,
        )
        typer.secho("\n".join(rows) or margin.rstrip(), **styles.get(tone, {}))
