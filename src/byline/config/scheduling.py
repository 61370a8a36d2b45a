"""When Byline runs by itself."""

from typing import Annotated

from byline.config.base import Table, about


class ScheduleSettings(Table, frozen=True, kw_only=True):
    at: Annotated[str, about("When the day's run starts.")] = "06:00"
