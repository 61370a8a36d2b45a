"""The whole of byline.toml."""

import re
from pathlib import Path
from typing import Annotated, Self
from zoneinfo import ZoneInfo

import tzdata  # type: ignore[import-untyped]
from msgspec import field
from msgspec.structs import replace

from byline.config.auditing import AuditSettings
from byline.config.base import Table, about, parse_time
from byline.config.choosing import EmbeddingSettings, FactsSettings, ScoringSettings
from byline.config.machines import ROLES, MachineSettings, Role
from byline.config.notifying import NotifySettings
from byline.config.publishing import OutletSettings, PublishSettings
from byline.config.scheduling import ScheduleSettings
from byline.config.sources import FetchSettings, SearchSettings, SourceSettings
from byline.config.writing import (
    DigestSettings,
    DiscussSettings,
    ReviewerSettings,
    VoiceSettings,
    WriterSettings,
)
from byline.home import MACHINE_NAME

STORIES_WITHOUT_OUTLETS = 2


def zone_names() -> list[str]:
    """`ZoneInfo` takes any letter case where the file system does, and a site builder may not."""
    return Path(tzdata.__file__).with_name("zones").read_text(encoding="utf-8").split()


class Conflict(ValueError):
    """Settings that cannot hold together. The path leads the loader to the line."""

    def __init__(self, message: str, *path: str) -> None:
        super().__init__(message)
        self.path = path


class Settings(Table, frozen=True, kw_only=True):
    timezone: Annotated[str, about('The zone for days and times, such as "Europe/Paris".')] = "UTC"
    interests: Annotated[tuple[str, ...], about("What you want to be known for following.")] = ()
    muted: Annotated[tuple[str, ...], about("Words and names whose stories are dropped.")] = ()
    require_approval: Annotated[bool, about("Refuse any auto gate.")] = False
    digest_at: Annotated[
        str, about("Before this time of day a run only polls; the first run after it writes.")
    ] = ""
    run_minutes: Annotated[
        float, about("A station starts no new work after this many minutes.", ge=0.1)
    ] = 30
    fetch: FetchSettings = FetchSettings()
    search: SearchSettings = SearchSettings()
    embedding: EmbeddingSettings = EmbeddingSettings()
    scoring: ScoringSettings = ScoringSettings()
    facts: FactsSettings = FactsSettings()
    writer: WriterSettings = WriterSettings()
    reviewer: ReviewerSettings = ReviewerSettings()
    voice: VoiceSettings = VoiceSettings()
    digest: DigestSettings = DigestSettings()
    discuss: DiscussSettings = DiscussSettings()
    audit: AuditSettings = AuditSettings()
    publish: PublishSettings = PublishSettings()
    schedule: ScheduleSettings = ScheduleSettings()
    notify: NotifySettings = NotifySettings()
    outlets: dict[str, OutletSettings] = field(default_factory=dict)
    machines: dict[str, MachineSettings] = field(default_factory=dict)
    sources: tuple[SourceSettings, ...] = ()

    def check(self) -> None:
        if self.timezone not in zone_names():
            raise Conflict("no such time zone", "timezone")
        if self.digest_at:
            try:
                parse_time(self.digest_at)
            except ValueError as error:
                raise Conflict(str(error), "digest_at") from error
        for name in self.machines:
            if not re.fullmatch(MACHINE_NAME, name):
                message = "a machine's name takes only small letters, digits, - and _"
                raise Conflict(message, "machines", name)
        if len(publishers := self.publishers) > 1:
            message = (
                f"{' and '.join(publishers)} both hold the publish role, so each post would go "
                "out twice; leave it to one of them"
            )
            raise Conflict(message, "machines", publishers[1], "roles")
        for name, outlet in self.outlets.items():
            if self.require_approval and outlet.gate == "auto":
                message = 'require_approval forbids the auto gate; set gate = "human"'
                raise Conflict(message, "outlets", name, "gate")

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def publishers(self) -> list[str]:
        return [name for name, machine in self.machines.items() if "publish" in machine.roles]

    @property
    def posts_per_day(self) -> int:
        """How many single-story posts the outlets can take."""
        if not self.outlets:
            return STORIES_WITHOUT_OUTLETS
        return max((o.per_day for o in self.outlets.values() if o.shape == "post"), default=0)

    @property
    def wants_digest(self) -> bool:
        return any(o.shape == "digest" and o.per_day for o in self.outlets.values())

    @property
    def stories_per_day(self) -> int:
        """The day's slots."""
        return max(self.posts_per_day, self.digest.stories if self.wants_digest else 0)

    def roles_of(self, machine: str) -> tuple[Role, ...]:
        if not self.machines:
            return ROLES
        return self.machines[machine].roles if machine in self.machines else ()

    def on_machine(self, machine: str) -> Self:
        """With that machine's own model and schedule in place of the desk's."""
        if not (own := self.machines.get(machine)):
            return self
        model = {key: value for key in ("engine", "model", "url") if (value := getattr(own, key))}
        writer = replace(self.writer, **model)
        return replace(self, writer=writer, schedule=own.schedule or self.schedule)
