"""Flags a draft whose sources have changed, while it waits and for a week after it is sent."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING

from byline.collect import due_pages
from byline.collect.due_pages import Citation
from byline.desk.desk import Desk
from byline.desk.states import flags_on, rejected, still_up
from byline.records.base import content_id
from byline.records.chosen import Story
from byline.records.published import Flag, Verdict
from byline.records.written import Draft
from byline.report import Report
from byline.web.exchange import Gone, NoArticle, Refused, Request, Response, Unreachable
from byline.web.fetcher import Fetcher, Outcome

if TYPE_CHECKING:
    from byline.collect.changes import Change

_LAST_FOUND = "page changes"


def recheck(desk: Desk, fetcher: Fetcher, report: Report) -> None:
    due = due_pages.due_after_sending(desk) | due_pages.due_before_sending(desk)
    if due:
        _read(desk, fetcher, report, due)


def recheck_alone(desk: Desk, report: Report, addresses: Collection[str]) -> None:
    """Outside a collect, which may have asked the same hosts a moment ago."""
    with Fetcher(desk.settings.fetch, desk.cache, desk.now, follows_another=True) as fetcher:
        _read(desk, fetcher, report, addresses)


def flag_story(desk: Desk, report: Report, story: str, message: str) -> None:
    """Each draft of it, sent or not: one that is approved already would leave without a word."""
    drafts = {draft.id: draft for draft in desk.find(Draft, story=story)}
    ended = {draft.replaces for draft in drafts.values()} | rejected(desk, drafts)
    ended -= {receipt.draft for receipt in still_up(desk, drafts)}
    for draft in (draft for draft in drafts.values() if draft.id not in ended):
        if all(flag.subject != story for flag in flags_on(desk, draft)):
            _raise(desk, report, Flag(draft.id, story, message))


def _read(desk: Desk, fetcher: Fetcher, report: Report, addresses: Collection[str]) -> None:
    pages = due_pages.citations_of(desk, addresses)
    desk.cache.forget(_LAST_FOUND, due_pages.RECHECK_FOR)
    outcomes = fetcher.get_all(map(Request, pages))
    # A slow import, which most runs never need, and which here overlaps the wait for the hosts.
    from byline.collect.changes import Revisit

    for request, outcome in outcomes:
        citations, revisit = pages[request.url], Revisit(desk, request.url, outcome)
        desk.append(*revisit.records(citations))
        for citation in citations:
            changes = list(revisit.changes(citation))
            if changes or revisit.is_read:
                _tell(desk, report, citation, changes)
        due_pages.note_visit(desk, citations, _retry_after(outcome))


def _retry_after(outcome: Outcome) -> timedelta | None:
    """A failure that may pass is no reading, but a struggling site is not asked at every wake."""
    if isinstance(outcome, Response | Gone | Refused | NoArticle):
        return None
    is_ours = isinstance(outcome, Unreachable)
    return due_pages.RETRY_UNREACHED if is_ours else due_pages.RETRY_FAILING


def _tell(desk: Desk, report: Report, citation: Citation, changes: Sequence[Change]) -> None:
    """Of each change once, unless the page has undone it and then made it again."""
    teller = citation.teller
    parts = {f"the page {citation.facts[0].url} {what}": part for part, what in changes}
    last = desk.cache.get(_LAST_FOUND, citation.key, list[str])
    told = _messages_given(desk, teller) if last is None else last
    for message in (message for message in parts if message not in told):
        subject = f"{parts[message]}/{content_id(message)}"
        _raise(desk, report, Flag(teller.id, subject, message, isinstance(teller, Story)))
    desk.cache.put(_LAST_FOUND, citation.key, list(parts))


def _messages_given(desk: Desk, teller: Draft | Story) -> list[str]:
    """A draft inherits flags, and may have been approved in spite of them."""
    if isinstance(teller, Story):
        return [flag.message for flag in desk.find(Flag, draft=teller.id)]
    # Its story's flag may have synced only after it was sent, and nobody hears of that one.
    has_verdict = desk.count(Verdict, draft=teller.id)
    return [f.message for f in flags_on(desk, teller) if has_verdict or not f.is_on_a_story]


def _raise(desk: Desk, report: Report, flag: Flag) -> None:
    desk.append(flag)
    if not flag.is_on_a_story:
        report.note(f"Look at {flag.draft[:8]} again, as {flag.message}")
