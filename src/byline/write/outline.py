"""Which facts a story is told with. All of them fit the caps even if every one ends up quoted."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from byline.audit.words import read_words, stems
from byline.config.writing import VoiceSettings
from byline.records.chosen import Fact, Story
from byline.records.written import Sentence
from byline.write.material import Material
from byline.write.voice import count_words, voice_findings

FEWEST_SPECIFICS = 2
_CANDIDATES = 12
_RESTATED = 0.7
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
    facts: tuple[Fact, ...]  # the opening, then the specifics in reading order


def outline(material: Material, voice: VoiceSettings, most_specifics: int) -> Outline | None:
    """None when too little is left to make a post."""
    story = material.story
    usable = [fact for fact in material.facts if is_usable(fact, voice, story.evergreen)]
    headline = next((fact for fact in usable if fact.role == "headline"), None)
    body = [fact for fact in usable if fact.role != "headline"][:_CANDIDATES]
    leads = [fact for fact in body if fact.role == "lead"]
    # Opening with the headline would say the same thing twice.
    leads += [fact for fact in body[:FEWEST_SPECIFICS] if headline and _restates(fact, headline)]
    for opening in (*leads[:1], *([headline] if headline else []), *body[:1]):
        rest = [fact for fact in body if fact != opening]
        if specifics := _specifics(opening, rest, voice, most_specifics):
            specifics.sort(key=lambda fact: (fact.url != opening.url, fact.url, fact.start))
            return Outline(story, headline, (opening, *specifics))
    return None


def is_usable(fact: Fact, voice: VoiceSettings, evergreen: bool) -> bool:
    return not any(voice_findings(quotation(fact), voice, evergreen))


def quotation(fact: Fact) -> Sentence:
    return Sentence("quote", fact.quote, (fact.id,), attribution(fact))


def attribution(fact: Fact) -> str:
    """The publisher, after the speaker when the quote does not name them itself."""
    if fact.speaker and fact.speaker not in fact.quote and fact.speaker != fact.publisher:
        return f"{fact.speaker} (via {fact.publisher})"
    if host := _HOST.fullmatch(fact.publisher):
        return f"a {'paper' if host['papers'] else 'page'} on {fact.publisher}"
    return fact.publisher


def is_hosted(fact: Fact) -> bool:
    return _HOST.fullmatch(fact.publisher) is not None


def _restates(fact: Fact, headline: Fact) -> bool:
    wanted, found = (stems(read_words(each.quote)) for each in (headline, fact))
    return len(wanted & found) > len(wanted) * _RESTATED


def _specifics(opening: Fact, rest: list[Fact], voice: VoiceSettings, most: int) -> list[Fact]:
    fitting = (few for few in combinations(rest, FEWEST_SPECIFICS) if _fits([opening, *few], voice))
    chosen = list(next(fitting, ()))
    for fact in (fact for fact in rest[:most] if _is_worth_adding(fact, opening)):
        if 0 < len(chosen) < most and fact not in chosen and _fits([opening, *chosen, fact], voice):
            chosen.append(fact)
    return chosen


def _is_worth_adding(fact: Fact, opening: Fact) -> bool:
    """A weak sentence spoils a post more than a missing one: it needs a figure on the subject."""
    subject = stems(read_words(f"{opening.title} {opening.quote}"))
    return bool(_FIGURE.search(fact.quote)) and len(subject & stems(read_words(fact.quote))) > 1


def _fits(facts: Sequence[Fact], voice: VoiceSettings) -> bool:
    quoted: Counter[str] = Counter()
    for fact in facts:
        quoted[fact.publisher] += count_words(fact.quote)
    return max(quoted.values()) <= voice.quoted_words and quoted.total() <= voice.max_words
