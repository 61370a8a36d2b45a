"""Just enough English to tell a statement from a caption, and a name from a word."""

import re
from collections.abc import Iterable

import simplemma

from byline.audit.words import FUNCTION_WORDS, vocabulary

FIRST_HAND = re.compile(r"\b(?:we|our)\b", re.IGNORECASE)
_TOKEN = re.compile(r"[\w’'‑-]+(?:\.\d\w*)*|[,;:—–]")
_CAPITALISED = re.compile(r"\b[A-Z]\w+")
_GLOSSED = re.compile(r"(?<=[a-z] )([A-Z]\w+), an? [a-z]")
_BARE_SPEAKER = re.compile(r"(?<![a-z] )\b([A-Z]\w+)(?:, [^,.]{3,80},)? (?:said|says)\b")
_ASIDE = re.compile(r"\([^()]*\)|—[^—]*—")
_ADVERB = re.compile(r"[a-z]{4,}ly|also|now|still|often|just|never")
_AUXILIARIES = vocabulary(
    "is are was were am has have had does do did will would can could may might must should cannot"
)
_CONTRACTION = re.compile(r"(?:n.t|['’](?:re|ve|ll|m|d)|^(?:it|there|that).s)$")
_IRREGULAR = vocabulary("won lost found left led met rose fell saw beat shut bit hit put")
_DETERMINERS = vocabulary("a an the our their its his her every each more no some")
_NO_SUBJECT = _DETERMINERS - {"each"} | vocabulary("of in on for with to by from at and or")
_ONLY_ENGLISH = vocabulary("the and that with this from are have has it its by to of is")
_SUBCLAUSE = vocabulary("that which who whose where when if because so while")
_LIKE_VERBS = vocabulary("like near round half except till last back even")
_DOUBLED = re.compile(r"\b(?:the|an?) (?:the|an?|our|their|its) |\b(and|of|to) \1 ")
_SAYS = vocabulary("says states notes shows argues adds warns finds suggests")
_PREPOSITIONS = vocabulary("of on in by at as up")


def is_english(text: str) -> bool:
    """The rules about wording know English only; other text is judged on its form."""
    tokens = text.lower().split()
    return sum(token in _ONLY_ENGLISH for token in tokens) > 0.04 * len(tokens)


def is_statement(text: str) -> bool:
    """Whether its main clause has a verb. "A tool that works." and "How it works." have none."""
    tokens = [t for t in _TOKEN.findall(_ASIDE.sub(" ", text)) if not _ADVERB.fullmatch(t)]
    if not tokens or tokens[0].lower() in ("how", "why", "what", "where"):
        return False
    owed = 0  # verbs that belong to subclauses opened so far
    for before, word, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        if word.lower() in _SUBCLAUSE:
            owed += 1
        elif before not in ("and", "or") and _is_verb(before.lower(), word, after.lower()):
            if not owed:
                return True
            owed -= 1
    return False


def is_order(text: str) -> bool:
    """Whether it opens with a bare verb and its object, as "Feed it a photo" does."""
    verb, following, *_ = *text.lower().split(), "", ""
    is_bare = verb.isalpha() and simplemma.lemmatize(verb, lang="en") == verb
    is_verb = is_bare and verb not in FUNCTION_WORDS | _LIKE_VERBS and _can_be_verb(verb)
    return is_verb and following in ("it", "them", "a", "an", "the", "any", "your")


def has_typo(text: str) -> bool:
    """Two articles in a row, or two long words that lost the space between them."""
    return bool(_DOUBLED.search(text)) or any(
        is_word(word[:cut]) and is_word(word[cut:])
        for word in re.findall(r"\b[a-z]{16,}\b", text)
        if not is_word(word)
        for cut in range(7, len(word) - 6)
    )


def _is_verb(before: str, word: str, after: str) -> bool:
    plain = word.lower()
    if plain in _IRREGULAR and before and before not in _NO_SUBJECT and before != ",":
        return True
    if plain in _AUXILIARIES or _CONTRACTION.search(plain):
        return before != "to"
    if before in ("we", "they", "you", "i"):
        return True
    if (
        before in ("", "—", "–", ":")
        or before in _NO_SUBJECT
        or before in _AUXILIARIES
        or not word.isalpha()
    ):
        return False
    lemma = simplemma.lemmatize(plain, lang="en").lower()
    if not _can_be_verb(lemma) or plain.endswith("ing") or plain in FUNCTION_WORDS:
        return False
    if plain == lemma:
        # "Requests travel in headers", or "planners in Elwin expect a rise".
        has_object = after in _DETERMINERS or after[:1].isdigit()
        is_noun_before = before[-2:].isalnum() and before not in FUNCTION_WORDS
        return is_noun_before and (has_object or (before.endswith("s") and after[:1].isalnum()))
    if plain in _SAYS and after == "that":
        return True
    if plain.endswith("s"):
        return after[:1].isalnum() and after not in (*_PREPOSITIONS, "and", "that", "for")
    return not (before == "," and (after in _PREPOSITIONS or after in _SUBCLAUSE))


def _can_be_verb(lemma: str) -> bool:
    forms = (lemma + "ing", lemma[:-1] + "ing", lemma + lemma[-1] + "ing")
    return any(map(is_word, forms))


def is_word(text: str) -> bool:
    return simplemma.is_known(text, lang="en")


def names_in(text: str) -> list[str]:
    """Its capitalised words, less an ordinary one that only opens a sentence."""
    return [
        found[0]
        for found in _CAPITALISED.finditer(text)
        if text[: found.start()].rstrip(' “"(')[-1:] not in ("", ".", ":")
        or not (found[0].istitle() and is_word(found[0].lower()))
    ]


def glossed_names(sentences: Iterable[str]) -> dict[str, str]:
    """Names that the page itself thought needed explaining, each with the sentence that does it."""
    found = [(name, sentence) for sentence in sentences for name in _GLOSSED.findall(sentence)]
    return dict(reversed(found))


def short_names(sentences: Iterable[str]) -> dict[str, str]:
    """What a page calls things once it has introduced them: "Okafor" for "Ada Okafor"."""
    text = "\n".join(sentences)
    names: dict[str, str] = {}
    speakers = set(_BARE_SPEAKER.findall(text))
    for full in dict.fromkeys(
        re.findall(r"(?<=[a-z,] )(?=([A-Z][a-zà-ÿ]+ [A-Z][a-zà-ÿ]+)\b)", text)
    ):
        surname = full.split()[1]
        if surname in speakers or not is_word(surname.lower()):
            # A word that stood alone before is a name of its own, as a maker's is in a product's.
            parts = (part for part in full.split() if text.find(part) >= text.find(full))
            names |= dict.fromkeys(parts, full)
    for spelled, initials in re.findall(r"((?:[A-Z][\w-]+ ){2,5})\(([A-Z]{2,5})\)", text):
        names[initials] = spelled.split()[-1]
    return names
