"""Markup within a sentence whose loss would change what the sentence says.

Flattened as they are, 10<sup>25</sup> reads "1025" and a struck-out price reads as current. What
cannot be given as plain text is put in square brackets, which keep a sentence from being quoted.
"""

import re
from collections.abc import Iterable

from lxml import etree
from lxml.html import HtmlElement

from byline.web.letters import settable

_PHRASES = ("span", "a", "b", "i", "em", "strong", "small", "sup", "abbr")
_UNSEEN = etree.XPath(
    ".//script[not(contains(@type, 'json') or contains(@type, 'math'))] | .//style"
    " | .//del | .//s | .//strike | .//rt | .//rp"
    " | .//a[@role='doc-noteref' or contains(@class, 'footnote-anchor')]"
)
_STYLED = etree.XPath(".//*[contains(@style, 'line-through')]")
_STRUCK_STYLE = re.compile(r"text-decoration[\w-]*:[^;]*line-through")
_HIDDEN_STYLE = re.compile(r"display: ?none|visibility: ?hidden")
_UNSEEN_CLASS = re.compile(r"(?<!\S)(?:sr-only|visually-?hidden|screen-reader[\w-]*)(?!\S)")
# Shown on hover or beside the text, or likely to be struck out.
_ASIDE_CLASS = re.compile(
    r"(?:tooltip|rollover|hover|popover)[\w-]{0,20}?(?:text|content|bubble|block|card)(?![-_]*trig)"
    r"|(?:(?:side|margin)note|(?<!\S)(?:line-through|strike(?:-?through)?))(?!\S)",
    re.IGNORECASE,
)
_FORMULAS = etree.XPath(
    ".//math | .//script[contains(@type, 'math')] | .//span[@class='katex'] | .//mjx-container"
)
# What a link says of itself to a screen reader is no part of the sentence that it stands in.
_ABOUT_A_LINK = etree.XPath("//a/descendant-or-self::*[contains(text(), 'new ')]")
_NEW_WINDOW = re.compile(r"\s?\(opens (?:in )?(?:a )?new (?:window|tab)\)", re.IGNORECASE)
# A number or a lone letter. Two letters, or the ending of 2e or 1o, are an ordinal or a trade mark.
_POWER = re.compile(r"(?![aeoªº]$)\(?[-−–+]?(?:\d|[^\W\d_](?![^\W\d_]))")
_NOTE_MARK = re.compile(r"[\[(]?(?:\d[\d,– -]*|[*†‡]+|[a-z]|note \d+|citation needed)[\])]?")
_ENDS_IN_A_UNIT = re.compile(r"(?:met(?:re|er)s?|miles?|feet|foot|inch(?:es)?|yards?|seconds?)$")
_ENDS_MID_SENTENCE = re.compile(r"(?:,|\b(?:that|if|of|the|an?|and|or|by|to|not|from|with|for))$")


def keep_meaning(tree: HtmlElement) -> None:
    struck = (one for one in _STYLED(tree) if _STRUCK_STYLE.search(one.get("style")))
    drop(tree, [*_UNSEEN(tree), *struck, *filter(_is_unseen, tree.iter(_PHRASES))])
    for part in _ABOUT_A_LINK(tree):
        part.text = _NEW_WINDOW.sub("", settable(part.text))
    for quotation in tree.iter("q"):
        # Some sites type the marks themselves, and style the element to add none.
        if not (quotation.tail or "").startswith(('"', "”")):
            _enclose(quotation, "“", "”")
    for formula in _FORMULAS(tree):
        _stand_in(formula, formula.get("alttext") or "formula")
    for part in tree.iter("span", "img", "time", "button", "label", "code"):
        if part.tag == "span":
            _keep_its_styling(part)
        elif _before(part).strip() and (part.tail or "").strip():
            _keep_in_its_sentence(part)
        elif part.tag == "time" and next(part.iterancestors("p"), None) is not None:
            part.tag = "span"
    _keep_heights(tree)
    for gap in tree.iter("br"):
        if _only_wraps(gap):
            gap.tag, gap.text = "span", " "


def drop(tree: HtmlElement, elements: Iterable[HtmlElement]) -> None:
    """Remove them and keep the text around them."""
    for element in elements:
        element.tag = "dropped"
    etree.strip_elements(tree, "dropped", with_tail=False)


def _is_unseen(phrase: HtmlElement) -> bool:
    is_hidden = "hidden" in phrase.attrib or _HIDDEN_STYLE.search(phrase.get("style", ""))
    classes = phrase.get("class", "")
    is_only_spoken = _UNSEEN_CLASS.search(classes) and "not-sr-only" not in classes
    # A spoken "+" is all that parts a whole number from its fraction.
    return bool(is_hidden or is_only_spoken) and phrase.text != "+"


def _keep_its_styling(span: HtmlElement) -> None:
    if _ASIDE_CLASS.search(span.get("class", "")):
        _enclose(span, "[", "]")
    elif re.search(r"vertical-align: ?super", span.get("style", "")):
        span.tag = "sup"
    elif _before(span)[-1:].isdigit() and re.fullmatch(r"\d[/⁄]\d+", span.text_content()):
        _enclose(span, " ", "")


def _keep_in_its_sentence(part: HtmlElement) -> None:
    """For an element that the extractor would drop, or break the line at."""
    if part.tag == "img":
        if part.get("alt"):
            _stand_in(part, "image")
    elif part.tag == "code":
        part.text = settable(part.text)
    elif part.tag == "button" and part.text_content().strip():
        _stand_in(part, part.text_content())
    else:
        part.tag = "span"


def _keep_heights(tree: HtmlElement) -> None:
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
    for lowered in tree.iter("sub"):
        beside = _before(lowered)[-1:] + (lowered.tail or "")[:1]
        if re.search(r"\d", beside):
            _enclose(lowered, "[", "]")


def _is_note_mark(raised: HtmlElement, text: str) -> bool:
    if not _NOTE_MARK.fullmatch(text) or (parent := raised.getparent()) is None:
        return False
    if parent.tag == "a" or raised.find(".//a") is not None or text[0] in "[*†‡":
        return True
    before = _before(raised)[-10:]
    if text in ("2", "3") and _ENDS_IN_A_UNIT.search(before):
        return False
    # A power follows a digit or a short unit; a note follows a word or its punctuation.
    return bool(re.search(r"(?:[^\W\d]{3}|[.,;:!?”\"%])$", before[-3:]))


def _only_wraps(gap: HtmlElement) -> bool:
    """Half of "It is not true that<br>Petrel is free" would pass for a sentence."""
    before, after = _before(gap).strip(), (gap.tail or "").strip()
    if not (before and after) or next(gap.iterancestors("pre", "code"), None) is not None:
        return False
    return after[0].islower() or bool(_ENDS_MID_SENTENCE.search(before[-10:]))


def _before(element: HtmlElement) -> str:
    """The piece of text that it follows in its parent."""
    if (previous := element.getprevious()) is not None:
        is_phrase = previous.tag in _PHRASES
        return previous.tail or (previous.text if is_phrase else "") or ""
    parent = element.getparent()
    return "" if parent is None else parent.text or ""


def _stand_in(element: HtmlElement, name: str) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = "span", f"[{settable(name)}]"


def _enclose(element: HtmlElement, opening: str, closing: str) -> None:
    element.text = opening + settable(element.text)
    element.tail = closing + settable(element.tail)
