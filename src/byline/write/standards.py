"""What a model's claim must be beside true: its own wording, whole, and close to the fact."""

import re
from collections.abc import Sequence

from byline.audit.case import Passage
from byline.audit.rules.negation import NEGATION
from byline.audit.words import FUNCTION_WORDS, read_words, split_sentences, stems, tidy
from byline.records.chosen import Fact
from byline.records.written import Finding, Sentence
from byline.write.checks import Checks
from byline.write.outline import attribution, is_hosted
from byline.write.reported import reported
from byline.write.voice import count_words

_MOST_COPIED = 2 / 3
_FEWEST_WORDS = 5
_MOST_NEW_WORDS = 2
# Marks around half a phrase are honest, but nobody would sign them.
_RAGGED_QUOTATION = re.compile(
    r"“(?:and|or|but|is|are|of|for|to|in)\b|”.*“|\b(?:the|an?|of|for|to|in|at|and|their|its)”"
    r"|”(?![.,;:]| (?:using|through|with|by|for|in|on|while|but)\b)"
    r"|\b(?:while|where|but|and) “"
    r"|\b(?:the|an?|its|their) “[^”]*\b(?:will|is|are|was|were|has|have|[a-z]{3,}ed)\b"
)
_LABEL = re.compile(r"(?:\S+ ){0,2}\S+: ")
_ARTICLE = re.compile(r"\b(?:the|an?)\b", re.IGNORECASE)
_BARE_SUBJECT = re.compile(r"(?!The |An? )(?:[A-Z][\w.‑-]* )+([a-z]+) (?:is|was|has) ")
_PRONOUNS = [
    re.compile(rf"\b(?:{forms})\b", re.IGNORECASE)
    for forms in ("they|them|their", "he|him|his", "she|her")
]
_INTRODUCED = re.compile(
    r"\b(partner|rival|startup|firm|company|maker|supplier|provider|vendor|subsidiary|investor"
    r"|customer|founder|researcher|analyst),? ([A-Z]\w+)"
)
_KEY_FIGURE = re.compile(r"[$€£]\d[\d.,]*\d?|\d[\d.]* ?[%×]")


def claim_findings(checks: Checks, sentence: Sentence) -> tuple[Finding, ...]:
    """What keeps a model's claim out of a post."""
    text, facts = sentence.text, checks.cited(sentence)
    quoted = " ".join(fact.quote for fact in facts)
    words = count_words(text)
    copied = count_words(" ".join(re.findall(r"“[^”]*”", text)))
    if copied > words * _MOST_COPIED or _RAGGED_QUOTATION.search(text):
        return (Finding("copying", "it copies too much"),)
    if words < _FEWEST_WORDS or _LABEL.match(text) or not re.search(r"[.。]”?$", text):
        return (Finding("voice", "it is not a whole statement"),)
    if len(split_sentences(text)) > 1:
        return (Finding("voice", "it is more than one sentence"),)
    if _is_headlinese(text, quoted):
        return (Finding("voice", "it drops “the” and “a”, as a headline does"),)
    if (denial := _denial(quoted)) and not _denial(text):
        return (Finding("voice", f"it leaves out the fact's “{denial}”"),)
    figures = _KEY_FIGURE.findall(quoted)
    if figures and not re.search(r"[$€£%×]|\dx\b|\b(?:per ?cent|times|dollars)\b", text):
        return (Finding("voice", f"it leaves out {figures[0]}"),)
    for fact in filter(is_hosted, facts):
        site = re.compile(rf"\b{re.escape(fact.publisher.partition('.')[0])}\b", re.IGNORECASE)
        if (named := site.search(text)) and not site.search(fact.quote):
            return (Finding("speaker", f"{named[0]} only hosts this page", named[0]),)
    for role, name in _INTRODUCED.findall(quoted):
        if name in text and role not in text and all(name not in fact.title for fact in facts):
            return (Finding("voice", f"it does not say who {name} is", name),)
    if pronoun := _new_pronoun(text, facts):
        return (Finding("voice", f"the fact has no “{pronoun}”", pronoun),)
    return _strayed(text, facts) or checks.check(sentence).findings


def _is_headlinese(text: str, quoted: str) -> bool:
    """It lacks many of the fact's articles, or that of its subject: "Petrel engine is quiet"."""
    if not _ARTICLE.search(text) and len(_ARTICLE.findall(quoted)) > 2:
        return True
    if not (subject := _BARE_SUBJECT.match(text)) or subject[1] in FUNCTION_WORDS:
        return False
    return bool(re.search(rf"(?i:\b(?:the|an?)) (?:\S+ ){{0,2}}{subject[1]}\b", quoted))


def _denial(text: str) -> str:
    found = NEGATION.search(Passage(tidy(text)).plain)
    return found[0] if found else ""


def _new_pronoun(text: str, facts: Sequence[Fact]) -> str:
    """No check can tell what a pronoun of the model's own stands for."""
    given = " ".join(map(reported, facts))
    added = (kind.search(text) for kind in _PRONOUNS if not kind.search(given))
    return next((found[0] for found in added if found), "")


def _strayed(text: str, facts: Sequence[Fact]) -> tuple[Finding, ...]:
    """The audit is least sure of a free paraphrase, which is where a small model goes wrong."""
    given = " ".join(f"{reported(f)} {f.quote} {f.title} {attribution(f)}" for f in facts)
    known = stems(read_words(tidy(given)))
    new = [w.text for w in read_words(tidy(text)) if w.is_content and w.stem not in known]
    if len(new) > _MOST_NEW_WORDS:
        return (Finding("voice", "it strays too far from the fact's words", " ".join(new)),)
    return ()
