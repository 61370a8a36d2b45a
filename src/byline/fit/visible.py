"""Outside text with nothing in it that a reader cannot see."""

import re

# Controls, lone surrogates, non-characters, and the overrides that reverse the text around them.
_INVISIBLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff\u202a-\u202e\u2066-\u2069]"
)


def visible(text: str) -> str:
    """On one line, with single spaces."""
    return " ".join(_INVISIBLE.sub("", " ".join(text.split())).split())
