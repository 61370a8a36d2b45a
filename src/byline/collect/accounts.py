"""From a story's saved pages to its facts: a headline, a lead, then details."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from byline.collect.articles import Article, publisher_of
from byline.collect.excerpt import Excerpt, excerpt_from
from byline.collect.facts import LEAST_LEAD, pick_details, worth
from byline.collect.grammar import FIRST_HAND
from byline.collect.group import Group, likeness
from byline.collect.rating import HEADLINE_LEAD, Candidate
from byline.collect.spans import Span
from byline.collect.standalone import is_plain_headline
from byline.records.chosen import Fact, Role
from byline.records.gathered import Item, Snapshot

FEWEST_DETAILS = 2
_FROM_SECOND_PUBLISHER = 2
_LEAST_LEAD_ALONE, _CLEAR_NEWS = 0.25, 0.6
_LEAST_STRENGTH = 0.5
_LEAST_SECOND = 0.45
_UNRATED = 0.35  # a sentence that only an excerpt can tell
_OWN_LEAD = 0.35
_PLAINLY_ALIKE = 0.52


@dataclass(frozen=True, eq=False)
class Page:
    """An article, read."""

    article: Article
    item: Item  # the listing whose address gave the text
    snapshot: Snapshot
    text: str
    spans: Sequence[Span]
    candidates: Sequence[Candidate]
    standing: float  # its publisher's authority, and its closeness to the rest of the story

    @cached_property
    def lead(self) -> Candidate | None:
        best = max(self.candidates, key=lambda candidate: candidate.lead, default=None)
        return best if best and best.lead >= LEAST_LEAD else None

    @property
    def merit(self) -> float:
        """The primary source wins: it speaks of its own doings, and has the most to say."""
        first_hand = sum(bool(FIRST_HAND.search(c.span.text)) for c in self.candidates)
        lead = self.lead.lead if self.lead else 0.0
        return (
            self.standing + lead + 0.1 * min(3, first_hand) + 0.03 * min(10, len(self.candidates))
        )


@dataclass(frozen=True)
class Account:
    """How a story will be told. Its first page is the primary source."""

    pages: tuple[Page, ...]
    lead: Candidate
    details: tuple[Candidate, ...]  # ranked, from anywhere on its pages
    excerpt: tuple[Span, ...]  # from the lead on, in place of the details that it covers
    per_page: int

    @property
    def strength(self) -> float:
        """From 0 to 1: how likely its lead and its first details are to make a good post."""
        worths = [worth(detail, [self.lead]) for detail in self.details[:FEWEST_DETAILS]]
        unrated = [_UNRATED] * (FEWEST_DETAILS - len(worths))
        return fmean([self.lead.lead, *worths, *unrated])

    def facts(self, story: str) -> list[Fact]:
        """A lead that its next sentences lean on comes twice: alone, then with them."""
        primary, title = self.pages[0], self.pages[0].snapshot.title
        is_own_headline = self.lead.is_headline and self.lead in primary.candidates
        facts = [] if is_own_headline else [self._fact(story, self.lead, "lead")]
        facts += [
            _fact(story, primary, span, "detail" if place else "lead")
            for place, span in enumerate(self.excerpt)
            if span.end > self.lead.span.end
        ]
        del facts[self.per_page :]
        for detail in (self._fact(story, detail, "detail") for detail in self.details):
            taken = sum(fact.snapshot == detail.snapshot for fact in facts)
            if taken < self.per_page and not any(map(detail.overlaps, facts)):
                facts.append(detail)
        if title and is_plain_headline(title):
            facts.insert(0, _fact(story, primary, Span(title, 0), "headline"))
        return facts

    def _fact(self, story: str, candidate: Candidate, role: Role) -> Fact:
        page = next(page for page in self.pages if candidate in page.candidates)
        return _fact(story, page, candidate.span, role)


Proposer = Callable[[Page, Candidate], Sequence[Candidate]]


def give_account(
    pages: Sequence[Page], per_page: int, matters: bool, propose: Proposer | None = None
) -> Account | None:
    """None when no page says what happened, or too little can be added to that."""
    ranked = sorted(pages, key=lambda page: -page.merit)
    for primary, others, lead in _openings(ranked):
        if lead.lead < _LEAST_LEAD_ALONE and not matters:
            continue
        # Clear news, and what several publishers carry or the owner named, may be told plainly.
        is_own = lead in primary.candidates
        plain = FEWEST_DETAILS * (is_own and (matters or lead.lead >= _CLEAR_NEWS))
        first = propose(primary, lead) if propose else ()
        own = pick_details(primary.candidates, [lead], per_page - 1, first, plain)
        second, added = _second_publisher(others, lead, own)
        excerpt = Excerpt() if first else excerpt_from(lead, primary.spans, primary.candidates)
        # Under another publisher's lead, a page must earn its place alone.
        is_enough = own and len(own) + len(added) * is_own >= FEWEST_DETAILS + (not primary.lead)
        if is_enough or (excerpt.is_whole and plain):
            details = (*own[:2], *added[:1], *own[2:], *added[1:])
            account = Account((primary, *second), lead, details, excerpt.facts, per_page)
            # The traits that make up its strength are seen in English only.
            if matters or not lead.span.english or account.strength >= _LEAST_STRENGTH:
                return account
    return None


def _second_publisher(
    others: Sequence[Page], lead: Candidate, own: Sequence[Candidate]
) -> tuple[list[Page], list[Candidate]]:
    for page in sorted(others, key=lambda page: lead not in page.candidates):
        # What another publisher would open with only says the news again.
        pool = [
            c
            for c in page.candidates
            if c is not page.lead and c.terms & lead.terms and c.needs.things <= lead.terms
        ]
        added = pick_details(pool, [lead, *own], _FROM_SECOND_PUBLISHER, least=_LEAST_SECOND)
        if added or lead in page.candidates:
            return [page], added
    return [], []


def _openings(ranked: Sequence[Page]) -> Iterator[tuple[Page, list[Page], Candidate]]:
    """Each page as the primary source, with those that confirm it and each lead that it may take.

    Its own comes first, unless it is weak and another publisher's is not. The best page may take
    a sound lead of another's as well, when its own leaves too little to add.
    """
    for primary in ranked:
        others = [page for page in ranked if _confirms(page, primary)]
        leads = {p.lead: p.lead.lead for p in others if p.lead}
        if primary.lead:
            leads[primary.lead] = primary.lead.lead + _OWN_LEAD
        for place, lead in enumerate(sorted(leads, key=leads.__getitem__, reverse=True)):
            if not place or (primary is ranked[0] and lead.lead >= HEADLINE_LEAD):
                yield primary, others, lead


def _confirms(page: Page, primary: Page) -> bool:
    """Grouping can err, so a page is quoted beside another only when they are plainly alike."""
    one, other = page.article, primary.article
    is_independent = one.publisher != other.publisher and not one.marks & other.marks
    return is_independent and likeness(Group([one]), Group([other])) >= _PLAINLY_ALIKE


def _fact(story: str, page: Page, span: Span, role: Role) -> Fact:
    """Cut from the saved text itself, so a fact that is not on its page cannot be made."""
    item = page.item
    is_own_feed = item.origin == "feed" and publisher_of(item.url) == publisher_of(item.source_url)
    return Fact(
        story=story,
        snapshot=page.snapshot.id,
        start=span.start,
        end=span.end,
        quote=page.text[span.start : span.end],
        url=item.url,
        publisher=page.snapshot.publisher,
        title=page.snapshot.title,
        role=role,
        published=page.snapshot.published or item.published,
        only_seen=not (page.snapshot.published or is_own_feed),
        speaker=span.speaker,
        context=span.context,
    )
