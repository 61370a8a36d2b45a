"""`byline draft`."""

from typing import TYPE_CHECKING, Annotated

import typer

from byline.cli.app import app
from byline.cli.common import open_desk
from byline.errors import BylineError

if TYPE_CHECKING:
    from byline.desk.desk import Desk
    from byline.records.chosen import Story
    from byline.report import Report


@app.command()
def draft(
    context: typer.Context,
    url: Annotated[str, typer.Argument(metavar="URL", help="The page to write about.")],
) -> None:
    """Write a post about one page."""
    from byline.collect.station import collect_url
    from byline.fit.plain import draft_text
    from byline.records.written import Draft
    from byline.run import Station, run_stations
    from byline.terminal import say
    from byline.write.drafting import Drafting

    desk = open_desk(context)
    desk.require("collect")
    collected: list[Story] = []

    def collect(desk: "Desk", report: "Report") -> None:
        collected.append(collect_url(desk, report, url))

    def write(desk: "Desk", report: "Report") -> None:
        for story in collected:
            if not desk.count(Draft, story=story.id, shape="post"):
                Drafting(desk, report).post(story)

    stations: dict[str, Station] = {"collect": collect, "write": write}
    if not desk.holds("write"):
        del stations["write"]
    for one in run_stations(desk, stations):
        if one.error:
            raise BylineError(one.error)
    if written := desk.latest(Draft, story=collected[0].id, shape="post"):
        say(f"{written.headline.text}\n\n{draft_text(written)}\n")
        say(f"This is draft {written.id[:8]}. Next: byline show {written.id[:8]}")
    elif desk.holds("write"):
        raise BylineError(f"{url} gave too little to write from; try a fuller page on the story")
    else:
        say(f"Collected “{collected[0].title}”. The machine that writes will draft it.")
