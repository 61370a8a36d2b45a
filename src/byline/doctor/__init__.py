"""Tries each part of a desk for real. It sends no post, downloads no model and writes no record."""

from collections.abc import Callable, Iterable, Iterator
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Literal, NamedTuple

from byline.errors import BylineError, explained

if TYPE_CHECKING:
    from byline.desk.desk import Desk

AREAS = {
    "settings": "setup:check_settings",
    "sources": "sources:check_sources",
    "models": "models:check_models",
    "outlets": "outlets:check_outlets",
    "schedule": "setup:check_schedule",
    "sync": "sync:check_sync",
}


class Check(NamedTuple):
    """Unless it is ok, the message ends with the fix."""

    state: Literal["ok", "warn", "fail"]
    subject: str
    message: str


def examine(desk: Desk, area: str) -> Iterator[Check]:
    checks: Callable[[Desk], Iterable[Check]] = resolve_name(f"{__name__}.{AREAS[area]}")
    try:
        yield from checks(desk)
    except (BylineError, OSError) as error:
        yield Check("fail", area, explained(error))


def attempt(subject: str, test: Callable[[], str]) -> Check:
    """`test` says what it found, or raises with the fix."""
    try:
        return Check("ok", subject, test())
    except (BylineError, OSError) as error:
        return Check("fail", subject, explained(error))
