"""`byline discuss`."""

from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from byline.cli.app import app
from byline.cli.common import open_desk
from byline.errors import BylineError

if TYPE_CHECKING:
    from byline.desk.desk import Desk
    from byline.report import Report


@app.command()
def discuss(
    context: typer.Context,
    topic: Annotated[list[str], typer.Argument(metavar="TOPIC", help="Words to find facts by.")],
) -> None:
    """Have two sceptics talk over the facts on a topic."""
    from byline.fit.plain import attributed
    from byline.records.written import Draft
    from byline.run import run_stations
    from byline.terminal import say
    from byline.write import discussion

    desk = open_desk(context)
    held: list[Draft | None] = []

    def station(desk: Desk, report: Report) -> None:
        held.append(discussion.discuss(desk, report, " ".join(topic)))

    (one,) = run_stations(desk, {"discuss": station}, errand=True)
    if one.error or not (draft := held[0]):
        raise BylineError(
            one.error or "no discussion; `byline facts` shows what there is to discuss"
        )
    for number, said in groupby(draft.sentences, lambda sentence: sentence.turn):
        turn = draft.turns[number]
        say(f"{turn.persona} ({turn.model} on {turn.machine})")
        say(f"  {' '.join(attributed(list(said)))}\n")
    say(f"The transcript is {discussion.transcript_path(desk, draft)}")
    say(f"It is published only if you approve it: byline approve {draft.id[:8]}")
