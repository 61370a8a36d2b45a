"""The order and the moment in which cleared posts leave."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from byline.config.settings import Settings
from byline.desk import states
from byline.desk.desk import Desk
from byline.publish.pacing import DAY, Pace, retry_after
from byline.records.published import Clearance, Intent, Unsent

_HOLD_OFF = "hold-off"


class Departure(NamedTuple):
    clearance: Clearance
    at: datetime | None  # None when the draft will expire first


def timetable(
    desk: Desk, clearances: Iterable[Clearance], *, hurry: bool = False
) -> list[Departure]:
    """In a hurry, an approved post passes over posting times and retry waits, but never a cap."""
    now, settings = desk.now(), desk.settings
    if not (clearances := list(clearances)):
        return []
    recent = desk.find(Intent, since=now - states.lifetime(desk) - 2 * DAY)
    sent: dict[tuple[str, str], list[datetime]] = defaultdict(list)
    for intent in states.counted(desk, recent):
        sent[intent.rendition.destination, intent.shape].append(intent.started)
    failures: dict[tuple[str, str], list[Unsent]] = defaultdict(list)
    unsent = desk.get_many(Unsent, (intent.id for intent in recent))
    for intent in (intent for intent in recent if intent.id in unsent):
        failures[intent.rendition.destination, intent.rendition.draft].append(unsent[intent.id])

    def failed(clearance: Clearance) -> list[Unsent]:
        return failures[clearance.rendition.destination, clearance.rendition.draft]

    departures = []
    # A draft that an outlet keeps refusing goes behind the others, and so blocks none.
    for clearance in sorted(clearances, key=lambda clearance: len(failed(clearance))):
        destination = clearance.rendition.destination
        waits = [now, desk.cache.get(_HOLD_OFF, destination, datetime)]
        waits += [u.retry_at for (to, _), own in failures.items() if to == destination for u in own]
        is_urgent = hurry and clearance.approved_at is not None
        if (own := failed(clearance)) and not is_urgent and own[-1].at <= now:
            waits.append(own[-1].at + retry_after(len(own)))
        # No service asks for more than a day: a longer wait comes of a wrong clock.
        start = max(wait for wait in waits if wait and wait <= now + DAY + timedelta(hours=1))
        pace = _pace(settings, clearance)
        taken = sent[destination, clearance.draft.shape]
        if is_urgent and pace.has_room(start, taken):
            at: datetime | None = start
        else:
            at = pace.departure(start, taken, clearance.approved_at)
        if at and at <= states.expires_at(desk, clearance.draft):
            taken.append(at)
        else:
            at = None
        departures.append(Departure(clearance, at))
    return departures


def _pace(settings: Settings, clearance: Clearance) -> Pace:
    outlet, zone, schedule = settings.outlets[clearance.outlet], settings.zone, settings.schedule
    spacing = timedelta(minutes=settings.publish.spacing_minutes)
    if clearance.approved_at:
        return Pace(outlet, zone, spacing)
    # A backlog that left at midnight would take the room of that day's news, every day.
    opens = settings.digest_at or schedule.write_at or schedule.at
    own_day = None if settings.digest_at else clearance.draft.at.astimezone(zone).date()
    return Pace(outlet, zone, spacing, opens, own_day)


def hold_off(desk: Desk, destination: str, until: datetime) -> None:
    """Honour a rate limit met before any intent was written."""
    desk.cache.put(_HOLD_OFF, destination, until)
