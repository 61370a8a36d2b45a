"""Adds sources to byline.toml and takes them out, leaving every comment where it stands.

tomlkit counts a comment as part of the table above it, so it would move or drop the one that
introduces the next table. [[sources]] tables are therefore added and removed as whole lines.
"""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

import msgspec
import tomlkit
from tomlkit.items import Array

from byline.config.load import parse_settings
from byline.config.sources import SourceSettings
from byline.errors import SettingsError
from byline.files import read_text, write_whole

_DEFAULTS = {"name": "", "kind": "feed", "authority": None}
_HEADER = re.compile(r"""\s*\[\[\s*["']?sources["']?\s*\]\]""", re.IGNORECASE)


def as_toml(sources: Iterable[SourceSettings]) -> str:
    """A [[sources]] table for each, with a blank line before it."""
    return "".join(f"\n[[sources]]\n{tomlkit.dumps(_fields(source))}" for source in sources)


def add_sources(path: Path, sources: list[SourceSettings]) -> None:
    text = _with_double_brackets(read_text(path))
    expected = [*parse_settings(text, path).sources, *sources]
    if inline := _inline(text):
        document, listed = inline
        for source in sources:
            listed.append(entry := tomlkit.inline_table())
            entry.update(_fields(source))
        text = tomlkit.dumps(document)
    else:
        text = text.removesuffix("\n") + "\n" + as_toml(sources)
    _save(path, text, expected)


def remove_source(path: Path, source: SourceSettings) -> None:
    text = _with_double_brackets(read_text(path))
    expected = list(parse_settings(text, path).sources)
    del expected[position := expected.index(source)]
    if inline := _inline(text):
        del inline[1][position]
        text = tomlkit.dumps(inline[0])
    else:
        text = _without_table(text, position)
    _save(path, text, expected)


def _with_double_brackets(text: str) -> str:
    """A lone [sources] is read as one source, but no second can follow it."""
    return re.sub(r"(?m)^([ \t]*)\[ *sources *\]", r"\1[[sources]]", text)


def _without_table(text: str, position: int) -> str:
    kept: list[str] = []
    tables, is_inside = 0, False
    for line in text.split("\n"):
        if line.lstrip().startswith("["):
            tables += (is_source := bool(_HEADER.match(line)))
            is_inside = is_source and tables == position + 1
        is_gap = not line.strip() and bool(kept) and bool(kept[-1].strip())
        if not is_inside or is_gap or line.lstrip().startswith("#"):
            kept.append(line)
    return "\n".join(kept)


def _inline(text: str) -> tuple[tomlkit.TOMLDocument, Array] | None:
    """The document and its list, where the owner wrote `sources = [...]`."""
    if "sources" not in tomllib.loads(text) or any(map(_HEADER.match, text.split("\n"))):
        return None
    document = tomlkit.parse(text)
    return (document, listed) if isinstance(listed := document["sources"], Array) else None


def _fields(source: SourceSettings) -> dict[str, object]:
    fields = msgspec.structs.asdict(source)
    return {key: value for key, value in fields.items() if value != _DEFAULTS.get(key)}


def _save(path: Path, text: str, expected: list[SourceSettings]) -> None:
    if list(parse_settings(text, path).sources) != expected:
        raise SettingsError(f"the sources in {path} are laid out unusually; edit them by hand")
    write_whole(path, text.encode())
