from decimal import Decimal

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from byline.audit.case import Passage
from byline.audit.quantities import read_quantities
from tests.audit.judging import checks

SCALES = [("thousand", "K", 10**3), ("million", "M", 10**6), ("billion", "B", 10**9)]
values = st.integers(2, 9999).map(lambda tenths: Decimal(tenths) / 10)
scales = st.sampled_from(SCALES)
units = st.sampled_from(["%", " GB", " MB", " ms", " seconds", " months", " years", " kg", " MW"])


def read(text):
    return [(q.amount, q.unit, q.per, q.bound) for q in read_quantities(Passage(text))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("up to $5,000 a day", [(5000, "dollar", "day", "at most")]),
        ("two hundred and five miles", [(205, "mile", "", "")]),
        ("half a million euros", [(500_000, "euro", "", "")]),
        ("5 to 10 million tokens", [(5 * 10**6, "token", "", ""), (10**7, "token", "", "")]),
        ("a change of -3%", [(-3, "percent", "", "")]),
        ("10-20%", [(10, "percent", "", ""), (20, "percent", "", "")]),
        ("100+ labs", [(100, "", "", "at least")]),
        ("~20 ms", [(20, "millisecond", "", "about")]),
        ("45 tokens per second", [(45, "token", "second", "")]),
        ("52% from a year earlier", [(52, "percent", "", "")]),
        ("the 22nd time", [(22, "ordinal", "", "")]),
        ("version 4.1.2", [("4.1.2", "", "", "")]),
        ("one of them", []),
    ],
)
def test_quantities_are_read_with_unit_rate_and_bound(text, expected):
    assert read(text) == expected


@given(values, scales)
def test_every_spelling_of_an_amount_is_equal(value, scale):
    word, letter, size = scale
    spellings = f"${value} {word}", f"${value}{letter}", f"{int(value * size):,} dollars"
    assert {read(text)[0] for text in spellings} == {(value * size, "dollar", "", "")}


@given(values, scales, scales)
def test_a_claim_passes_only_at_the_sources_scale(value, true, told):
    found = checks(f"They raised ${value}{told[1]}.", f"They raised ${value} {true[0]}.")
    assert found == (set() if true == told else {"number"})


@given(values, values, units, units)
def test_a_claim_passes_only_with_the_sources_value_and_unit(true, told, true_unit, told_unit):
    found = checks(f"It took {told}{told_unit}.", f"It took {true}{true_unit}.")
    assert found == (set() if (true, true_unit) == (told, told_unit) else {"number"})


@given(values, values, units)
def test_two_numbers_never_trade_places(one, other, unit):
    assume(one != other)
    sentence = "Training took {}{unit}, while testing took {}{unit}.".format
    source = sentence(one, other, unit=unit)
    assert checks(source, source) == set()
    assert checks(sentence(other, one, unit=unit), source) == {"number"}
