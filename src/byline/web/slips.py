"""Slips in a feed's XML that the parser would pass over in silence, changing what the feed says."""

import re
from html.entities import html5

from lxml import etree
from w3lib.encoding import html_to_unicode

# The parser ends a text at its first tag.
_UNESCAPED_HTML = re.compile(
    rb"<!--(?s:.*?)(?:-->|\Z)|(<(title|description|content:encoded)(?:\s[^<>]*)?(?<!/)>)"
    rb"([^<]*+<(?!/\2)[/A-Za-z\x80-\xff](?:[^<]++|<(?!/?\2[\s>]|!\[CDATA))*+)(?=</\2>)"
)
_REFERENCE = re.compile(
    r"(?P<kept><!\[CDATA\[.*?(?:\]\]>|\Z)|&#\d+;|&#x[\da-fA-F]+;)"
    r"|&(?P<name>\w+;)?|<(?![^\W\d]|[/!?])",
    re.DOTALL,
)
_DECLARATION = re.compile(r"<\?xml\s[^<>]*>")
# It drops "PM" and the hours of "GMT+7" or "+07:00", and takes 08.01 for August.
_ODD_DATE = re.compile(
    rb"(<(?:pubDate|pubdate|published|updated|dc:date)>(?:\s*<!\[CDATA\[)?)[^<]{0,60}"
    rb"(?:[\d ][AaPp][Mm]\b|(?:GMT|UTC) ?[+-]\d| [+-]\d\d:|\d[./]\d\d?[./]\d{4})[^<]{0,30}"
)
_TWELVE_HOURS = re.compile(rb"(\d\d?)(:\d\d(?::\d\d)?) ?([AaPp])[Mm]\b")
_OFFSET = re.compile(rb"(?:(?:GMT|UTC) ?|(?<= ))([+-])(\d\d?):?(\d\d)?\b")
_IN_FIGURES = re.compile(rb"\b(\d\d?)([./])(\d\d?)\2(\d{4})\b")


def mend_slips(feed: bytes) -> bytes:
    feed = _UNESCAPED_HTML.sub(_escape_html, _ODD_DATE.sub(_respell_date, feed))
    return feed if _is_well_formed(feed) else _with_numbered_references(feed)


def _is_well_formed(feed: bytes) -> bool:
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    try:
        etree.fromstring(feed, parser)
    except etree.XMLSyntaxError:
        return False
    return not parser.error_log


def _with_numbered_references(feed: bytes) -> bytes:
    """After any error libxml2 drops each "&lt;", so that "<5%" reads "5%". It keeps "&#60;"."""

    def numbered(found: re.Match[str]) -> str:
        if meant := html5.get(found["name"] or ""):
            return "".join(f"&#{ord(letter)};" for letter in meant)
        return found["kept"] or f"&#{ord(found[0][0])};{found[0][1:]}"

    text = _DECLARATION.sub("", html_to_unicode("", feed)[1], count=1)
    return _REFERENCE.sub(numbered, text).encode()


def _escape_html(field: re.Match[bytes]) -> bytes:
    return field[1] + field[3].replace(b"<", b"&lt;") if field[1] else field[0]


def _respell_date(date: re.Match[bytes]) -> bytes:
    def clock(time: re.Match[bytes]) -> bytes:
        return b"%02d%s" % (int(time[1]) % 12 + (12 if time[3] in b"Pp" else 0), time[2])

    def offset(zone: re.Match[bytes]) -> bytes:
        return b"%s%02d%s" % (zone[1], int(zone[2]), zone[3] or b"00")

    text = _OFFSET.sub(offset, _TWELVE_HOURS.sub(clock, date[0]))
    if not (figures := _IN_FIGURES.search(text)):
        return text
    day, month = int(figures[1]), int(figures[3])
    # With slashes either may come first. All of such a date goes, as "Fri" alone means this week's.
    if figures[2] == b"/" and day != month and max(day, month) <= 12:
        return date[1] + b"".join(text.partition(b"]]>")[1:])
    day, month = (month, day) if month > 12 else (day, month)
    return text.replace(figures[0], b"%s-%02d-%02d" % (figures[4], month, day))
