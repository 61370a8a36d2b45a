"""Flags a draft whose sources have changed, while it waits and for a week after it is sent."""

from datetime import datetime, timedelta

from byline.collect.changes import change_of
from byline.collect.snapshots import READING_LASTS
from byline.desk.desk import Desk
from byline.desk.states import lineage, recent_drafts, rejected
from byline.records.base import content_id
from byline.records.chosen import Fact
from byline.records.gathered import Snapshot
from byline.records.published import Flag, Receipt
from byline.records.written import Draft
from byline.report import Report
from byline.web.exchange import Request, Unreachable
from byline.web.fetcher import Fetcher
from byline.web.urls import page_address

RECHECK_FOR = timedelta(days=7, hours=12)
# Under a day, so that a morning run which starts a little early still counts as the next day's.
RECHECK_EVERY = timedelta(hours=20)
_SPACE = "rechecked"

Citation = tuple[Draft, Fact, Snapshot]


def recheck(desk: Desk, fetcher: Fetcher, report: Report) -> None:
    due = _due(desk, desk.now())
    for request, outcome in fetcher.get_all(due):
        citations = due[request]
        change = change_of(desk, [(fact, snapshot) for _, fact, snapshot in citations], outcome)
        desk.append(*change.snapshots)
        for draft, fact, _ in citations:
            of_page = f"{fact.snapshot}/{content_id(change.whole)}"
            for subject, what in ((of_page, change.whole), (fact.id, change.quotes.get(fact.id))):
                if what:
                    _raise_once(desk, report, draft, subject, f"the page {fact.url} {what}")
        if not isinstance(outcome, Unreachable):
            desk.cache.put(_SPACE, request.url, desk.now())
    if due:
        desk.cache.forget(_SPACE, RECHECK_FOR)


def flag_story(desk: Desk, report: Report, story: str, message: str) -> None:
    """Each draft of it, sent or not: one that is approved already would leave without a word."""
    for draft in _in_force(desk, desk.find(Draft, story=story)):
        _raise_once(desk, report, draft, story, message)


def _raise_once(desk: Desk, report: Report, draft: Draft, subject: str, message: str) -> None:
    """An edit has inherited its original's, and may have been approved in spite of it."""
    if all(flag.subject != subject for flag in desk.find(Flag, draft=lineage(desk, draft))):
        desk.append(Flag(draft.id, subject, message))
        report.note(f"Look at {draft.id[:8]} again, as {message}")


def _in_force(desk: Desk, drafts: list[Draft]) -> list[Draft]:
    """Without those that were rejected, or edited into another of them."""
    passed_over = {draft.replaces for draft in drafts} | rejected(desk, (d.id for d in drafts))
    return [draft for draft in drafts if draft.id not in passed_over]


def _waiting(desk: Desk, now: datetime) -> dict[str, Draft]:
    """Those that have reached no outlet yet, and whose pages were not just read for them."""
    drafts = {draft.id: draft for draft in _in_force(desk, recent_drafts(desk))}
    sent = {receipt.draft for receipt in desk.find(Receipt, draft=list(drafts))}
    return {
        id_: draft
        for id_, draft in drafts.items()
        if id_ not in sent and READING_LASTS <= now - draft.at < RECHECK_FOR
    }


def _due(desk: Desk, now: datetime) -> dict[Request, list[Citation]]:
    receipts = desk.find(Receipt, since=now - RECHECK_FOR, until=now - RECHECK_EVERY)
    waiting = _waiting(desk, now)
    drafts = desk.get_many(Draft, (receipt.draft for receipt in receipts)) | waiting
    flagged = {(flag.draft, flag.subject) for flag in desk.find(Flag, draft=list(drafts))}
    facts = desk.get_many(Fact, (id_ for draft in drafts.values() for id_ in draft.cited()))
    snapshots = desk.get_many(Snapshot, (fact.snapshot for fact in facts.values()))
    cited: dict[Request, list[Citation]] = {}
    for draft in drafts.values():
        for fact in (facts[id_] for id_ in draft.cited() if id_ in facts):
            if (snapshot := snapshots.get(fact.snapshot)) and (draft.id, fact.id) not in flagged:
                cited.setdefault(Request(page_address(fact.url)), []).append(
                    (draft, fact, snapshot)
                )
    return {
        request: citations
        for request, citations in cited.items()
        if _is_due(desk, request.url, any(draft.id in waiting for draft, _, _ in citations))
    }


def _is_due(desk: Desk, url: str, is_awaited: bool) -> bool:
    last = desk.cache.get(_SPACE, url, datetime)
    every = READING_LASTS if is_awaited else RECHECK_EVERY
    return last is None or not timedelta() <= desk.now() - last < every
