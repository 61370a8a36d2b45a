"""What is never posted, and what a person must see first."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from byline.patterns import pattern
from byline.unwanted import why_muted
from byline.web.urls import is_on

_SPONSORED = pattern(
    r"""(?:^|[\[(|] ?)(?:sponsor(?:ed)?|ad|advertisement|advertorial|promoted|paid post)
    \ ?(?:[\]):|–—]|- |$)
    |^\W?(?:sponsored|paid|partner|promoted|branded) (?:content|post|story|article|feature|by)\b
    |\b(?:post|article|story|content|feature) (?:is|was) (?:sponsored|paid for|brought to you) by\b
    |\bthis is a (?:sponsored|paid) (?:post|article|story)\b|\bpaid partnership with\b|\#ad\b"""
)
_SPONSORED_PATH = pattern(
    r"[/.](?:sponsored|advertorials?|(?:paid|partner|sponsored|brand)-?(?:content|posts?|voice))[/.]"
)
_ADVERT = pattern(
    r"""\b(?:promo|coupon|discount) codes?\b|\b\d+% off\b|[$£€]\d+ off\b
    |\bsave (?:up to )?[$£€]\d[\d,.]*+(?! ?(?:[mb]|tr)(?:n|illion)?\b)
    |\b(?:best|top|early) (?:[\w-]+ ){0,4}deals\b|\b(?:lowest|record.low) price\b|\bon sale for\b
    |\b(?:is|we.re|we are) hiring\b|\bregister now\b"""
)
_SATIRE = pattern(
    r"""(?:^|[\[(|] ?)(?:satire|parody|humou?r|april fools\W?)\ ?(?:[\]):|–—]|- |$)"""
)
_SATIRE_PATH = pattern(r"/(?:satire|parody|humou?r|borowitz-report)/")
_SATIRE_SITES = (
    "theonion.com", "babylonbee.com", "clickhole.com", "thebeaverton.com", "newsthump.com",
    "thedailymash.co.uk", "waterfordwhispersnews.com", "reductress.com", "mcsweeneys.net",
    "thehardtimes.net", "hard-drive.net", "betootaadvocate.com", "der-postillon.com",
)  # fmt: skip
ROUNDUP = pattern(
    r"""\b(?:today.s edition|round-?up|(?:week|month) in review|(?<![a-z] )(?:this|last) week in
    |(?:daily|weekly|monthly) (?:digest|briefing|recap|links)|news in brief
    |(?:things|stories|news) you (?:may have |might have )?missed)\b"""
)
# Not a product that "goes live", or has Live in its name.
_LIVE_BLOG = pattern(
    r"""^live ?[:|–—]|(?<!\b(?:is|go) )(?<!\b(?:now|are) )(?<!\b(?:goes|went) )\b(?-i:live|LIVE):
    |[|–—-] live!?$|\blive(?: updates| ?blog)\b|\bas it happened\b"""
)
_RETROSPECT = pattern(r"^\W?(?:from (?:the|our) archives?|on this day(?: in \w+)?) ?(?:[:|–—]|$)")
# Notes that may stand anywhere on a page, and most often close it.
_JOKE = pattern(
    r"""\bthis (?:\w+ )?(?:is|was) (?:(?:a (?:work|piece) of )?(?:satire|satirical|a parody)
    |(?:an|our) april fool)|\bhappy april fool"""
)
_REPRINT = pattern(
    r"""\bthis (?:story|article|post|piece|essay) (?:was )?(?:first|originally) (?:appeared
    |published|ran)\b[^\n]{0,60}?\b((?:19|20)\d\d)\b"""
)
_OPENING_CHARS = 400
# A post leaves hours or days after its page was written.
SOON = pattern(
    r"""(?<!\bof )\btomorrow\b(?!['’])
    |\b(?:tonight|later today|this (?:morning|afternoon|evening))\b(?!['’]| show)"""
)
_YEAR_TAG = re.compile(r"[(\[]((?:19|20)\d\d)[)\]](?: \[\w+\])?$")

_DATELINE = pattern(
    r"^\W?(?:first |originally )?(?:published|submitted|posted)\b.{0,20}?((?:19|20)\d\d)"
)
_LATELY = timedelta(days=45)

_PEOPLE = (
    r"(?:people|persons?|m[ae]n|wom[ae]n|child(?:ren)?|teen\w*|boys?|girls?|civilians?|soldiers?"
    r"|workers?|riders?|cyclists?|drivers?|pedestrians?|passengers?|patients?|students?|dozens)"
)
_DEATH = pattern(
    rf"""\b(?:died|dies (?:at|aged|after|in|of|from|following)|dies$|passe[sd] away|obituary
    |deaths?(?! (?:of (?-i:[a-z])|spiral|knell|by a))|suicides?|funeral|fatalit(?:y|ies)|fatally
    |fatal (?:crash|accident|fall|collision|injur\w+)|in memoriam|(?:found|shot|feared) dead
    |dead (?:at|aged) \d+|\d+ (?:\w+ )?(?:dead|killed)|killed (?:in|when|after|while)
    |kill(?:s|ed|ing)? (?:at least |[\w-]+ ){{0,2}}{_PEOPLE}|kill(?:s|ed|ing) (?:at least )?\d+
    |{_PEOPLE} (?:\w+ ){{0,2}}(?:killed|dead))\b|\b(?-i:R\.?I\.?P)\b"""
)
_VIOLENCE = pattern(
    r"""\b(?:murder\w*|homicide|manslaughter|massacre\w*|genocide|(?:mass|school) shootings?
    |gunm[ae]n|stabb(?:ed|ing)|assault(?:s|ed)?|rape[ds]?|tortur(?:e|ed)|terroris[mt]s?|bombings?
    |hostages?
    |(?:air|drone|missile) ?strikes?|kidnapp?\w*|wounded|self.harm|war crimes?|violence|beaten up
    |(?:sexual|child|domestic) (?:sex(?:ual)? )?abuse|(?-i:CSAM))\b"""
)
_ACCUSATION = pattern(
    r"""\b(?:accus(?:e[sd]|ing|ations?)|alleg(?:e[sd]|edly|ing|ations?)|arrest(?:s|ed)?|indict\w+
    |charged with|convicted|sentenced|plead(?:s|ed)? (?:not )?guilty|harass\w+|misconduct|brib\w+
    |embezzl\w+|defraud\w*|plagiari[sz]\w+|doping|under investigation|sue[sd]|suing
    |lawsuit against|lied|acquit\w+|prosecut\w+|jurors|on trial|found (?:not )?guilty)\b"""
)
_PERSON = re.compile(
    r"\b[A-Z][a-zà-ÿ]+ (?:[A-Z]\. |van |de )?(?:Mc|O['’])?[A-Z][a-zà-ÿ]+"
    r"|\b(?:[Hh]e|[Ss]he|his|her|CEO|founder|Mr|Ms|Dr)\b"
)


def unfit_page(page: str, url: str, muted: Sequence[str], now: datetime) -> str:
    """By its headline and its opening, and by the notes that may stand further down."""
    title, _, body = page.partition("\n")
    notes = (found[0] for note in (_JOKE, _REPRINT) if (found := note.search(body)))
    return unfit(title, "\n".join([body[:_OPENING_CHARS], *notes]), url, muted, now)


def unfit(title: str, text: str, url: str, muted: Sequence[str], now: datetime) -> str:
    """Why an article is never posted, or nothing. `text` is its summary or its opening."""
    both = f"{title}\n{text}"
    if _SPONSORED.search(both) or _SPONSORED_PATH.search(url):
        return "sponsored"
    if _ADVERT.search(title):
        return "an advertisement"
    if (
        _SATIRE.search(both)
        or _JOKE.search(both)
        or _SATIRE_PATH.search(url)
        or any(is_on(url, s) for s in _SATIRE_SITES)
    ):
        return "satire"
    if reason := why_muted(both, muted):
        return reason
    if ROUNDUP.search(f"{title} {text[:120]}"):
        return "a round-up of other news"
    if _LIVE_BLOG.search(title):
        return "a live blog, whose entries overtake each other"
    if _RETROSPECT.search(both):
        return "a look back at old news"
    year = _YEAR_TAG.search(title) or _DATELINE.search(text) or _REPRINT.search(text)
    if year and int(year[1]) < news_year(now):
        return f"first published in {year[1]}"
    return ""


def news_year(now: datetime) -> int:
    """The earliest year that can still be news: in January, that is last year."""
    return (now - _LATELY).year


def caution(texts: Iterable[str]) -> str:
    """Why these headlines and facts wait for a person, or nothing. In doubt, they wait."""
    for text in texts:
        if found := _DEATH.search(text):
            return f"it may report a death (“{found[0]}”)"
        if found := _VIOLENCE.search(text):
            return f"it may report violence (“{found[0]}”)"
        if (found := _ACCUSATION.search(text)) and _PERSON.search(text):
            return f"it may accuse a named person (“{found[0]}”)"
    return ""
