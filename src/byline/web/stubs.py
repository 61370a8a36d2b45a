"""Tells an article from the notice that a site shows in its place."""

import re

from byline.web.exchange import NoArticle, Wall

MIN_DISTINCT_WORDS = 18
# Longer than this, a page has an article beside its notice.
_LONGEST_STUB = 2500

# Chinese, Japanese and Thai put no spaces between words, so each letter counts as one.
_WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]|\w+")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_MISSING = "a missing-page notice"
_SUBSCRIBE = r"\b(?:subscribe|sign (?:in|up)|log ?in|register|upgrade|create an? \w* ?account)\b"
# Each phrase speaks to the reader, which a report about cookies or paywalls does not.
_NOTICES = {
    "a consent notice": r"\b(?:we|this (?:web)?site|partners)\b.{0,40}\b(?:uses?|store)\b.{0,60}"
    r"\b(?:cookies|your device)|(?:accept|reject) all(?: cookies|\W*$|[\"”'’])|before you continue"
    r"|we (?:value|respect|care about) your privacy|by (?:clicking|continuing)\b.{0,80}\byou"
    r"|your (?:(?:privacy|cookie) (?:choices|settings|preferences)|consent)"
    r"|manage (?:your )?(?:preferences|cookies|settings)|wir (?:verwenden|nutzen) cookies"
    r"|nous utilisons des cookies|(?:utilizamos|usamos) cookies",
    "a paywall": _SUBSCRIBE
    + r".{0,50}\bto (?:continue|keep reading|read|unlock|access|view)|already (?:a subscriber"
    r"|a member|a paid|have an account)|this (?:post|article|story|content) is (?:only )?"
    r"(?:for|reserved|available|exclusive)\b.{0,40}\b(?:subscribers|members)|you(?:['’]ve| have)"
    r" (?:reached|read|used)\b.{0,40}\b(?:limit|articles?)|keep reading with a|subscribe (?:now"
    r"|today) (?:for|and|to)|cancel any ?time|get unlimited (?:digital )?access",
    "a check for robots": r"(?:enable|turn on) (?:javascript|js\b)|javascript is (?:disabled|not"
    r"|required)|verify(?:ing)? (?:that )?you(?: are|['’]re) (?:a )?human|you(?: are|['’]re) not"
    r" a (?:ro)?bot|are you a robot|checking (?:if the site|your browser)|security of your "
    r"connection|you have been blocked|unusual (?:traffic|activity) from your|disable (?:any|your)"
    r" ad ?blocker|\bray id\b",
    "a maintenance notice": r"(?:\bwe(?: are|['’]re)|(?:\b(?:this|our)|^the) (?:web)?site is)\b"
    r" (?:\w+ly )?(?:(?:down|offline) for|under(?:going)?|performing|doing|carrying out)"
    r" (?:\w+ ){0,2}maintenance|^(?:down for|under|scheduled) maintenance\W*$",
    _MISSING: r"page (?:you\b.{0,40})?(?:not found|(?:could not|cannot|can['’]t) be"
    r" found|does(?: not|n['’]t) exist)|(?:could|can)(?: ?not|n?['’]t) find (?:the|that) page",
}
_PAY_TO_READ_ON = re.compile(
    _SUBSCRIBE + r".{0,50}\bto (?:continue|keep reading|read (?:on|the (?:rest|full))|unlock)",
    re.IGNORECASE,
)


def asks_to_pay_for_the_rest(text: str) -> bool:
    return bool(_PAY_TO_READ_ON.search(text))


def refuse_stub(text: str) -> None:
    """Raise NoArticle, with the reason, unless this text is an article."""
    words = len(set(_WORD.findall(text.casefold())))
    if len(text) <= _LONGEST_STUB:
        sentences = _SENTENCE_END.split(text)
        for name, pattern in _NOTICES.items():
            notices = [s for s in sentences if re.search(pattern, s, re.IGNORECASE)]
            # A notice has a few sentences of its own that no phrase catches.
            if notices and sum(map(len, notices)) * 4 >= len(text):
                kind = NoArticle if name == _MISSING else Wall
                raise kind(f"the page shows {name}, not an article")
    if not words:
        raise Wall("the page has no text; it may need JavaScript")
    if words < MIN_DISTINCT_WORDS:
        raise NoArticle(f"the page has {words} distinct words; {MIN_DISTINCT_WORDS} are needed")
