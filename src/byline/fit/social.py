"""A draft as one post or a thread. Whole sentences are dropped or threaded, and never cut."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import NamedTuple

import sentencex
from msgspec.structs import replace

from byline.caveats import has_two_sides, is_caveat
from byline.errors import OutletError
from byline.fit.marks import address, hashtag, inert
from byline.fit.plain import attributed
from byline.fit.visible import visible
from byline.records.chosen import Fact
from byline.records.published import Rendition
from byline.records.written import Draft, Link, Sentence

MAX_TAGS = 3
TAKE_LABEL = "My take: "
_WORTH = {"": 0, "tldr": 0, "take": 1, "learned": 2}


class _Live(NamedTuple):
    """A link, the disclosure or the tags: text from code or the settings, not made inert."""

    text: str
    story: str = ""


Block = Sentence | _Live


class DoesNotFit(OutletError):
    """No sentence of the draft can stand whole, with its source, on that outlet."""


@dataclass(frozen=True)
class Room:
    """What one outlet has room for."""

    fits: Callable[[str], bool]
    post_parts: int = 1
    digest_parts: int = 1
    has_card: bool = False  # a post's lead link goes in a card and costs no characters
    links_bare_domains: bool = False


def fit_social(draft: Draft, facts: Mapping[str, Fact], destination: str, room: Room) -> Rendition:
    return _Fitting(draft, facts, room).rendition(destination)


def _split(sentence: Sentence) -> list[str]:
    return [each.strip() for each in sentencex.segment("en", sentence.text)]


@dataclass(frozen=True)
class _Fitting:
    draft: Draft
    facts: Mapping[str, Fact]
    room: Room

    def rendition(self, destination: str) -> Rendition:
        kept = self._choose()
        if not any(sentence.facts for sentence in kept):
            raise DoesNotFit(
                "no whole sentence fits here with its source; shorten one with an edit"
            )
        blocks = self._blocks(kept)
        parts = self._pack(blocks)
        tags = [tag for tag in dict.fromkeys(map(hashtag, self.draft.tags)) if tag][:MAX_TAGS]
        if tags and len(tagged := self._pack([*blocks, _Live(" ".join(tags))])) == len(parts):
            parts = tagged
        if card := self._card(kept):
            card = replace(card, url=address(card.url), title=visible(card.title))
        return Rendition(self.draft.id, destination, tuple(parts), card)

    def _choose(self) -> list[Sentence]:
        """The most that fits, trying the best first."""
        draft = self.draft
        sentences = [sentence for sentence in draft.sentences if sentence.kind != "verse"]
        if draft.shape == "post" and has_two_sides(draft.headline.text):
            # Its sentences may tell only one of them.
            sentences.insert(0, draft.headline)
        elif len(sentences) > 1 and sentences[0] == draft.headline and self._is_lead(sentences[1]):
            # A lead says more than its headline, so it has the first claim on the room.
            del sentences[0]
        if draft.shape == "digest" or not sentences:
            sentences.insert(0, draft.headline)
        elif not self._fitted([], sentences[0]):
            # The headline can say what happened instead, but not what was then taken back.
            if any(map(is_caveat, _split(sentences[0]))):
                return []
            sentences.insert(0, draft.headline)
        kept: list[Sentence] = []
        for sentence in sorted(sentences, key=lambda sentence: _WORTH[sentence.section]):
            if all(sentence.text != other.text for other in kept):
                kept += self._fitted(kept, sentence)
        return kept

    def _fitted(self, kept: Sequence[Sentence], new: Sentence) -> list[Sentence]:
        """The new sentence as it fits after those kept, or nothing."""
        forms = self._forms(new)
        return next(([form] for form in forms if self._pack(self._blocks([*kept, form]))), [])

    def _forms(self, sentence: Sentence) -> Iterator[Sentence]:
        """A quoted lead may go without the sentences that lean on it, but never with only some:
        the last is often the limit on the others. A caveat on the lead itself always stays.
        """
        yield sentence
        if sentence.kind == "quote" and self._is_lead(sentence):
            first, *rest = _split(sentence)
            yield replace(sentence, text=" ".join([first, *takewhile(is_caveat, rest)]))

    def _is_lead(self, sentence: Sentence) -> bool:
        facts = (self.facts[id_] for id_ in sentence.facts)
        return any(fact.role == "lead" and not fact.speaker for fact in facts)

    def _blocks(self, kept: Sequence[Sentence]) -> list[Block]:
        """In reading order: each story's sentences and then its links, and last the disclosure."""
        groups = [kept]
        if self.draft.shape == "digest":
            title = [sentence for sentence in kept if sentence is self.draft.headline]
            rest = [sentence for sentence in kept if sentence is not self.draft.headline]
            stories = [*dict.fromkeys(sentence.story for sentence in rest if sentence.story), ""]
            groups = [title, *([s for s in rest if s.story == story] for story in stories)]
        blocks: list[Block] = []
        card = self._card(kept)
        for group in groups:
            blocks += group
            for url in (address(link.url) for link in self._links(group) if link != card):
                if all(block.text != url for block in blocks):
                    blocks.append(_Live(url, group[0].story))
        disclosure = self.draft.disclosure.strip()
        return [*blocks, _Live(disclosure)] if disclosure else blocks

    def _links(self, sentences: Sequence[Sentence]) -> list[Link]:
        facts = [self.facts[id_] for sentence in sentences for id_ in sentence.facts]
        urls, stories = {fact.url for fact in facts}, {fact.story for fact in facts}
        cited = [link for link in self.draft.links if link.url in urls]
        return cited or [link for link in self.draft.links if link.story in stories][:1]

    def _card(self, kept: Sequence[Sentence]) -> Link | None:
        has_card = self.room.has_card and self.draft.shape == "post"
        return next(iter(self._links(kept)), None) if has_card else None

    def _pack(self, blocks: Sequence[Block]) -> list[str]:
        """As few parts as will hold the blocks, or none if the outlet has no room for them."""
        parts: list[list[Block]] = []
        for block in blocks:
            if parts and self._may_share([*parts[-1], block]):
                parts[-1].append(block)
            elif self.room.fits(self._text([block])):
                parts.append([block])
            else:
                return []
        most = self.room.digest_parts if self.draft.shape == "digest" else self.room.post_parts
        return [self._text(part) for part in parts] if len(parts) <= most else []

    def _may_share(self, blocks: Sequence[Block]) -> bool:
        """In a thread each story begins a part, so that no link seems to be another story's."""
        stories = {block.story for block in blocks if block.story}
        is_mixed = self.draft.shape == "digest" and self.room.digest_parts > 1 and len(stories) > 1
        return not is_mixed and self.room.fits(self._text(blocks))

    def _text(self, blocks: Sequence[Block]) -> str:
        """Each part is attributed afresh, since a reader may meet it alone."""
        paragraphs: list[str] = []
        for _, group in groupby(blocks, lambda block: (type(block), block.story)):
            run = list(group)
            sentences = [block for block in run if isinstance(block, Sentence)]
            for sentence, text in zip(sentences, attributed(sentences), strict=True):
                label = TAKE_LABEL if sentence.kind == "take" else ""
                paragraphs.append(label + inert(text, bare_domains=self.room.links_bare_domains))
            paragraphs += [block.text for block in run if isinstance(block, _Live)]
        return "\n\n".join(paragraphs)
