"""Whether this machine may publish at all, and where."""

from byline.config.base import FolderTable
from byline.config.publishing import OutletSettings
from byline.desk.desk import Desk
from byline.desk.index import Fault
from byline.desk.ledger import Ledger
from byline.errors import DeskError
from byline.records.published import Handover, Intent, Recovery

RESTORED = (
    "this desk's journal has lost records that this machine wrote, as when a backup is restored "
    "or the desk is copied, so nothing is sent; `byline resolve --restored` writes back what was "
    "already published"
)


def holder(desk: Desk) -> str:
    """The machine that the journal gives the right to publish; empty if none has claimed it."""
    if handover := desk.latest(Handover):
        return handover.to
    # Until the settings name a publisher, nothing is claimed, yet posts go to local folders.
    intent = desk.latest(Intent)
    return intent.machine if intent else ""


def open_faults(desk: Desk) -> list[Fault]:
    if not (faults := desk.faults()):
        return []
    accepted = {message for recovery in desk.find(Recovery) for message in recovery.faults}
    return [fault for fault in faults if fault.message not in accepted]


def require_fitness(desk: Desk) -> None:
    """Raises unless this machine is the publisher and its journal can be trusted."""
    desk.require("publish")
    if Ledger(desk).is_ahead():
        raise DeskError(RESTORED)
    for fault in open_faults(desk):
        step = (
            "upgrade Byline on this machine"
            if fault.kind == "newer"
            else "let the folder sync or restore the file; if those records are gone for good, "
            "run `byline resolve --restored`"
        )
        raise DeskError(f"nothing is sent while {fault.message}; {step}")
    if desk.settings.machines and (other := holder(desk)) not in ("", desk.machine):
        raise DeskError(
            f"{other} has not handed publishing over yet; run `byline run` there and let the "
            "folder sync, or, if it is gone for good, run `byline resolve --take-over` here"
        )


def take_charge(desk: Desk) -> None:
    require_fitness(desk)
    if desk.settings.machines and not desk.latest(Handover):
        desk.append(Handover(desk.machine))
    keep_copy(desk)


def keep_copy(desk: Desk) -> None:
    if not Ledger(desk).update():
        raise DeskError(RESTORED)


def hand_over(desk: Desk) -> None:
    """Pass the right to publish on, once the settings name another machine.

    The record follows every intent of this machine's, so whoever reads it has read them too.
    """
    named = desk.settings.publishers
    if not named or named == [desk.machine] or holder(desk) != desk.machine:
        return
    with desk.one_run():
        keep_copy(desk)
        desk.append(Handover(named[0]))
        keep_copy(desk)


def barrier(desk: Desk, outlet: OutletSettings) -> str:
    """Why this desk may not use that outlet; empty if it may."""
    if desk.is_replay:
        return "" if isinstance(outlet, FolderTable) else "a replay desk has no network outlet"
    if outlet.uses_network and not desk.settings.machines:
        login = "" if isinstance(outlet, FolderTable) else f"run `byline login {outlet.kind}`, or "
        return (
            "posts leave this computer only once the settings name the one machine that sends "
            f"them; {login}add [machines.{desk.machine}] with "
            f'roles = ["collect", "write", "publish"] to {desk.settings_file}'
        )
    return ""
