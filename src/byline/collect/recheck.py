"""Flags a draft whose sources have changed, while it waits and for a week after it is sent."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from byline.collect.snapshots import READING_LASTS, store_page
from byline.desk.desk import Desk
from byline.desk.states import recent_drafts, rejected
from byline.errors import DeskError, FetchError
from byline.records.chosen import Fact
from byline.records.gathered import Snapshot
from byline.records.published import Flag, Receipt
from byline.records.written import Draft
from byline.report import Report
from byline.web.exchange import Gone, NoArticle, Request, Response, Unreachable, Wall
from byline.web.fetcher import Fetcher, Outcome
from byline.web.urls import fell_to_home_page, page_address

RECHECK_FOR = timedelta(days=7, hours=12)
# Under a day, so that a morning run which starts a little early still counts as the next day's.
RECHECK_EVERY = timedelta(hours=20)
_REWORDED = 0.7
_SPACE = "rechecked"
_SAME_MARKS = str.maketrans("‘’“”–—", "''\"\"--")

Citation = tuple[Draft, Fact, Snapshot]


def recheck(desk: Desk, fetcher: Fetcher, report: Report) -> None:
    """Flag each quote that has changed or gone, once. A page that cannot be read proves nothing."""
    due = _due(desk, desk.now())
    for request, outcome in fetcher.get_all(due):
        citations = due[request]
        snapshots, faults = _faults(desk, citations, outcome)
        flags = []
        for draft, fact, _ in citations:
            if fault := faults.get(fact.id):
                flags.append(Flag(draft.id, fact.id, f"the page {fact.url} {fault}: “{fact.line}”"))
                report.note(f"Look at {draft.id[:8]} again, as {flags[-1].message}")
        desk.append(*snapshots, *flags)
        if not isinstance(outcome, Unreachable):
            desk.cache.put(_SPACE, request.url, desk.now())
    if due:
        desk.cache.forget(_SPACE, RECHECK_FOR)


def flag_story(desk: Desk, report: Report, story: str, message: str) -> None:
    """Each draft of it, sent or not: one that is approved already would leave without a word."""
    for draft in _in_force(desk, desk.find(Draft, story=story)):
        if not desk.get(Flag, (flag := Flag(draft.id, story, message)).key()):
            desk.append(flag)
            report.note(f"Look at {flag.draft[:8]} again, as {message}")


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


def _faults(
    desk: Desk, citations: list[Citation], outcome: Outcome
) -> tuple[list[Snapshot], dict[str, str]]:
    """The page as it now reads, if that matters, and by fact id what became of each quote."""
    # A feed's copy need never have been on the page, so only a withdrawal speaks against it.
    from_page = [(fact, snapshot) for _, fact, snapshot in citations if not snapshot.from_feed]
    if isinstance(outcome, Gone) and outcome.on_purpose:
        return [], {fact.id: "has been withdrawn" for _, fact, _ in citations}
    if isinstance(outcome, Gone):
        return [], {fact.id: "has gone" for fact, _ in from_page}
    if isinstance(outcome, FetchError) or not from_page:
        return [], {}
    if fell_to_home_page(from_page[0][0].url, outcome.url):
        return [], {fact.id: "has gone" for fact, _ in from_page}
    return _compare(desk, from_page, outcome)


def _compare(
    desk: Desk, cited: list[tuple[Fact, Snapshot]], response: Response
) -> tuple[list[Snapshot], dict[str, str]]:
    from byline.web.pages import read_page, whole_text

    try:
        shown = whole_text(response.body, response.content_type)
    except NoArticle:
        return [], {}
    try:
        page = read_page(response.body, response.content_type)
    except Wall:
        return [], {}
    except NoArticle:
        page = None
    # The whole page counts too: the extractor may draw the article's edges elsewhere today.
    extracted = f"{page.title}\n{page.text}" if page else ""
    present = _bare(extracted + shown)
    changed = (fact for fact, _ in cited if _bare(fact.quote) not in present)
    faults = {fact.id: f"{_instead_of(fact, extracted)}no longer says" for fact in changed}
    was = cited[0][1]
    if page and (note := _new_note(desk, was, extracted)):
        faults.setdefault(cited[0][0].id, f"now has the note {note}, and the post says")
    if not faults or not page:
        return [], faults
    page = replace(page, title=page.title or was.title, site=was.publisher)
    saved = store_page(desk, page, response.body, was.url, was.clean_url)
    return [] if saved.seq else [saved], faults


def _instead_of(fact: Fact, text: str) -> str:
    """The page's new wording, so that a corrected figure can be told from a mended comma."""
    from difflib import get_close_matches

    from byline.audit.words import split_sentences

    wanted = len(split_sentences(fact.line))
    sentences = split_sentences(text)
    runs = (" ".join(sentences[n : n + wanted]) for n in range(len(sentences)))
    nearest = get_close_matches(fact.line, list(runs), n=1, cutoff=_REWORDED)
    return f"now says “{nearest[0]}” and " if nearest else ""


def _new_note(desk: Desk, was: Snapshot, text: str) -> str:
    """An update that the page already had was put to a person when the story was chosen."""
    from byline.collect.corrections import reversal_in, update_in

    with suppress(DeskError):
        if update_in(text) == update_in(desk.snapshots.text(was.text)):
            return reversal_in(text)
    return reversal_in(text) or update_in(text)


def _bare(text: str) -> str:
    return "".join(text.translate(_SAME_MARKS).casefold().split())
