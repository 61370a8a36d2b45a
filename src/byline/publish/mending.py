"""What only the owner can decide: unknown outcomes, a restored desk, a new publisher, a pause."""

import os

from msgspec.structs import replace

from byline.desk import states
from byline.desk.desk import Desk
from byline.desk.ledger import Ledger, keep
from byline.errors import DeskError
from byline.publish import publisher
from byline.records.base import Record
from byline.records.published import Delivery, Handover, Intent, Pause, Receipt, Recovery, Unsent


def pause(desk: Desk, reason: str = "") -> None:
    """Takes no run lock: a run under way looks for a pause before each send."""
    keep(desk, Pause(os.urandom(8).hex(), " ".join(reason.split())))


def resume(desk: Desk) -> bool:
    """False if publishing was not paused."""
    if active := states.pauses(desk):
        keep(desk, *(replace(one, lifted=True) for one in active))
    return bool(active)


def resolve(desk: Desk, intent: Intent, *, sent: bool, url: str = "") -> None:
    """Record what the owner saw at the outlet."""
    # Only the publisher, with no run under way, can know that the send is over.
    desk.require("publish")
    with desk.one_run():
        if intent not in states.unknown(desk):
            raise DeskError("a run has settled that post meanwhile; see `byline drafts`")
        if sent:
            keep(desk, Receipt(intent.id, intent.rendition.draft, intent.outlet, Delivery(url, ())))
        else:
            # A restored journal may have lost this very post's receipt.
            publisher.require_fitness(desk)
            keep(desk, Unsent(intent.id, "you found that it had not arrived"))


def recover(desk: Desk) -> list[Record] | None:
    """Go on after records were lost. Returns those written back, or None if nothing was wrong."""
    with desk.one_run():
        faults, ledger = publisher.open_faults(desk), Ledger(desk)
        for fault in faults:
            if fault.kind == "newer":
                raise DeskError(f"{fault.message}; upgrade Byline on this machine")
        if not faults and not ledger.is_ahead():
            return None
        return ledger.restore(tuple(fault.message for fault in faults))


def take_over(desk: Desk) -> str:
    """Publish without waiting for the handover. Returns the machine that had the right, if any."""
    desk.require("publish")
    with desk.one_run():
        if (other := publisher.holder(desk)) in ("", desk.machine):
            return ""
        # What that machine sent last may never have synced, so each live draft needs a fresh look.
        keep(desk, Recovery(), Handover(desk.machine))
        return other
