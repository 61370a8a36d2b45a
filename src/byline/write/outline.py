"""Which facts a story is told with. All of them fit the caps even if every one ends up quoted."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from byline.audit.words import read_words, split_sentences, stems
from byline.config.writing import VoiceSettings
from byline.records.chosen import Fact, Story
from byline.records.written import Sentence, Shape
from byline.write.material import Material
from byline.write.voice import count_words, counts_from_its_day, voice_findings

_FEWEST_SPECIFICS, _MOST_SENTENCES = 2, 5
_MOST_SPECIFICS = {"post": 3, "digest": 2}
_CANDIDATES = 12
_RESTATED = 0.7
_NEAR = 700  # characters
_FIGURE = re.compile(r"[$€£]\d|\d ?[%×]|\b[a-z]+ \d")
# Sites that carry other people's work: the "we" on their pages is not the site.
_HOST = re.compile(
    r"(?:(?P<papers>arxiv|biorxiv|medrxiv|openreview|ssrn|zenodo)"
    r"|github|gitlab|hugging ?face|linkedin|medium|reddit|substack|youtube|x)(?:\.\w+)?",
    re.IGNORECASE,
)


class Outline(NamedTuple):
    story: Story
    headline: Fact | None
    facts: tuple[Fact, ...]  # the opening, then the specifics


def outline(material: Material, voice: VoiceSettings, shape: Shape) -> Outline | None:
    """None when too little is left to make a post."""
    story = material.story
    usable = [fact for fact in material.facts if is_usable(fact, voice, story.evergreen)]
    headline = next((fact for fact in usable if fact.role == "headline"), None)
    body = [fact for fact in usable if fact.role != "headline"][:_CANDIDATES]
    for opening, pool in _ways_to_open(headline, body, shape):
        rest = [fact for fact in pool if not fact.overlaps(opening)]
        if specifics := _specifics(opening, rest, voice, _MOST_SPECIFICS[shape]):
            if shape == "post":
                specifics += _second_voice([opening, *specifics], body, voice)
            specifics.sort(key=partial(_place, opening))
            return Outline(story, headline, (opening, *specifics))
    return None


def count_sentences(*facts: Fact) -> int:
    return sum(1 if fact.role == "headline" else len(split_sentences(fact.quote)) for fact in facts)


def is_usable(fact: Fact, voice: VoiceSettings, evergreen: bool) -> bool:
    return not any(voice_findings(quotation(fact), voice, evergreen))


def quotation(fact: Fact) -> Sentence:
    """In the page's own time zone, since it is the page's "today" that the day explains."""
    when = fact.published if counts_from_its_day(fact.line) and not fact.only_seen else None
    day = f"{when.day} {when:%B}" if when else ""
    return Sentence("quote", fact.line, (fact.id,), attribution(fact), day=day)


def attribution(fact: Fact) -> str:
    """The publisher, after the speaker when the quote does not name them itself."""
    if fact.speaker and fact.speaker not in fact.quote and fact.speaker != fact.publisher:
        return f"{fact.speaker} (via {fact.publisher})"
    if host := _HOST.fullmatch(fact.publisher):
        return f"a {'paper' if host['papers'] else 'page'} on {fact.publisher}"
    return fact.publisher


def is_hosted(fact: Fact) -> bool:
    return _HOST.fullmatch(fact.publisher) is not None


def _ways_to_open(
    headline: Fact | None, body: list[Fact], shape: Shape
) -> Iterator[tuple[Fact, list[Fact]]]:
    """Each opening with the facts that may follow it, best first."""
    leads = [fact for fact in body if fact.role == "lead"]
    # A post opens with the lead and what leans on it, but a digest gives a story one line.
    leads.sort(key=lambda lead: len(lead.quote), reverse=shape == "post")
    body = [*leads, *(fact for fact in body if fact not in leads)]
    if shape == "post" and leads and (near := _near(leads[0], body)):
        yield leads[0], near
        if headline:
            yield headline, leads[:1]
    # Opening with the headline would say the same thing twice.
    restating = [f for f in body[:_FEWEST_SPECIFICS] if headline and _restates(f, headline)]
    for opening in filter(None, (*(leads or restating[:1]), headline, *body[:1])):
        yield opening, body


def _restates(fact: Fact, headline: Fact) -> bool:
    wanted, found = (stems(read_words(each.quote)) for each in (headline, fact))
    return len(wanted & found) > len(wanted) * _RESTATED


def _near(lead: Fact, body: Sequence[Fact]) -> list[Fact]:
    """Where the lead and what follows it say enough, a fact from far off can only mislead."""
    own = [fact for fact in body if fact.snapshot == lead.snapshot]
    # A lead that is a whole passage needs nothing but the sentence next to it.
    reach = 1 if count_sentences(lead) > _FEWEST_SPECIFICS else _NEAR
    near = [lead, *(fact for fact in own if 0 <= fact.start - lead.end <= reach)]
    is_enough = count_sentences(*near) > _FEWEST_SPECIFICS
    return near + [fact for fact in body if fact not in own] if is_enough else []


def _place(opening: Fact, fact: Fact) -> tuple[object, ...]:
    """In reading order from the lead on. What stood above that is only background."""
    is_elsewhere = fact.url != opening.url
    is_above = not is_elsewhere and fact.start < opening.start
    return fact.role != "lead", is_elsewhere, fact.url, is_above, fact.start


def _specifics(opening: Fact, rest: list[Fact], voice: VoiceSettings, most: int) -> list[Fact]:
    """Each sentence after the opening's first is a specific."""
    fitting = (few for few in _enough(opening, rest) if _fits([opening, *few], voice))
    chosen = next(fitting, [])
    for fact in rest[:most] if chosen else ():
        more = [opening, *chosen, fact]
        is_next = fact.snapshot == chosen[-1].snapshot and fact.start == chosen[-1].end + 1
        is_wanted = is_next or _is_worth_adding(fact, opening)
        if is_wanted and count_sentences(*more) <= most + 1 and _fits(more, voice):
            chosen.append(fact)
    return chosen


def _second_voice(told: list[Fact], body: Sequence[Fact], voice: VoiceSettings) -> list[Fact]:
    """Another publisher's best fact, where one page has filled the post."""
    if len({fact.snapshot for fact in told}) > 1:
        return []
    others = [fact for fact in body if fact.snapshot != told[0].snapshot][:1]
    return [f for f in others if _is_worth_adding(f, told[0]) and _fits([*told, f], voice)]


def _enough(opening: Fact, rest: list[Fact]) -> Iterator[list[Fact]]:
    """The ways to make up the fewest specifics, best first."""
    for place, first in enumerate(rest, 1):
        if count_sentences(opening, first) > _FEWEST_SPECIFICS:
            yield [first]
        else:
            yield from ([first, second] for second in rest[place:])


def _is_worth_adding(fact: Fact, opening: Fact) -> bool:
    """A weak sentence spoils a post more than a missing one: it needs a figure on the subject."""
    subject = stems(read_words(f"{opening.title} {opening.quote}"))
    return bool(_FIGURE.search(fact.quote)) and len(subject & stems(read_words(fact.quote))) > 1


def _fits(facts: Sequence[Fact], voice: VoiceSettings) -> bool:
    if count_sentences(*facts) > _MOST_SENTENCES or any(
        one.overlaps(other) for one, other in combinations(facts, 2)
    ):
        return False
    quoted: Counter[str] = Counter()
    for fact in facts:
        quoted[fact.publisher] += count_words(fact.quote)
    return max(quoted.values()) <= voice.quoted_words and quoted.total() <= voice.max_words
