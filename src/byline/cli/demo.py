"""`byline demo`, and the preview that `init` offers: posts that nobody else will see."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from byline.cli.app import app

if TYPE_CHECKING:
    from byline.desk.desk import Desk


@app.command()
def demo(
    keep: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Leave the demo's desk in this new folder.")
    ] = None,
    engine: Annotated[
        Literal["quotes", "auto"], typer.Option(help="auto writes prose, if you have a model.")
    ] = "quotes",
) -> None:
    """Try the whole pipeline on invented news, offline."""
    from contextlib import nullcontext
    from datetime import UTC, datetime
    from importlib.resources import files

    from byline.config.load import SETTINGS_FILE
    from byline.config.source_list import as_toml
    from byline.demo.sites import invented_web
    from byline.desk.desk import Desk
    from byline.desk.scratch import scratch_folder
    from byline.files import write_whole
    from byline.models.embedder import ENCODER
    from byline.records.chosen import Story
    from byline.run import stations_to_run
    from byline.setup.desks import require_no_desk
    from byline.setup.site import scaffold_site
    from byline.terminal import say

    template = files("byline.demo").joinpath(SETTINGS_FILE).read_text(encoding="utf-8")
    settings = template.format(
        engine=engine, embedding="embedded" if ENCODER.is_here() else "words"
    )
    with (
        nullcontext(keep) if keep else scratch_folder() as folder,
        invented_web(datetime.now(UTC)) as feeds,
    ):
        require_no_desk(folder)
        write_whole(folder / SETTINGS_FILE, (settings + as_toml(feeds)).encode())
        if keep:
            scaffold_site(folder / "site", "jekyll", title="Byline demo", timezone="UTC")
        say(f"Reading {len(feeds)} invented news sites, served from this computer.")
        say("Posts go to a trial blog at once, and to the outlet `paste` only if approved.\n")
        with Desk(folder) as desk:
            _run_and_show(desk, list(stations_to_run(desk)))
            say("\nPassed over:")
            for story in desk.find(Story, decision="dropped"):
                say(f"  {story.title}: {story.reason}")
    if keep:
        say("\nThe invented sites have closed, so the kept desk has nothing more to collect.")
    more = f'byline --desk "{keep}" dashboard' if keep else "byline demo --keep DIR"
    say(f"\nTo look around: {more}\nTo start on real news: byline init")


def preview(folder: Path) -> None:
    """Collect and write. A desk whose stations belong to other machines is tried on a copy."""
    import shutil

    from byline.cli.outcome import next_steps, say_lines
    from byline.config.edit import editing
    from byline.desk.desk import Desk
    from byline.desk.scratch import scratch_folder

    with Desk(folder) as desk:
        if not desk.settings.machines:
            _run_and_show(desk, ["collect", "write"])
            say_lines(next_steps(desk))
            return
    with scratch_folder() as scratch:
        with editing(Path(shutil.copy(desk.settings_file, scratch))) as document:
            for key in ("machines", "digest_at", "publish"):
                document.pop(key, None)
        with Desk(scratch) as copy:
            _run_and_show(copy, ["collect", "write"])


def _run_and_show(desk: Desk, stations: list[str]) -> None:
    from dataclasses import replace

    from byline.cli.drafts import print_sheet
    from byline.cli.outcome import nearest_misses, raise_failures, say_lines, say_passes
    from byline.config.blogs import BlogTable
    from byline.desk.states import recent_drafts
    from byline.fit.plain import draft_text
    from byline.gate.standing import standing
    from byline.run import STATIONS, run_stations
    from byline.terminal import say

    passes = run_stations(desk, {name: STATIONS[name] for name in stations}, trial=True)
    say_passes(passes)
    raise_failures(passes)
    blogs = [name for name, one in desk.settings.outlets.items() if isinstance(one, BlogTable)]
    for draft in recent_drafts(desk):
        say()
        shown = standing(desk, draft)
        # A blog's file would only say it all again, in Markdown.
        places = [place for place in shown.outlets if place.outlet not in blogs]
        print_sheet(desk, replace(shown, outlets=tuple(places)))
        if not places:
            say(f"\n{draft_text(draft)}")
    say_lines(nearest_misses(desk))
