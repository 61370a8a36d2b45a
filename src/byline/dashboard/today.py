"""The front page."""

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from byline.dashboard.asking import Day, Query, View, day_of, day_on
from byline.dashboard.reading import stories_of
from byline.desk import states
from byline.desk.desk import Desk
from byline.gate import queue
from byline.schedule.attempts import failing_outlets
from byline.status import DayReport, Funnel, day_report
from byline.terminal import plural

_MISSES = 4


class Stage(NamedTuple):
    name: str
    total: int
    link: str
    left: float  # half the band's height where the stage begins, out of 50
    right: float


class Need(NamedTuple):
    state: str
    text: str
    link: str


def today(desk: Desk, query: Query) -> View:
    day = day_of(desk, query)
    # Counted back from today, so that the strip holds still as its days are chosen.
    last = (desk.now().astimezone(desk.settings.zone).date() - day.on).days % 7
    week = [day_report(desk, day_on(desk, day.shifted(last - n)).start) for n in range(6, -1, -1)]
    report, stories = week[6 - last], stories_of(desk, day)
    return {
        "day": day,
        "week": week,
        "report": report,
        "stages": _stages(report.funnel, day),
        "chosen": [story for story in stories if story.decision == "chosen"],
        "misses": [story for story in stories if story.decision != "chosen"][:_MISSES],
        "needs": list(_needs(desk, report)),
    }


def _stages(funnel: Funnel, day: Day) -> list[Stage]:
    """Heights go by the square root, or two posts would vanish beside five hundred items."""
    stories = f"/stories?day={day.on}"
    # Each stage's count, link, and how much is left when it ends.
    stages = {
        "read": (funnel.read, "/sources", funnel.read),
        "stories": (funnel.stories, stories, funnel.stories),
        "dropped": (funnel.dropped, f"{stories}&decision=dropped", funnel.chosen),
        "chosen": (funnel.chosen, f"{stories}&decision=chosen", funnel.chosen),
        "drafted": (funnel.drafted, "/queue?show=all", funnel.drafted),
        "published": (funnel.published, "/published", funnel.published),
    }
    flows = [funnel.read, *(left for _, _, left in stages.values())]
    heights = [round(max(50 * sqrt(flow / max(1, *flows)), 0.5), 1) for flow in flows]
    return [
        Stage(name, count, link, heights[n], heights[n + 1])
        for n, (name, (count, link, _)) in enumerate(stages.items())
    ]


def _needs(desk: Desk, report: DayReport) -> Iterator[Need]:
    for intent in states.unknown(desk):
        text = f"A post may or may not have reached {intent.outlet}"
        yield Need("unknown", text, f"/drafts/{intent.rendition.draft}")
    for flag in states.open_flags(desk):
        yield Need("flagged", flag.message, f"/drafts/{flag.draft}")
    if waiting := queue.waiting(desk):
        yield Need("queued", f"{plural(len(waiting), 'draft')} to approve or reject", "/queue")
    if queue.is_paused(desk):
        yield Need("paused", "Publishing is paused", "/queue")
    for failure in failing_outlets(desk):
        yield Need(
            "failing", f"Posts are not reaching {failure.subject}: {failure.message}", "/queue"
        )
    if failing := report.failing_sources:
        yield Need("failing", f"{plural(len(failing), 'source')} cannot be read", "/sources")
