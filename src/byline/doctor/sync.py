"""Whether the journal is whole, and the other machines' files are arriving."""

from collections.abc import Iterator
from datetime import timedelta

from byline import home
from byline.desk.desk import Desk
from byline.desk.evidence import fact_fault
from byline.doctor import Check, attempt
from byline.doctor.setup import LONGEST_SILENCE
from byline.publish.publisher import open_faults, require_fitness
from byline.records.chosen import Fact
from byline.records.runs import Seat
from byline.sending import when
from byline.status import signs_of_life
from byline.terminal import plural

CLOCK_TOLERANCE = timedelta(minutes=10)
_SYNC_FIX = "check that the folder is syncing, and run `byline doctor` there"


def check_sync(desk: Desk) -> Iterator[Check]:
    yield from _journal(desk)
    if (seat := desk.get(Seat, desk.machine)) and seat.computer != home.computer_id():
        fix = "give this one its own name with `byline join NAME`"
        yield Check("fail", desk.machine, f"another computer writes under this name; {fix}")
    for copy in sorted(desk.path.glob("byline*[Cc]onflict*.toml")):
        fix = "copy what you need into byline.toml, then delete it"
        yield Check("fail", "settings", f"{copy.name} holds edits that Byline ignores; {fix}")
    yield from _other_machines(desk)
    yield from _evidence(desk)


def _journal(desk: Desk) -> Iterator[Check]:
    def publisher_is_fit() -> str:
        if desk.holds("publish"):
            require_fitness(desk)
        return "whole, with no gap or fork"

    faults = open_faults(desk)
    for fault in faults:
        fix = (
            "upgrade Byline on this machine"
            if fault.kind == "newer"
            else "let the folder sync, or restore the file from a backup"
        )
        yield Check("fail", "journal", f"{fault.message}; {fix}")
    if not faults:
        yield attempt("journal", publisher_is_fit)


def _other_machines(desk: Desk) -> Iterator[Check]:
    for sign in signs_of_life(desk):
        if sign.machine == desk.machine or sign.machine not in desk.settings.machines:
            continue
        if not sign.at:
            fix = f"share the folder, then run `byline join {sign.machine}` there"
            yield Check("fail", sign.machine, f"nothing of its has arrived; {fix}")
            continue
        heard = f"last heard from {when(desk, sign.at)}"
        if sign.at > desk.now() + CLOCK_TOLERANCE:
            yield Check("fail", sign.machine, f"{heard}, which is yet to come; set both clocks")
        elif desk.now() - sign.at > LONGEST_SILENCE:
            yield Check("fail", sign.machine, f"{heard}; {_SYNC_FIX}")
        else:
            yield Check("ok", sign.machine, heard)


def _evidence(desk: Desk) -> Iterator[Check]:
    facts = desk.find(Fact, since=desk.now() - LONGEST_SILENCE)
    kinds = [fault.kind for fact in facts if (fault := fact_fault(desk, fact))]
    if altered := kinds.count("altered"):
        fix = "`byline verify` names the files to restore"
        yield Check("fail", "snapshots", f"{plural(altered, 'fact')} no longer match; {fix}")
    if absent := kinds.count("absent"):
        message = f"pages are missing for {plural(absent, 'recent fact')}; let the folder sync"
        yield Check("warn", "snapshots", message)
