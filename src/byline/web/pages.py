"""A page's own words: its article without navigation, banners or footers."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice, takewhile

from lxml import etree
from lxml.html import HtmlElement
from w3lib.encoding import html_to_unicode

from byline.corrections import Note, may_hold_its_own_note, notes_among
from byline.web.exchange import NoArticle
from byline.web.inline import drop, keep_meaning
from byline.web.letters import mend_encoding, tidy
from byline.web.lost_words import WholeLines
from byline.web.markup import (
    MAX_TITLE_CHARS,
    Line,
    fragment_lines,
    iso_moment,
    lines_of,
    refuse_crowded,
)
from byline.web.redact import redact
from byline.web.stubs import refuse_stub
from byline.web.surroundings import NOT_ITS_OWN
from byline.web.titles import visible_title

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # Its downloader, which is never used, warns about SOCKS.
    import trafilatura
    from trafilatura.metadata import extract_metadata

MAX_TEXT_CHARS = 30_000
MAX_ELEMENTS_SEARCHED = 6_000
_MOST_NOTES, _MOST_NOTE_CHARS = 3, 600

_PUBLISHED = etree.XPath(
    "//meta[@property='article:published_time' or @itemprop='datePublished'"
    " or @name='citation_date']/@content | //time[@itemprop='datePublished']/@datetime"
)
_SITE_NAME = etree.XPath("//meta[@property='og:site_name']/@content")
_LINKED_DATA = etree.XPath("//script[@type='application/ld+json']/text()")
_DATE_PUBLISHED = re.compile(r'"datePublished"\s*:\s*"([^"]{10,40})"')
_CAPTIONS = etree.XPath(
    "//figcaption | //p[contains(@class, 'caption')]"
    " | //*[contains(@class, 'pullquote') or contains(@class, 'pull-quote')]/descendant-or-self::p"
)
_CARDS = etree.XPath(
    "//body//*[self::aside or contains(@class, 'card') or contains(@class, 'promo')"
    " or contains(@class, 'teaser') or contains(@class, 'related')][count(.//p) = 1]//p"
)
_FURNITURE = etree.XPath(
    "//body//*[self::nav or self::footer or @role='navigation' or @role='contentinfo'"
    " or contains(@class, 'cookie-banner') or contains(@class, 'cookie-notice')]"
    "[not(.//article or .//main or .//h1)]"
)
_ABSTRACT = etree.XPath("//blockquote[contains(@class, 'abstract')]")
_WIKI_BODY = etree.XPath("//*[@id='mw-content-text']")
_WIKI_FURNITURE = etree.XPath(
    ".//table | .//figure | .//*[@role='note' or @role='navigation' or @id='toc']"
    " | .//*[contains(@class, 'mw-editsection') or contains(@class, 'references')"
    " or contains(@class, 'reflist') or contains(@class, 'noprint') or contains(@class, 'thumb')"
    " or contains(@class, 'printfooter') or contains(@class, 'shortdescription')]"
)
_EARLIEST_YEAR = 1990
_TAGLINE = re.compile(r"(?: [-–—|·•]|:) .*")
_NAME = re.compile(r"[^@#/:<>\[\]{}\"“”]{1,70}")
_WIKI_APPENDICES = {
    Line("heading", name)
    for name in ("See also", "Notes", "References", "Further reading", "External links")
}


@dataclass(frozen=True)
class Page:
    title: str
    lines: tuple[Line, ...]
    site: str = ""
    published: datetime | None = None

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)


def read_page(body: bytes, content_type: str = "") -> Page:
    """Extract a page's article. Raises NoArticle if it has none worth keeping."""
    markup = html_to_unicode(content_type, body)[1]
    if content_type.startswith(("text/plain", "text/markdown")):
        return _page("", (Line("prose", tidy(part)) for part in re.split(r"\n\s*\n", markup)))
    tree = trafilatura.load_html(markup)
    if tree is None:
        raise NoArticle("it is not a web page")
    refuse_crowded(tree)
    try:
        return _read_tree(tree)
    except NoArticle:
        raise
    except Exception as error:  # One odd page must not end the run, however it trips a library.
        raise NoArticle(f"the page's markup could not be read ({type(error).__name__})") from error


def _read_tree(tree: HtmlElement) -> Page:
    keep_meaning(tree)
    mend_encoding(tree)
    published = _declared_date(tree)
    notes = _notes_on_itself(tree)
    lines = _abstract(tree) or _wiki_body(tree)
    was_cut = _cut_short(tree)
    # Its dates are left unused: it invents one for an undated page.
    about = extract_metadata(tree, extensive=False)
    site = _site_name(next(iter(_SITE_NAME(tree)), about.sitename or ""))
    title = visible_title(tree, about.title or "")
    # The cut may have fallen inside the last line.
    lines = lines or _article(tree)[: -1 if was_cut else None]
    page = _page(title, lines, site, published)
    return _with_notes(page, notes) if notes else page


def _with_notes(page: Page, notes: list[Note]) -> Page:
    kept = set(notes_among(line.text for line in page.lines))
    left_out = [note for note in notes if note not in kept][:_MOST_NOTES]
    texts = (line[:_MOST_NOTE_CHARS] for note in left_out for line in note.lines)
    added = (Line("caption", redact(text)) for text in texts)
    return replace(page, lines=(*page.lines, *added))


def _notes_on_itself(tree: HtmlElement) -> list[Note]:
    """A retraction often stands in a banner or a footer, which the extractor leaves out."""
    if not may_hold_its_own_note(tree.text_content()):
        return []
    copy = deepcopy(tree)
    drop(copy, NOT_ITS_OWN(copy))
    notes = notes_among(line.text for line in lines_of(copy))
    return list(dict.fromkeys(note for note in notes if note.is_its_pages_own))


def _cut_short(tree: HtmlElement) -> bool:
    """Keep only the start of a very long page, as the extractor's time grows with its square."""
    if _element_past_the_limit(tree) is not None:
        drop(tree, [*_FURNITURE(tree), *tree.iter("svg", "select")])
    if (last := _element_past_the_limit(tree)) is None:
        return False
    for element in (last, *last.iterancestors()):
        element.tail = None
        if (parent := element.getparent()) is not None:
            del parent[parent.index(element) + 1 :]
    last.clear()
    return True


def _element_past_the_limit(tree: HtmlElement) -> HtmlElement | None:
    return next(islice(tree.iter(), MAX_ELEMENTS_SEARCHED, None), None)


def read_fragment(title: str, markup: str) -> Page:
    """The full text that a feed carries, held to the same rules as a page."""
    return _page(title, fragment_lines(markup))


def _page(
    title: str, lines: Iterable[Line], site: str = "", published: datetime | None = None
) -> Page:
    kept: list[Line] = []
    room = MAX_TEXT_CHARS
    for kind, whole in lines:
        text = redact(whole[: 2 * MAX_TEXT_CHARS])
        # Half a sentence could be quoted as a whole one, so the cut falls after a full stop.
        fitted = text if len(text) <= room else text[: text.rfind(". ", 0, max(room, 0)) + 1]
        if fitted:
            kept.append(Line(kind, fitted))
        if fitted != text:
            break
        room -= len(text) + 1
    page = Page(redact(tidy(title)[:MAX_TITLE_CHARS]), tuple(kept), site, published)
    refuse_stub(page.text)
    return page


def _article(tree: HtmlElement) -> list[Line]:
    captions = {tidy(caption.text_content()) for caption in _CAPTIONS(tree)} | _teasers(tree)
    # Finding little else, the extractor would fall back on these. One left unclosed holds the rest.
    drop(tree, _FURNITURE(tree))
    whole = WholeLines(lines_of(tree))
    document = trafilatura.bare_extraction(tree, include_comments=False)
    if document is None or isinstance(document, dict):
        return []
    lines = lines_of(document.body)
    return [
        Line("caption", line.text) if line.text in captions or whole.have_more_than(line) else line
        for line in lines
    ]


def _teasers(tree: HtmlElement) -> set[str]:
    """Those of other articles. A card for this one repeats a paragraph of its text."""
    if not (cards := Counter(tidy(card.text_content()) for card in _CARDS(tree))):
        return set()
    everywhere = Counter(tidy(paragraph.text_content()) for paragraph in tree.iter("p"))
    return {text for text, count in cards.items() if count == everywhere[text]}


def _abstract(tree: HtmlElement) -> list[Line]:
    """arXiv sets the abstract as a quotation, among far more words about its own tools."""
    if tree.find(".//meta[@name='citation_arxiv_id']") is None:
        return []
    lines = (line.text for block in _ABSTRACT(tree) for line in lines_of(block))
    return [Line("prose", text.removeprefix("Abstract:").strip()) for text in lines]


def _wiki_body(tree: HtmlElement) -> list[Line]:
    """A MediaWiki article without its boxes, edit links and appendices."""
    for body in _WIKI_BODY(tree):
        drop(body, _WIKI_FURNITURE(body))
        return list(takewhile(lambda line: line not in _WIKI_APPENDICES, lines_of(body)))
    return []


def _declared_date(tree: HtmlElement) -> datetime | None:
    declared = [*_PUBLISHED(tree), *_DATE_PUBLISHED.findall("".join(_LINKED_DATA(tree)))]
    # An unset date is often given as the year 1 or 1970.
    moments = filter(None, map(iso_moment, declared))
    return next((moment for moment in moments if moment.year >= _EARLIEST_YEAR), None)


def _site_name(declared: str) -> str:
    """It goes into posts as the publisher, so it may hold no link, mention or sentence."""
    name = _TAGLINE.sub("", tidy(declared))
    return name if _NAME.fullmatch(name) and len(name.split()) <= 6 else ""
