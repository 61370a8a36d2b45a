"""All that a page says in its own voice, with the boxes and banners that an extractor drops."""

from typing import NamedTuple

from lxml import etree
from lxml.html import HtmlElement
from w3lib.encoding import html_to_unicode

from byline.web.inline import drop
from byline.web.markup import fragment_tree, lines_of
from byline.web.redact import redact
from byline.web.titles import heading_text

_REGEX = {"re": "http://exslt.org/regular-expressions"}
# Readers' comments, the whole site's footer, and other articles' corrections.
NOT_ITS_OWN = etree.XPath(
    "//script | //template | //body//*"
    "[re:test(concat(@class, ' ', @id), 'comment(?!ary)|responses|replies')][not(.//h1)]"
    " | (//footer)[last()][not(ancestor::article or ancestor::main or .//h1)]"
    " | //a[re:test(., '^[^a-zA-Z]*(Correct|Clarif|Retract|Withdrawn|CORRECT|RETRACT|WITHDRAWN)')]"
    "[not(ancestor::h1 or ancestor::p)]"
    " | //aside[not(ancestor::article)]//p[re:test(., '^(Correction|Clarification)')]"
    "[not(re:test(., '[Tt]his (article|story|post|piece)'))]",
    namespaces=_REGEX,
)
# Some sites give the whole article such a class, so only a small box is taken at its word.
_CHANGES_BY_ITSELF = etree.XPath(
    "//body//*[self::nav or self::figure or re:test(concat(' ', @class, ' ', @id, ' '), "
    "'related|recommend|recirc|share|newsletter|sign-?up|subscri(be|ption)[ _-]|promo|teaser|card"
    "|rail|sidebar|trending|popular|bio|tweet|cookie|consent|paywall"
    "|[ _-]ads?[ _-]|advert', 'i')]"
    "[not(self::p or @role='alert' or re:test(@class, 'callout|alert') or .//h1)]"
    "[self::nav or string-length(normalize-space()) < 1000]",
    namespaces=_REGEX,
)
_BLOCKS_WITH_A_LINK = etree.XPath(
    "//*[self::p or self::li or self::div or self::h2 or self::h3 or self::h4][.//a][not(.//h1)]"
    "[not(.//p or .//li or .//div)] | //a[.//p or .//div][not(.//h1)]"
)
_IN_AN_ARTICLE = etree.XPath("/descendant::h1[ancestor::article][1]")
_LINK_SHARE = 0.7


class Surroundings(NamedTuple):
    everything: list[str]  # each line, but for readers' comments
    headline: str
    own: list[str]  # the lines that are no link, rail or promotion
    in_article: set[str]  # those of them that its markup sets with the headline


def read_surroundings(body: bytes, content_type: str = "") -> Surroundings:
    tree = fragment_tree(html_to_unicode(content_type, body)[1], NOT_ITS_OWN)
    # A page that is laid out in a table would be one line.
    for cell in tree.iter("tr", "td"):
        cell.tag = "div"
    everything = _texts(tree)
    drop(tree, _CHANGES_BY_ITSELF(tree))
    drop(tree, [block for block in _BLOCKS_WITH_A_LINK(tree) if _is_only_a_link(block)])
    headline = next(iter(_IN_AN_ARTICLE(tree) or tree.findall(".//h1")[-1:]), None)
    if headline is None:
        return Surroundings(everything, "", _texts(tree), set())
    article = next(headline.iterancestors("article"), headline)
    title = redact(heading_text(headline))
    return Surroundings(everything, title, _texts(tree), set(_texts(article)))


def _is_only_a_link(block: HtmlElement) -> bool:
    linked = sum(len(link.text_content().strip()) for link in block.iter("a"))
    return linked > _LINK_SHARE * len(block.text_content().strip())


def _texts(tree: HtmlElement) -> list[str]:
    return [redact(line.text) for line in lines_of(tree)]
