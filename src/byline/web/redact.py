"""Takes e-mail addresses and phone numbers out of text, and leaves every other number alone."""

import re

from byline.records.gathered import REDACTED

# The last label must be letters, which spares "pass@1" and "left-pad@1.3.0". A leading "@" makes
# it a fediverse handle, and "logo@2x.png" is a file.
_EMAIL = re.compile(
    r"(?<![\w.+%@-])[\w.+%-]{1,64}(?:@|\s?[\[(]at[\])]\s?)(?!\dx\.)"
    r"(?:[\w-]{1,63}(?:\.|\s?[\[(]dot[\])]\s?)){1,8}[^\W\d_]{2,24}(?![\w@-])",
    re.IGNORECASE,
)
_DASHES = "‐‑‒–-"
_GAP = f"[ .{_DASHES}]"
_END = rf"(?![\w%]|[.,{_DASHES}]\d)"
# Bare digits are a quantity unless a word before them says otherwise.
_PHONE = re.compile(
    rf"""
    (?=[+(\d])(?<![\w$€£#+])(?<![\w][./,:{_DASHES}])(?:
        (?P<international>\(?\+\d(?:[ .()/{_DASHES}]{{0,2}}\d){{6,14}})
      | (?:1{_GAP}?)?\(\d{{3}}\)[ ]?\d{{3}}{_GAP}?\d{{4}}
      | (?:1{_GAP})?\d{{3}}[.{_DASHES}]\d{{3}}[.{_DASHES}]\d{{4}}
      | (?<!\d[ ])(?P<spaced>[2-9]\d\d[ ]\d{{3}}[ -]\d{{4}})(?![ ]\d)
      | (?<!\d[ ])(?P<national>\(?0[1-9]\d{{0,3}}\)?(?:[ ./{_DASHES}]\d{{2,8}}){{1,4}})
    ){_END}
    """,
    re.VERBOSE,
)
_ANNOUNCED = re.compile(
    r"(\b(?:tel|telephone|phone|fax|mobile|whatsapp|hotline|call|dial|signal)"
    r"(?: (?:us|me|him|her|them|number|no\.?))?(?: (?:at|on|is))?[.:]{0,2} ?)"
    rf"(?!\d{{4}}-\d\d-\d\d)(\(?\d(?:[ .(){_DASHES}]{{0,2}}\d){{6,11}}){_END}"
    r"(?<!000)(?! (?:times|tokens)\b)",
    re.IGNORECASE,
)
_DATE_FIRST = re.compile(r"\d\d([./-])\d\d\1(?:19|20)\d\d\b")
_SEVEN_DIGITS = re.compile(r"\d(?:[^\w,]{0,2}\d){6}")


def redact(text: str) -> str:
    """Replace each e-mail address and phone number with `REDACTED`."""
    if "@" in text or "at]" in text or "at)" in text:
        text = _EMAIL.sub(REDACTED, text)
    if _SEVEN_DIGITS.search(text):
        text = _PHONE.sub(_redact_phone, text)
        text = _ANNOUNCED.sub(rf"\1{REDACTED}", text)
    return text


def _redact_phone(match: re.Match[str]) -> str:
    found = match[0]
    if found.removeprefix("+").isdigit() and found.endswith("0000"):
        return found
    if match["spaced"]:
        # A row of sizes, such as "256 512 1024", has the same shape.
        is_round = (int(n) % 8 == 0 or int(n) % 50 == 0 for n in re.split("[ -]", found))
        return found if all(is_round) else REDACTED
    if match["international"]:
        import phonenumbers  # Slow to import, and few pages hold such a number.

        # The match may run on into a number that follows, so the library says where it ends.
        loose = phonenumbers.Leniency.POSSIBLE
        for number in phonenumbers.PhoneNumberMatcher(found, None, loose):
            return REDACTED + found[number.end :]
        return found
    if match["national"]:
        digits = sum(map(str.isdigit, found))
        return REDACTED if 9 <= digits <= 12 and not _DATE_FIRST.match(found) else found
    return REDACTED
