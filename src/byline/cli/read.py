"""`byline read`: a feed or a page, as the collector would see it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from byline.cli.app import app
from byline.cli.common import AsJson, find_desk

if TYPE_CHECKING:
    from byline.config.sources import FetchSettings


@app.command()
def read(
    context: typer.Context,
    inputs: Annotated[
        list[str], typer.Argument(metavar="FILE|URL", help="Feeds or pages, saved or online.")
    ],
    as_json: AsJson = False,
) -> None:
    """Show a feed or a page as the collector sees it.

    It needs no desk and saves nothing. With a desk, it follows that desk's [fetch] settings.
    """
    from byline.errors import FetchError
    from byline.terminal import note, say, say_json
    from byline.web.documents import describe, load_all

    failures = 0
    for name, outcome in load_all(inputs, lambda: fetch_settings(context)):
        try:
            if isinstance(outcome, FetchError):
                raise outcome
            row = describe(outcome)
        except FetchError as error:
            row = {"error": str(error)}
            failures += 1
        if as_json:
            say_json({"input": name, **row})
        elif "error" in row:
            note(f"{name}: {row['error']}")
        else:
            say(f"==> {name}\n" * (len(inputs) > 1) + _as_text(row))
    if failures == len(inputs):
        raise typer.Exit(1)


def fetch_settings(context: typer.Context) -> FetchSettings:
    """The desk's if there is one, else the defaults."""
    from byline.config.load import SETTINGS_FILE, load_settings
    from byline.config.sources import FetchSettings

    folder: Path | None = find_desk(context)
    return load_settings(folder / SETTINGS_FILE).fetch if folder else FetchSettings()


def _as_text(row: dict[str, Any]) -> str:
    from byline.terminal import plural

    if "items" not in row:
        return "\n\n".join(filter(None, [row["title"], *row["text"].split("\n")]))
    lines = [f"{row['title'] or 'A feed'}: {plural(len(row['items']), 'entry', 'entries')}"]
    for item in row["items"]:
        date = (item["published"] or "undated")[:16].replace("T", " ")
        lines += [f"{date:16}  {item['title']}", f"{'':16}  {item['url'] or '(no link)'}"]
    return "\n".join(lines)
