"""What can be seen of a sentence that bears on its worth as a fact. Each trait is 0 to 1."""

import re

from byline.collect.interests import between
from byline.collect.spans import Span
from byline.patterns import pattern

Traits = dict[str, float]

_VERBS = """announc|introduc|launch|releas|unveil|publish|open.sourc|acquir|rais|agree|appoint|join
    |approv|adopt|sign|bann?|shipp?|roll|shar|present|propos|disclos|discover|identifi|reveal
    |confirm|expand|clos|shutt?|winn?|cutt?|depart|su|fix|debut|open|vot|resign|warn"""
# A bare "release" or "close" is seldom a verb, unless "we" or "to" stands before it.
EVENT = pattern(
    rf"""\b(?:(?:{_VERBS})(?:e?s|e?d|ing)|(?:we|to|will) (?:{_VERBS})e?|found|won|bought|announce
    |(?:is|are) (?:now|officially|available|out|live|making)|will (?:become|step)
    |(?:starting|effective) (?:today|\w+day|(?-i:[A-Z][a-z]+) \d+)
    |in this (?:study|paper|work),? we|we(?: show| find| study|.re making|.ve \w+ed))\b"""
)
_LAUNCH = pattern(r"\b(?:announc|introduc|launch|unveil|acquir)(?:e|e?s|ed|ing)\b")
_JUST_NOW = pattern(
    r"\b(?:today|yesterday|this week|now|new|latest|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b"
)
_DEFINITION = re.compile(r"^(?:[A-Z][\w.‑-]* ){1,4}(?:\([^)]*\) )?is (?:an?|our|the) ")
_BACKGROUND = pattern(
    r"""\b(?:last (?:year|month)|(?:years?|months?|decades?) ago|earlier this year|previous(?:ly)?
    |traditionally|historically|^(?:most|many|every) (?!of)
    |for (?:years|decades)|ha(?:s|ve) long|increasingly|typically|usually
    |often|always|when we|every (?:day|week)|since (?:our|its|the)|founded|already|we recently
    |recent years|for (?:quite )?some time|ha(?:s|ve) been \w+ing)\b
    |^(?:back )?in (?:early |late )?(?-i:[A-Z][a-z]+|20\d\d),"""
)
_YEAR = re.compile(r"(?<![\w.-])(?:19|20)\d\d\b(?!-)")
FIGURE = pattern(
    r"""[$£€]\d|\d ?(?:%|×|x\b)|(?-i:(?<![A-Z]\w\w\w ))(?<![\w.‑-])(?!(?:19
    |20)\d\d\b)\d[\d,.]*[kmbt]?
    (?:[ -](?-i:[a-z])|\ ?[kmgt]b\b)
    |\b(?:three|four|five|six|seven|eight|nine|ten|dozens?|hundreds?|thousands?|[mb]illions?
    |twice)\b"""
)
_NAME = re.compile(r"(?<=[^.:] )[A-Z][\w-]*[a-z\d][\w-]*|\b[A-Z]{3,}\b|^[A-Z][a-z]+[A-Z\d]")
_PUFF = pattern(
    r"""\b(?:excit\w+|thrilled|proud|delighted|honou?red|incredibl\w+|amazing|puzzled|surprised
    |unfortunately|very|a bit|ambitious|passionate|journey
    |mission|vision|believe|hope|committed|commitment|empower\w*|unlock\w*|seamless\w*
    |revolution\w*|love|transformative|game.chang\w+|world.class|cutting.edge|importan\w+
    |interesting|really|truly|pretty|stuff|things?|a lot|feels?|think|guess|continues? to|future
    |matters?|tremendous|rapidly|goal|should|must|needs? to|underscor\w+|unprecedented|powerful
    |great\w*|the world|challenges?|kind of|extraordinary|remarkabl\w+|momentum|best practices?
    |responsibilit\w+|in high demand|boom|new era
    |(?:a|next) step (?:toward|forward)|you(?:.ve| have) \w+ly (?:heard|seen|noticed))\b|!"""
)
_DEED = pattern(
    r"""\b(?:we(?: are|.re) \w+ing|we(?: have|.ve)? \w+ed|(?:was|were) \w+ed
    |found|shows?|said|told)\b"""
)
_PAST = re.compile(r"\b(?:[a-z]{3,}ed|said|told|was|were|took|made|began|fell|rose|lost|will)\b")
_TRUISM = pattern(r"\b(?:is|are|can|could|may|will be)\b")
_READER = pattern(r"\byour?\b")
# Words that are clear on the page and a little less so alone.
_LEANING = pattern(
    r"""\b(?:also|too|again|instead|though|however|thus|therefore|then|still|the same|another
    |the other|both|as well|similar|they|them|there|later|earlier|further|other)\b"""
)
_LABEL = re.compile(r"^[^,.]{1,45}(?::| [—–-] )")
_PREFACE = pattern(r"^(?:when|as|by|given|since|while|with|because|in order|whether|once|after)\b")
_METHOD = pattern(
    r"""\bwe(?:.ve| have| also)? (?:examin|compar|evaluat|us|want|ask|began|start|notic|leverag
    |encourag|curat|kept|got|had|could|would)\w*"""
)
_GAIN = pattern(
    r"""\b(?:than|compared|up to|outperform\w*|surpass\w*|beats?|reduc\w+|cuts?|cutting|achiev\w+
    |faster|cheaper|fewer|improv\w+|suggests?|reveal\w*|finds?)\b"""
)
_OFFER = pattern(
    r"""\b(?:availab\w+|licen[sc]e\w*|pric\w+|free|supports?|lets|allows|requires|provides?|access
    |rolling out|will|(?:does|do|did)(?: not|n.t))\b"""
)
_LONG_WORD = re.compile(r"\b[a-z]{10,}\b")
_SHORTHAND = re.compile(r"\b[a-z]*[A-Z]{2,}\w*|\b[a-z]+[A-Z]|[(/^]")


def is_filler(sentence: str) -> bool:
    """Whether it praises or hopes, and gives no figure."""
    return bool(_PUFF.search(sentence)) and not FIGURE.search(sentence)


def traits_of(span: Span, year: int) -> Traits:
    """`year` is the earliest that still counts as news."""
    text = span.text
    figures, names = len(FIGURE.findall(text)), len(_NAME.findall(text))
    return {
        "event": bool(EVENT.search(text)),
        "launch": bool(_LAUNCH.search(text)),
        "just_now": bool(_JUST_NOW.search(text)),
        "definition": bool(_DEFINITION.search(text)),
        "timeless": span.english
        and not any(kind.search(text) for kind in (EVENT, _JUST_NOW, _DEFINITION, _PAST)),
        "sequel": bool(re.match(r"The (?:new )?[a-z]+ (?!of\b|that\b)", text)),
        "figures": min(2, figures) / 2,
        "names": min(2, names) / 2,
        "deed": bool(_DEED.search(text)),
        "truism": bool(_TRUISM.search(text)) and not figures and not names,
        "puff": min(2, len(_PUFF.findall(text))) / 2,
        "background": bool(_BACKGROUND.search(text)),
        "dated": any(int(named) < year for named in _YEAR.findall(text)),
        "leaning": bool(_LEANING.search(text)),
        "label": bool(_LABEL.search(text)),
        "preface": bool(_PREFACE.search(text)),
        "reader": bool(_READER.search(text)),
        "dense": span.english
        * between(len(_LONG_WORD.findall(text)) / len(text.split()), 0.15, 0.3),
        "quotation": span.quoted or bool(re.search(r"[“\"][^”\"]{40}", text)),
        "short": between(len(text), 110, 50),
        "long": between(len(text), 220, 330),
        "listed": span.kind == "item",
        "opens_paragraph": span.place == 0,
        "method": bool(_METHOD.search(text)),
        "gain": bool(_GAIN.search(text)),
        "offer": bool(_OFFER.search(text)),
        "shorthand": between(len(_SHORTHAND.findall(text)), 1, 5),
    }
