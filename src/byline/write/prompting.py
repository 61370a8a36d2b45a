"""The start of each conversation: a prompt file, then what the owner has said about their voice.

It is the same for every story, so a server can reuse its work on it.
"""

import re
from pathlib import Path
from textwrap import shorten

import msgspec

from byline.desk.desk import Desk
from byline.desk.states import rejection_reasons
from byline.errors import SettingsError
from byline.files import read_text
from byline.models.chat import Message

MAX_PROMPT_BYTES = 8000
_SHIPPED = Path(__file__).with_name("prompts")
_ROLE = re.compile(r"^\[(system|user|assistant)\]$", re.MULTILINE | re.IGNORECASE)
_SAMPLES, _REASONS = 2, 3


def prompt(desk: Desk, name: str, question: str, guidance: str = "") -> list[Message]:
    """The desk's prompts/NAME.txt replaces the shipped one. Unmarked text is the system's."""
    path = _own_prompts(desk).get(name, _SHIPPED / f"{name}.txt")
    lines = read_text(path, MAX_PROMPT_BYTES).splitlines()
    unmarked, *marked = _ROLE.split("\n".join(" ".join(line.split()) for line in lines))
    turns = [
        msgspec.convert({"role": role.lower(), "content": text.strip()}, Message)
        for role, text in zip(["system", *marked[::2]], [unmarked, *marked[1::2]], strict=True)
        if text.strip()
    ]
    if not turns:
        raise SettingsError(f"{path} is empty; write a prompt in it, or delete it")
    instructions = [turn["content"] for turn in turns if turn["role"] == "system"]
    return [
        Message(role="system", content="\n".join([*instructions, guidance]).strip()),
        *(turn for turn in turns if turn["role"] != "system"),
        Message(role="user", content=question),
    ]


def _own_prompts(desk: Desk) -> dict[str, Path]:
    """In any letter case, and with the second .txt that Notepad adds unseen."""
    files = sorted((desk.path / "prompts").glob("*.[tT][xX][tT]"), reverse=True)
    return {file.name.lower().removesuffix(".txt").removesuffix(".txt"): file for file in files}


def owner_guidance(desk: Desk) -> str:
    """The voice, and the reasons for the latest rejections, each cut to a bounded length."""
    voice = desk.settings.voice
    parts = (
        ("Voice", [voice.description], 400),
        ("A sample of the style", voice.samples[:_SAMPLES], 500),
        ("Never write", [", ".join(voice.banned)], 200),
        ("An earlier draft was rejected for this", rejection_reasons(desk, _REASONS), 150),
    )
    return "\n".join(
        f"{label}: {shorten(text, width, placeholder='…')}"
        for label, texts, width in parts
        for text in texts
        if text.strip()
    )
