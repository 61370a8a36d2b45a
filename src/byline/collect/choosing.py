"""Fills the day's slots: score fresh stories, read the leaders, keep the best with facts."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cached_property, partial
from typing import TYPE_CHECKING

from byline.collect import decisions, memory
from byline.collect.accounts import Account
from byline.collect.articles import read_articles
from byline.collect.group import Group
from byline.collect.judging import Case, Judge
from byline.collect.reading import Reader, Reading
from byline.collect.recheck import flag_story
from byline.collect.retelling import why_retold
from byline.collect.seeds import requested_item, seed_items
from byline.collect.seen import FRESH_FOR
from byline.collect.snapshots import RETRY_FAILED
from byline.collect.week import WEEK, load_week
from byline.desk.desk import Desk
from byline.errors import FetchError
from byline.models.embedder import VECTORS, Embedder
from byline.records.chosen import Story
from byline.records.gathered import Item
from byline.report import Report
from byline.terms import fingerprint
from byline.unwanted import why_muted
from byline.web.fetcher import Fetcher

if TYPE_CHECKING:
    from byline.collect.proposer import ModelProposer

PAGES_A_SLOT = 30
_SPARE_STORIES = 2


class Chooser:
    def __init__(self, desk: Desk, fetcher: Fetcher, report: Report, embedder: Embedder) -> None:
        self._desk = desk
        self._fetcher = fetcher
        self._report = report
        self._settings = desk.settings
        self._now = desk.now()
        self._embedder = embedder
        self._next_pass = desk.day_of(self._now)[1]

    def run(self) -> datetime:
        """Returns when another pass is due, even with no new items."""
        desk, now = self._desk, self._now
        covered = memory.chosen_since(desk, now - timedelta(self._settings.scoring.cooldown_days))
        with self._report.working("Grouping items into stories"):
            week = load_week(desk, self._embedder, covered)
        cases = [Case(group) for group in week]
        slots = memory.open_slots(desk)
        undecided = [c for c in cases if not c.group.chosen and self._is_open(c, slots)]
        judge = Judge(self._settings, week, undecided, self._embedder, now)
        covered_ids = {story.id for story in covered}
        judge.covered = [case for case in cases if case.id in covered_ids]
        for case in undecided:
            judge.on_summaries(case)
            if case.decision == "waiting":
                case.drop(memory.told_at(desk, [a.item.clean_url for a in case.group.articles]))
        self._fill_slots(undecided, week, judge, slots)
        told = [case for case in cases if case.group.chosen]
        self._flag_reversals(told)
        self._record([*undecided, *told])
        if not any(case.decision == "waiting" for case in undecided):
            self._fall_back_on_seeds()
        desk.cache.forget(VECTORS, WEEK + FRESH_FOR)
        return self._next_pass

    def request(self, url: str) -> Story:
        item = requested_item(self._desk, url)
        if story := self._desk.latest(Story, url=item.clean_url, decision="chosen"):
            return story
        (case,) = self._tell([item], memory.REQUESTED)
        if case.decision == "chosen" and (story := self._desk.get(Story, case.id)):
            return story
        raise FetchError(f"cannot write about {item.url}, as {case.reason}; try another page")

    def _is_open(self, case: Case, slots: int) -> bool:
        """A verdict on its pages stands until there are new ones, and any while no slot is free."""
        recorded = case.recorded
        if not recorded or len(case.group.stories) > 1 or decisions.has_grown(case):
            return True
        is_fresh = any(self._now - a.time <= FRESH_FOR for a in case.group.articles)
        if recorded.decision == "waiting":
            return bool(slots) or not is_fresh
        return bool(slots) and is_fresh and not recorded.read

    def _fill_slots(self, waiting: list[Case], week: list[Group], judge: Judge, slots: int) -> None:
        reader = Reader(self._desk, self._fetcher, self._report, self._embedder, judge.scorer)
        pages_left = PAGES_A_SLOT * slots
        readings: dict[Case, Reading] = {}
        accounts: dict[Case, Account] = {}
        while slots and (waiting := judge.ranked(waiting)):
            best = waiting[0]
            if best in accounts:
                best.drop(why_retold(self._desk, self._embedder, week, best.group, accounts[best]))
                if best.decision == "dropped":
                    continue
                reason = f"among the day's best, with a score of {best.composite:.2f}"
                self._choose(best, readings[best], accounts[best], reason)
                judge.cover(best, waiting)
                slots -= 1
            elif pages_left > 0 and not self._report.out_of_time:
                leaders = [c for c in waiting if c not in accounts][: slots + _SPARE_STORIES]
                readings |= {
                    c: reader.plan(c.group, c.usable) for c in leaders if c not in readings
                }
                pages_left -= reader.read([readings[case] for case in leaders])
                for case in leaders:
                    if account := self._weigh(case, readings[case]):
                        accounts[case] = account
                        judge.on_pages(case, account)
                waiting = [
                    c
                    for c in waiting
                    if c in accounts
                    or (readings[c].unread if c in readings else not reader.is_futile(c.usable))
                ]
            else:
                waiting = [case for case in waiting if case in accounts]
                self._next_pass = min(self._next_pass, self._now + RETRY_FAILED)

    def _weigh(self, case: Case, reading: Reading) -> Account | None:
        """Drops a story whose pages have all been read to no avail."""
        account = reading.account(self._settings.facts.per_page)
        if account:
            page = account.pages[0]
            marks = [fingerprint(page.snapshot.title)]
            marks += [fingerprint(candidate.span.text) for candidate in page.candidates]
            case.read = True
            case.drop(memory.told_as(self._desk, marks))
            case.drop(why_muted(account.lead.span.text, self._settings.muted))
        elif reading.unread:
            return None
        elif reading.may_recover and not reading.pages:
            case.reason = reading.fault
            self._next_pass = min(self._next_pass, self._now + RETRY_FAILED)
        else:
            case.read = True
            case.drop(reading.shortfall)
        return account

    def _choose(self, case: Case, reading: Reading, account: Account, reason: str) -> None:
        if self._settings.facts.proposer == "model":
            propose = partial(self._proposer.propose, case.id)
            account = reading.account(self._settings.facts.per_page, propose) or account
        records = decisions.chosen(case, account, reason, self._now, reading.reversal)
        self._desk.append(*records)
        case.decision = "chosen"
        self._report.count("chosen")
        self._report.count("facts", len(records) - 1)

    @cached_property
    def _proposer(self) -> ModelProposer:
        from byline.collect.proposer import ModelProposer

        return ModelProposer(self._desk, self._report)

    def _flag_reversals(self, told: Sequence[Case]) -> None:
        for case in filter(decisions.has_grown, told):
            if doubt := decisions.later_reversal(case):
                flag_story(self._desk, self._report, case.id, doubt)

    def _record(self, cases: Sequence[Case]) -> None:
        stories = [story for case in cases for story in decisions.changes(case)]
        self._desk.append(*stories)
        self._report.count("stories", sum(not case.recorded for case in cases))
        self._report.count(
            "dropped", sum(s.decision == "dropped" and not s.joined for s in stories)
        )

    def _fall_back_on_seeds(self) -> None:
        desk = self._desk
        today, _ = desk.day_of(self._now)
        if memory.open_slots(desk) and all(s.evergreen for s in memory.chosen_since(desk, today)):
            items = [i for i in seed_items(desk) if not desk.count(Story, url=i.clean_url)]
            cases = self._tell(
                items[: memory.open_slots(desk)], "a seed, as the feeds gave nothing"
            )
            self._record([case for case in cases if case.decision != "waiting"])

    def _tell(self, items: Sequence[Item], reason: str) -> list[Case]:
        """Choose pages that the owner named, if they have facts. Their scores decide nothing."""
        groups = [Group([article]) for article in read_articles(items, (), self._embedder)]
        cases = [Case(group) for group in groups]
        judge = Judge(self._settings, groups, cases, self._embedder, self._now)
        reader = Reader(self._desk, self._fetcher, self._report, self._embedder, judge.scorer)
        readings = {case: reader.plan(case.group, case.group.articles) for case in cases}
        while any(reading.unread for reading in readings.values()):
            reader.read(list(readings.values()))
        for case, reading in readings.items():
            judge.score(case)
            if (account := self._weigh(case, reading)) and case.decision == "waiting":
                self._choose(case, reading, account, reason)
        return cases
