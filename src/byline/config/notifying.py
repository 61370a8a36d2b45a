"""How the owner hears of what needs them."""

from typing import Annotated, Literal, get_args

from byline.config.base import Table, about

Topic = Literal["drafts", "failures", "unknown", "changes", "tokens", "quiet"]


class NotifySettings(Table, frozen=True, kw_only=True):
    topics: Annotated[
        tuple[Topic, ...], about("What you are told of, once `byline notify set` has an address.")
    ] = get_args(Topic)
    quiet_days: Annotated[int, about("Days with nothing usable before you are told.", ge=1)] = 3
