"""Takes a post down wherever the outlet allows."""

from contextlib import suppress

from byline.desk.desk import Desk
from byline.errors import DeskError, OutletError
from byline.publish import publisher
from byline.publish.outbox import Outbox, describe
from byline.publish.outlets.table import open_outlet
from byline.publish.station import outlet_for
from byline.records.published import Delivery, Intent, Receipt, Retraction, Unsent
from byline.report import Report


def take_down(desk: Desk, report: Report, intent: Intent, *, deleted: bool = False) -> None:
    """Repeatable. A post that cannot be removed is a failure, unless the owner has `deleted` it."""
    try:
        _remove(desk, report, intent)
    except DeskError:
        raise
    except Exception as error:
        receipt, cause = desk.get(Receipt, intent.id), describe(error)
        if deleted:
            _record_deletion(desk, report, intent)
            return
        url = receipt.delivery.url if receipt else ""
        report.fail(intent.outlet, f"not removed: {cause}" + ("" if url in cause else f" ({url})"))


def _record_deletion(desk: Desk, report: Report, intent: Intent) -> None:
    """With a receipt, so that a post whose outcome was unknown is settled too."""
    if not desk.get(Receipt, intent.id):
        desk.append(Receipt(intent.id, intent.rendition.draft, intent.outlet, Delivery("", ())))
    desk.append(Retraction(intent.id))
    report.count("retracted")
    report.note(f"Recorded as deleted from {intent.outlet}.")


def _moved_blog(desk: Desk, intent: Intent) -> str | None:
    """A blog whose folder has moved still holds the post's file, named after its draft."""
    for name, settings in desk.settings.outlets.items():
        if settings.kind == intent.kind and intent.rendition.filename:
            with suppress(OutletError):
                if open_outlet(desk, name, settings).trace(intent):
                    return name
    return None


def _remove(desk: Desk, report: Report, intent: Intent) -> None:
    if not (name := outlet_for(desk, intent) or _moved_blog(desk, intent)):
        raise OutletError("no outlet in the settings leads there any more; delete it yourself")
    if reason := publisher.barrier(desk, desk.settings.outlets[name]):
        raise OutletError(reason)
    outlet = open_outlet(desk, name, desk.settings.outlets[name])
    try:
        if not desk.get(Receipt, intent.id):
            Outbox(desk, Report(quiet=True), name, outlet).settle(intent, finish=False)
        if receipt := desk.get(Receipt, intent.id):
            if not receipt.delivery.ids and not receipt.delivery.url:
                raise OutletError("Byline never learnt the post's id; delete it yourself")
            outlet.retract(receipt)
            desk.append(Retraction(intent.id))
            report.count("retracted")
            report.note(f"Removed from {name}.")
        elif desk.get(Unsent, intent.id):
            report.note(f"It never reached {name}.")
        else:
            raise OutletError("it may or may not be there; look, and delete it yourself")
    finally:
        outlet.finish()
