"""A saved page cut into sentences, each with its place and its speaker."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import sentencex

from byline.records.gathered import LineKind, Passage

_QUOTATION = re.compile(r'“[^“”]*(?:”|$)|"[^"]*(?:"|$)')
_NAME = r"[A-Z][\w’'-]+(?: (?:[A-Z]\.|van|von|der?|[A-Z][\w’'-]+)){0,3}"
_SAID = r"(?:said|says|told|wrote|writes|added|adds|explained|explains|noted|notes|argued|argues)"
_SPEAKER = re.compile(rf"({_NAME})(?:, [^,.]{{3,80}},)? {_SAID}\b|\b{_SAID} ({_NAME})")


@dataclass(frozen=True)
class Span:
    text: str
    start: int
    kind: LineKind
    paragraph: str
    line: int
    place: int  # among the sentences of its paragraph
    lead_in: str  # the end of the line above its paragraph
    before: str
    after: str
    quoted: bool = False  # it stands inside somebody's quotation
    speaker: str = ""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def cut_spans(passages: Sequence[Passage]) -> list[Span]:
    lines = [passage.text for passage in passages]
    page = "\n".join(lines)
    pieces = [
        (number, place, *ends)
        for number, line in enumerate(lines)
        for place, ends in enumerate(_sentences(line))
    ]
    texts = ["", *(lines[number][start:end] for number, _, start, end in pieces), ""]
    quotations = [[found.span() for found in _QUOTATION.finditer(line)] for line in lines]
    spans = []
    for n, (number, place, start, end) in enumerate(pieces):
        kind, offset, line = passages[number]
        quoted = any(first <= start and end <= last for first, last in quotations[number])
        if quoted:
            start, end = start + (line[start] in '“"'), end - (line[end - 1] in '”"')
        spans.append(
            Span(
                text=line[start:end],
                start=offset + start,
                kind=kind,
                paragraph=line,
                line=number,
                place=place,
                lead_in=texts[n - place],
                before=texts[n],
                after=texts[n + 2],
                quoted=quoted or kind == "quote",
                speaker=_speaker(line, page) if quoted and len(line) < 2000 else "",
            )
        )
    return spans


def _sentences(line: str) -> Iterator[tuple[int, int]]:
    position = 0
    for piece in sentencex.segment("en", line):
        if (sentence := piece.strip()) and (start := line.find(sentence, position)) >= 0:
            position = start + len(sentence)
            yield start, position


def _speaker(paragraph: str, page: str) -> str:
    """The one person whom the paragraph says is speaking, by the full name on the page."""
    narration = _QUOTATION.sub(" … ", paragraph)
    names = {first or second for first, second in _SPEAKER.findall(narration)}
    if len(names) != 1:
        return ""
    name = names.pop().split()
    if len(name) == 2 and name[0] != "The":
        return " ".join(name)
    full = set(re.findall(rf"(?<=[\w,] )[A-Z][a-zà-ÿ]+ {re.escape(name[-1])}\b", page))
    return full.pop() if len(full) == 1 and len(name) == 1 else ""
