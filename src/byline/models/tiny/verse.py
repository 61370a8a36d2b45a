"""Verse for a digest's "My take". It cites nothing, so a blocklist stands in for the audit."""

import re
import unicodedata
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np

from byline.errors import ModelError
from byline.models.tiny.checkpoint import SHIPPED, load_checkpoint
from byline.models.tiny.sampler import sample

MAX_CHARACTERS = 800
MIN_CHARACTERS = 80
TRIES = 5

# A voice trained on the owner's own text could otherwise emit a figure, a link or a mention.
NOT_VERSE = re.compile(r"[\d@#/\\]|\w\.\w")
SPEAKER = re.compile(r"(\S+ ){0,2}\S+:")
LAST_STOP = re.compile(r".*[.!?。！？؟]", re.DOTALL)


def compose_verse(checkpoint: Path | None, seed: int) -> str:
    """Up to 800 characters of lines, the same for the same seed. None is the shipped voice."""
    voice = load_checkpoint(checkpoint or SHIPPED)
    random = np.random.default_rng(abs(seed))
    for _ in range(TRIES):
        verse = tidy_verse("".join(islice(sample(voice, random), MAX_CHARACTERS)))
        if len(verse) >= MIN_CHARACTERS:
            return verse
    raise ModelError(
        f"the tiny voice wrote nothing that passed the blocklist in {TRIES} tries; "
        "train it for longer, or on gentler text"
    )


def tidy_verse(sampled: str) -> str:
    """Drop blocked lines and a play's speaker names, and end on a whole sentence or line."""
    lines = [line.strip() for line in sampled.split("\n")]
    if len(lines) > 1:
        lines.pop()  # The length limit cut it short.
    kept = "\n".join(line for line in lines if not (SPEAKER.fullmatch(line) or is_blocked(line)))
    whole = LAST_STOP.match(kept)
    return re.sub(r"\n{3,}", "\n\n", whole[0] if whole else kept).strip()


def is_blocked(line: str) -> bool:
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", line))
    return bool(NOT_VERSE.search(unaccented) or _blocklist().search(unaccented))


@cache
def _blocklist() -> re.Pattern[str]:
    lines = Path(__file__).with_name("blocklist.txt").read_text(encoding="utf-8").splitlines()
    words = [word for line in lines if not line.startswith("#") for word in line.split()]
    choices = "|".join(word.replace("*", r"\w*") for word in words)
    return re.compile(rf"\b(?:{choices})\b", re.IGNORECASE)
