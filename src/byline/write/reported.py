"""A fact as the model is shown it: in the third person, and tied to no day.

A small model copies "we" and "today" faithfully, and a claim may hold neither.
"""

import re

import simplemma

from byline.audit.words import FUNCTION_WORDS
from byline.records.chosen import Fact
from byline.write.outline import attribution, count_sentences, is_hosted

_TODAY = re.compile(r"^(?:Starting t|As of t|T)oday,? |,? (?:starting |as of )?today\b(?!['’])")
_ADVERB = r"[a-z]{4,}ly|also|now|still|often|never|always|then|just|only|first|already"
_FIRST_PERSON = re.compile(
    rf"\b(?:[Ww]e(?:['’](?P<short>re|ve|ll|d)|(?P<adverb>(?: (?:{_ADVERB}))*) (?P<verb>[\w’']+))"
    r"|(?P<our>[Oo]ur)|us)\b(?!-)"
)
_ADDRESS = re.compile(r"[a-z0-9-]+(?:\.[a-z0-9-]+)+")
_QUOTATION = re.compile(r"""[“"][^“”"]*[”"]|(?<!\w)[‘'].*[’'](?!\w)""")
_JUDGEMENT = re.compile(
    r"\b(?:should|ought|(?:industry|world|class).(?:leading|class)|best.in.class|state.of.the.art"
    r"|unprecedented|unmatched|groundbreaking)\b",
    re.IGNORECASE,
)
_SPELLED = {"re": "are", "ve": "have", "ll": "will", "d": "would"}
_SINGULAR = {
    "are": "is", "have": "has", "were": "was", "do": "does", "don't": "doesn't",
    "aren't": "isn't", "haven't": "hasn't",
}  # fmt: skip
_SAME_IN_THE_PAST = ("cut", "put", "set", "let", "hit", "shut", "read", "found", "saw", "beat")


def can_be_reported(fact: Fact) -> bool:
    """Out of its marks, a judgement reads as the owner's own.

    A "we" that is quoted is not the source's, and a bare address makes a poor subject. Told in
    one sentence, a longer fact would lose the rest of what it says.
    """
    if fact.speaker or _JUDGEMENT.search(fact.quote) or count_sentences(fact) > 1:
        return False
    if any(map(_FIRST_PERSON.search, _QUOTATION.findall(fact.quote))):
        return False
    if not (first := _FIRST_PERSON.search(fact.quote)):
        return True
    # "We are the engine room of Norvane" is said by only a part of it.
    is_a_part = f" of {fact.publisher}" in fact.quote[first.end() :]
    return not (is_a_part or (_ADDRESS.fullmatch(fact.publisher) and not is_hosted(fact)))


def reported(fact: Fact) -> str:
    """The first "we" becomes the source's name, and any later one a pronoun."""
    is_plural = is_hosted(fact)
    name = "the authors" if is_plural else attribution(fact)
    names = {"we": name, "us": name, "our": f"{name}'" if is_plural else f"{name}'s"}
    pronouns = ("they", "them", "their") if is_plural else ("it", "it", "its")

    def third_person(found: re.Match[str]) -> str:
        verb = _SPELLED.get(found["short"] or "", found["verb"])
        said = names["we" if verb else "our" if found["our"] else "us"]
        names.update(zip(("we", "us", "our"), pronouns, strict=True))
        if not verb:
            return said
        return f"{said}{found['adverb'] or ''} {verb if is_plural else _singular(verb)}"

    text = _FIRST_PERSON.sub(third_person, _TODAY.sub("", fact.quote))
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


def _singular(verb: str) -> str:
    if (plain := verb.replace("’", "'")) in _SINGULAR:
        return _SINGULAR[plain]
    is_bare = verb.isalpha() and verb.islower() and simplemma.lemmatize(verb, lang="en") == verb
    if not is_bare or verb in FUNCTION_WORDS or verb in (*_SAME_IN_THE_PAST, "cannot"):
        return verb
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("s", "sh", "ch", "x", "o")) else f"{verb}s"
