"""Follows each draft to its end, so that none lapses or slips out without a word."""

from msgspec.structs import replace

from byline.desk import states
from byline.desk.desk import Desk
from byline.gate.standing import PENDING, standing
from byline.records.published import Flag, Offer, Verdict
from byline.records.written import Draft
from byline.report import Report

RECENT_REJECTIONS = 50


def follow_drafts(desk: Desk, report: Report) -> None:
    desk.append(*_offers(desk, report), *_flags(desk, report))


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


def _flags(desk: Desk, report: Report) -> list[Flag]:
    """A rejection can sync in after its draft has gone out."""
    verdicts = desk.find(Verdict, outcome="rejected", newest_first=True, limit=RECENT_REJECTIONS)
    rejections = {verdict.draft: verdict for verdict in verdicts}
    flags = []
    for id_ in dict.fromkeys(receipt.draft for receipt in states.still_up(desk, rejections)):
        if not desk.get(Flag, f"{id_}/rejected"):
            message = (
                f"Draft {id_[:8]} was rejected on {rejections[id_].machine}, but it had already "
                f"been sent; `byline retract {id_[:8]}` takes it down."
            )
            report.note(message)
            flags.append(Flag(id_, "rejected", message))
    return flags
