"""Every setting, read from the types themselves so that no list of them can drift."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec
from msgspec import inspect

from byline.config.settings import Settings


class Entry(NamedTuple):
    table: str  # its heading in the file; empty at the top
    key: str
    default: str
    description: str

    def mentions(self, word: str) -> bool:
        """A key may be written as errors give it, like fetch.delay or outlets.blog.gate."""
        table, dot, key = word.lower().rpartition(".")
        own_table = self.table.strip("[").partition("]")[0].partition(".NAME")[0]
        is_named = dot and key == self.key and own_table in (table, table.partition(".")[0])
        return bool(is_named) or word.lower() in " ".join(self).lower()


def entries() -> list[Entry]:
    return list(_entries(inspect.type_info(Settings), ""))


def _entries(table: inspect.Type, path: str, heading: str = "") -> Iterator[Entry]:
    assert isinstance(table, inspect.StructType)
    inner = []
    for field in table.fields:
        name = f"{path}.{field.encode_name}".lstrip(".")
        description, wanted = _unwrapped(field.type)
        match wanted:
            case inspect.DictType(value_type=inspect.UnionType(types=kinds)):
                inner.append(_kinds(kinds, f"{name}.NAME"))
            case inspect.DictType(value_type=inspect.StructType() as member):
                inner.append(_entries(member, f"{name}.NAME", f"[{name}.NAME]"))
            case inspect.VarTupleType(item_type=inspect.StructType() as member):
                inner.append(_entries(member, name, f"[[{name}]]"))
            case inspect.StructType() if not description:
                inner.append(_entries(wanted, name, f"[{name}]"))
            case _:
                if isinstance(wanted, inspect.LiteralType):
                    description += f" One of {', '.join(map(str, wanted.values))}."
                yield Entry(heading, field.encode_name, _default(field), description)
    for nested in inner:
        yield from nested


def _kinds(kinds: tuple[inspect.Type, ...], path: str) -> Iterator[Entry]:
    """What all kinds of outlet share, then what each adds."""
    each = {
        str(kind.tag): list(_entries(kind, path, f"[{path}]"))
        for kind in kinds
        if isinstance(kind, inspect.StructType)
    }
    first = next(iter(each.values()))
    shared = [entry for entry in first if all(entry in own for own in each.values())]
    yield Entry(f"[{path}]", "kind", "required", f"One of {', '.join(each)}.")
    yield from shared
    for kind, own in each.items():
        heading = f'[{path}] with kind = "{kind}"'
        yield from (entry._replace(table=heading) for entry in own if entry not in shared)


def _unwrapped(wanted: inspect.Type) -> tuple[str, inspect.Type]:
    """Its description, and its type without the description or a None."""
    match wanted:
        case inspect.Metadata():
            description = (wanted.extra_json_schema or {}).get("description", "")
            return description, _unwrapped(wanted.type)[1]
        case inspect.UnionType() if wanted.includes_none:
            return _unwrapped(next(t for t in wanted.types if not isinstance(t, inspect.NoneType)))
    return "", wanted


def _default(field: inspect.Field) -> str:
    if field.required:
        return "required"
    value = field.default_factory() if callable(field.default_factory) else field.default
    if value is None:
        return "unset"
    import tomlkit

    holder = tomlkit.array()
    holder.append(msgspec.to_builtins(value))
    return holder.as_string()[1:-1]
