"""Forgives a setting whose meaning is plain, and explains any other: key, line and fix."""

import difflib
import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect

from byline.config.base import WINDOWS_PATH_HINT
from byline.config.settings import Conflict, Settings, zone_names
from byline.errors import SettingsError

Place = tuple[str | int, ...]
_TOML_HINTS = {
    "“": 'use straight quotes (") in place of curly ones',
    "\\": WINDOWS_PATH_HINT,
    "\xa0": "replace the non-breaking space with a plain one",
}
_PLACE = r"(?!etc/)\w+/"
_PLAIN_WORDS = {
    "Object missing required field": "needs",
    "Expected": "must be",
    ", got": ", not",
    " | null`": "`",
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": '"text" in quotes',
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    ">=": "of at least",
    "<=": "of at most",
}


class _Mistake(Exception):
    def __init__(self, message: str, place: Place) -> None:
        super().__init__(message)
        self.place = place


def forgive_or_explain(text: str, path: Path) -> Settings:
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(f"{path} is not valid TOML: {error}; {_hint(text, error)}") from error
    except RecursionError as error:
        raise SettingsError(f"{path} nests too deeply to be settings; flatten it") from error
    try:
        if isinstance(zone := tables.get("timezone"), str):
            tables["timezone"] = _zone(zone)
        settings: Settings = _conform(tables, inspect.type_info(Settings), ())
        try:
            settings.check()
        except Conflict as conflict:
            raise _Mistake(str(conflict), conflict.path) from conflict
    except _Mistake as mistake:
        name = ".".join(part for part in mistake.place if isinstance(part, str))
        line = _line_of(mistake.place, text)
        raise SettingsError(f"{path}, line {line}: {name}: {mistake}") from mistake
    return settings


def _hint(text: str, error: tomllib.TOMLDecodeError) -> str:
    at = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(at[1]) - 1] if at else ""
    if re.search("twice|overwrite", str(error)):
        return "it is given twice; keep one, and move into it what the other holds"
    if re.search(r"= *\d+,\d+\s*(?:#|$)", line):
        return "write a number like 0.5 or 1000, with no comma"
    hints = (hint for mark, hint in _TOML_HINTS.items() if mark in line)
    return next(hints, 'mend that line (text goes in "quotes"; true and false are lower case)')


def _conform(value: Any, wanted: inspect.Type, place: Place) -> Any:
    match wanted:
        case inspect.Metadata():
            return _conform(value, wanted.type, place)
        case inspect.UnionType():
            return _conform(value, _member_for(value, wanted, place), place)
        case inspect.LiteralType() if isinstance(value, str):
            return _choose(value, map(str, wanted.values), place)
        case inspect.LiteralType() if value not in wanted.values:
            raise _Mistake(f"must be one of {', '.join(map(str, wanted.values))}", place)
        case inspect.VarTupleType() | inspect.ListType():
            members = value if isinstance(value, list) else [value]
            if isinstance(value, str) and "," in value:
                raise _Mistake('write a list like ["one", "two"]', place)
            return [_conform(one, wanted.item_type, (*place, n)) for n, one in enumerate(members)]
        case inspect.DictType() if isinstance(value, dict):
            return {k: _conform(v, wanted.value_type, (*place, k)) for k, v in value.items()}
        case inspect.StructType():
            return _table(value, wanted, place)
        case inspect.StrType() if hasattr(value, "hour"):
            return value.isoformat()
    return value


def _member_for(value: Any, union: inspect.UnionType, place: Place) -> inspect.Type:
    members = [member for member in union.types if not isinstance(member, inspect.NoneType)]
    kinds = {str(m.tag): m for m in members if isinstance(m, inspect.StructType) and m.tag}
    if not kinds:
        return members[0] if len(members) == 1 else inspect.AnyType()
    if not isinstance(value, dict) or "kind" not in value:
        raise _Mistake(f"needs a table with a `kind`: one of {', '.join(kinds)}", place)
    return kinds[_choose(str(value["kind"]), kinds, (*place, "kind"))]


def _table(value: Any, wanted: inspect.StructType, place: Place) -> Any:
    if not isinstance(value, dict):
        raise _Mistake("must be a table, with its keys on the lines below its [heading]", place)
    fields = {field.encode_name: field.type for field in wanted.fields}
    table = {}
    for key, member in value.items():
        if key == wanted.tag_field:
            table[key] = wanted.tag
        elif key in fields:
            table[key] = _conform(member, fields[key], (*place, key))
        elif place and key in Settings.__struct_fields__:
            raise _Mistake("belongs at the top of the file, above any [heading]", (*place, key))
        else:
            kind, near = f" for a {wanted.tag} outlet" * bool(wanted.tag), _nearest(key, fields)
            hint = f"did you mean `{near}`?" if near else "`byline settings` lists them"
            raise _Mistake(f"no such setting{kind}; {hint}", (*place, key))
    try:
        return msgspec.convert(table, wanted.cls, strict=False)
    except msgspec.ValidationError as error:
        message, _, key = str(error).partition(" - at `$.")
        for jargon, plain in _PLAIN_WORDS.items():
            message = message.replace(jargon, plain)
        raise _Mistake(message, (*place, *re.findall(r"^\w+", key))) from error


def _choose(value: str, choices: Iterable[str], place: Place) -> str:
    """Letter case and stray spaces are forgiven."""
    folded = {choice.lower(): choice for choice in choices}
    if value.strip().lower() in folded:
        return folded[value.strip().lower()]
    near = _nearest(value, folded)
    hint = f'; did you mean "{folded[near]}"?' if near else ""
    raise _Mistake(f'"{value}" is not known (one of {", ".join(folded)}){hint}', place)


def known_zone(typed: str) -> str:
    """Only a place is suggested: "CEST" is spelled much like "EST", seven hours away."""
    zones = {name.lower(): name for name in zone_names()}
    if zone := zones.get(typed.strip().lower()):
        return zone
    places = {name.rpartition("/")[2]: zones[name] for name in zones if re.match(_PLACE, name)}
    city = typed.strip().rpartition("/")[2].replace(" ", "_")
    near = _nearest(city, places, least=0.8) if len(city) > 4 or city.istitle() else ""
    hint = f'did you mean "{places[near]}"?' if near else 'write it like "Europe/Paris"'
    raise SettingsError(f'the time zone "{typed}" is not known; {hint}')


def _zone(typed: str) -> str:
    try:
        return known_zone(typed)
    except SettingsError as error:
        raise _Mistake(str(error), ("timezone",)) from error


def _nearest(word: str, choices: Iterable[str], least: float = 0.5) -> str:
    return next(iter(difflib.get_close_matches(word.lower(), list(choices), 1, least)), "")


def _line_of(place: Place, text: str) -> int:
    """The first line by which the place is defined. No TOML parser reports positions."""
    lines = text.split("\n")

    def is_defined_by(number: int) -> bool:
        for end in range(number, len(lines) + 1):
            # A cut inside a value of several lines does not parse; read on to its end.
            with suppress(tomllib.TOMLDecodeError):
                return _holds(tomllib.loads("\n".join(lines[:end])), place)
        return True

    return bisect_left(range(len(lines)), True, key=is_defined_by)


def _holds(tree: Any, place: Place) -> bool:
    try:
        for step in place:
            if isinstance(step, str) or isinstance(tree, list):
                tree = tree[step]
    except LookupError:
        return False
    return True
