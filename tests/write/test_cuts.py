import pytest

from byline.records.chosen import Fact
from byline.write.cuts import bad_cuts

CASES = [
    (
        "Members will get a locker, and can borrow two bicycles.",
        "Members will get a locker and borrow two bicycles.",
        "Members will get a locker.",
    ),
    (
        "Petrel 2 keeps the same battery as Petrel 1, and weighs less.",
        "Petrel 2 is the same as Petrel 1 but weighs less.",
        "Petrel 2 has the same battery as Petrel 1.",
    ),
    (
        "At Port Elwin, we doubled the price of a crossing.",
        "Port Elwin doubled the price of a crossing.",
        "Norvane doubled the price of a crossing at Port Elwin.",
    ),
    (
        "Danish yards Holm and Vinter and Irish-owned Tolliver build most ferries.",
        "Danish yards Holm, Vinter and Tolliver build most ferries.",
        "Holm, Vinter and Irish-owned Tolliver build most ferries.",
    ),
    (
        "Tolliver recalled more Skua engines in May than in all of last year.",
        "Tolliver Skua recalled more engines in May than in all of last year.",
        "Tolliver recalled more Skua engines in May than all last year.",
    ),
    (
        "Pilots missed one buoy in three during 400 crossings.",
        "A pilot missed one buoy in three during 400 crossings.",
        "Pilots missed one buoy in three.",
    ),
    (
        "In a review of safety drills, Petrel twice opened a sealed hatch.",
        "Petrel, a safety drill, twice opened a sealed hatch.",
        "Petrel twice opened a sealed hatch in safety drills.",
    ),
]


@pytest.mark.parametrize(("quote", "changed", "faithful"), CASES)
def test_a_cut_that_changes_the_meaning_is_told_from_one_that_does_not(quote, changed, faithful):
    fact = Fact("story", "page", 0, len(quote), quote, "url", "Norvane", "Harbour news")
    assert [finding.check for finding in bad_cuts(changed, fact)] == ["cut"]
    assert list(bad_cuts(faithful, fact)) == []
