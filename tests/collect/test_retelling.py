"""Another report of a told event is known by its page, when its headline gives nothing away."""

import pytest

from tests.collect.newsroom import BRIDGE, GEARBOX, Piece

TEASER = "Commuters may never have to oil a chain again, if a firm from the north is right."
AGAIN = Piece(
    "No more rust on your cycling trips, promises one northern maker",
    (
        "Torvik has launched the Heron, a sealed gearbox for cycling commuters, it said.",
        "Twelve speeds give the Heron gearbox a range of 520%, at a weight of 1,450 grams.",
        "Salted winter roads near Bergen were where Torvik tested the gearbox, for 40,000 km.",
        "Deliveries of bicycles with the Heron begin in June, and will cost from €2,300.",
    ),
)
DATED = AGAIN._replace(
    paragraphs=(AGAIN.paragraphs[0].replace("it said", "it said on Monday"), *AGAIN.paragraphs[1:])
)


def decision_on(room, piece, days, publisher="Spoke"):
    room.publish("Torvik", GEARBOX)
    room.site("Spoke")
    room.open()
    room.collect()
    room.collect(days=days)
    url = room.publish(publisher, piece, summary=TEASER)
    room.collect()
    return room.story(url)


@pytest.mark.parametrize(("piece", "days"), [(AGAIN, 3), (DATED, 3), (AGAIN, 20)])
def test_it_is_dropped_and_the_reason_names_the_told_story(room, piece, days):
    story = decision_on(room, piece, days)
    assert story.decision == "dropped"
    assert story.reason.startswith("its page reads like") and GEARBOX.title in story.reason


@pytest.mark.parametrize(("piece", "days"), [(DATED, 20), (AGAIN, 40), (BRIDGE, 3)])
def test_a_dated_report_after_the_cooldown_or_another_subject_is_news(room, piece, days):
    assert decision_on(room, piece, days).decision == "chosen"


def test_so_is_the_same_publishers_return_to_the_subject(room):
    assert decision_on(room, AGAIN, 20, "Torvik").decision == "chosen"


def test_two_such_reports_on_one_morning_make_one_story(room):
    room.publish("Torvik", GEARBOX)
    url = room.publish("Spoke", AGAIN, summary=TEASER)
    room.open()
    room.collect()
    assert room.chosen() == [GEARBOX.title] and room.story(url).read


def test_other_news_of_the_same_firm_is_no_retelling(room):
    cuts = Piece(
        "Cycling firm Torvik to cut 90 jobs at its Oslo office",
        (
            "Torvik will cut 90 jobs at its Oslo office after a loss, the cycling firm said.",
            "Unions at Torvik were told of the 90 redundancies in a letter from its chairman.",
            "Torvik lost €4 million last year as interest on its bank loans doubled.",
            "Staff in Oslo will be offered six months of pay and help with retraining.",
        ),
    )
    assert not decision_on(room, cuts, 4).reason.startswith("its page reads like")
