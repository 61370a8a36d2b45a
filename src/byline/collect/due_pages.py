"""Which quoted pages are due to be read again. Every wake asks, so it imports no fetcher."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from byline.desk.desk import Desk
from byline.desk.states import live_stories, recent_drafts, rejected, unretracted
from byline.records.chosen import Fact, Story
from byline.records.gathered import Snapshot
from byline.records.published import Offer, Receipt
from byline.records.written import Draft
from byline.web.urls import page_address

# Pages are corrected most in their first days, so an older copy is read again.
READING_LASTS = timedelta(hours=4)
RECHECK_FOR = timedelta(days=7, hours=12)
# Under a day, so that a morning run which starts a little early still counts as the next day's.
RECHECK_EVERY = timedelta(hours=20)
# Long enough that one run asks once, and short enough that the next wake asks again.
RETRY_UNREACHED = timedelta(minutes=4)
RETRY_FAILING = timedelta(minutes=30)
_READ, _TRIED = "rechecked", "unreached"


class Citation(NamedTuple):
    """What a draft takes from one copy of a page, or a story that is yet to be written."""

    teller: Draft | Story
    snapshot: Snapshot
    facts: tuple[Fact, ...]
    is_waiting: bool = False  # for some outlet

    @property
    def key(self) -> str:
        """A later draft may cite other sentences, which an earlier visit did not look for."""
        return f"{self.teller.id}/{self.snapshot.id}"

    @property
    def address(self) -> str:
        return page_address(self.facts[0].url)

    @property
    def headline(self) -> str:
        """The one that is published, if any is."""
        return next((f.quote for f in self.facts if f.role == "headline"), self.unquoted_headline)

    @property
    def unquoted_headline(self) -> str:
        """Links and a digest's headings give it, though no sentence does."""
        if isinstance(self.teller, Story) or any(fact.role == "headline" for fact in self.facts):
            return ""
        links = (link for link in self.teller.links if link.url == self.facts[0].url)
        return next((link.title for link in links if link.title != link.publisher), "")


def due_before_sending(desk: Desk) -> set[str]:
    return _due(desk, _unfinished(desk), READING_LASTS)


def due_after_sending(desk: Desk) -> set[str]:
    return _due(desk, _sent(desk, until=desk.now() - RECHECK_EVERY), RECHECK_EVERY)


def citations_of(desk: Desk, addresses: Iterable[str]) -> dict[str, list[Citation]]:
    """Due or not: what is learned of a page holds for everything that quotes it."""
    pages: dict[str, list[Citation]] = {address: [] for address in sorted(addresses)}
    waiting = {teller.id: teller for teller in _unfinished(desk)}
    tellers = {draft.id: draft for draft in _sent(desk)} | waiting
    for one in _citations(desk, list(tellers.values())):
        pages.get(one.address, []).append(one._replace(is_waiting=one.teller.id in waiting))
    return pages


def note_visit(desk: Desk, citations: Iterable[Citation], retry: timedelta | None) -> None:
    """With `retry`, the page was not read, and is due again after that long."""
    space = _TRIED if retry else _READ
    desk.cache.forget(space, RECHECK_FOR)
    for citation in citations:
        desk.cache.put(space, citation.key, desk.now() + (retry or timedelta()))


def _unfinished(desk: Desk) -> Sequence[Draft | Story]:
    """What may yet go to some outlet."""
    drafts = {draft.id: draft for draft in recent_drafts(desk)}
    ended = {id_ for id_, offer in desk.get_many(Offer, drafts).items() if offer.state != "open"}
    ended |= {draft.replaces for draft in drafts.values()} | rejected(desk, drafts)
    waiting = [draft for draft in drafts.values() if draft.id not in ended]
    if desk.holds("publish"):
        return waiting
    # Another machine may write and send a story before this one has seen its draft.
    written = {id_ for draft in drafts.values() for id_ in draft.stories}
    return [*waiting, *(s for s in live_stories(desk) if s.id not in written)]


def _sent(desk: Desk, until: datetime | None = None) -> list[Draft]:
    receipts = desk.find(Receipt, since=desk.now() - RECHECK_FOR, until=until)
    return list(desk.get_many(Draft, (one.draft for one in unretracted(desk, receipts))).values())


def _due(desk: Desk, tellers: Sequence[Draft | Story], every: timedelta) -> set[str]:
    """A fact dates from a reading of its page. A draft may be written or edited long after."""
    now = desk.now()

    def is_within(span: timedelta, moment: datetime | None) -> bool:
        return moment is not None and timedelta() <= now - moment < span

    def awaits_a_retry(citation: Citation) -> bool:
        retry_at = desk.cache.get(_TRIED, citation.key, datetime)
        return retry_at is not None and now < retry_at <= now + RETRY_FAILING

    def is_fresh(citation: Citation) -> bool:
        return (
            all(is_within(every, fact.at) for fact in citation.facts)
            or is_within(every, desk.cache.get(_READ, citation.key, datetime))
            or awaits_a_retry(citation)
        )

    return {citation.address for citation in _citations(desk, tellers) if not is_fresh(citation)}


def _citations(desk: Desk, tellers: Sequence[Draft | Story]) -> Iterable[Citation]:
    cited = [each.cited() if isinstance(each, Draft) else each.facts for each in tellers]
    facts = desk.get_many(Fact, (id_ for ids in cited for id_ in ids))
    snapshots = desk.get_many(Snapshot, (fact.snapshot for fact in facts.values()))
    for teller, ids in zip(tellers, cited, strict=True):
        own = [facts[id_] for id_ in ids if id_ in facts]
        for id_ in dict.fromkeys(fact.snapshot for fact in own if fact.snapshot in snapshots):
            yield Citation(teller, snapshots[id_], tuple(f for f in own if f.snapshot == id_))
