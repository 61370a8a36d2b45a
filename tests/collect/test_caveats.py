"""A sentence is never told without the "But…" that follows it, in any shape or on any outlet."""

import pytest

from byline.caveats import is_caveat
from byline.config.settings import Settings
from byline.config.social import BlueskySettings
from byline.fit.renditions import fit
from byline.fit.social import DoesNotFit
from byline.records.chosen import Fact
from tests.collect.posts import DIGEST, LEAD, LIMIT, PRICE, SHIFTS, TESTED, WEIGHT, texts

QUESTION = "So what else do riders need to know about it?"
UNQUOTABLE = "However, the figures at torvik.example/tests show that half of the units failed."


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("But it fits no frame.", True),
        ("Dealers may, however, refuse it.", True),
        ("Still, it rusts (in salt).", True),
        ("Only members of the club qualify.", True),
        ("Torvik denies all six charges.", True),
        ("The council said the memo was a forgery and that no route would close.", True),
        ("Torvik called the report “completely false”.", True),
        ("‘That is simply not the case,’ said Ida Brandt.", True),
        ("Torvik put the figure at 65%.", True),
        ("We rate the claim False.", True),
        ("The rider was denied any help.", False),
        ("“We saw that something was wrong,” said Ida Brandt.", False),
        ("She said the wrong part was fitted.", False),
        ("But why?", False),
        ("Butter prices rose.", False),
        ("Still water froze in the pipes.", False),
        ("“But I like it,” she said.", False),
    ],
)
def test_what_counts_as_a_caveat(sentence, expected):
    assert is_caveat(sentence) == expected


def test_a_detail_from_far_down_brings_its_caveat(draft):
    told = texts(draft(LEAD, QUESTION, f"{WEIGHT} {LIMIT}", PRICE))
    assert f"{WEIGHT} {LIMIT}" in told and WEIGHT not in told


def test_a_sentence_whose_caveat_cannot_be_quoted_is_no_fact(room, draft):
    assert TESTED not in texts(draft(LEAD, WEIGHT, TESTED, UNQUOTABLE, PRICE))
    assert not any(TESTED in fact.quote for fact in room.desk.find(Fact))


def test_a_denial_far_down_the_page_waits_for_a_person(draft):
    denial = "Torvik denied that the gearbox had ever been tested on a public road."
    made = draft(LEAD, WEIGHT, TESTED, PRICE, QUESTION, denial)
    assert denial in made.caution


def test_a_digest_keeps_the_caveat_on_its_lead(draft):
    made = draft(f"{LEAD} {LIMIT}", WEIGHT, PRICE, tables=DIGEST)
    assert texts(made)[0] == f"{LEAD} {LIMIT}"


def short_post(room, made):
    facts = room.desk.get_many(Fact, made.cited())
    (text,) = fit(made, facts, BlueskySettings(handle="a.example"), Settings(), None).parts
    return text


def test_a_short_outlet_cuts_a_passage_after_the_caveat(room, draft):
    cost = "It costs less to keep running than a chain does, by the count of its own maker."
    made = draft(f"{LEAD} {LIMIT} {SHIFTS} {cost}", "Subscribe to our letter. " * 9)
    assert short_post(room, made) == f"From Torvik, 4 March: “{LEAD} {LIMIT}”"


def test_no_headline_stands_in_for_a_lead_that_is_taken_back(room, draft):
    caveat = (
        "But the company admits that the Heron does not fit any of the bicycle frames that are in "
        "the shops this winter, and that no builder in Norway or Denmark has so far agreed to "
        "change a single one of its designs in order to make room for it."
    )
    with pytest.raises(DoesNotFit):
        short_post(room, draft(f"{LEAD} {caveat}", WEIGHT, PRICE))
