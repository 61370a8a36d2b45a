"""Catches the extractor when it drops words from within a line.

It goes by class names, so "gave it <span class=rating>2 out of</span> 5" becomes "gave it 5".
"""

from collections.abc import Iterable

from byline.web.markup import Line

_BREAKS = '\n.!?。”"'


class WholeLines:
    """A page's lines before extraction, without spaces, on which the two often differ."""

    def __init__(self, lines: Iterable[Line]) -> None:
        texts = [(line.kind, line.text.replace(" ", "")) for line in lines]
        self._lines = {text for _, text in texts}
        self._text = "".join(f"\n{text}" for _, text in texts) + "\n"
        # A page that is laid out in a table has its paragraphs run together here.
        self._rows = "\n".join(text for kind, text in texts if kind == "table")

    def have_more_than(self, line: Line) -> bool:
        text = line.text.replace(" ", "")
        if line.kind not in ("prose", "item", "quote") or text in self._lines or text in self._rows:
            return False
        before, found, after = self._text.partition(text)
        return not (found and before[-1] in _BREAKS and (after[0] == "\n" or text[-1] in _BREAKS))
