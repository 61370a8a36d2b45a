"""When Byline runs by itself."""

from typing import Annotated, Literal

from byline.config.base import Table, about, parse_interval, parse_time

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def parse_weekday(text: str) -> int:
    """Monday is 0. Takes a name or its first three letters."""
    typed = text.strip().lower()
    for number, name in enumerate(WEEKDAYS):
        if len(typed) >= 3 and name.startswith(typed):
            return number
    raise ValueError(f'{text!r} is not a day of the week; write it like "monday"')


class ScheduleSettings(Table, frozen=True, kw_only=True):
    at: Annotated[str, about("When the day's run starts.")] = "06:00"
    every: Annotated[str, about('Collect again at this interval until midnight, such as "2h".')] = (
        ""
    )
    write_at: Annotated[str, about("When writing starts, if later than `at`.")] = ""
    discuss_at: Annotated[str, about("When a discussion is held. Empty means never.")] = ""
    discuss_on: Annotated[
        tuple[str, ...], about('Its days, such as ["friday"]. Empty means every day.')
    ] = ()
    topics: Annotated[
        tuple[str, ...], about("What is discussed, one topic each time. Empty means `interests`.")
    ] = ()
    wake_minutes: Annotated[
        Literal[1, 2, 5, 10, 15, 20, 30], about("How often Byline wakes to see what is due.")
    ] = 15
    wait_minutes: Annotated[
        float, about("How long a scheduled run waits for the network and the model.", ge=0, le=60)
    ] = 3

    def __post_init__(self) -> None:
        for moment in (self.at, *filter(None, (self.write_at, self.discuss_at))):
            parse_time(moment)
        if self.every and parse_interval(self.every).total_seconds() < 60:
            raise ValueError('every must be a minute or more; write it like "2h"')
        for day in self.discuss_on:
            parse_weekday(day)
        if (self.discuss_on or self.topics) and not self.discuss_at:
            raise ValueError('a discussion needs its time; add discuss_at = "18:00"')
