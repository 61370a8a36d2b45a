"""`review`, `approve`, `reject` and `keep`: a person's verdicts."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from byline.cli.app import app
from byline.cli.common import DraftId, RejectionReason, find_draft, open_desk
from byline.errors import BylineError
from byline.questions import ask, ask_optional
from byline.terminal import note, plural, say

if TYPE_CHECKING:
    from byline.desk.desk import Desk
    from byline.gate.standing import Standing
    from byline.records.written import Draft


@app.command()
def review(context: typer.Context) -> None:
    """Walk the queue, and approve or reject each draft."""
    from byline.cli.drafts import print_sheet
    from byline.gate.queue import waiting
    from byline.gate.standing import standing

    desk = open_desk(context)
    seen: set[str] = set()
    while ahead := [draft for draft in waiting(desk) if draft.id not in seen]:
        # An edit is looked at straight after it is made.
        draft = next((draft for draft in ahead if draft.replaces in seen), ahead[0])
        shown = standing(desk, draft)
        seen.add(draft.id)
        say(f"\n==== {plural(len(ahead), 'draft')} to go ====\n")
        print_sheet(desk, shown, evidence_last=True)
        carry_on = _decide(context, desk, shown)
        desk.refresh()
        if not carry_on:
            break
    left = len(waiting(desk))
    say(f"{plural(left, 'draft')} still waiting." if left else "No draft is waiting for you.")


@app.command()
def approve(
    context: typer.Context,
    id_: DraftId,
    now: Annotated[
        bool, typer.Option("--now", help="Send it at once. The daily cap and a pause still hold.")
    ] = False,
    outlets: Annotated[
        list[str] | None,
        typer.Option("--outlet", metavar="NAME", help="Only this outlet. May be repeated."),
    ] = None,
    reason: Annotated[
        str, typer.Option(help="Why it is right. Needed when it failed the audit or is flagged.")
    ] = "",
) -> None:
    """Approve a draft's exact text, and say when it leaves."""
    from byline.gate.standing import standing
    from byline.gate.verdicts import approvable

    desk = open_desk(context)
    shown = standing(desk, find_draft(desk, id_))
    # Unlike `review`, this shows nothing first, and the flag may be newer than the owner's look.
    if (flags := shown.unanswered_flags) and not reason.strip():
        approvable(desk, shown, outlets or ())
        causes = "".join(f"\n  {flag.message}" for flag in flags)
        raise BylineError(
            f"draft {shown.draft.id[:8]} is flagged:{causes}\n"
            'Edit it, reject it, or approve it anyway with --reason "why it is right"'
        )
    approved = _approve(desk, shown, outlets or (), reason)
    if now:
        _send_now(desk, shown.draft, approved)
    else:
        _say_prospects(desk, shown.draft, approved)


@app.command()
def reject(
    context: typer.Context,
    id_: DraftId,
    reason: RejectionReason = "",
) -> None:
    """Reject a draft for good, at every outlet."""
    desk = open_desk(context)
    _reject(desk, find_draft(desk, id_), reason)


@app.command()
def keep(context: typer.Context, id_: DraftId) -> None:
    """Leave a flagged post up, and dismiss its flags.

    It goes to no further outlet unless you approve it.
    """
    from byline.gate.verdicts import leave_up

    desk = open_desk(context)
    leave_up(desk, draft := find_draft(desk, id_))
    say(f"Post {draft.id[:8]} stays where it is, and its flags are dismissed.")


def _decide(context: typer.Context, desk: Desk, shown: Standing) -> bool:
    """Asks until something is done with the draft. False when the owner has had enough."""
    from byline.cli.edit import edit
    from byline.gate.summary import at_a_glance

    say(f"\n{at_a_glance(shown)}")
    some = "approve for [o]ne outlet, " if len(shown.places("queued")) > 1 else ""
    while True:
        answer = ask_optional(f"[a]pprove, {some}[r]eject, [e]dit, [s]kip, [q]uit").lower()
        if not (answer or sys.stdin.isatty()):
            return False
        try:
            if answer in ("a", "approve") or (some and answer in ("o", "one")):
                _ask_and_approve(desk, shown, choose=answer.startswith("o"))
            elif answer in ("r", "reject"):
                _reject(desk, shown.draft, ask_optional("Why"))
            elif answer in ("e", "edit"):
                edit(context, shown.draft.id)
                desk.refresh()
                if not desk.latest(type(shown.draft), replaces=shown.draft.id):
                    continue
            elif answer not in ("s", "skip", "q", "quit"):
                continue
        except BylineError as error:
            note(f"error: {error}")
        else:
            return answer not in ("q", "quit")


def _ask_and_approve(desk: Desk, shown: Standing, *, choose: bool) -> None:
    outlets, reason = [], ""
    if choose:
        names = ", ".join(place.outlet for place in shown.places("queued"))
        outlets = [name.strip() for name in ask(f"Which of {names}").split(",")]
    if shown.audit and not shown.audit.passed:
        reason = ask_optional("The audit failed it. Why is it right")
    _say_prospects(desk, shown.draft, _approve(desk, shown, outlets, reason))


def _approve(desk: Desk, shown: Standing, outlets: Sequence[str], reason: str) -> list[str]:
    from byline.gate import verdicts

    names = [p.outlet for p in verdicts.approve(desk, shown, outlets=outlets, reason=reason)]
    say(f"Approved {shown.draft.id[:8]} for {', '.join(names)}.")
    return names


def _say_prospects(desk: Desk, draft: Draft, outlets: Sequence[str]) -> None:
    from byline.gate.standing import standing
    from byline.sending import prospects

    desk.refresh()
    words = prospects(desk, draft)
    for place in standing(desk, draft).outlets:
        if place.outlet in outlets and place.state not in ("published", "unknown"):
            otherwise = f"is {place.state}" + (f": {place.reason}" if place.reason else "")
            say(f"  {place.outlet}: it {words.get(place.outlet, otherwise)}.")


def _send_now(desk: Desk, draft: Draft, outlets: Sequence[str]) -> None:
    from functools import partial

    from byline.gate.standing import standing
    from byline.run import run_stations
    from byline.sending import send

    known = standing(desk, draft).flags
    (done,) = run_stations(desk, {"publish": partial(send, only=draft.id)}, errand=True)
    now = standing(desk, draft)
    if now.flags != known:
        raise BylineError(
            f"it was not sent, as its source has changed; see `byline show {draft.id[:8]}`"
        )
    published = {p.outlet: p.receipt for p in now.outlets if p.receipt}
    for name in (name for name in outlets if name in published):
        say(f"Published on {name}: {published[name].delivery.url}")
    if left := [name for name in outlets if name not in published]:
        if done.error and not done.failures:
            raise BylineError(f"the approval stands, but {done.error}")
        _say_prospects(desk, draft, left)
        raise BylineError(f"the approval stands, but it is not confirmed on {', '.join(left)}")


def _reject(desk: Desk, draft: Draft, reason: str) -> None:
    from byline.cli.outcome import other_tellings, say_lines
    from byline.desk.states import last_edit, rejected
    from byline.gate import verdicts
    from byline.gate.standing import standing

    verdicts.reject(desk, draft, reason)
    say(f"Rejected {draft.id[:8]}.")
    if sent := [place.outlet for place in standing(desk, draft).places("published", "unknown")]:
        say(
            f"It was already sent to {', '.join(sent)}; `byline retract {draft.id[:8]}` removes it."
        )
    say_lines(other_tellings(desk, draft))
    if (edit := last_edit(desk, draft)) and not rejected(desk, [edit.id]):
        id_ = edit.id[:8]
        raise BylineError(f"its edit, {id_}, still stands; `byline reject {id_}` stops that too")
