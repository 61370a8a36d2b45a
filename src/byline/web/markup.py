"""Markup as lines of plain text, each known as prose, a heading, a table row and so on."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from html import unescape
from typing import NamedTuple

from lxml import etree, html

from byline.records.gathered import LineKind
from byline.web.exchange import NoArticle

MAX_TITLE_CHARS = 300
MAX_ELEMENTS = 40_000


class Line(NamedTuple):
    kind: LineKind
    text: str


# HTML's tags, and those of the tree that trafilatura returns.
_KINDS: dict[str, LineKind] = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "head", "summary"), "heading"),
    **dict.fromkeys(("li", "dt", "dd", "item"), "item"),
    **dict.fromkeys(("blockquote", "quote"), "quote"),
    **dict.fromkeys(("figcaption", "caption"), "caption"),
    **dict.fromkeys(("tr", "row"), "table"),
    "pre": "code",
}
_BREAKS = {*_KINDS, "p", "div", "br", "lb", "hr", "section", "article", "figure", "body"}
_CELLS = ("td", "th", "cell")
_INLINE_TAG = re.compile(
    r"</?(?:a|b|i|u|em|strong|span|code|sup|sub|cite|(?P<gap>br|p|div))\b[^<>]*>", re.IGNORECASE
)
# Controls, soft hyphens, zero-width spaces, direction overrides, lone surrogates and tag letters.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff\U000e0000-\U000e007f]"
)
# UTF-8 read as Latin-1 or Windows-1252: a leading byte, then a continuing one.
_MISREAD = re.compile(f"[\xc2-\xf4][\x80-\xbf{bytes(range(128, 160)).decode('cp1252', 'ignore')}]")
# What a link says of itself to a screen reader is no part of the sentence that it stands in.
_ABOUT_A_LINK = etree.XPath("//a/descendant-or-self::*[contains(text(), 'new ')]")
_NEW_WINDOW = re.compile(r"\s?\(opens (?:in )?(?:a )?new (?:window|tab)\)", re.IGNORECASE)
_UNSEEN = etree.XPath(
    ".//script[not(contains(@type, 'json'))] | .//style | .//del | .//s | .//strike"
    " | .//*[contains(@style, 'line-through')]"
    " | .//a[@role='doc-noteref' or contains(@class, 'footnote-anchor')]"
)
# A number or a lone letter. Two letters, or the ending of 2e or 1o, are an ordinal or a trade mark.
_POWER = re.compile(r"(?![aeoªº]$)\(?[-−+]?(?:\d|[^\W\d_](?![^\W\d_]))")
_NOTE_MARK = re.compile(r"[\[(]?(?:[\d,– -]+|[*†‡]+|[a-z]|note \d+|citation needed)[\])]?")


def tidy(text: str) -> str:
    """One line of printable text, composed, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", _visible(text)).split())


def _visible(text: str) -> str:
    """Double-encoded text is mended first, as its control characters are what it is mended from."""
    if _MISREAD.search(text):
        import ftfy  # Slow to import, and few pages need it.

        text = ftfy.fix_encoding(text)
    return _INVISIBLE.sub("", text)


def headline(text: str) -> str:
    """A title without its markup. Brackets that are no tag, as in "vector<int>", stay."""
    return tidy(unescape(_INLINE_TAG.sub(lambda tag: " " * bool(tag["gap"]), text)))


def iso_moment(text: str) -> datetime | None:
    """A date as pages and services declare one, in UTC if it names no zone."""
    try:
        moment = datetime.fromisoformat(text.strip().replace("/", "-"))
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def fragment_lines(markup: str, unwanted: etree.XPath | None = None) -> Iterator[Line]:
    """The text of a piece of HTML that holds no furniture, such as a feed entry."""
    if "<" not in markup:
        texts = (tidy(unescape(part)) for part in re.split(r"\n\s*\n", markup))
        return (Line("prose", text) for text in texts if text)
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    tree = html.document_fromstring(f"<body>{markup}".encode(errors="replace"), parser)
    refuse_crowded(tree)
    etree.strip_elements(tree, "script", "svg", "noscript", "button", "form", with_tail=False)
    drop(tree, unwanted(tree) if unwanted else ())
    keep_meaning(tree)
    return lines_of(tree)


def refuse_crowded(tree: html.HtmlElement) -> None:
    if sum(1 for _ in tree.iter()) > MAX_ELEMENTS:
        raise NoArticle(f"the page has over {MAX_ELEMENTS:,} elements")


def mend_encoding(tree: html.HtmlElement) -> None:
    """For a tree that goes to the extractor, which would drop half of a double-encoded letter."""
    for element in tree.iter(etree.Element):
        if _MISREAD.search(element.text or ""):
            element.text = _settable(element.text)
        if _MISREAD.search(element.tail or ""):
            element.tail = _settable(element.tail)
        if _MISREAD.search(content := element.get("content", "")):
            element.set("content", _settable(content))


def keep_meaning(tree: html.HtmlElement) -> None:
    """Mend the markup whose loss would change what a sentence says.

    Flattened as they are, 10<sup>25</sup> reads "1025" and a struck-out price reads as current.
    """
    drop(tree, _UNSEEN(tree))
    for part in _ABOUT_A_LINK(tree):
        part.text = _NEW_WINDOW.sub("", _settable(part.text))
    for quotation in tree.iter("q"):
        # Some sites type the marks themselves, and style the element to add none.
        if not (quotation.tail or "").startswith(('"', "”")):
            _enclose(quotation, "“", "”")
    for date in tree.iterfind(".//p//time"):
        date.tag = "span"
    marks = []
    for raised in tree.iter("sup"):
        text = raised.text_content().strip()
        if text.isdigit() and raised.tail in ("⁄", "/") and raised.getnext() is not None:
            _enclose(raised, " ", "")  # A fraction, perhaps after its whole number.
        elif _is_note_mark(raised, text):
            marks.append(raised)
        elif _POWER.match(text):
            is_a_sum = re.search(r"\w ?[-−+/] ?\w", text) and not text.startswith("(")
            _enclose(raised, *(("^(", ")") if is_a_sum else ("^", "")))
    drop(tree, marks)


def drop(tree: html.HtmlElement, elements: Iterable[html.HtmlElement]) -> None:
    """Remove them and keep the text around them."""
    for element in elements:
        element.tag = "dropped"
    etree.strip_elements(tree, "dropped", with_tail=False)


def _is_note_mark(raised: html.HtmlElement, text: str) -> bool:
    if not _NOTE_MARK.fullmatch(text):
        return False
    parent, previous = raised.getparent(), raised.getprevious()
    if parent is None:
        return False
    if parent.tag == "a" or raised.find(".//a") is not None or text[0] in "[*†‡":
        return True
    before = (parent.text if previous is None else previous.tail) or ""
    # A power follows a digit or a short unit; a note follows a word or its punctuation.
    return bool(re.search(r"(?:[^\W\d]{3}|[.,;:!?”\"%])$", before[-3:]))


def _enclose(element: html.HtmlElement, opening: str, closing: str) -> None:
    element.text = opening + _settable(element.text)
    element.tail = closing + _settable(element.tail)


def _settable(text: str | None) -> str:
    """The parser lets through control characters that lxml refuses to be given."""
    return re.sub(r"\s", " ", _visible(text or ""))


def lines_of(tree: etree._Element) -> Iterator[Line]:
    """A line for each paragraph, heading, list item, table row and line of code."""
    kinds: list[LineKind] = ["prose"]
    pieces: list[str] = []
    for event, element in etree.iterwalk(tree, events=("start", "end")):
        own = _kind_of(element)
        if (own or element.tag in _BREAKS) and (kinds[-1] != "table" or own == "table"):
            yield from _finish(kinds[-1], "".join(pieces))
            pieces.clear()
        elif own or element.tag in _BREAKS:
            pieces.append(" ")
        if event == "start":
            if element.tag in _CELLS and pieces:
                pieces.append(" | ")
            # A list inside a quotation is still somebody else's words.
            kinds.append(own if own and kinds[-1] in ("prose", "item") else kinds[-1])
            pieces.append(element.text or "")
        else:
            kinds.pop()
            pieces.append(element.tail or "")
    yield from _finish(kinds[-1], "".join(pieces))


def _kind_of(element: etree._Element) -> LineKind | None:
    if element.tag == "code":
        parent = element.getparent()
        stands_alone = parent is not None and parent.tag == "body" and not element.tail
        return "code" if stands_alone or "\n" in (element.text or "").strip() else None
    if element.get("rend") == "pre":
        return "code"
    if element.tag in ("tr", "row") and _holds_an_article(element):
        return None
    return _KINDS.get(str(element.tag))


def _holds_an_article(row: etree._Element) -> bool:
    """Newsletters and old sites lay whole pages out in a table."""
    return len(row) <= 3 and (row.find("*/p[2]") is not None or row.find("*/table") is not None)


def _finish(kind: LineKind, text: str) -> Iterator[Line]:
    for part in text.splitlines() if kind == "code" else [text]:
        if line := tidy(part).strip("| "):
            yield Line(kind, line)
