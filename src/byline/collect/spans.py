"""A saved page cut into sentences, each with its place and its speaker."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, takewhile

import sentencex

from byline.collect.frames import COMMENTS, framed_lines, heads_a_section
from byline.collect.grammar import is_english
from byline.records.gathered import LineKind, Passage

_QUOTATION = re.compile(r'“[^“”]*(?:”|$)|"[^"]*(?:"|$)')
# British marks. An apostrophe has a letter after it, or ends a plural before a word.
_SINGLE_MARKS = re.compile(
    r"(?<![^\s(])(?:‘|'(?=[A-Z]))((?:[^’']|[’'](?=\w)|(?<=s)[’'](?= [a-z]))+)([’']|$)"
)
_NAME = r"[A-Z][\w’'-]+(?: (?:[A-Z]\.|van|von|der?|[A-Z][\w’'-]+)){0,3}"
_SAID = r"(?:said|says|told|wrote|writes|added|adds|explained|explains|noted|notes|argued|argues)"
# Words at the start that add nothing, so the sentence is quoted from the capital after them.
_PREAMBLE = re.compile(
    r"(?:ABSTRACT:?|(?:Abstract|Summary|TL;?DR|Editor.s note):"
    r"|[A-Z]{3}[A-Z ]*(?:, [\w .,]{2,30})?(?: \([\w &]+\))? [—–-]+"
    r"|[A-Z][a-z]+\.? \d\d? \([\w &]+\) [—–-]+"
    r"|(?:So|Meanwhile|Additionally|In addition|Moreover|Furthermore|Also|Finally|Lastly|In fact"
    r"|Interestingly|Notably|Separately|Importantly|Crucially|Concretely|Specifically|Overall),"
    r"(?: (?:moving|going) forward,)?)"
    r"(?: |(?<=:))(?=[A-Z])"
    r"|[A-Z][^/()]{3,70}(?:/PRNewswire[\w-]*/|\([A-Z ]{4,12}WIRE\)) ?[—–-]+ ?(?=[A-Z])"
    r"|(?:[A-Z][a-z]+,? ){1,3}\([A-Z][\w ]+\)(?=[A-Z])"
)
_SPEAKER = re.compile(rf"({_NAME})(?:, [^,.]{{3,80}},)? {_SAID}\b|\b{_SAID} ({_NAME})")
_CHANGELOG = re.compile(r"\b(?:change ?log|release (?:notes|history))\b", re.IGNORECASE)
_ENTRY_CHARS = 1500
_APPENDIX = re.compile(
    r"(?:Related(?: \w+)?|More (?:from|stories|like)[\w ]{0,30}|Read next"
    r"|You (?:may|might) also like|Footnotes|References|Acknowledge?ments?|About the authors?"
    rf"|(?-i:About(?: [A-Z][\w&.,-]*){{1,4}})):?$|{COMMENTS.pattern}",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Span:
    text: str
    start: int
    kind: LineKind = "heading"
    paragraph: str = ""
    line: int = 0
    heading: str = ""  # the nearest above it
    place: int = 0  # among the sentences of its paragraph
    lead_in: str = ""  # the end of the line above its paragraph
    before: str = ""
    after: str = ""
    quoted: bool = False  # it stands inside somebody's quotation
    speaker: str = ""
    framed: bool = False  # a heading or a label says whose words they are, or that they do not hold
    english: bool = True

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def context(self) -> str:
        return self.before[-300:]


def cut_spans(passages: Sequence[Passage], title: str = "") -> list[Span]:
    """Of a page that lists every release, only those about the newest."""
    if _CHANGELOG.search(" ".join([title, *(p.text for p in passages[:2] if p.kind == "heading")])):
        passages = _newest_entry(passages)
    # What stands above the headline is a banner or another article's teaser.
    top = (p for p in takewhile(lambda p: p.start < _ENTRY_CHARS, passages) if p.kind == "heading")
    first = next((p.start for p in top if p.text == title), 0)
    passages = [passage for passage in passages if passage.start >= first]
    passages = list(
        takewhile(lambda p: p.start < _ENTRY_CHARS or not _APPENDIX.match(p.text), passages)
    )
    passages = list(_with_abstract_as_prose(passages))
    lines = [passage.text for passage in passages]
    page = "\n".join(lines)
    marked = [_in_double_marks(line) for line in lines]
    pieces = [
        (number, place, *ends)
        for number, line in enumerate(marked)
        for place, ends in enumerate(_sentences(line))
    ]
    texts = ["", *(lines[number][start:end] for number, _, start, end in pieces), ""]
    quotations = [list(_QUOTATION.finditer(line)) for line in marked]
    framed = framed_lines(passages, "\n".join(found[0] for found in chain(*quotations)))
    spans, english, heading = [], is_english(page), ""
    for n, (number, place, start, end) in enumerate(pieces):
        kind, offset, line = passages[number]
        heading = line if heads_a_section(passages[number]) else heading
        quoted = any(found.start() <= start and end <= found.end() for found in quotations[number])
        if quoted:
            sentence = marked[number][start:end]
            start, end = start + (sentence[0] in '“"'), end - (sentence[-1] in '”"')
        elif preamble := _PREAMBLE.match(line, start, end):
            start = preamble.end()
        spans.append(
            Span(
                text=line[start:end],
                start=offset + start,
                kind=kind,
                paragraph=line,
                line=number,
                heading=heading,
                english=english,
                place=place,
                lead_in=texts[n - place],
                before=texts[n],
                after=texts[n + 2],
                quoted=quoted or kind == "quote",
                speaker=_speaker(marked[number], page) if quoted and len(line) < 2000 else "",
                framed=number in framed,
            )
        )
    return spans


def _in_double_marks(line: str) -> str:
    """The same length, so places in it hold for the line. A quotation's own quotations stay."""
    if "“" in line or '"' in line:
        return line
    return _SINGLE_MARKS.sub(lambda found: f"“{found[1]}{'”' * len(found[2])}", line)


def _with_abstract_as_prose(passages: Sequence[Passage]) -> Iterator[Passage]:
    """An abstract is often set as a quotation, though the words are the page's own."""
    inside = False
    for passage in passages:
        inside = passage.kind == "quote" and (inside or passage.text.startswith("Abstract"))
        yield passage._replace(kind="prose") if inside else passage


def _newest_entry(passages: Sequence[Passage]) -> Sequence[Passage]:
    """Up to the second numbered heading. Without headings, up to the second piece of news."""
    headings = [p for p in passages if p.kind == "heading" and re.search(r"\d[.-]\d|\d{4}", p.text)]
    if len(headings) == 1 or not passages:
        return passages
    if headings:
        end = headings[1].start
    else:
        news = [p.start for p in passages if p.kind == "prose" and " now " in p.text]
        end = min([passages[0].start + _ENTRY_CHARS, *news[1:]])
    return [passage for passage in passages if passage.start + len(passage.text) < end]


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
