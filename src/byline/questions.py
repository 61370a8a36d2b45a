"""Asking the owner. Answers may be typed, or piped in one a line."""

import sys
from getpass import getpass

from byline.errors import BylineError


def ask(label: str) -> str:
    return _given(label, _line(f"{label}: "))


def ask_or(label: str, default: str, meaning: str = "") -> str:
    return _line(f"{label} [{meaning or default}]: ") or default


def ask_secret(label: str) -> str:
    return _given(
        label, getpass(f"{label} (hidden): ").strip() if sys.stdin.isatty() else _line("")
    )


def confirm(question: str, *, default: bool = False) -> bool:
    answer = _line(f"{question} [{'Y/n' if default else 'y/N'}] ").lower()
    return answer in ("y", "yes") if answer else default


def _line(prompt: str) -> str:
    print(prompt, end="", file=sys.stderr, flush=True)
    # PowerShell begins what it pipes with a byte-order mark.
    return sys.stdin.readline().lstrip("\ufeff").strip()


def _given(label: str, answer: str) -> str:
    if answer:
        return answer
    raise BylineError(f'nothing was given for "{label}"; run the command again')
