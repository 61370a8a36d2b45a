"""A quoted page as it now reads, to be set against a saved copy's text."""

from collections.abc import Iterator
from functools import cached_property

from byline.audit.words import split_sentences
from byline.caveats import is_caveat
from byline.collect.rewordings import nearest
from byline.corrections import notes_among, notes_on
from byline.patterns import pattern
from byline.records.chosen import Fact
from byline.web.exchange import NoArticle, Wall
from byline.web.pages import Page, read_page
from byline.web.stubs import asks_to_pay_for_the_rest
from byline.web.surroundings import read_surroundings

_SAME_MARKS = str.maketrans("‘’“”–—", "''\"\"--")
_SENTENCE_CHARS = 600
_FULL_STOP = pattern(r"[.!?。]\W{0,2}$")


class Rereading:
    def __init__(self, body: bytes, content_type: str) -> None:
        self.body, self.content_type = body, content_type
        self.page: Page | None = None
        self.is_walled = False
        self.surroundings = read_surroundings(body, content_type)
        try:
            self.page = read_page(body, content_type)
        except NoArticle as error:
            self.is_walled = isinstance(error, Wall)
        # With no article, all that counts is a note that stands in its place.
        notes = (one for one in notes_among(self.surroundings.everything) if one.is_its_pages_own)
        lines = [self.page.text] if self.page else [line for note in notes for line in note.lines]
        self.title = self.page.title if self.page else ""
        self.text = "\n".join([self.title, *lines])
        self.notes = list(notes_on(self.text))

    def new_notes(self, before: str) -> list[str]:
        """Those that the page already had were weighed when the story was chosen."""
        known = {note.text for note in notes_on(before)}
        return list(dict.fromkeys(note.text for note in self.notes if note.text not in known))

    def new_caveat(self, fact: Fact, before: str) -> str:
        rest = self.text.replace("\n", " ").partition(fact.line)[2] if fact.start else ""
        caveats = filter(is_caveat, split_sentences(rest[:_SENTENCE_CHARS])[:1])
        return next((one for one in caveats if _bare(one) not in _bare(before)), "")

    def has_lost(self, fact: Fact, before: str) -> bool:
        if fact.role == "headline":
            # A page with no headline of its own was given its feed's.
            return bool(self.title) and self.lacks(fact.quote)
        if self.lacks(fact.quote):
            return not self._is_behind_a_paywall(fact, before)
        # A pull quote or a teaser may keep the old words after the article has changed them.
        return _bare(fact.quote) not in self._told and bool(self.instead_of(fact, before))

    def lacks(self, words: str) -> bool:
        return _bare(words) not in self._whole_page

    def instead_of(self, fact: Fact, before: str) -> str:
        """The page's new wording, so that a corrected figure can be told from a mended comma."""
        if fact.role == "headline":
            return self.title
        wanted, sentences = len(split_sentences(fact.line)), split_sentences(self.text)
        runs = (" ".join(sentences[n : n + wanted]) for n in range(len(sentences)))
        old = _bare(before)
        return nearest(fact, [run for run in runs if _bare(run) not in old])

    def _is_behind_a_paywall(self, fact: Fact, before: str) -> bool:
        """The article opens as it did, and breaks off above the fact with a plea to subscribe."""
        if not asks_to_pay_for_the_rest("\n".join(self.surroundings.everything)):
            return False
        head, tail = before[: fact.start], before[fact.end :]
        above, below = (list(_paragraphs(part)) for part in (head.partition("\n")[2], tail))
        is_cut = all(map(self.lacks, below)) if below else bool(above) and self.lacks(above[-1])
        has_opening = not all(map(self.lacks, above))
        return is_cut and has_opening and not self.instead_of(fact, before)

    @cached_property
    def _told(self) -> str:
        lines = self.page.lines if self.page else ()
        return _standing([line.text for line in lines if line.kind in ("prose", "item")])

    @cached_property
    def _whole_page(self) -> str:
        """The whole page counts too: the extractor may draw the article's edges elsewhere today."""
        return _standing([*self.text.split("\n"), *self.surroundings.everything])


def _standing(lines: list[str]) -> str:
    """Without corrections, which repeat errors; then again without what interrupts the prose."""
    notes = (note for note in notes_among(lines) if note.may_repeat_the_error)
    unsaid = {line for note in notes for line in note.lines}
    said = [line for line in lines if line not in unsaid]
    return _bare("".join([*said, *filter(_FULL_STOP.search, said)]))


def _paragraphs(text: str) -> Iterator[str]:
    return filter(_FULL_STOP.search, text.split("\n"))


def _bare(text: str) -> str:
    return "".join(text.translate(_SAME_MARKS).casefold().split())
