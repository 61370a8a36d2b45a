"""Sentences put together as a post or a digest."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from msgspec.structs import replace

from byline.config.settings import Settings
from byline.records.chosen import Fact
from byline.records.written import Draft, Link, Sentence, Shape
from byline.write.outline import Outline, quotation
from byline.write.voice import count_words

NOT_NEWS = Sentence("template", "Some background reading, not news.")


def post(
    outline: Outline, sentences: Sequence[Sentence], settings: Settings, engine: str, model: str
) -> Draft:
    story, opening = outline.story, outline.facts[0]
    untitled = Sentence("template", f"Notes from {opening.publisher}")
    headline = quotation(outline.headline) if outline.headline else untitled
    sentences = _within(settings.voice.max_words, sentences, outline)
    body = (NOT_NEWS, *sentences) if story.evergreen else tuple(sentences)
    draft = _draft("post", [outline], headline, body, settings, engine, model)
    return replace(draft, tags=tuple(tag.lstrip("#") for tag in settings.voice.hashtags))


def digest(
    outlines: Sequence[Outline],
    sentences: Sequence[Sentence],
    day: date,
    settings: Settings,
    engine: str,
    model: str,
) -> Draft:
    reading = "Background reading" if outlines[0].story.evergreen else "Reading notes"
    headline = Sentence("template", f"{reading}, {day.day} {day:%B %Y}")
    order = ("tldr", "learned", "take")
    body = tuple(sorted(sentences, key=lambda sentence: order.index(sentence.section)))
    draft = _draft("digest", outlines, headline, body, settings, engine, model)
    return replace(draft, tags=settings.digest.tags)


def in_digest(outline: Outline, sentences: Sequence[Sentence]) -> list[Sentence]:
    """A story's opening is its line in the TL;DR, and its specifics are what was learned."""
    return [
        replace(sentence, section="learned" if place else "tldr", story=outline.story.id)
        for place, sentence in enumerate(sentences)
    ]


def links(sentences: Iterable[Sentence], facts: Mapping[str, Fact]) -> tuple[Link, ...]:
    """One for each cited page, in order of first use."""
    found: dict[str, Link] = {}
    for fact in (facts[id_] for sentence in sentences for id_ in sentence.facts):
        title = fact.publisher if "\N{REPLACEMENT CHARACTER}" in fact.title else fact.title
        found.setdefault(fact.url, Link(fact.url, title, fact.publisher, fact.story))
    return tuple(found.values())


def facts_of(outlines: Iterable[Outline]) -> dict[str, Fact]:
    facts = (fact for outline in outlines for fact in (outline.headline, *outline.facts))
    return {fact.id: fact for fact in facts if fact}


def _within(most_words: int, sentences: Sequence[Sentence], outline: Outline) -> Sequence[Sentence]:
    """The take goes first, then any claim that is longer than its quote. The quotes always fit."""
    told = [sentence for sentence in sentences if sentence.kind != "take"]
    for choice in (sentences, told):
        if sum(count_words(sentence.text) for sentence in choice) <= most_words:
            return choice
    pairs = zip(told, map(quotation, outline.facts), strict=True)
    return [min(pair, key=lambda sentence: count_words(sentence.text)) for pair in pairs]


def _draft(
    shape: Shape,
    outlines: Sequence[Outline],
    headline: Sentence,
    sentences: tuple[Sentence, ...],
    settings: Settings,
    engine: str,
    model: str,
) -> Draft:
    stories = [outline.story for outline in outlines]
    return Draft(
        shape=shape,
        stories=tuple(story.id for story in stories),
        headline=headline,
        sentences=sentences,
        links=links((*sentences, headline), facts_of(outlines)),
        clean_urls=tuple(dict.fromkeys(url for story in stories for url in story.clean_urls)),
        engine=engine,
        model=model,
        disclosure=settings.voice.disclosure,
        caution="; ".join(dict.fromkeys(story.caution for story in stories if story.caution)),
        evergreen=stories[0].evergreen,
    )
