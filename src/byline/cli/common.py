"""What the commands share: finding the desk, and a draft by the start of its id."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from byline.cli.app import Options
from byline.errors import DeskError

if TYPE_CHECKING:
    from byline.desk.desk import Desk
    from byline.records.written import Draft

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
NoKeyring = Annotated[
    bool, typer.Option("--no-keyring", help="Save it in a private file, for cron or a server.")
]
RejectionReason = Annotated[str, typer.Option(help="Why. The writer is told, for later drafts.")]
DraftId = Annotated[str, typer.Argument(metavar="ID", help="A draft's id, or the start of it.")]


def find_desk(context: typer.Context) -> Path | None:
    """The folder given, else the desk around the current folder, else the usual one."""
    from byline.config.load import SETTINGS_FILE
    from byline.files import from_home

    options: Options = context.obj
    if options.desk:
        folder = from_home(options.desk)
        folder = folder.parent if folder.name == SETTINGS_FILE else folder
        if not (folder / SETTINGS_FILE).is_file():
            raise DeskError(
                f"{folder} has no {SETTINGS_FILE}; make a desk there with `byline init`"
            )
        return folder
    return nearest_desk()


def nearest_desk() -> Path | None:
    from byline import home
    from byline.config.load import SETTINGS_FILE

    folders = [Path.cwd(), *Path.cwd().parents]
    if usual := home.recall("desk"):
        folders.append(Path(usual))
    return next((folder for folder in folders if (folder / SETTINGS_FILE).is_file()), None)


def require_desk(context: typer.Context) -> Path:
    if folder := find_desk(context):
        return folder
    raise DeskError("there is no desk yet; make one with `byline init`, or try `byline demo`")


def open_desk(context: typer.Context) -> Desk:
    from byline.desk.desk import Desk

    return context.with_resource(Desk(require_desk(context), context.obj.as_of))


def find_draft(desk: Desk, id_: str) -> Draft:
    from byline.records.chosen import Story
    from byline.records.written import Draft

    if draft := desk.starting_with(Draft, id_):
        return draft
    if story := desk.starting_with(Story, id_):
        if draft := desk.latest(Draft, story=story.id):
            raise DeskError(f"{id_} is a story; its draft is {draft.id[:8]}, so give that id")
        raise DeskError(f"{id_} is a story with no draft; `byline why {id_}` says why")
    raise DeskError(f"no draft has the id {id_!r}; `byline drafts` lists them")
