"""A blog's rendition as its readers will see it."""

import json
import re
from typing import NamedTuple

from markdown_it import MarkdownIt
from markupsafe import Markup

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")
_TITLE = re.compile(r"^title: (\".*\")$", re.MULTILINE)
_FOOTNOTE = re.compile(r"\[\^\w+-(\d+)\]:?")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Article(NamedTuple):
    title: str
    body: Markup
    footnotes: Markup


def article(file: str) -> Article:
    """Raw HTML and images are off, so nothing in the file can run or load."""
    front_matter, _, body = file.partition("\n---\n")
    title = _TITLE.search(front_matter)
    body, opening, footnotes = body.partition("\n\n[^")
    return Article(json.loads(title[1]) if title else "", _html(body), _html(opening + footnotes))


def _html(markdown: str) -> Markup:
    numbered = _FOOTNOTE.sub(lambda mark: mark[1].translate(_RAISED), markdown)
    return Markup(_MARKDOWN.render(numbered))
