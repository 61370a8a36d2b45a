"""Reads a JSON Lines file of claims, each with its source."""

from pathlib import Path

import msgspec

from byline.audit.case import Evidence
from byline.errors import BylineError
from byline.files import read_text


class Row(msgspec.Struct, frozen=True):
    source: str
    claim: str
    publisher: str | None = None
    title: str | None = None
    speaker: str | None = None
    context: str | None = None

    @property
    def evidence(self) -> Evidence:
        about = self.publisher, self.title, self.speaker, self.context
        return Evidence(self.source, *(field or "" for field in about))


def read_rows(path: Path) -> list[Row]:
    """Every row, or an error before any is judged. Blank lines and other fields are ignored."""
    rows = []
    # Not splitlines: a JSON string may hold U+2028 unescaped.
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if not line.strip():
            continue
        try:
            rows.append(msgspec.json.decode(line, type=Row))
        except (msgspec.DecodeError, RecursionError) as error:
            raise BylineError(
                f"{path}, line {number}: {error}; each line must be one JSON object, such as "
                '{"source": "…", "claim": "…"}'
            ) from error
    if not rows:
        raise BylineError(f"{path} has no rows; write one JSON object a line")
    return rows
