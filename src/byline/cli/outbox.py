"""`pause`, `resume`, `resolve` and `retract`: the owner's hand on the outbox."""

from typing import TYPE_CHECKING, Annotated

import typer

from byline.cli.app import app
from byline.cli.common import DraftId, RejectionReason, find_draft, open_desk
from byline.errors import BylineError
from byline.terminal import plural, say

if TYPE_CHECKING:
    from byline.desk.desk import Desk
    from byline.records.published import Intent


@app.command()
def pause(
    context: typer.Context, reason: Annotated[str, typer.Option(help="Why, for the record.")] = ""
) -> None:
    """Stop all posts from going out."""
    from byline.publish import mending

    desk = open_desk(context)
    mending.pause(desk, reason)
    say("Paused. Drafts are still written, and still expire; `byline resume` lets posts out again.")
    if not desk.holds("publish"):
        say("The publishing machine stops once this has synced to it.")
    elif desk.settings.publish.push_desk:
        say("A copy that runs elsewhere stops once you commit and push the journal.")


@app.command()
def resume(context: typer.Context) -> None:
    """Let posts go out again after a pause."""
    from byline.publish import mending

    was_paused = mending.resume(open_desk(context))
    say("Resumed. Posts leave with the next run." if was_paused else "Publishing was not paused.")


@app.command()
def resolve(
    context: typer.Context,
    id_: Annotated[
        str | None, typer.Argument(metavar="ID", help="A draft's id, or the start of it.")
    ] = None,
    sent: Annotated[
        bool | None,
        typer.Option("--sent/--not-sent", help="What you saw. --not-sent lets it be sent again."),
    ] = None,
    url: Annotated[str, typer.Option(help="With --sent: the post's address.")] = "",
    outlet: Annotated[
        str, typer.Option(metavar="NAME", help="Which outlet, if several are in doubt.")
    ] = "",
    restored: Annotated[
        bool, typer.Option("--restored", help="Go on after a restore, or after records were lost.")
    ] = False,
    take_over: Annotated[
        bool, typer.Option("--take-over", help="Publish here; the old publisher is gone for good.")
    ] = False,
) -> None:
    """Settle an unknown outcome, or restart a stopped outbox.

    With no arguments, it lists what needs settling and the command for each.
    """
    from byline.publish import mending

    desk = open_desk(context)
    if (restored or take_over) and (id_ or sent is not None):
        raise BylineError("--restored and --take-over concern the whole desk; give them alone")
    if url and not sent:
        raise BylineError("--url says where a post is, so it goes with --sent")
    if restored:
        _recover(desk)
    if take_over:
        other = mending.take_over(desk)
        say(
            f"This machine now publishes in place of {other}. Waiting drafts need approval again, "
            f"since {other} may have sent them: look at your outlets, then run `byline review`."
            if other
            else "No other machine holds the right to publish."
        )
    if restored or take_over:
        return
    doubtful = _doubtful(desk, id_, outlet)
    if sent is None:
        _list(desk, doubtful)
        return
    if not id_ or len({intent.outlet for intent in doubtful}) > 1:
        _list(desk, doubtful)
        raise BylineError("say which post you mean, with its ID and --outlet")
    for intent in doubtful:
        mending.resolve(desk, intent, sent=sent, url=url)
    again = "" if sent else " If it is still cleared and fresh, it leaves with the next run."
    say(f"Recorded as {'sent' if sent else 'not sent'} to {doubtful[0].outlet}.{again}")


@app.command()
def retract(
    context: typer.Context,
    id_: DraftId,
    reason: RejectionReason = "",
    deleted: Annotated[
        bool, typer.Option("--deleted", help="You have deleted it wherever Byline could not.")
    ] = False,
) -> None:
    """Remove a post wherever the outlet allows."""
    from functools import partial

    from byline import sending
    from byline.cli.outcome import other_tellings, say_lines
    from byline.gate.standing import standing
    from byline.run import run_stations

    desk = open_desk(context)
    draft = find_draft(desk, id_)
    desk.require("publish")
    id_ = draft.id[:8]
    if not any(place.intent for place in standing(desk, draft).outlets):
        step = "\n".join(other_tellings(desk, draft)) or f"To keep it so: byline reject {id_}"
        raise BylineError(f"draft {id_} was never sent.\n{step}")
    remove = partial(sending.retract, draft=draft, reason=reason, deleted=deleted)
    (done,) = run_stations(desk, {"retract": remove})
    say_lines(other_tellings(desk, draft))
    if done.error:
        raise BylineError(done.error)
    if stuck := [failure.subject for failure in done.failures]:
        raise BylineError(
            f"draft {id_} may still be live on {', '.join(stuck)}; once you have deleted it "
            f"there, run `byline retract {id_} --deleted`"
        )
    say(f"Draft {id_} is live nowhere, and will not be sent again.")


def _doubtful(desk: Desk, id_: str | None, outlet: str) -> list[Intent]:
    from byline.desk.states import unknown
    from byline.publish.station import outlet_for

    draft = find_draft(desk, id_).id if id_ else None
    intents = [
        intent
        for intent in unknown(desk)
        if draft in (None, intent.rendition.draft)
        and outlet in ("", intent.outlet, outlet_for(desk, intent))
    ]
    if draft and not intents:
        raise BylineError(
            f"draft {draft[:8]} has no unknown outcome{f' on {outlet}' if outlet else ''}; "
            "`byline resolve` lists those that have"
        )
    return intents


def _list(desk: Desk, intents: list[Intent]) -> None:
    import shlex

    from byline.publish.outlets.threads import LANDING_TIME
    from byline.publish.publisher import require_fitness
    from byline.records.published import Doubt
    from byline.sending import when

    for intent in intents:
        id_, doubt = intent.rendition.draft[:8], desk.get(Doubt, intent.id)
        command = f"byline resolve {id_} --outlet {shlex.quote(intent.outlet)}"
        say(f"Draft {id_} was being sent to {intent.outlet} {when(desk, intent.started)}.")
        if not doubt:
            say("  Byline has yet to hear from the outlet, and asks again with the next run.")
            continue
        say(f"  The outcome is unknown: {doubt.reason}.")
        if abs(desk.now() - intent.started) < LANDING_TIME:
            say("  It may yet arrive: give it a quarter of an hour before you say that it has not.")
        say(f"  Look for: {intent.rendition.filename or intent.rendition.parts[0].splitlines()[0]}")
        say(f"  If any of it is there:  {command} --sent")
        say(f"  If none of it is:       {command} --not-sent")
    if desk.holds("publish"):
        require_fitness(desk)
    if not intents:
        say("There is nothing to resolve.")


def _recover(desk: Desk) -> None:
    from byline.desk.states import counted
    from byline.publish import mending
    from byline.records.published import Intent

    if (lost := mending.recover(desk)) is None:
        say("The journal has lost nothing.")
        return
    intents = counted(desk, (record for record in lost if isinstance(record, Intent)))
    posts = {intent.rendition.draft for intent in intents}
    say(f"Wrote back {plural(len(lost), 'record')}; {plural(len(posts), 'post')} will not repeat.")
    if any(intent.rendition.filename for intent in intents):
        say("If the restore also set a site's folder back, fetch its newer posts from your host.")
    say("Publishing goes on. Drafts that were waiting need approval again: `byline review`.")
