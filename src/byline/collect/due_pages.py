"""Which quoted pages are due to be read again. Every wake asks, so it imports no fetcher."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from byline.desk.desk import Desk
from byline.desk.states import recent_drafts, rejected
from byline.records.chosen import Fact
from byline.records.gathered import Snapshot
from byline.records.published import Flag, Offer, Receipt
from byline.records.written import Draft
from byline.web.urls import page_address

# Pages are corrected most in their first days, so an older copy is read again.
READING_LASTS = timedelta(hours=4)
RECHECK_FOR = timedelta(days=7, hours=12)
# Under a day, so that a morning run which starts a little early still counts as the next day's.
RECHECK_EVERY = timedelta(hours=20)
# Long enough that one run asks once, and short enough that the next wake asks again.
_TRY_LASTS = timedelta(minutes=4)
_READ, _TRIED = "rechecked", "unreached"


class Citation(NamedTuple):
    draft: Draft
    fact: Fact
    snapshot: Snapshot

    @property
    def key(self) -> str:
        """A later draft may cite other sentences, which an earlier visit did not look for."""
        return f"{self.draft.id}/{self.snapshot.id}"


Pages = dict[str, list[Citation]]  # by address


def unfinished_drafts(desk: Desk) -> list[Draft]:
    """Those that may yet go to some outlet."""
    drafts = {draft.id: draft for draft in recent_drafts(desk)}
    ended = {id_ for id_, offer in desk.get_many(Offer, drafts).items() if offer.state != "open"}
    ended |= {draft.replaces for draft in drafts.values()} | rejected(desk, drafts)
    return [draft for draft in drafts.values() if draft.id not in ended]


def due_before_sending(desk: Desk) -> Pages:
    return _due(desk, unfinished_drafts(desk), READING_LASTS)


def due_after_sending(desk: Desk) -> Pages:
    now = desk.now()
    receipts = desk.find(Receipt, since=now - RECHECK_FOR, until=now - RECHECK_EVERY)
    return _due(desk, desk.get_many(Draft, (r.draft for r in receipts)).values(), RECHECK_EVERY)


def note_visit(desk: Desk, citations: Iterable[Citation], *, reached: bool) -> None:
    space = _READ if reached else _TRIED
    desk.cache.forget(space, RECHECK_FOR)
    for key in {citation.key for citation in citations}:
        desk.cache.put(space, key, desk.now())


def _due(desk: Desk, drafts: Iterable[Draft], every: timedelta) -> Pages:
    """A fact dates from a reading of its page. A draft may be written or edited long after."""
    now = desk.now()

    def is_within(span: timedelta, moment: datetime | None) -> bool:
        return moment is not None and timedelta() <= now - moment < span

    def is_fresh(citation: Citation) -> bool:
        return (
            is_within(every, citation.fact.at)
            or is_within(every, desk.cache.get(_READ, citation.key, datetime))
            or is_within(_TRY_LASTS, desk.cache.get(_TRIED, citation.key, datetime))
        )

    pages = _cited(desk, list(drafts))
    return {url: cited for url, cited in pages.items() if not all(map(is_fresh, cited))}


def _cited(desk: Desk, drafts: list[Draft]) -> Pages:
    flags = desk.find(Flag, draft=[draft.id for draft in drafts])
    flagged = {(flag.draft, flag.subject) for flag in flags}
    facts = desk.get_many(Fact, (id_ for draft in drafts for id_ in draft.cited()))
    snapshots = desk.get_many(Snapshot, (fact.snapshot for fact in facts.values()))
    pages: Pages = {}
    for draft in drafts:
        for fact in (facts[id_] for id_ in draft.cited() if id_ in facts):
            if (snapshot := snapshots.get(fact.snapshot)) and (draft.id, fact.id) not in flagged:
                pages.setdefault(page_address(fact.url), []).append(Citation(draft, fact, snapshot))
    return pages
