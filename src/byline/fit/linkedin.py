"""LinkedIn's "little text". It silently cuts a post at any reserved character left bare."""

import re

MAX_UNITS = 3000
_SIGNS = r"\\|{}@\[\]()<>#*_~"
_RESERVED = re.compile(f"[{_SIGNS}]")
_TAG = rf"#[^\W_][^\s{_SIGNS}]*"
_ONLY_TAGS = re.compile(f"{_TAG}(?: {_TAG})*")


def escape(text: str) -> str:
    """A line of nothing but hashtags stays live; `marks.inert` sees that no source makes one."""
    return "\n".join(
        line if _ONLY_TAGS.fullmatch(line) else _RESERVED.sub(r"\\\g<0>", line)
        for line in text.split("\n")
    )


def fits(text: str) -> bool:
    """LinkedIn does not say how it counts, so this takes the strictest reading."""
    return len(escape(text).encode("utf-16-le")) // 2 <= MAX_UNITS
