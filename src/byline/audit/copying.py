"""Finds what a sentence copied from its source, so that it can be marked as a quotation."""

import re

from byline.audit.words import tidy

SHORTEST_RUN = 8
EDGES = "\"'“”‘’()[].,;:!?"


def copied_runs(text: str, source: str) -> list[tuple[int, int]]:
    """The (start, end) in text of each run of 8 or more words that stand so in the source.

    Punctuation inside a run matches too, so each run is verbatim when it is put in marks.
    """
    original = tidy(source).lower().split()
    spans = [match.span() for match in re.finditer(r"\S+", text)]
    words = [tidy(text[start:end]).lower() for start, end in spans]
    runs = []
    first = 0
    while first < len(words):
        length = max(
            (_shared(words, first, original, at) for at in range(len(original))), default=0
        )
        if length < SHORTEST_RUN:
            first += 1
            continue
        start, end = spans[first][0], spans[first + length - 1][1]
        copied = text[start:end]
        runs.append((end - len(copied.lstrip(EDGES)), start + len(copied.rstrip(EDGES))))
        first += length
    return runs


def _shared(words: list[str], first: int, original: list[str], at: int) -> int:
    length = 0
    while first + length < len(words) and at + length < len(original):
        mine, theirs = words[first + length], original[at + length]
        if not length:
            mine, theirs = mine.lstrip(EDGES), theirs.lstrip(EDGES)
        if mine != theirs:
            return length + (mine.rstrip(EDGES) == theirs.rstrip(EDGES))
        length += 1
    return length
