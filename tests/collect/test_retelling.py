"""Another report of a told event is known by its page, when its headline gives nothing away."""

import pytest

from tests.collect.newsroom import BRIDGE, GEARBOX, Piece

TEASER = "Commuters may never have to oil a chain again, if a firm from the north is right."
AGAIN = Piece(
    "No more rust on your cycling trips, promises one northern maker",
    (
        "Torvik has launched the Heron, a sealed gearbox for cycling commuters, it said on Monday.",
        "Twelve speeds give the Heron gearbox a range of 520%, at a weight of 1,450 grams.",
        "Salted winter roads near Bergen were where Torvik tested the gearbox, for 40,000 km.",
        "Deliveries of bicycles with the Heron begin in June, and will cost from €2,300.",
    ),
)
NEW_FIGURES = AGAIN._replace(
    paragraphs=tuple(
        line.replace("520", "610").replace("1,450", "1,190").replace("2,300", "2,750")
        for line in AGAIN.paragraphs
    )
)


def decision_on(room, piece, days):
    room.publish("Torvik", GEARBOX)
    room.site("Spoke")
    room.open()
    room.collect()
    room.collect(days=days)
    url = room.publish("Spoke", piece, summary=TEASER)
    room.collect()
    return room.story(url)


@pytest.mark.parametrize(("piece", "days"), [(AGAIN, 3), (NEW_FIGURES, 3), (AGAIN, 30)])
def test_it_is_dropped_and_the_reason_names_the_told_story(room, piece, days):
    story = decision_on(room, piece, days)
    assert story.decision == "dropped"
    assert story.reason.startswith("its page reads like") and GEARBOX.title in story.reason


@pytest.mark.parametrize(("piece", "days"), [(NEW_FIGURES, 30), (BRIDGE, 3)])
def test_new_figures_after_the_cooldown_or_another_subject_are_news(room, piece, days):
    assert decision_on(room, piece, days).decision == "chosen"


def test_two_such_reports_on_one_morning_make_one_story(room):
    room.publish("Torvik", GEARBOX)
    url = room.publish("Spoke", AGAIN, summary=TEASER)
    room.open()
    room.collect()
    assert room.chosen() == [GEARBOX.title] and room.story(url).read
