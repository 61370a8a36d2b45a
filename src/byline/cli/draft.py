"""`byline draft`."""

from typing import Annotated

import typer

from byline.cli.app import app
from byline.cli.common import open_desk
from byline.errors import BylineError


@app.command()
def draft(
    context: typer.Context,
    url: Annotated[str, typer.Argument(metavar="URL", help="The page to write about.")],
) -> None:
    """Write a post about one page."""
    from byline.collect.station import collect_url
    from byline.fit.plain import draft_text
    from byline.gate.standing import standing
    from byline.records.written import Draft
    from byline.report import Report
    from byline.run import run_stations
    from byline.terminal import say
    from byline.write.drafting import Drafting

    desk = open_desk(context)
    desk.require("collect")
    with desk.one_run():
        # Not as a station: a mistyped address is an error, and no broken day in the record.
        story = collect_url(desk, Report(), url)
        earlier = desk.latest(Draft, story=story.id, shape="post")
        if not earlier and not desk.holds("write"):
            say(f"Collected “{story.title}”. The machine that writes will draft it.")
            return
        if not earlier:
            (one,) = run_stations(desk, {"write": lambda _, told: Drafting(desk, told).post(story)})
            if one.error:
                raise BylineError(one.error)
    if not (written := desk.latest(Draft, story=story.id, shape="post")):
        raise BylineError(f"{url} gave too little to write from; try a fuller page on the story")
    say(f"{written.headline.text}\n\n{draft_text(written)}\n")
    now, id_ = standing(desk, written), written.id[:8]
    for doubt in filter(None, [written.caution, *(flag.message for flag in now.flags)]):
        say(f"Take care: {doubt}")
    which = f"was written earlier, and is {now.state}" if earlier else f"is {now.state}"
    step = "edit" if now.state in ("expired", "rejected") else "show"
    say(f"Draft {id_} {which}. Next: byline {step} {id_}")
