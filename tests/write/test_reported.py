import pytest

from byline.records.chosen import Fact
from byline.write.reported import can_be_reported, reported


def fact(quote, publisher="Norvane"):
    return Fact("story", "page", 0, len(quote), quote, "url", publisher, "Harbour news")


@pytest.mark.parametrize(
    ("quote", "shown"),
    [
        (
            "Today we are launching Petrel, our new ferry.",
            "Norvane is launching Petrel, its new ferry.",
        ),
        (
            "We’ve cut fares, and we carry bicycles.",
            "Norvane has cut fares, and it carries bicycles.",
        ),
        (
            "Our crews tell us that we often miss the tide.",
            "Norvane's crews tell it that it often misses the tide.",
        ),
        (
            "We don’t sail at night, and we will not start.",
            "Norvane doesn't sail at night, and it will not start.",
        ),
        ("In May we found a crack in the hull.", "In May Norvane found a crack in the hull."),
        ("Starting today, fares in the US will fall.", "Fares in the US will fall."),
        ("eFerry is available today in us-east-1.", "eFerry is available in us-east-1."),
        ("Fares fell in today's budget.", "Fares fell in today's budget."),
    ],
)
def test_the_model_is_shown_no_we_and_no_today(quote, shown):
    assert reported(fact(quote)) == shown


def test_the_we_of_a_hosted_paper_is_its_authors():
    shown = reported(fact("We present a hull, and we release our plans.", "arXiv"))
    assert shown == "The authors present a hull, and they release their plans."


@pytest.mark.parametrize(
    ("quote", "publisher", "can"),
    [
        ("We don't sail at night, and we won't start.", "Norvane", True),
        ("Tolliver says that “our ferries are the safest”.", "Norvane", False),
        ("Tolliver says that 'we will not sail' in winter.", "Norvane", False),
        ("We have become the engine room of Norvane.", "Norvane", False),
        ("We sail at night.", "blog.quay.example", False),
        ("Tolliver sails at night.", "blog.quay.example", True),
    ],
)
def test_a_we_that_cannot_be_given_a_name_stays_in_its_quote(quote, publisher, can):
    assert can_be_reported(fact(quote, publisher)) == can


@pytest.mark.parametrize(
    "quote", ["We should have stayed in port.", "Petrel gives industry leading results."]
)
def test_a_judgement_stays_in_its_quote(quote):
    assert not can_be_reported(fact(quote))
