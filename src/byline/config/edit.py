"""Changes byline.toml and keeps the owner's comments."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import tomlkit

from byline.config.load import parse_settings
from byline.config.machines import ROLES
from byline.files import read_text, write_whole


@contextmanager
def editing(path: Path) -> Iterator[tomlkit.TOMLDocument]:
    """The file changes only if the result is valid."""
    document = tomlkit.parse(read_text(path))
    yield document
    text = tomlkit.dumps(document)
    parse_settings(text, path)
    write_whole(path, text.encode())


def name_publisher(document: tomlkit.TOMLDocument, machine: str) -> None:
    """Posts may leave the computer only once the settings name the one machine that sends them."""
    if not document.get("machines"):
        machines = tomlkit.table(is_super_table=True)
        machines[machine] = {"roles": list(ROLES)}
        document["machines"] = machines
