"""What an address asks for: a day, a page of a list, or one record."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from starlette.exceptions import HTTPException

from byline.desk.desk import Desk
from byline.records.base import Record

Query = dict[str, str]  # the address's path and query parameters
View = dict[str, object]  # what a template is given
ROWS = 30
_YEARS = range(1971, 9999)


@dataclass(frozen=True)
class Page[T]:
    """It knows whether there is more, but not how much: a total would cost a year's scan."""

    rows: Sequence[T]
    number: int
    has_more: bool


@dataclass(frozen=True)
class Day:
    on: date
    start: datetime
    end: datetime
    is_today: bool

    def shifted(self, days: int) -> date:
        return self.on + timedelta(days)


def page_of[T](query: Query, fetch: Callable[[int, int], Sequence[T]], size: int = ROWS) -> Page[T]:
    """`fetch` takes a limit and an offset."""
    text = query.get("page") or "1"
    if not (text.isdecimal() and len(text) < 7 and int(text)):
        raise HTTPException(400, "A page's number is a whole number from 1 to 999999.")
    rows = fetch(size + 1, (int(text) - 1) * size)
    return Page(rows[:size], int(text), len(rows) > size)


def page_of_list[T](query: Query, rows: Sequence[T], size: int = ROWS) -> Page[T]:
    return page_of(query, lambda limit, offset: rows[offset : offset + limit], size)


def page_of_records[R: Record](
    desk: Desk, query: Query, of: type[R], size: int = ROWS, **lookups: str
) -> Page[R]:
    """Newest first. An empty lookup selects everything."""
    given = {name: value for name, value in lookups.items() if value}

    def fetch(limit: int, offset: int) -> list[R]:
        return desk.find(
            of, since=None, until=None, newest_first=True, limit=limit, offset=offset, **given
        )

    return page_of(query, fetch, size)


def day_of(desk: Desk, query: Query) -> Day:
    today = desk.now().astimezone(desk.settings.zone).date()
    try:
        asked = date.fromisoformat(query["day"]) if query.get("day") else today
    except ValueError:
        asked = date.min
    if asked.year not in _YEARS:
        raise HTTPException(400, f"Write the day like {today}.")
    return day_on(desk, min(asked, today))


def day_on(desk: Desk, on: date) -> Day:
    start, end = desk.day_of(datetime.combine(on, time(12), desk.settings.zone))
    return Day(on, start, end, start <= desk.now() < end)


def record_of[R: Record](desk: Desk, query: Query, of: type[R]) -> R:
    if record := desk.get(of, query["id"]) or desk.starting_with(of, query["id"]):
        return record
    raise HTTPException(
        404, f"This desk has no such {of.__name__.lower()}. It may not have synced yet."
    )
