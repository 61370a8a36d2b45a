"""`byline settings`."""

from typing import Annotated

import typer

from byline.cli.app import app


@app.command()
def settings(
    word: Annotated[str, typer.Argument(metavar="WORD", help="Only those that mention it.")] = "",
) -> None:
    """List every setting, with its default."""
    from itertools import groupby

    from byline.config.reference import entries
    from byline.errors import BylineError
    from byline.terminal import say

    if not (found := [entry for entry in entries() if entry.mentions(word)]):
        raise BylineError(f"no setting mentions {word!r}; `byline settings` lists them all")
    for table, members in groupby(found, lambda entry: entry.table):
        say(f"\n{table}" if table else "At the top of byline.toml")
        for entry in members:
            say(f"  {entry.key} = {entry.default}\n      {entry.description}")
