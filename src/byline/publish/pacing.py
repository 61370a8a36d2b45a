"""When an outlet may next post: daily caps, posting times and spacing. Pure decisions."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from math import ceil
from zoneinfo import ZoneInfo

from byline.config.base import OutletTable, parse_time

DAY = timedelta(days=1)
# How many failures are retried at the very next pass, and the waits that follow them.
FREE_TRIES = 3
FIRST_WAIT = timedelta(minutes=15)
LONGEST_WAIT = timedelta(hours=2)
_DAYS_AHEAD = 400


@dataclass(frozen=True)
class Pace:
    outlet: OutletTable
    zone: ZoneInfo
    spacing: timedelta
    opens: str = ""  # for an outlet without posting times; empty means midnight
    open_all_day: date | None = None  # a day on which `opens` does not apply

    def departure(
        self, now: datetime, sent: Sequence[datetime], approved_at: datetime | None = None
    ) -> datetime | None:
        """The first moment from now at which one more post may leave; None if there is none.

        An approval waits for the next posting time. A time that was missed is made up later
        the same day, at a distance from the other posts.
        """
        # An approval stamped by a clock that runs ahead was still given before now.
        ready = min(approved_at, now) if approved_at else None
        today = now.astimezone(self.zone).date()
        for day in (today + DAY * n for n in range(_DAYS_AHEAD if self.outlet.per_day else 0)):
            if not (openings := self._openings(day, self._used(day, sent))):
                continue
            if self.outlet.times and ready:
                openings = [opening for opening in openings if opening >= ready]
            if openings:
                moment = self._spaced(max(openings[0], now), sent)
                if moment.astimezone(self.zone).date() == day:
                    return moment
        return None

    def has_room(self, now: datetime, sent: Sequence[datetime]) -> bool:
        return self._used(now.astimezone(self.zone).date(), sent) < self.outlet.per_day

    def _used(self, day: date, sent: Sequence[datetime]) -> int:
        return sum(moment.astimezone(self.zone).date() == day for moment in sent)

    def _openings(self, day: date, used: int) -> list[datetime]:
        """That day's posting times that still have room. Each opens its share of the cap."""
        times = self._times(day)
        share = self.outlet.per_day / len(times)
        return [moment for n, moment in enumerate(times, 1) if used < ceil(round(share * n, 6))]

    def _times(self, day: date) -> list[datetime]:
        """A time that daylight saving skips falls an hour later; one it repeats, the first time."""
        opens = self.opens if self.opens and day != self.open_all_day else "00:00"
        times = map(parse_time, self.outlet.times or (opens,))
        return sorted({datetime.combine(day, time, self.zone).astimezone(UTC) for time in times})

    def _spaced(self, moment: datetime, sent: Sequence[datetime]) -> datetime:
        if not self.outlet.times:
            return moment
        # Never so wide that a post sent on time would delay the next.
        times = self._times(moment.astimezone(self.zone).date())
        gap = min([self.spacing, *((later - earlier) / 2 for earlier, later in pairwise(times))])
        for other in sorted(sent):
            if abs(moment - other) < gap:
                moment = other + gap
        return moment


def retry_after(failures: int) -> timedelta:
    if failures < FREE_TRIES:
        return timedelta()
    return min(FIRST_WAIT * (1 << min(failures - FREE_TRIES, 8)), LONGEST_WAIT)
