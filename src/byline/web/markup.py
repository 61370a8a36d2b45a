"""Markup as lines of plain text, each known as prose, a heading, a table row and so on."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from html import unescape
from typing import NamedTuple

from lxml import etree, html

from byline.records.gathered import LineKind
from byline.web.exchange import NoArticle
from byline.web.inline import drop, keep_meaning
from byline.web.letters import tidy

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
# Plain text may hold "<ten staff", but closes no tag.
_ANY_TAG = re.compile(
    r"</\w|<!--|<(?:p|br|hr|li|div|b|i|style|script|span|table) ?/?>|<\w+\s[^<>=]{1,80}=",
    re.IGNORECASE,
)
# Atom may write <del> as <h:del>. Word's <o:p> is no paragraph.
_XHTML_PREFIX = re.compile(r"(</?)(?!o:)\w{1,10}:(?=[a-z]+[\s/>])")
_STRUCK = re.compile(r"<(del|s|strike)>[^<>]*</\1>", re.IGNORECASE)
_RAISED_FIGURE = re.compile(r"(?<=\d)<sup>(?=[-−–]?\d)", re.IGNORECASE)
_INLINE_TAG = re.compile(
    r"</?(?:\w+:)?(?:a|b|i|u|em|strong|span|code|sup|sub|cite|(?P<gap>br|p|div))\b[^<>]*>",
    re.IGNORECASE,
)


def headline(text: str) -> str:
    """A title without its markup. Brackets that are no tag, as in "vector<int>", stay."""
    text = _RAISED_FIGURE.sub("^", _STRUCK.sub("", text))
    return tidy(unescape(_INLINE_TAG.sub(lambda tag: " " * bool(tag["gap"]), text)))


def iso_moment(text: str) -> datetime | None:
    """A date as pages and services declare one, in UTC if it names no zone."""
    try:
        moment = datetime.fromisoformat(text.strip().replace("/", "-"))
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def fragment_lines(markup: str) -> Iterator[Line]:
    """The text of a piece of HTML that holds no furniture, such as a feed entry."""
    if not _ANY_TAG.search(markup):
        texts = (tidy(unescape(part)) for part in re.split(r"\n\s*\n", markup))
        return (Line("prose", text) for text in texts if text)
    return lines_of(fragment_tree(markup))


def fragment_tree(markup: str, unwanted: etree.XPath | None = None) -> html.HtmlElement:
    markup = _XHTML_PREFIX.sub(r"\1", markup)
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    tree = html.document_fromstring(f"<body>{markup}".encode(errors="replace"), parser)
    refuse_crowded(tree)
    keep_meaning(tree)
    etree.strip_elements(tree, "script", "svg", "noscript", "button", with_tail=False)
    # Some sites wrap the whole page in a form.
    drop(tree, [form for form in tree.iter("form") if form.find(".//h1") is None])
    drop(tree, unwanted(tree) if unwanted else ())
    return tree


def refuse_crowded(tree: html.HtmlElement) -> None:
    if sum(1 for _ in tree.iter()) > MAX_ELEMENTS:
        raise NoArticle(f"the page has over {MAX_ELEMENTS:,} elements")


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
