"""`byline status`, `verify` and `prune`."""

from typing import Annotated

import typer

from byline.cli.app import app
from byline.cli.common import AsJson, open_desk

MOST_SHOWN = 5


@app.command()
def status(context: typer.Context, as_json: AsJson = False) -> None:
    """Say how today went, and what waits for you."""

    from byline.cli.outcome import next_steps, say_lines
    from byline.desk.states import open_flags
    from byline.gate.queue import auto_gate_record
    from byline.sending import when
    from byline.status import day_report
    from byline.terminal import plural, say, say_json

    desk = open_desk(context)
    day = day_report(desk)
    would_pass, rejected = auto_gate_record(desk)
    flags = open_flags(desk)
    steps = next_steps(desk, broken=day.outcome == "broken")
    if as_json:
        record = {"would_have_passed": would_pass, "rejected": rejected}
        extras = {"auto_gate": record, "flags": flags, "next": list(steps)}
        say_json({"desk": str(desk.path), **vars(day), **extras})
        return
    say(f"Desk       {desk.path}{' (a replay)' if desk.is_replay else ''}")
    say(f"Today      {day.outcome}. {day.explanation}")
    stages = (
        plural(count, "story", "stories") if stage == "stories" else f"{count:,} {stage}"
        for stage, count in vars(day.funnel).items()
    )
    say(f"           {', '.join(stages)}")
    for sign in day.machines:
        seen = f"last seen {when(desk, sign.at)}" if sign.at else "never seen"
        say(f"Machine    {sign.machine} ({', '.join(sign.roles) or 'no roles'}), {seen}")
    # A clone of a runner's desk is only for reading.
    if not (desk.has_joined or desk.settings.publish.push_desk):
        say(f"           this computer ({desk.machine}) is none of them until `byline join NAME`")
    say(f"Sources    {len(desk.settings.sources)}, {len(day.failing_sources)} failing")
    for health in day.failing_sources[:MOST_SHOWN]:
        say(f"           {health.name or health.url}: {health.error}")
    if would_pass:
        drafts = plural(would_pass, "draft")
        say(f"Auto gate  would have passed {drafts} that you judged; you rejected {rejected}")
    else:
        say("Auto gate  no record yet: it is earned as you approve and reject drafts")
    for flag in flags:
        say(f"Flagged    {flag.draft[:8]}: {flag.message}")
    say_lines(steps)


@app.command()
def verify(
    context: typer.Context,
    allow_absent: Annotated[
        bool,
        typer.Option(
            "--allow-absent", help="Accept snapshots that are not here, as in a public repository."
        ),
    ] = False,
) -> None:
    """Check every sentence's trail back to its saved page.

    Names each altered, absent or missing snapshot, fact or text, and exits 1 if there is any.
    """
    from byline import verify as verifier
    from byline.errors import DeskError
    from byline.terminal import plural, progress, say

    desk = open_desk(context)
    with progress("Verifying"):
        result = verifier.verify(desk)
    absent = [one for one in result.breaks if one.kind == "absent"]
    breaks = [one for one in result.breaks if not (allow_absent and one.kind == "absent")]
    for one in breaks:
        say(f"{one.kind}: {one.message}")
    nouns = ("post", "draft", "fact", "snapshot")
    say(f"Checked {', '.join(plural(result.checked[f'{noun}s'], noun) for noun in nouns)}.")
    if breaks == absent != []:
        raise DeskError(
            f"nothing is altered, but some snapshot files are absent ({len(absent)}); let the "
            "folder sync, or pass --allow-absent for a repository that keeps none"
        )
    if breaks:
        raise DeskError(f"{plural(len(breaks), 'break')}; restore what is named from a backup")
    unchecked = f" Not here to check: {plural(len(absent), 'snapshot file')}." if absent else ""
    say(f"The record holds.{unchecked}")


@app.command()
def prune(
    context: typer.Context,
    days: Annotated[int, typer.Option(min=14, max=36500, help="Keep anything newer.")] = 60,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would go.")] = False,
) -> None:
    """Free old snapshots that nothing cites.

    Only this machine's own, and never a page that a fact was taken from.
    """
    from datetime import timedelta

    from byline.desk import prune as pruner
    from byline.terminal import plural, say

    desk = open_desk(context)
    with desk.one_run():
        freed = pruner.prune(desk, desk.now() - timedelta(days=days), dry_run=dry_run)
    verb = "Would free" if dry_run else "Freed"
    say(f"{verb} {plural(freed.snapshots, 'snapshot')}, {freed.size / 1e6:.1f} MB.")
