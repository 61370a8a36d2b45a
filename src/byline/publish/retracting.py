"""Takes a post down wherever the outlet allows."""

from byline.desk.desk import Desk
from byline.errors import DeskError, OutletError
from byline.publish import publisher
from byline.publish.outbox import Outbox, describe
from byline.publish.outlets.table import open_outlet
from byline.publish.station import outlet_for
from byline.records.published import Intent, Receipt, Retraction, Unsent
from byline.report import Report


def take_down(desk: Desk, report: Report, intent: Intent) -> None:
    """Repeatable. Where the post could not be removed, that is a failure in the report."""
    try:
        _remove(desk, report, intent)
    except DeskError:
        raise
    except Exception as error:
        receipt, cause = desk.get(Receipt, intent.id), describe(error)
        url = receipt.delivery.url if receipt else ""
        report.fail(intent.outlet, f"not removed: {cause}" + ("" if url in cause else f" ({url})"))


def _remove(desk: Desk, report: Report, intent: Intent) -> None:
    if not (name := outlet_for(desk, intent)):
        raise OutletError("that outlet is no longer in the settings; delete the post yourself")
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
