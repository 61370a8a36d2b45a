"""Asking the owner. Answers may be typed, or piped in one a line."""

import sys
from collections.abc import Callable
from getpass import getpass

from byline.errors import BylineError
from byline.terminal import note


def ask(label: str) -> str:
    return _given(label, _line(f"{label}: "))


def ask_or(label: str, default: str, meaning: str = "") -> str:
    return _line(f"{label} [{meaning or default}]: ") or default


def ask_optional(label: str) -> str:
    return _line(f"{label}: ")


def ask_secret(label: str) -> str:
    return _given(
        label, getpass(f"{label} (hidden): ").strip() if sys.stdin.isatty() else _line("")
    )


def confirm(question: str, *, default: bool = False) -> bool:
    answer = _line(f"{question} [{'Y/n' if default else 'y/N'}] ").lower()
    return answer in ("y", "yes") if answer else default


def until_usable[T](asking: Callable[[], T]) -> T:
    """A person is asked again after a slip. Piped answers are not, as the next is for another."""
    while True:
        try:
            return asking()
        except BylineError as error:
            if not sys.stdin.isatty():
                raise
            note(f"That did not work: {error}")


def _line(prompt: str) -> str:
    print(prompt, end="", file=sys.stderr, flush=True)
    line = ""
    try:
        line = sys.stdin.readline()
    finally:
        # Only a typed Enter moves the cursor on; Ctrl-C, Ctrl-D and a pipe do not.
        if prompt and not (line and sys.stdin.isatty()):
            note("")
    if not line and sys.stdin.isatty():
        raise KeyboardInterrupt
    # PowerShell begins what it pipes with a byte-order mark.
    return line.lstrip("\ufeff").strip()


def _given(label: str, answer: str) -> str:
    if answer:
        return answer
    raise BylineError(f'nothing was given for "{label}"; it needs an answer')
