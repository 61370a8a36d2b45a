"""How a day went, and above all whether a silent one was quiet or broken."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from byline.desk.desk import Desk
from byline.records.chosen import Story
from byline.records.gathered import Item, SourceHealth
from byline.records.published import Receipt
from byline.records.runs import Pass, Run, Seat
from byline.records.written import Draft, Skip
from byline.schedule.attempts import last_attempts
from byline.terminal import plural

Outcome = Literal["published", "drafted", "pending", "quiet", "broken", "idle"]


@dataclass(frozen=True)
class Funnel:
    read: int
    stories: int
    dropped: int
    chosen: int
    drafted: int
    published: int


@dataclass(frozen=True)
class SignOfLife:
    machine: str
    roles: tuple[str, ...]
    at: datetime | None


@dataclass(frozen=True)
class DayReport:
    start: datetime
    funnel: Funnel
    outcome: Outcome
    explanation: str
    failing_sources: list[SourceHealth]
    machines: list[SignOfLife]


def day_report(desk: Desk, moment: datetime | None = None) -> DayReport:
    start, end = desk.day_of(moment or desk.now())
    items = desk.keys(Item, since=start, until=end)
    # Not earlier days' stories that were judged again, nor those that joined another.
    stories = [
        story
        for story in desk.find(Story, since=start, until=end)
        if not story.joined and not items.isdisjoint(story.items)
    ]
    chosen = [
        story
        for story in desk.find(Story, since=start, decision="chosen")
        if story.chosen_at and start <= story.chosen_at < end
    ]
    funnel = Funnel(
        read=len(items),
        stories=len(stories),
        dropped=sum(story.decision == "dropped" for story in stories),
        chosen=len(chosen),
        drafted=sum(not draft.replaces for draft in desk.find(Draft, since=start, until=end)),
        published=len({sent.draft for sent in desk.find(Receipt, since=start, until=end)}),
    )
    passes = [one for run in desk.find(Run, since=start, until=end) for one in run.passes]
    # The journal leaves out idle passes, yet one of them proves that its station works.
    recorded = {one.station for one in passes}
    for job, attempt in last_attempts(desk).items():
        if job not in recorded and start <= attempt.started < end:
            passes.append(Pass(job, attempt.seconds, {}, error=attempt.error))
    listed = {source.url for source in desk.settings.sources}
    failing = [health for health in desk.get_many(SourceHealth, listed).values() if health.error]
    pending = len(chosen) - len(desk.get_many(Skip, (story.id for story in chosen)))
    troubles = [f"the journal is unsound: {fault.message}" for fault in desk.faults()[:1]]
    if not funnel.drafted and len(failing) * 2 > len(listed):
        troubles.append(f"{len(failing)} of {plural(len(listed), 'source')} are failing")
    outcome, explanation = judge_day(funnel, passes, pending, troubles)
    failing.sort(key=lambda health: health.name)
    return DayReport(start, funnel, outcome, explanation, failing, signs_of_life(desk))


def judge_day(
    funnel: Funnel, passes: Sequence[Pass], pending: int, troubles: Sequence[str]
) -> tuple[Outcome, str]:
    latest = {one.station: one for one in passes}
    broken = [f"{one.station} failed: {one.error}" for one in latest.values() if one.error]
    for station, made in (("write", funnel.drafted), ("publish", funnel.published)):
        if not made and station in latest:
            broken += [f"{one.subject}: {one.message}" for one in latest[station].failures[:1]]
    if reasons := [*broken, *troubles]:
        return "broken", reasons[0][0].upper() + reasons[0][1:]
    if funnel.published:
        return "published", f"{plural(funnel.published, 'post')} went out."
    if funnel.drafted:
        return "drafted", f"{plural(funnel.drafted, 'draft')} written; nothing has gone out yet."
    if pending:
        return "pending", f"{plural(pending, 'story', 'stories')} chosen and not yet written."
    if funnel.read:
        return "quiet", f"{plural(funnel.read, 'item')} read, and none was worth a post."
    if "collect" in latest:
        return "quiet", "The sources had nothing new."
    return "idle", "Nothing has been collected: no run has been recorded for this day."


def signs_of_life(desk: Desk) -> list[SignOfLife]:
    signs = []
    for machine in sorted({*desk.settings.machines, *desk.journal.machines()}):
        marks = [desk.latest(Run, machine=machine), desk.get(Seat, machine)]
        moments = [mark.at for mark in marks if mark]
        if machine == desk.machine:
            moments += [attempt.started for attempt in last_attempts(desk).values()]
        signs.append(
            SignOfLife(machine, desk.settings.roles_of(machine), max(moments, default=None))
        )
    return signs
