"""What the writer made of the facts."""

from typing import Literal

from byline.records.base import Lookups, Record, Value, content_id

Shape = Literal["post", "digest", "discussion"]
# Template text comes from code or the settings; verse is the tiny voice's. Neither states a fact.
SentenceKind = Literal["quote", "claim", "take", "template", "verse"]
Section = Literal["", "tldr", "learned", "take"]


class Sentence(Value, frozen=True):
    """A quote's text is its fact, bare: `fit.plain` adds the marks and the attribution."""

    kind: SentenceKind
    text: str
    facts: tuple[str, ...] = ()
    attribution: str = ""  # of a quote, and of a claim that must name its source
    section: Section = ""  # in a digest
    story: str = ""  # in a digest
    turn: int = 0  # in a discussion: an index into the draft's turns
    day: str = ""  # its page's, when a quote counts from that: "today", "last night"


class Link(Value, frozen=True):
    url: str  # as the feed gave it
    title: str
    publisher: str
    story: str


class Turn(Value, frozen=True):
    """Who spoke in a discussion, and where that turn really ran."""

    persona: str
    machine: str
    model: str


class Draft(Record, frozen=True):
    """Typed sentences in one shape. Any change to its text makes another draft."""

    shape: Shape
    stories: tuple[str, ...]
    headline: Sentence
    sentences: tuple[Sentence, ...]
    links: tuple[Link, ...]  # the cited pages, lead first
    clean_urls: tuple[str, ...]  # of every item of its stories: the guard against repeats
    engine: str
    model: str = ""
    tags: tuple[str, ...] = ()
    disclosure: str = ""
    caution: str = ""  # why a person must see it, even at the auto gate
    turns: tuple[Turn, ...] = ()
    evergreen: bool = False  # from seed pages, so never worded as news
    replaces: str = ""  # the draft that this one is an edit of

    @property
    def id(self) -> str:
        wording = self.headline, self.sentences, self.links, self.tags, self.disclosure
        return content_id(self.shape, self.stories, wording, self.turns, self.replaces)

    def cited(self) -> tuple[str, ...]:
        """Its facts' ids, in order of first use."""
        sentences = (self.headline, *self.sentences)
        return tuple(dict.fromkeys(id_ for sentence in sentences for id_ in sentence.facts))

    def key(self) -> str:
        return self.id

    def lookups(self) -> Lookups:
        yield "shape", self.shape
        yield from (("story", story) for story in self.stories)
        if self.replaces:
            yield "replaces", self.replaces


class Finding(Value, frozen=True):
    check: str
    message: str
    words: str = ""  # the words at fault


class SentenceAudit(Value, frozen=True):
    passed: bool
    score: float = 1.0
    findings: tuple[Finding, ...] = ()


class Repair(Value, frozen=True):
    """Wording that never reached the draft, and why."""

    text: str
    findings: tuple[Finding, ...]


class Audit(Record, frozen=True):
    """Every check's finding on every sentence of one exact draft."""

    draft: str
    headline: SentenceAudit
    sentences: tuple[SentenceAudit, ...]
    layers: tuple[str, ...] = ()  # those that ran: rules, entailment, reviewer
    missing: tuple[str, ...] = ()  # those that were needed and could not run, with the cause
    advice: tuple[Finding, ...] = ()  # the reviewer's: binding only at the auto gate
    reviewer: str = ""
    reviewer_is_writer: bool = False
    repairs: tuple[Repair, ...] = ()

    @property
    def passed(self) -> bool:
        """Whether every sentence passed the checks that ran."""
        return all(sentence.passed for sentence in (self.headline, *self.sentences))

    @property
    def clean(self) -> bool:
        """Whether every layer ran and none objected, as the auto gate demands."""
        return self.passed and not self.missing and not self.advice

    def key(self) -> str:
        return self.draft


class Skip(Record, frozen=True):
    """The writer gave up on a chosen story, which frees its slot for the next."""

    story: str
    reason: str

    def key(self) -> str:
        return self.story
