"""From a story's saved pages to its facts: a headline, a lead, then details."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from byline.collect.articles import Article
from byline.collect.facts import LEAST_LEAD, Candidate, pick_details
from byline.collect.standalone import is_plain_headline
from byline.collect.terms import pattern
from byline.records.chosen import Fact, Role
from byline.records.gathered import Item, Snapshot

FEWEST_DETAILS = 2
_FROM_SECOND_PUBLISHER = 2
_FIRST_HAND = pattern(r"\b(?:we|our)\b")


@dataclass(frozen=True, eq=False)
class Page:
    """An article, read."""

    article: Article
    item: Item  # the listing whose address gave the text
    snapshot: Snapshot
    text: str
    candidates: Sequence[Candidate]
    standing: float  # its publisher's authority, and its closeness to the rest of the story

    @cached_property
    def lead(self) -> Candidate | None:
        best = max(self.candidates, key=lambda candidate: candidate.lead, default=None)
        return best if best and best.lead >= LEAST_LEAD else None

    @property
    def merit(self) -> float:
        """The primary source wins: it speaks of its own doings, and has the most to say."""
        first_hand = sum(bool(_FIRST_HAND.search(c.span.text)) for c in self.candidates)
        lead = self.lead.lead if self.lead else 0.0
        return (
            self.standing + lead + 0.1 * min(3, first_hand) + 0.03 * min(10, len(self.candidates))
        )


@dataclass(frozen=True)
class Account:
    """How a story will be told. Its first page is the primary source."""

    pages: tuple[Page, ...]
    lead: Candidate
    details: tuple[Candidate, ...]

    def facts(self, story: str) -> list[Fact]:
        primary, title = self.pages[0], self.pages[0].snapshot.title
        facts = [self._fact(story, self.lead, "lead")]
        facts += [self._fact(story, detail, "detail") for detail in self.details]
        if title and is_plain_headline(title):
            facts.insert(0, _fact(story, primary, 0, len(title), "headline"))
        return facts

    def _fact(self, story: str, candidate: Candidate, role: Role) -> Fact:
        page = next(page for page in self.pages if candidate in page.candidates)
        span = candidate.span
        return _fact(story, page, span.start, span.end, role, span.speaker, span.before[-300:])


Proposer = Callable[[Page, Candidate], Sequence[Candidate]]


def give_account(
    pages: Sequence[Page], per_page: int, propose: Proposer | None = None
) -> Account | None:
    """None when no page says what happened, or too little can be added to that."""
    ranked = sorted(pages, key=lambda page: -page.merit)
    for primary in ranked:
        if not (lead := primary.lead):
            continue
        details = pick_details(primary.candidates, [lead], per_page - 1)
        if len(details) < FEWEST_DETAILS:
            continue
        if propose:
            details = pick_details(primary.candidates, [lead], per_page - 1, propose(primary, lead))
        others = [page for page in ranked if _is_independent(page, primary)]
        for second in others:
            if added := pick_details(second.candidates, [lead, *details], _FROM_SECOND_PUBLISHER):
                return Account(
                    (primary, second), lead, (*details[:2], *added[:1], *details[2:], *added[1:])
                )
        return Account((primary,), lead, tuple(details))
    return None


def _is_independent(page: Page, primary: Page) -> bool:
    one, other = page.article, primary.article
    return one.publisher != other.publisher and not one.marks & other.marks


def _fact(
    story: str, page: Page, start: int, end: int, role: Role, speaker: str = "", context: str = ""
) -> Fact:
    """Cut from the saved text itself, so a fact that is not on its page cannot be made."""
    return Fact(
        story=story,
        snapshot=page.snapshot.id,
        start=start,
        end=end,
        quote=page.text[start:end],
        url=page.item.url,
        publisher=page.snapshot.publisher,
        title=page.snapshot.title,
        role=role,
        published=page.snapshot.published or page.item.published,
        speaker=speaker,
        context=context,
    )
