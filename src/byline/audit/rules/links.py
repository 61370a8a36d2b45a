"""Links, hashtags and mentions come from code and settings, never from a model's text."""

import re
from collections.abc import Iterator

from byline.audit.case import Case, Fault

MARKUP = re.compile(
    r"""\b[a-z][a-z+.-]{1,20}://\S* | \b(?:www\.|mailto:|javascript:)\S+
    | \]\([^)]*\)? | </?[a-z!][^<>]*>
    | \b[\w.+-]{0,64}@\w[\w.-]*[a-z] | (?<!\w)@\w+ | (?<![\w&])\#[^\W\d]\w*""",
    re.IGNORECASE | re.VERBOSE,
)
DOMAIN = re.compile(r"(?<![\w.-])(?:[\w-]+\.)+[a-z]{2,}(?![\w-])(/\S*)?", re.IGNORECASE)
# Node.js and Character.AI are names, so a bare domain may stay where the source has it, unless
# it has one of the endings that every outlet turns into a link.
LINKED = (".com", ".org", ".net", ".io", ".co", ".info", ".xyz", ".app", ".me", ".ly", ".example")


def check(case: Case) -> Iterator[Fault]:
    text = case.text
    # pass@1 is a metric.
    found = [
        match[0] for match in MARKUP.finditer(text) if not match[0].lower().startswith("pass@")
    ]
    for match in DOMAIN.finditer(MARKUP.sub(" ", text)):
        domain = match[0].lower()
        is_name = any(domain in passage.text.lower() for passage in case.everything)
        is_publisher = any(domain == voice.text.lower() for voice in case.voices)
        if match[1] or not is_name or (domain.endswith(LINKED) and not is_publisher):
            found.append(match[0])
    for words in found:
        yield Fault(f"{words} is a link, mention, hashtag or markup", words)
