"""`dashboard` and `export`: the desk, and one post's evidence, as web pages."""

from pathlib import Path
from typing import Annotated

import typer

from byline.cli.app import app
from byline.cli.common import DraftId, find_draft, open_desk
from byline.errors import BylineError

USUAL_PORT = 8740


@app.command()
def dashboard(
    context: typer.Context,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help=f"Default: {USUAL_PORT}, or any that is free."),
    ] = None,
    browser: Annotated[bool, typer.Option("--open", help="Open it in your browser.")] = False,
) -> None:
    """Look through the desk in a browser. Changes nothing."""
    import socket

    import uvicorn

    from byline.dashboard.app import make_app
    from byline.records.runs import Run
    from byline.terminal import note, say

    desk = open_desk(context)
    if desk.is_replay and not desk.as_of and (run := desk.latest(Run)):
        desk.as_of = run.at
    try:
        listener = socket.create_server(("127.0.0.1", USUAL_PORT if port is None else port))
    except OSError as error:
        if port is not None:
            raise BylineError(f"port {port} is in use or barred; try another --port") from error
        listener = socket.create_server(("127.0.0.1", 0))
    with listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        say(url)
        note("Press Ctrl-C to stop.")
        if browser:
            typer.launch(url)
        config = uvicorn.Config(make_app(desk), log_level="warning", lifespan="off", ws="none")
        uvicorn.Server(config).run([listener])


@app.command()
def export(
    context: typer.Context,
    id_: DraftId,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Default: evidence-ID.html."),
    ] = None,
) -> None:
    """Write one post's evidence as a single HTML file."""
    from byline.dashboard.export import evidence_page
    from byline.files import from_home, write_whole
    from byline.terminal import say

    desk = open_desk(context)
    draft = find_draft(desk, id_)
    name = f"evidence-{draft.id[:8]}.html"
    path = from_home(output) if output else Path(name)
    path = path / name if path.is_dir() else path
    if path.suffix.lower() not in (".html", ".htm"):
        raise BylineError(f"{path} is not the name of a web page; end it with .html")
    write_whole(path, evidence_page(desk, draft).encode())
    say(str(path))
