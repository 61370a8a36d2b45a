"""Text without the characters that show nothing, or that show as something else."""

import re
import unicodedata

from lxml import etree, html

# Controls, soft hyphens, zero-width spaces, direction overrides, lone surrogates and tag letters.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff\U000e0000-\U000e007f]"
)
# UTF-8 read as Latin-1 or Windows-1252: a leading byte, then a continuing one. Or Windows-1252 read
# as Latin-1, where losing the dash of "3-10" would leave "310".
_MISREAD = re.compile(
    f"[\xc2-\xf4][\xa0-\xbf{bytes(range(128, 160)).decode('cp1252', 'ignore')}]|[\x80-\x9f]"
)


def tidy(text: str) -> str:
    """One line of printable text, composed, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", _visible(text)).split())


def _visible(text: str) -> str:
    """Double-encoded text is mended first, as its control characters are what it is mended from."""
    if _MISREAD.search(text):
        import ftfy  # Slow to import, and few pages need it.

        text = ftfy.fix_encoding(text)
    return _INVISIBLE.sub("", text)


def mend_encoding(tree: html.HtmlElement) -> None:
    """For a tree that goes to the extractor, which would drop half of a double-encoded letter."""
    for element in tree.iter(etree.Element):
        if _MISREAD.search(element.text or ""):
            element.text = settable(element.text)
        if _MISREAD.search(element.tail or ""):
            element.tail = settable(element.tail)
        if _MISREAD.search(content := element.get("content", "")):
            element.set("content", settable(content))


def settable(text: str | None) -> str:
    """The parser lets through control characters that lxml refuses to be given."""
    return re.sub(r"\s", " ", _visible(text or ""))
