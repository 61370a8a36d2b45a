"""The gate and the outbox, joined. Neither imports the other."""

from collections import Counter
from datetime import datetime

from byline.collect.due_pages import due_before_sending
from byline.desk.desk import Desk
from byline.desk.ledger import Ledger
from byline.errors import OutletError
from byline.gate.following import follow_drafts
from byline.gate.queue import cleared, is_paused
from byline.gate.standing import standing
from byline.gate.verdicts import reject
from byline.publish import publisher
from byline.publish.retracting import take_down
from byline.publish.station import evidence_fault, publish
from byline.publish.timetable import Departure, timetable
from byline.records.published import Clearance
from byline.records.written import Draft
from byline.report import Report


def send(desk: Desk, report: Report, *, dry_run: bool = False, only: str | None = None) -> None:
    """One publish pass. With `only`, that draft goes now, whatever the posting times."""
    if dry_run:
        _rehearse(desk, report)
        return
    with desk.one_run():
        desk.refresh()
        publisher.hand_over(desk)
        read_sources_again(desk, report)
        publish(desk, report, cleared, only=only)
        follow_drafts(desk, report)
    outlets = desk.settings.outlets.keys()
    failed = {failure.subject for failure in report.failures}
    sent = report.counts["published"] + report.counts["crossposts"]
    if outlets and outlets <= failed and not sent:
        first = report.failures[0]
        raise OutletError(f"nothing was published; {first.subject}: {first.message}")


def retract(
    desk: Desk, report: Report, draft: Draft, reason: str = "", *, deleted: bool = False
) -> None:
    """Reject the draft, so that it reaches no further outlet, and remove it from the others."""
    desk.require("publish")
    with desk.one_run():
        now = standing(desk, draft)
        if reason or all(verdict.approved for verdict in now.verdicts):
            reject(desk, draft, reason)
        for place in now.places("published", "unknown"):
            if place.intent:
                take_down(desk, report, place.intent, deleted=deleted)
        Ledger(desk).update()


def prospects(desk: Desk, draft: Draft) -> dict[str, str]:
    """In words, when the draft leaves for each outlet that a gate has opened to it."""
    words = {}
    for clearance, at in departures(desk):
        if clearance.rendition.draft != draft.id:
            continue
        if obstacle := _obstacle(desk, clearance, at):
            words[clearance.outlet] = f"cannot leave: {obstacle}"
        elif at and at > desk.now():
            words[clearance.outlet] = f"leaves with the first run from {when(desk, at, on='')}"
        elif desk.holds("publish"):
            words[clearance.outlet] = "leaves with the next run, or with `byline publish`"
        else:
            words[clearance.outlet] = "leaves with the publishing machine's next run, once synced"
    return words


def departures(desk: Desk) -> list[Departure]:
    """When each approved or cleared post may leave, if Byline runs then."""
    return timetable(desk, cleared(desk))


def next_departure(desk: Desk) -> datetime | None:
    free = (at for clearance, at in departures(desk) if at and not _obstacle(desk, clearance, at))
    return min(free, default=None)


def when(desk: Desk, moment: datetime, on: str = "on ") -> str:
    """A moment as the owner's clock shows it."""
    zone = desk.settings.zone
    local = moment.astimezone(zone)
    days = (local.date() - desk.now().astimezone(zone).date()).days
    day = {-1: "yesterday", 0: "today", 1: "tomorrow"}.get(days, f"{on}{local:%Y-%m-%d}")
    return f"{day} at {local:%H:%M %Z}"


def read_sources_again(desk: Desk, report: Report) -> None:
    """Hours may have passed since a collect, and nothing should leave on an old reading."""
    if desk.holds("collect") and (pages := due_before_sending(desk)):
        from byline.collect.recheck import recheck_alone

        recheck_alone(desk, report, pages)


def _obstacle(desk: Desk, clearance: Clearance, at: datetime | None) -> str:
    if is_paused(desk):
        return "publishing is paused until `byline resume`"
    return (
        publisher.barrier(desk, desk.settings.outlets[clearance.outlet])
        or evidence_fault(desk, clearance)
        or ("" if at else "it expires before `per_day` and `times` leave room for it")
    )


def _rehearse(desk: Desk, report: Report) -> None:
    """Says what a pass would do. It writes nothing and asks no server."""
    publisher.require_fitness(desk)
    planned = departures(desk)
    leaving: Counter[str] = Counter()
    for clearance, at in planned:
        name, outlet = clearance.outlet, desk.settings.outlets[clearance.outlet]
        subject = f"{clearance.draft.id[:8]} to {name}"
        if obstacle := _obstacle(desk, clearance, at):
            report.note(f"Would not send {subject}: {obstacle}.")
        elif at and at > desk.now():
            report.note(f"Would send {subject} {when(desk, at)}.")
        elif leaving[name] >= outlet.per_run:
            report.note(f"Would send {subject} with a later run (per_run is {outlet.per_run}).")
        else:
            leaving[name] += 1
            text = "\n\n---\n\n".join(clearance.rendition.parts)
            report.note(f"Would send {subject} now:\n\n{text}\n")
    if not planned:
        report.note("Nothing is approved or cleared, so nothing would be sent.")
