"""One post to one outlet, at most once: record the intent, send, record the outcome."""

import os
from collections.abc import Callable
from itertools import chain

from msgspec.structs import replace

from byline.config.publishing import OutletSettings
from byline.desk import repeats, states
from byline.desk.desk import Desk
from byline.desk.ledger import Ledger
from byline.errors import BylineError, DeskError
from byline.interrupts import stop_if_asked
from byline.publish import publisher
from byline.publish.outlets.base import NotSent, Outlet, TooSoon
from byline.records.published import Clearance, Delivery, Doubt, Intent, Receipt, Unsent
from byline.records.written import Draft
from byline.report import Report


class Outbox:
    """For one outlet, while the run lock is held."""

    def __init__(self, desk: Desk, report: Report, name: str, outlet: Outlet) -> None:
        self.desk, self.report, self.name, self.outlet = desk, report, name, outlet
        self.settings: OutletSettings = desk.settings.outlets[name]

    def send(self, clearance: Clearance, next_due: Callable[[], Clearance | None]) -> bool:
        """Whether the post is known to be live. It raises when the outlet or the desk failed."""
        desk, draft = self.desk, clearance.draft
        keys = self.outlet.prepare(clearance.rendition)
        # Signing in takes time, and a laptop may have slept through it.
        desk.refresh()
        publisher.require_fitness(desk)
        # Damage can hide a row from the index and break no query, so the ledger is asked too.
        if not Ledger(desk).is_indexed(chain(*repeats.footprint(desk, draft))):
            desk.index.rebuild()
        told = repeats.tellings(desk, draft)
        repeat = repeats.refusal(desk.settings, draft, self.settings.destination, told)
        if repeat or next_due() != clearance:
            return False
        intent = self._record_intent(clearance, keys)
        try:
            self._secure()
            self._take_last_look(draft, told)
        except (Exception, KeyboardInterrupt) as error:
            desk.append(Unsent(intent.id, describe(error)))
            raise
        try:
            delivery = self.outlet.send(intent)
        except NotSent as error:
            desk.append(Unsent(intent.id, str(error), error.retry_at))
            raise
        except Exception as error:
            return self.settle(intent, describe(error))
        self._record_receipt(intent, delivery)
        return True

    def settle(self, intent: Intent, cause: str = "", *, finish: bool = True) -> bool:
        """Ask the outlet what became of an intent. Whatever it cannot tell stays unknown."""
        ask = self.outlet.settle if finish else self.outlet.trace
        try:
            delivery = ask(replace(intent, at=intent.started))
        except TooSoon as error:
            self.report.note(f"Draft {intent.rendition.draft[:8]} on {self.name}: {error}.")
            return False
        except Exception as error:
            doubt(self.desk, self.report, intent, cause, describe(error))
            return False
        if delivery is None:
            reason = cause or "the run was stopped before the post arrived"
            self.desk.append(Unsent(intent.id, reason))
            if cause:
                raise NotSent(cause)
            return False
        self._record_receipt(intent, delivery)
        return True

    def _record_intent(self, clearance: Clearance, keys: dict[str, str]) -> Intent:
        desk = self.desk
        clean_urls, subjects = repeats.footprint(desk, clearance.draft)
        intent = Intent(
            id=os.urandom(8).hex(),
            outlet=self.name,
            rendition=clearance.rendition,
            clean_urls=clean_urls,
            keys=keys,
            kind=self.settings.kind,
            shape=clearance.draft.shape,
            subjects=subjects,
            alongside=tuple(sorted({o.destination for o in desk.settings.outlets.values()})),
            started=desk.now(),
        )
        desk.append(intent)
        return desk.get_many(Intent, [intent.id])[intent.id]

    def _secure(self) -> None:
        """The intent must outlast this desk: a restore, or a runner that vanishes."""
        desk = self.desk
        publisher.keep_copy(desk)
        if desk.settings.publish.push_desk and self.settings.uses_network and not desk.is_replay:
            from byline.publish.git import push_desk

            push_desk(desk)

    def _take_last_look(self, draft: Draft, told: list[Intent]) -> None:
        """A push can bring in what other machines have written."""
        desk = self.desk
        desk.refresh()
        publisher.require_fitness(desk)
        withdrawn = states.rejected(desk, [draft.id]) or desk.latest(Draft, replaces=draft.id)
        overtaken = len(repeats.tellings(desk, draft)) > len(told) + 1
        if withdrawn or overtaken or states.pauses(desk) or states.is_expired(desk, draft):
            raise BylineError(f"draft {draft.id[:8]} was stopped just before it would have left")
        stop_if_asked()

    def _record_receipt(self, intent: Intent, delivery: Delivery) -> None:
        desk, draft = self.desk, intent.rendition.draft
        is_out_already = desk.count(Receipt, since=desk.day_of(desk.now())[0], draft=draft)
        try:
            desk.append(Receipt(intent.id, draft, self.name, delivery))
        except DeskError as error:
            raise DeskError(f"a post went out at {delivery.url}, but Byline {error}") from error
        self.report.count("crossposts" if is_out_already else "published")


def doubt(desk: Desk, report: Report, intent: Intent, cause: str, obstacle: str) -> None:
    """Tell the owner of an unknown outcome: in full once, and briefly on every later pass."""
    id_ = intent.rendition.draft[:8]
    step = f"look there, then run `byline resolve {id_}`"
    if desk.get(Doubt, intent.id):
        report.note(f"Draft {id_} may or may not be on {intent.outlet}; {step}.")
        return
    reason = f"{cause or 'the run was stopped while sending'}; {obstacle}"
    desk.append(Doubt(intent.id, reason))
    report.count("unknown")
    report.fail(intent.outlet, f"draft {id_} may or may not have arrived ({reason}); {step}")


def describe(error: BaseException) -> str:
    """Only Byline's own messages are known to hold no secret."""
    if isinstance(error, BylineError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else error.strerror
    return f"an unexpected {type(error).__name__}"
