"""Regular expressions for English wording."""

import re


def pattern(source: str) -> re.Pattern[str]:
    """A caseless expression written over several lines. Its breaks and indents mean nothing."""
    return re.compile(re.sub(r"\n\s*", "", source), re.IGNORECASE | re.MULTILINE)
