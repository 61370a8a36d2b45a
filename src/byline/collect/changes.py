"""What has become of a quoted page."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from byline.audit.words import tidy
from byline.collect.additions import additions
from byline.collect.due_pages import Citation
from byline.collect.rereading import Rereading
from byline.collect.rewordings import rewordings
from byline.collect.snapshots import store_page
from byline.corrections import shown
from byline.desk.desk import Desk
from byline.desk.states import newest_wordings
from byline.errors import DeskError
from byline.records.base import Record, content_id
from byline.records.chosen import Fact
from byline.records.gathered import Snapshot
from byline.terms import fingerprint
from byline.web.exchange import Gone, NoArticle, Response
from byline.web.fetcher import Outcome
from byline.web.urls import fell_to_home_page, fell_to_sign_in

_MOST_ADDITIONS = 5


class Change(NamedTuple):
    part: str  # the id of the fact, the headline or the whole copy
    what: str  # completes "the page …"


class Revisit:
    """One new reading of a page, to be set against each copy of it that is quoted."""

    def __init__(self, desk: Desk, address: str, outcome: Outcome) -> None:
        self._desk = desk
        self._is_withdrawn = isinstance(outcome, Gone) and outcome.on_purpose
        page = outcome if isinstance(outcome, Response) else None
        self._has_gone = fell_to_home_page(address, page.url) if page else isinstance(outcome, Gone)
        self._now: Rereading | None = None
        self._saved: dict[str, Rereading | None] = {}
        self._texts: dict[str, str] = {}
        if page and not (self._has_gone or fell_to_sign_in(address, page.url)):
            with suppress(NoArticle):
                self._now = Rereading(page.body, page.content_type)
        # A page that cannot be read proves nothing.
        self.is_read = self._now is not None and not self._now.is_walled

    def changes(self, citation: Citation) -> Iterator[Change]:
        was = citation.snapshot
        if self._is_withdrawn:
            yield Change(was.id, "has been withdrawn")
        # A feed's copy need never have been on the page, so only a withdrawal speaks against it.
        elif self._has_gone and not was.from_feed:
            yield Change(was.id, "has gone")
        elif self._now and was.from_feed:
            withdrawals = {note.text for note in self._now.notes if note.withdraws}
            notes = self._now.new_notes(self._text_of(was))
            yield from (_noted(was, note) for note in notes if note in withdrawals)
        elif self._now and (then := self._read_again(was, self._now)) is not self._now:
            before = self._text_of(was)
            # Today's extractor may read the saved page otherwise than the one that saved it did.
            old = set(_differences(then, citation, before)) if then else set()
            changes = [one for one in _differences(self._now, citation, before) if one not in old]
            yield from changes
            if then and self._now.page:
                yield from _additions(then, self._now, citation, changes)

    def records(self, citations: Sequence[Citation]) -> list[Record]:
        """The page as it now reads and its new wordings, of facts that an edit may add too."""
        citations = [citation for citation in citations if not citation.snapshot.from_feed]
        if not ((now := self._now) and now.page and citations):
            return []
        desk, was = self._desk, citations[0].snapshot
        copies = {
            one.id: one for one in desk.find(Snapshot, url=was.clean_url) if not one.from_feed
        }
        stories = {fact.story for citation in citations for fact in citation.facts}
        superseded = newest_wordings(desk, stories)
        lost = [
            fact
            for fact in desk.find(Fact, snapshot=list(copies), story=stories)
            if superseded.get(fact.id, fact.id) == fact.id
            and self._has_lost(now, fact, copies[fact.snapshot])
        ]
        # A clock or a counter on the page is no reason to save it at every reading.
        newest = desk.latest(Snapshot, url=was.clean_url) or was
        last = self._text_of(newest)
        has_changed = (
            any(fact.quote in last for fact in lost)
            or (now.title and now.lacks(last.partition("\n")[0]))
            or now.new_notes(last)
        )
        if not has_changed or self._read_again(newest, now) is now:
            return []
        page = replace(now.page, title=now.title or was.title, site=was.publisher)
        saved = store_page(desk, page, now.body, was.url, was.clean_url)
        if any(note.withdraws for note in now.notes):
            return [saved]
        return [saved, *rewordings(desk, lost, saved)]

    def _has_lost(self, now: Rereading, fact: Fact, copy: Snapshot) -> bool:
        if not now.has_lost(fact, before := self._text_of(copy)):
            return False
        then = self._read_again(copy, now)
        return not then or [*_of_a_fact(then, fact, before)] != [*_of_a_fact(now, fact, before)]

    def _read_again(self, copy: Snapshot, now: Rereading) -> Rereading | None:
        """The saved page, read as the new one was. `now` itself if no byte has changed, and None
        if it is not on this machine.
        """
        if copy.raw not in self._saved:
            self._saved[copy.raw] = None
            with suppress(DeskError, NoArticle):
                raw = self._desk.snapshots.get(copy.raw)
                self._saved[copy.raw] = now if raw == now.body else Rereading(raw, now.content_type)
        return self._saved[copy.raw]

    def _text_of(self, snapshot: Snapshot) -> str:
        if snapshot.text not in self._texts:
            with suppress(DeskError):
                self._texts[snapshot.text] = self._desk.snapshots.text(snapshot.text)
        return self._texts.get(snapshot.text, "")


def _differences(now: Rereading, citation: Citation, before: str) -> Iterator[Change]:
    was, notes = citation.snapshot, now.new_notes(before)
    yield from (_noted(was, note) for note in notes)
    if now.is_walled:
        return
    if not now.page:
        if not notes and any(now.has_lost(fact, before) for fact in citation.facts):
            yield Change(was.id, "no longer shows the article")
        return
    for fact in citation.facts:
        yield from _of_a_fact(now, fact, before)
    old = citation.unquoted_headline
    if now.title and now.lacks(old):
        yield Change(content_id(old), f"is no longer headed “{old}” but “{now.title}”")


def _additions(
    then: Rereading, now: Rereading, citation: Citation, known: Sequence[Change]
) -> Iterator[Change]:
    """Beside those that are known already, as notes or as new wordings."""
    notes = (note.text for note in now.notes)
    was, told = citation.snapshot, tidy(" ".join([*notes, *(change.what for change in known)]))
    # The old headline may live on within the new one, or in the title that the page declares.
    old, new = then.surroundings.headline, now.surroundings.headline
    is_kept = old == citation.headline and not now.lacks(old)
    if is_kept and new and fingerprint(old) != fingerprint(new) and tidy(new) not in told:
        yield Change(content_id(old), f"is now headed {shown(new)}")
    found = additions(then, now)
    untold = (one for one in found if one.text.strip("[]().") not in told)
    wanted = (one for one in untold if one.is_a_second_thought or citation.is_waiting)
    for addition in sorted(wanted, key=lambda one: not one.is_a_second_thought)[:_MOST_ADDITIONS]:
        yield Change(was.id, f"now also says {shown(addition.text)}")


def _of_a_fact(now: Rereading, fact: Fact, before: str) -> Iterator[Change]:
    if now.has_lost(fact, before):
        instead = now.instead_of(fact, before)
        yield Change(fact.id, f"no longer says “{fact.line}”" + (instead and f" but “{instead}”"))
    elif caveat := now.new_caveat(fact, before):
        yield Change(fact.id, f"now follows “{fact.line}” with “{caveat}”")


def _noted(was: Snapshot, note: str) -> Change:
    return Change(was.id, f"now has the note {shown(note)}")
