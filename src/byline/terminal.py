"""Printing. Text from outside never reaches a terminal with its control codes."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROLS.sub("", text)


def say(text: str = "") -> None:
    """A result, on standard output."""
    print(printable(text))


def note(text: str) -> None:
    """Progress or advice, on standard error."""
    sys.stdout.flush()
    print(printable(text), file=sys.stderr, flush=True)


def say_json(row: object) -> None:
    """One object a line, in ASCII, so that any console or pipe carries it unchanged."""
    import json

    print(json.dumps(msgspec.to_builtins(row)))


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[], None]]:
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    counter = "{task.completed}/{task.total}" if total else ""
    label_column = TextColumn("{task.description}", markup=False)
    columns = label_column, BarColumn(), TextColumn(counter), TimeElapsedColumn()
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(printable(label), total=total)
        yield lambda: bar.advance(task)
