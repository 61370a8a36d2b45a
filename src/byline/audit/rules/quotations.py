"""Whatever stands in quotation marks is in the evidence word for word."""

import re
from collections.abc import Iterator

from byline.audit.case import Case, Fault
from byline.audit.words import tidy

QUOTATION = re.compile(r""""([^"]*)"|(?<![\w'])'(?=\w)((?:[^']|(?<=\w)'(?=\w))+)'(?!\w)""")
STRAY_MARK = re.compile(r"""(?<!\w)(?:\w*"\w*|\w+[^\Ws]'(?!\w))""")


def check(case: Case) -> Iterator[Fault]:
    sources = [_bare(text) for each in case.evidence for text in (each.text, each.title)]
    for match in QUOTATION.finditer(case.text):
        words = (match[1] or match[2] or "").strip(" .,;:")
        verbatim = re.compile(rf"(?<!\w)(?<!\d[.,]){re.escape(_bare(words))}(?![.,]?\d|\w)")
        if words and not any(verbatim.search(source) for source in sources):
            yield Fault(f'the source does not have the words "{words}"', words)
    for match in STRAY_MARK.finditer(unquoted(case.text)):
        copied = re.compile(rf"{re.escape(_bare(match[0]))}(?!\w)")
        if not any(copied.search(source) for source in sources):
            yield Fault(f"{match[0]} has a quotation mark with no partner", match[0])


def unquoted(text: str) -> str:
    """The text with each quotation blanked out, and every other character in its place."""
    return QUOTATION.sub(lambda match: " " * len(match[0]), text)


def _bare(text: str) -> str:
    """Case and inner quotation marks change when words are quoted; nothing else may."""
    return tidy(text).lower().replace('"', "'")
