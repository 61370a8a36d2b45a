"""How the owner hears of what needs them."""

from typing import Annotated

from byline.config.base import Table, about


class NotifySettings(Table, frozen=True, kw_only=True):
    quiet_days: Annotated[int, about("Days with nothing usable before you are told.", ge=1)] = 3
