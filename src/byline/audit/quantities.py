"""Reads the quantities of a sentence: value, unit, rate and bound."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from itertools import takewhile

from text_to_num import alpha2digit, text2num

from byline.audit.case import Passage
from byline.audit.units import BOUNDS, CURRENCIES, LETTER_SCALES, MULTIPLES, PERIODS, SCALES, UNITS

DECIMAL = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?")
ORDINAL = re.compile(r"(\d+)(?:st|nd|rd|th)s?")
LONGEST_SPELLED = 8


@dataclass(frozen=True)
class Quantity:
    """`value` is text where it is no number, as in 4.1.2. `span` counts words."""

    value: Decimal | str
    span: range
    unit: str = ""
    scale: int = 1
    per: str = ""
    bound: str = ""
    role: str = ""

    @property
    def amount(self) -> Decimal | str:
        return self.value if isinstance(self.value, str) else self.value * self.scale


@lru_cache(maxsize=4096)
def read_quantities(passage: Passage) -> tuple[Quantity, ...]:
    found: list[Quantity] = []
    index = 0
    while index < len(passage.words):
        number = _number(passage, index)
        quantity = number and _qualified(passage, _measured(passage, number))
        if quantity and found and _divides(passage, found[-1], quantity):
            found[-1] = replace(found[-1], per=f"{quantity.amount:,}")
        elif quantity and not _is_pronoun(passage, quantity):
            if found and _is_range(passage, found[-1], quantity):
                found[-1], quantity = _as_range(found[-1], quantity)
            found.append(quantity)
        index = quantity.span.stop if quantity else index + 1
    return tuple(found)


def _number(passage: Passage, index: int) -> Quantity | None:
    word = passage.words[index]
    span = range(index, index + 1)
    if word.is_number:
        if not DECIMAL.fullmatch(word.text):
            return Quantity(word.text, span)
        value = Decimal(word.text.replace(",", ""))
        if ORDINAL.fullmatch(word.text + passage.plain_at(index + 1)):
            return Quantity(value, range(index, index + 2), "ordinal")
        negative = re.search(
            r"[\s(]-[$€£]?$", passage.gap(index) if index else f" {passage.gap(0)}"
        )
        return Quantity(-value if negative else value, span)
    if word.plain in MULTIPLES:
        return Quantity(Decimal(MULTIPLES[word.plain]), span, "times")
    if word.plain in ("a", "an") and passage.plain_at(index + 1) in SCALES:
        halved = passage.plain_at(index - 1) == "half"
        return Quantity(Decimal("0.5" if halved else 1), span)
    return _spelled(passage, index)


def _spelled(passage: Passage, index: int) -> Quantity | None:
    if passage.plain_at(index) in ("o", "oh", "ones", "seconds", *SCALES):
        return None
    digits = _in_digits(passage.plain_at(index))
    if ordinal := ORDINAL.fullmatch(digits):
        is_rate = passage.plain_at(index - 1) == "per"
        span = range(index, index + 1)
        return None if is_rate else Quantity(Decimal(ordinal[1]), span, "ordinal")
    if not digits.isdecimal():
        return None
    for stop in range(min(index + LONGEST_SPELLED, len(passage.words)), index, -1):
        span = range(index, stop)
        if (
            passage.plain_at(stop - 1) != "and"
            and passage.clauses[index] == passage.clauses[stop - 1]
        ):
            try:
                return Quantity(
                    Decimal(text2num(" ".join(map(passage.plain_at, span)), "en")), span
                )
            except ValueError:
                continue
    return None


@lru_cache(maxsize=65536)
def _in_digits(word: str) -> str:
    return str(alpha2digit(word, "en", 0))


def _measured(passage: Passage, number: Quantity) -> Quantity:
    if number.unit:
        return number
    start, stop = number.span.start, number.span.stop
    scale = 1
    if not passage.gap(stop) and passage.plain_at(stop) in LETTER_SCALES:
        scale, stop = LETTER_SCALES[passage.plain_at(stop)], stop + 1
    while _joined(passage, stop) and passage.plain_at(stop) in SCALES:
        scale, stop = scale * SCALES[passage.plain_at(stop)], stop + 1
    unit = CURRENCIES.get(passage.gap(start).rstrip()[-1:], "")
    if not unit and passage.plain_at(start - 1) in ("usd", "eur", "gbp"):
        unit = CURRENCIES[passage.plain_at(start - 1)]
    unit = unit or UNITS.get(passage.gap(stop).lstrip()[:1].replace("$", ""), "")
    if not unit and _joined(passage, stop):
        unit, length = _longest(passage, UNITS, [range(stop, stop + size) for size in (2, 1)])
        stop += length
    if unit == "cent" and isinstance(number.value, Decimal):
        number, unit = replace(number, value=number.value / 100), "dollar"
    return replace(number, span=range(start, stop), unit=unit, scale=scale)


def _qualified(passage: Passage, quantity: Quantity) -> Quantity:
    start, stop = quantity.span.start, quantity.span.stop
    bound, length = _longest(passage, BOUNDS, [range(start - size, start) for size in (3, 2, 1)])
    if passage.clauses[max(0, start - 1)] != passage.clauses[start]:
        bound, length = "", 0
    bound = bound or next((BOUNDS[mark] for mark in passage.gap(start) if mark in BOUNDS), "")
    following = " ".join(
        map(
            passage.plain_at,
            takewhile(
                lambda at: not passage.words[at].is_number, passage.rest_of_clause(stop - 1)[:4]
            ),
        )
    )
    if passage.gap(stop).lstrip("%").startswith("+") or "or more" in following:
        bound = "at least"
    elif "or less" in following or "or fewer" in following:
        bound = "at most"
    role = passage.plain_at(start - length - 1)
    role = role if role in ("from", "to", "by") else ""
    return replace(quantity, bound=bound, role=role, per=_rate(passage, stop))


def _rate(passage: Passage, stop: int) -> str:
    """What `a month`, `/day`, `calls a day` or `per million` divides by."""
    for index in passage.rest_of_clause(stop - 1)[:6]:
        word = passage.words[index]
        if word.is_number or word.plain in ("from", "and", "than", "to", "in", "for"):
            break
        if passage.plain_at(index - 1) == "per" and word.plain in SCALES:
            return f"{SCALES[word.plain]:,}"
        rated = passage.plain_at(index - 1) in ("per", "a", "an", "each", "every")
        rated = rated or "/" in passage.gap(index) or word.plain.endswith("ly")
        is_past = passage.plain_at(index + 1) in ("earlier", "ago", "later", "after", "before")
        if rated and not is_past and word.plain in PERIODS:
            return PERIODS[word.plain]
    return ""


def _longest(passage: Passage, table: Mapping[str, str], spans: list[range]) -> tuple[str, int]:
    for span in spans:
        if name := table.get(" ".join(map(passage.plain_at, span))):
            return name, len(span)
    return "", 0


def _joined(passage: Passage, index: int) -> bool:
    return passage.gap(index) in ("", " ", "-", "+ ")


def _is_pronoun(passage: Passage, quantity: Quantity) -> bool:
    """A bare `one`, as in `one of them` but not `one in 12`."""
    stop = quantity.span.stop
    is_share = passage.plain_at(stop) == "in" and passage.plain_at(stop + 1).isdecimal()
    return passage.spell(quantity.span).lower() == "one" and not (quantity.bound or is_share)


def _divides(passage: Passage, price: Quantity, count: Quantity) -> bool:
    """The 1M of `$3 per 1M tokens`."""
    start = count.span.start
    is_per = passage.plain_at(start - 1) == "per" or "/" in passage.gap(start)
    is_count = count.scale > 1 and isinstance(count.value, Decimal)
    return is_per and is_count and price.unit in CURRENCIES and start - price.span.stop < 2


def _is_range(passage: Passage, low: Quantity, high: Quantity) -> bool:
    between = passage.text[passage.words[low.span[-1]].end : passage.words[high.span[0]].start]
    return between.strip(" $€£%") in ("-", "–", "to", "and", "or") and low.unit in ("", high.unit)


def _as_range(low: Quantity, high: Quantity) -> tuple[Quantity, Quantity]:
    """In `5 to 10 million dollars` the first number borrows from the second."""
    if isinstance(low.value, str) or isinstance(high.value, str) or high.unit == "ordinal":
        return low, high
    scale = high.scale if low.scale == 1 and low.value < high.value else low.scale
    # Only after `from` is `to` a destination: `won by 64% to 47%` compares.
    high = high if low.role == "from" else replace(high, role="")
    return replace(low, unit=high.unit, scale=scale, per=low.per or high.per), high
