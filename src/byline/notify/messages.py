"""Everything that the owner should have heard of by now, told already or not."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import NamedTuple

from byline.config.notifying import Topic
from byline.desk import states
from byline.desk.desk import Desk
from byline.errors import BylineError
from byline.gate import queue
from byline.publish.outlets.table import open_outlet
from byline.records.published import Doubt, Offer, Receipt, Verdict
from byline.records.runs import Seat
from byline.records.written import Draft
from byline.schedule.attempts import failing_outlets, failing_stations
from byline.terminal import plural

_NEWS_WITHIN = timedelta(days=14)
_RECENT_RECEIPTS = 100


class Message(NamedTuple):
    subject: str  # a subject is told once
    title: str
    text: str
    lasting: bool = False  # a trouble on this machine, told again if it ends and comes back


def current_messages(desk: Desk) -> Iterator[Message]:
    for topic, messages in _TOPICS.items():
        if topic in desk.settings.notify.topics:
            yield from messages(desk)


def _failures(desk: Desk) -> Iterator[Message]:
    refusals = list(_refusing_outlets(desk))
    yield from refusals
    yield from _lapsed_approvals(desk)
    for station, error in failing_stations(desk).items():
        if station != "publish" or not refusals:
            subject = f"failed {desk.machine} {station}"
            text = f"The {station} station failed on {desk.machine}: {error}"
            yield Message(subject, f"{station} failed", text, lasting=True)


def _refusing_outlets(desk: Desk) -> Iterator[Message]:
    """Told once between two posts, since a pass that is backing off reports no failure."""
    for failure in failing_outlets(desk):
        name = failure.subject
        receipts = desk.find(Receipt, newest_first=True, limit=_RECENT_RECEIPTS)
        last = next((receipt.intent for receipt in receipts if receipt.outlet == name), "")
        yield Message(f"outlet {name} {last}", "an outlet failed", f"{name}: {failure.message}")


def _lapsed_approvals(desk: Desk) -> Iterator[Message]:
    for offer in desk.find(Offer, since=desk.now() - _NEWS_WITHIN, state="expired"):
        if desk.count(Verdict, draft=offer.draft, outcome="approved"):
            id_ = offer.draft[:8]
            text = f"Draft {id_} expired before every outlet had it. See why: byline show {id_}"
            yield Message(f"expired {offer.draft}", "an approved draft expired", text)


def _unknown_outcomes(desk: Desk) -> Iterator[Message]:
    """An intent with no Doubt may still be in flight, or be settled by the next pass."""
    for intent in states.unknown(desk):
        if desk.get(Doubt, intent.id):
            text = (
                f"Post {intent.rendition.draft[:8]} may or may not have reached "
                f"{intent.outlet}. It will not be sent again. Look there, then run: byline resolve"
            )
            yield Message(f"unknown {intent.id}", "an outcome is unknown", text)


def _flags(desk: Desk) -> Iterator[Message]:
    for flag in states.flags_since(desk, desk.now() - _NEWS_WITHIN):
        id_ = flag.draft[:8]
        text = f"Post {id_}: {flag.message}\nSee it with: byline show {id_}"
        yield Message(f"flag {flag.key()}", "a post needs a look", text)


def _warnings(desk: Desk) -> Iterator[Message]:
    for name, settings in desk.settings.outlets.items():
        if settings.uses_network and desk.holds("publish"):
            try:
                warnings = open_outlet(desk, name, settings).warnings()
            except BylineError as error:
                warnings = [str(error)]
            for warning in warnings:
                subject = f"warning {settings.destination} {warning}"
                yield Message(subject, "a sign-in needs you", f"{name}: {warning}", lasting=True)


def _waiting_drafts(desk: Desk) -> Iterator[Message]:
    for draft in queue.waiting(desk):
        text = f"Waiting: {draft.headline.text}\nSee it with: byline show {draft.id[:8]}"
        yield Message(f"draft {draft.id}", "drafts to review", text)


def _quiet_days(desk: Desk) -> Iterator[Message]:
    drafts = filter(None, (desk.latest(Draft, shape=shape) for shape in ("post", "digest")))
    last = max(drafts, key=lambda draft: draft.at, default=None) or desk.latest(Seat)
    if last and (days := (desk.now() - last.at).days) >= desk.settings.notify.quiet_days:
        text = (
            f"Nothing has been worth a draft for {plural(days, 'day')}. "
            "`byline stories` gives the reasons, and `byline doctor` tests the sources."
        )
        yield Message(f"quiet {last.key()}", "nothing usable", text)


# The most urgent first, because some services cut a long message short.
_TOPICS: dict[Topic, Callable[[Desk], Iterator[Message]]] = {
    "unknown": _unknown_outcomes,
    "changes": _flags,
    "failures": _failures,
    "tokens": _warnings,
    "drafts": _waiting_drafts,
    "quiet": _quiet_days,
}
