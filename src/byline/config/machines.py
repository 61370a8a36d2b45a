"""Which machine does what."""

from typing import Annotated, Literal, get_args

from byline.config.base import Table, about
from byline.config.scheduling import ScheduleSettings
from byline.config.writing import Engine

Role = Literal["collect", "write", "publish"]
ROLES: tuple[Role, ...] = get_args(Role)


class MachineSettings(Table, frozen=True, kw_only=True):
    roles: Annotated[tuple[Role, ...], about("The stations that this machine runs.")]
    engine: Annotated[Engine | None, about("Replaces `writer.engine` on this machine.")] = None
    model: Annotated[str | None, about("Replaces `writer.model` on this machine.")] = None
    url: Annotated[str | None, about("Replaces `writer.url` on this machine.")] = None
    address: Annotated[
        str, about("Where the other machine finds this one's Ollama, for `byline discuss`.")
    ] = ""
    schedule: Annotated[ScheduleSettings | None, about("Replaces `[schedule]` here.")] = None
