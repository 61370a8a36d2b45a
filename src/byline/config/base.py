"""What every table of settings is built from."""

import re
from datetime import time, timedelta
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from byline.files import from_home

WINDOWS_PATH_HINT = "write a Windows path with / or between 'single quotes'"


class Table(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Raise ValueError in `__post_init__` to refuse a combination; the loader adds the line."""


def about(description: str, *, ge: float | None = None, le: float | None = None) -> Meta:
    """A setting's entry in the generated reference, and its bounds."""
    return Meta(description=description, ge=ge, le=le)


def parse_time(text: str) -> time:
    """A time of day, such as "06:00", "6:30" or "6 pm"."""
    match = re.fullmatch(
        r"(\d\d?)(?:[:.h](\d\d))?(?::00)? ?(?:([ap])\.?m\.?)?", text.strip().lower()
    )
    if match and (match[2] or match[3]):
        hour, minute = int(match[1]), int(match[2] or 0)
        if match[3] and 1 <= hour <= 12:
            hour = hour % 12 + (12 if match[3] == "p" else 0)
        if hour < 24 and minute < 60:
            return time(hour, minute)
    raise ValueError(f'{text!r} is not a time of day; write it like "06:00"')


def parse_interval(text: str) -> timedelta:
    """A length of time, such as "15m", "2h" or "1d"."""
    match = re.fullmatch(
        r"(\d{1,6}) ?([smhd])(?:ec|in|r|our|ay|econd|inute)?s?", text.strip().lower()
    )
    if not match or not int(match[1]):
        raise ValueError(f'{text!r} is not a length of time; write it like "15m" or "2h"')
    return timedelta(seconds=int(match[1]) * {"s": 1, "m": 60, "h": 3600, "d": 86400}[match[2]])


class OutletTable(Table, frozen=True, kw_only=True, tag_field="kind"):
    """What every outlet has."""

    shape: Annotated[Literal["post", "digest"], about("One story, or the day's reading.")] = "post"
    gate: Annotated[
        Literal["human", "auto"], about("Whether a person approves each post, or the audit does.")
    ] = "human"
    per_day: Annotated[int, about("Most posts in one day.", ge=0, le=50)] = 2
    per_run: Annotated[int, about("Most posts in one run.", ge=1, le=50)] = 1
    times: Annotated[
        tuple[str, ...], about('Posting times, such as ["09:00", "15:30"]. Empty means at once.')
    ] = ()

    def __post_init__(self) -> None:
        for moment in self.times:
            parse_time(moment)

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def destination(self) -> str:
        """The account or folder. It outlasts the outlet's name in the settings."""
        raise NotImplementedError

    @property
    def uses_network(self) -> bool:
        """Whether it leaves this computer, so that only the one named publisher may use it."""
        return True


class FolderTable(OutletTable, frozen=True, kw_only=True):
    """An outlet that is a folder."""

    path: Annotated[str, about("The folder, relative to the desk.")] = "site"

    def __post_init__(self) -> None:
        super().__post_init__()
        # Between double quotes, TOML reads the \t of C:\temp as a tab.
        if re.search(r"[\x00-\x1f]", self.path):
            raise ValueError(WINDOWS_PATH_HINT)

    def folder_in(self, desk: Path) -> Path:
        return (desk / from_home(self.path.replace("\\", "/"))).resolve()

    @property
    def destination(self) -> str:
        import posixpath

        return "folder:" + posixpath.normpath(self.path.replace("\\", "/")).lower()

    @property
    def uses_network(self) -> bool:
        return False
