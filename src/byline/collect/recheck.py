"""Flags a draft whose sources have changed, while it waits and for a week after it is sent."""

from byline.collect.changes import change_of
from byline.collect.due_pages import Pages, due_after_sending, due_before_sending, note_visit
from byline.desk.desk import Desk
from byline.desk.states import lineage, rejected, still_up
from byline.records.base import content_id
from byline.records.published import Flag
from byline.records.written import Draft
from byline.report import Report
from byline.web.exchange import Request, Unreachable
from byline.web.fetcher import Fetcher


def recheck(desk: Desk, fetcher: Fetcher, report: Report) -> None:
    pages = due_after_sending(desk)
    for url, citations in due_before_sending(desk).items():
        pages.setdefault(url, []).extend(citations)
    _read(desk, fetcher, report, pages)


def recheck_alone(desk: Desk, report: Report, pages: Pages) -> None:
    """Outside a collect, which may have asked the same hosts a moment ago."""
    with Fetcher(desk.settings.fetch, desk.cache, desk.now, follows_another=True) as fetcher:
        _read(desk, fetcher, report, pages)


def flag_story(desk: Desk, report: Report, story: str, message: str) -> None:
    """Each draft of it, sent or not: one that is approved already would leave without a word."""
    drafts = {draft.id: draft for draft in desk.find(Draft, story=story)}
    ended = {draft.replaces for draft in drafts.values()} | rejected(desk, drafts)
    ended -= {receipt.draft for receipt in still_up(desk, drafts)}
    for draft in (draft for draft in drafts.values() if draft.id not in ended):
        _raise_once(desk, report, draft, story, message)


def _read(desk: Desk, fetcher: Fetcher, report: Report, pages: Pages) -> None:
    for request, outcome in fetcher.get_all(map(Request, pages)):
        citations = pages[request.url]
        change = change_of(desk, [(fact, snapshot) for _, fact, snapshot in citations], outcome)
        desk.append(*change.snapshots, *change.rewordings)
        for draft, fact, _ in citations:
            of_page = f"{fact.snapshot}/{content_id(change.whole)}"
            for subject, what in ((of_page, change.whole), (fact.id, change.quotes.get(fact.id))):
                if what:
                    _raise_once(desk, report, draft, subject, f"the page {fact.url} {what}")
        note_visit(desk, citations, reached=not isinstance(outcome, Unreachable))


def _raise_once(desk: Desk, report: Report, draft: Draft, subject: str, message: str) -> None:
    """An edit has inherited its original's, and may have been approved in spite of it."""
    if all(flag.subject != subject for flag in desk.find(Flag, draft=lineage(desk, draft))):
        desk.append(Flag(draft.id, subject, message))
        report.note(f"Look at {draft.id[:8]} again, as {message}")
