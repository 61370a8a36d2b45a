"""Follows each draft to its end, so that none lapses or slips out without a word."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from byline.desk import states
from byline.desk.desk import Desk
from byline.gate.standing import PENDING, standing
from byline.records.published import Flag, Offer, Verdict
from byline.records.written import Draft
from byline.report import Report

RECENT_REJECTIONS = 50


def follow_drafts(desk: Desk, report: Report) -> None:
    offers = _offers(desk, report)
    flags = [*_late_rejections(desk), *_late_edits(desk, offers)]
    flags = [flag for flag in flags if not desk.get(Flag, flag.key())]
    for flag in flags:
        report.note(flag.message)
    desk.append(*flags, *offers)


def _offers(desk: Desk, report: Report) -> list[Offer]:
    destinations = tuple(sorted({o.destination for o in desk.settings.outlets.values()}))
    since = desk.now() - states.lifetime(desk)
    # Drafts can come and go while the publisher is switched off.
    if last := desk.latest(Offer):
        since = min(since, last.at)
    recent = [draft.id for draft in desk.find(Draft, since=since)]
    seen = desk.get_many(Offer, recent)
    offers = desk.find(Offer, state="open")
    offers += [Offer(id_, destinations) for id_ in recent if id_ not in seen]
    changed = []
    for offer in offers:
        if not (draft := desk.get(Draft, offer.draft)):
            continue
        now = standing(desk, draft)
        if now.state == "expired" or now.places("expired"):
            _say_expired(report, draft, [(p.outlet, p.reason) for p in now.places("expired")])
            changed.append(replace(offer, state="expired"))
        elif draft.at > desk.now() + states.lifetime(desk) and now.places("held"):
            # Otherwise it would go out, long stale, on the day that the calendar caught up.
            _say_expired(report, draft, [(p.outlet, p.reason) for p in now.places("held")])
            changed.append(replace(offer, state="expired"))
        elif now.state not in PENDING and not now.places(*PENDING, "unknown"):
            for place in now.places("skipped"):
                report.note(f"Draft {draft.id[:8]} will not go to {place.outlet}: {place.reason}.")
            changed.append(replace(offer, state="done"))
        elif not offer.seq:
            changed.append(offer)
    return changed


def _say_expired(report: Report, draft: Draft, reasons: list[tuple[str, str]]) -> None:
    report.count("expired")
    for outlet, reason in reasons:
        report.note(f"Draft {draft.id[:8]} expired before it reached {outlet}: {reason}.")


def _late_rejections(desk: Desk) -> Iterator[Flag]:
    """A rejection can sync in after its draft has gone out."""
    verdicts = desk.find(Verdict, outcome="rejected", newest_first=True, limit=RECENT_REJECTIONS)
    rejections = {verdict.draft: verdict for verdict in verdicts}
    for id_ in dict.fromkeys(receipt.draft for receipt in states.still_up(desk, rejections)):
        yield _too_late(id_, "rejected", rejections[id_].machine)


def _late_edits(desk: Desk, offers: Iterable[Offer]) -> Iterator[Flag]:
    """So can an edit. One made here, or for the outlets that are left, is no surprise."""
    for edit in desk.get_many(Draft, (offer.draft for offer in offers)).values():
        if edit.machine == desk.machine:
            continue
        up = {r.draft: r for r in states.still_up(desk, states.lineage(desk, edit)[1:])}
        for id_, receipt in up.items():
            if edit.at < receipt.at or not standing(desk, edit).places(*PENDING, "published"):
                yield _too_late(id_, "edited", edit.machine)


def _too_late(id_: str, deed: str, machine: str) -> Flag:
    message = (
        f"Draft {id_[:8]} was {deed} on {machine}, but it had already been sent; "
        f"`byline retract {id_[:8]}` takes it down."
    )
    return Flag(id_, deed, message)
