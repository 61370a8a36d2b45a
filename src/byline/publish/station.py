"""The publish station: each outlet in turn, and no outlet's trouble stops another."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from byline.desk import states
from byline.desk.desk import Desk
from byline.desk.evidence import fact_fault
from byline.errors import DeskError, OutletError, SettingsError
from byline.publish import publisher
from byline.publish.outbox import Outbox, describe, doubt
from byline.publish.outlets.base import NotSent
from byline.publish.outlets.table import open_outlet
from byline.publish.timetable import hold_off, timetable
from byline.records.chosen import Fact
from byline.records.published import Clearance, Destination, Intent
from byline.report import Report

Cleared = Callable[[Desk], list[Clearance]]
ASK_LIMITS_EVERY = timedelta(hours=1)


def publish(desk: Desk, report: Report, cleared: Cleared, *, only: str | None = None) -> None:
    """Send what is due, or `only` that draft, now. The caller holds the run lock."""
    publisher.take_charge(desk)
    try:
        _Pass(desk, report, cleared, only).run()
    finally:
        with suppress(DeskError):
            publisher.keep_copy(desk)


def outlet_for(desk: Desk, intent: Intent) -> str | None:
    """The outlet that now reaches an intent's destination by the same route, under any name."""
    route = intent.rendition.destination, intent.kind
    outlets = desk.settings.outlets.items()
    return next((name for name, o in outlets if (o.destination, o.kind) == route), None)


def evidence_fault(desk: Desk, clearance: Clearance) -> str:
    """A snapshot that is absent, as in a public repository, proves nothing against its facts."""
    facts = desk.get_many(Fact, clearance.draft.cited()).values()
    faults = (fact_fault(desk, fact) for fact in facts)
    return next((fault.message for fault in faults if fault and fault.kind == "altered"), "")


class _Pass:
    def __init__(self, desk: Desk, report: Report, cleared: Cleared, only: str | None) -> None:
        self.desk, self.report, self.cleared, self.only = desk, report, cleared, only
        self.outboxes: dict[str, Outbox] = {}

    def run(self) -> None:
        desk, report = self.desk, self.report
        if states.pauses(desk):
            report.note("Publishing is paused; `byline resume` lets posts out again.")
            return
        for name in desk.settings.outlets:
            with self._apart(name):
                self._open(name)
        try:
            for intent in states.unknown(desk):
                self._settle(intent)
            for name in dict.fromkeys(clearance.outlet for clearance in self._clearances()):
                with self._apart(name):
                    self._send_due(name)
        finally:
            for name, outbox in self.outboxes.items():
                with self._apart(name):
                    outbox.outlet.finish()

    @contextmanager
    def _apart(self, name: str) -> Iterator[None]:
        try:
            yield
        except DeskError, SettingsError:
            raise
        except Exception as error:
            self.report.fail(name, describe(error))

    def _open(self, name: str) -> None:
        desk, settings = self.desk, self.desk.settings.outlets[name]
        if reason := publisher.barrier(desk, settings):
            if not desk.is_replay:
                raise OutletError(reason)
            self.report.note(f"{name} is left out: {reason}.")
            return
        outbox = Outbox(desk, self.report, name, open_outlet(desk, name, settings))
        self.outboxes[name] = outbox
        for warning in outbox.outlet.warnings():
            self.report.note(warning)
        if not desk.get(Destination, settings.destination) and states.recent_drafts(desk):
            self._learn_limits(outbox)

    def _learn_limits(self, outbox: Outbox) -> None:
        """Asked before the first review, so that approval binds to text that the server takes."""
        desk, destination = self.desk, outbox.settings.destination
        asked = desk.cache.get("limits-asked", destination, datetime)
        if asked and abs(desk.now() - asked) < ASK_LIMITS_EVERY:
            return
        desk.cache.put("limits-asked", destination, desk.now())
        with suppress(OutletError):
            limits, known = outbox.outlet.limits(), desk.get(Destination, destination)
            if not known or known.limits != limits:
                desk.append(Destination(destination, limits))

    def _settle(self, intent: Intent) -> None:
        desk = self.desk
        if intent.machine != desk.machine and not desk.settings.machines:
            return  # The other machine may be sending it at this moment.
        outbox = self.outboxes.get(outlet_for(desk, intent) or "")
        if not outbox:
            doubt(desk, self.report, intent, "", "its outlet is no longer in use")
        elif intent.rendition.parts[1:] and states.rejected(desk, [intent.rendition.draft]):
            doubt(desk, self.report, intent, "", "a rejected thread is not finished")
        else:
            outbox.settle(intent)

    def _clearances(self) -> list[Clearance]:
        return [
            clearance
            for clearance in self.cleared(self.desk)
            if clearance.outlet in self.outboxes and self.only in (None, clearance.rendition.draft)
        ]

    def _send_due(self, name: str) -> None:
        outbox = self.outboxes[name]
        for _ in range(outbox.settings.per_run):
            if self.report.out_of_time:
                return
            if not (clearance := self._next_due(outbox)):
                # While it waits to be tried again, a failing outlet must not look like an idle one.
                failures = (c.failure for c in self._clearances() if c.outlet == name and c.failure)
                if failure := next(failures, ""):
                    raise OutletError(failure)
                return
            try:
                is_live = outbox.send(clearance, lambda: self._next_due(outbox))
            except NotSent as error:
                if error.retry_at:
                    hold_off(self.desk, outbox.settings.destination, error.retry_at)
                else:
                    self._learn_limits(outbox)
                raise
            if not is_live:
                return

    def _next_due(self, outbox: Outbox) -> Clearance | None:
        desk = self.desk
        if states.pauses(desk) or desk.settings.outlets.get(outbox.name) != outbox.settings:
            return None
        sound = [c for c in self._clearances() if c.outlet == outbox.name and self._is_sound(c)]
        departures = timetable(desk, sound, hurry=self.only is not None)
        return next((one for one, at in departures if at and at <= desk.now()), None)

    def _is_sound(self, clearance: Clearance) -> bool:
        fault = evidence_fault(self.desk, clearance)
        subject = f"draft {clearance.draft.id[:8]}"
        if fault and all(failure.subject != subject for failure in self.report.failures):
            self.report.fail(subject, f"not sent, because {fault}")
        return not fault
