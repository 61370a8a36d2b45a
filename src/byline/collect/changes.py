"""What has become of a quoted page."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from byline.audit.words import split_sentences
from byline.caveats import is_caveat
from byline.collect.due_pages import Citation
from byline.collect.rewordings import nearest, rewordings
from byline.collect.snapshots import store_page
from byline.corrections import notes_among, notes_on, shown
from byline.desk.desk import Desk
from byline.desk.states import newest_wordings
from byline.errors import DeskError, FetchError
from byline.records.base import Record, content_id
from byline.records.chosen import Fact
from byline.records.gathered import Snapshot
from byline.web.exchange import Gone, NoArticle, Response, Wall
from byline.web.fetcher import Outcome
from byline.web.pages import Page, read_page, whole_text
from byline.web.urls import fell_to_home_page

_SAME_MARKS = str.maketrans("‘’“”–—", "''\"\"--")
_SENTENCE_CHARS = 600


class Change(NamedTuple):
    part: str  # the id of the fact, the headline or the whole copy
    what: str  # completes "the page …"


class Revisit:
    """One new reading of a page, to be set against each copy of it that is quoted."""

    def __init__(self, desk: Desk, address: str, outcome: Outcome) -> None:
        self._desk = desk
        self._is_withdrawn = isinstance(outcome, Gone) and outcome.on_purpose
        self._has_gone = isinstance(outcome, Gone) or (
            isinstance(outcome, Response) and fell_to_home_page(address, outcome.url)
        )
        self._page: Page | None = None
        self._body, self._text, self._said = b"", "", ""
        # A page that cannot be read proves nothing.
        self.is_read = False
        if not (self._has_gone or isinstance(outcome, FetchError)):
            with suppress(NoArticle):
                self._read(outcome)

    def changes(self, citation: Citation) -> Iterator[Change]:
        was = citation.snapshot
        if self._is_withdrawn:
            yield Change(was.id, "has been withdrawn")
        # A feed's copy need never have been on the page, so only a withdrawal speaks against it.
        elif self._has_gone and not was.from_feed:
            yield Change(was.id, "has gone")
        elif self.is_read and not was.from_feed:
            yield from self._differences(citation)

    def records(self, citations: Sequence[Citation]) -> list[Record]:
        """The page as it now reads and its new wordings, of facts that an edit may add too."""
        citations = [citation for citation in citations if not citation.snapshot.from_feed]
        if not (self._page and citations):
            return []
        desk, was = self._desk, citations[0].snapshot
        copies = [copy.id for copy in desk.find(Snapshot, url=was.clean_url) if not copy.from_feed]
        stories = {fact.story for citation in citations for fact in citation.facts}
        superseded = newest_wordings(desk, stories)
        lost = [
            fact
            for fact in desk.find(Fact, snapshot=copies, story=stories)
            if superseded.get(fact.id, fact.id) == fact.id and self._has_lost(fact)
        ]
        # A clock or a counter on the page is no reason to save it at every reading.
        last = self._text_of(desk.latest(Snapshot, url=was.clean_url) or was)
        headline = last.partition("\n")[0]
        has_changed = (
            any(fact.quote in last for fact in lost)
            or (self._page.title and self._lacks(headline))
            or self._new_notes(last)
        )
        if not has_changed:
            return []
        page = replace(self._page, title=self._page.title or was.title, site=was.publisher)
        saved = store_page(desk, page, self._body, was.url, was.clean_url)
        if any(note.withdraws for note in notes_on(self._text)):
            return [saved]
        return [saved, *rewordings(desk, lost, saved)]

    def _read(self, response: Response) -> None:
        everything = whole_text(response.body, response.content_type)
        try:
            self._page = read_page(response.body, response.content_type)
            self._text = f"{self._page.title}\n{self._page.text}"
        except Wall:
            return
        except NoArticle:
            pass
        # The whole page counts too: the extractor may draw the article's edges elsewhere today.
        lines = f"{self._text}\n{everything}".split("\n")
        notes = (note for note in notes_among(lines) if note.may_repeat_the_error)
        unsaid = {line for note in notes for line in note.lines}
        said = (line for line in lines if line not in unsaid)
        self._body, self._said, self.is_read = response.body, _bare("".join(said)), True

    def _differences(self, citation: Citation) -> Iterator[Change]:
        was, before = citation.snapshot, self._text_of(citation.snapshot)
        if not self._page and any(map(self._has_lost, citation.facts)):
            yield Change(was.id, "no longer shows the article")
            return
        for note in self._new_notes(before):
            yield Change(was.id, f"now has the note {shown(note)}")
        for fact in citation.facts:
            if self._has_lost(fact):
                yield Change(fact.id, f"no longer says “{fact.line}”{self._instead(fact, before)}")
            elif (caveat := self._caveat_on(fact)) and _bare(caveat) not in _bare(before):
                yield Change(fact.id, f"now follows “{fact.line}” with “{caveat}”")
        old, new = citation.unquoted_headline, self._page.title if self._page else ""
        if new and self._lacks(old):
            yield Change(content_id(old), f"is no longer headed “{old}” but “{new}”")

    def _text_of(self, snapshot: Snapshot) -> str:
        with suppress(DeskError):
            return self._desk.snapshots.text(snapshot.text)
        return ""

    def _new_notes(self, before: str) -> list[str]:
        """Those that the page already had were weighed when the story was chosen."""
        known = {note.text for note in notes_on(before)}
        return [note.text for note in notes_on(self._text) if note.text not in known]

    def _caveat_on(self, fact: Fact) -> str:
        rest = self._text.replace("\n", " ").partition(fact.line)[2] if fact.start else ""
        return next(filter(is_caveat, split_sentences(rest[:_SENTENCE_CHARS])[:1]), "")

    def _has_lost(self, fact: Fact) -> bool:
        """A page with no headline of its own was given its feed's."""
        can_tell = fact.role != "headline" or bool(self._page and self._page.title)
        return can_tell and self._lacks(fact.quote)

    def _lacks(self, words: str) -> bool:
        return _bare(words) not in self._said

    def _instead(self, fact: Fact, before: str) -> str:
        """The page's new wording, so that a corrected figure can be told from a mended comma."""
        if fact.role == "headline" and self._page:
            return f" but “{self._page.title}”"
        wanted, sentences = len(split_sentences(fact.line)), split_sentences(self._text)
        runs = (" ".join(sentences[n : n + wanted]) for n in range(len(sentences)))
        old = _bare(before)
        found = nearest(fact, [run for run in runs if _bare(run) not in old])
        return found and f" but “{found}”"


def _bare(text: str) -> str:
    return "".join(text.translate(_SAME_MARKS).casefold().split())
