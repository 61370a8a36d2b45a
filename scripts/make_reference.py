"""Write docs/settings.md and docs/commands.md from the code. A test fails when they differ."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import typer

from byline.cli import commands
from byline.cli.table import SECTIONS
from byline.config.reference import entries

DOCS = Path(__file__).parents[1] / "docs"
NOTICE = "<!-- Made by scripts/make_reference.py; change the code, not this page. -->"


def settings_page() -> Iterator[str]:
    yield f"{NOTICE}\n# Settings\n"
    yield "Every key of `byline.toml`. `byline settings WORD` searches this list in the terminal."
    for table, members in groupby(entries(), lambda entry: entry.table):
        yield f"\n## `{table}`\n" if table else "\n## At the top of the file\n"
        yield "| Key | Default | Meaning |\n|---|---|---|"
        for entry in members:
            default = (
                entry.default if entry.default in ("required", "unset") else f"`{entry.default}`"
            )
            yield f"| `{entry.key}` | {default} | {entry.description} |"


def commands_page() -> Iterator[str]:
    yield f"{NOTICE}\n# Commands\n"
    yield "`--json` prints one object a line on standard output; notes go to standard error."
    root: Any = typer.main.get_command(commands())
    context = root.context_class(root, info_name="byline", terminal_width=96)
    yield f"\n```text\n{root.get_help(context)}\n```"
    for heading, section in SECTIONS.items():
        yield f"\n## {heading}"
        for name in section:
            yield from _helps(root.commands[name], name, context)


def _helps(command: Any, name: str, parent: Any) -> Iterator[str]:
    context = command.context_class(command, parent=parent, info_name=name, help_option_names=[])
    yield f"\n### `{context.command_path}`\n\n```text\n{command.get_help(context)}\n```"
    for inner_name, inner in getattr(command, "commands", {}).items():
        yield from _helps(inner, inner_name, context)


def pages() -> dict[Path, str]:
    made = {"settings.md": settings_page(), "commands.md": commands_page()}
    return {DOCS / name: "\n".join(lines) + "\n" for name, lines in made.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
