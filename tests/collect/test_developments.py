"""A story that was undone, or whose reports conflict, does not go out as if it stood."""

import pytest

from byline.collect.developments import disagreement
from byline.gate.standing import standing
from byline.records.published import Flag
from byline.records.written import Draft
from tests.collect.newsroom import GEARBOX, Piece
from tests.write.scripts import QUOTING, run

AUTO = '[outlets.blog]\nkind = "jekyll"\ngate = "auto"\n'
WITHDRAWN = Piece(
    "Torvik withdraws its sealed gearbox for cycling commuters",
    (
        "Torvik today announced that its sealed gearbox for cycling commuters, the Heron, is off.",
        "The Heron gearbox leaked oil in 14 of the 60 bicycles that dealers had on trial.",
        "Torvik will repay the deposits of 900 customers for the gearbox within three weeks.",
        "The factory in Bergen will keep all 240 workers who were hired for the gearbox.",
    ),
)


def test_of_a_report_and_its_undoing_only_the_later_is_told(room):
    room.publish("Torvik", GEARBOX, hours_ago=12)
    room.publish("Spoke", WITHDRAWN)
    room.open()
    room.collect()
    assert room.chosen() == [WITHDRAWN.title]


def test_a_draft_whose_story_is_then_undone_is_held_and_flagged_once(room):
    room.publish("Torvik", GEARBOX)
    room.site("Spoke")
    desk = room.open(tables=QUOTING + AUTO)
    room.collect()
    run(desk)
    draft = desk.latest(Draft)
    assert standing(desk, draft).state == "cleared"
    room.publish("Spoke", WITHDRAWN, hours_ago=-8)
    room.collect(hours=9)
    room.collect(hours=1)
    (flag,) = desk.find(Flag)
    assert flag.draft == draft.id and WITHDRAWN.title in flag.message
    assert standing(desk, draft).state == "queued"


def test_a_second_report_in_other_words_undoes_nothing(room):
    room.publish("Torvik", WITHDRAWN)
    room.site("Spoke")
    desk = room.open(tables=QUOTING)
    room.collect()
    run(desk)
    again = Piece(WITHDRAWN.title.replace("withdraws", "scraps"), WITHDRAWN.paragraphs[::-1])
    room.publish("Spoke", again, hours_ago=-8)
    room.collect(hours=9)
    assert len(desk.latest(Draft).stories) == 1 and not desk.find(Flag)


@pytest.mark.parametrize(
    ("other", "disagrees"),
    [
        ("Fault hit 1,900 riders, memo shows", True),
        ("Fault hit 350 riders", False),
        ("Fault hit 12 dealers", False),
    ],
)
def test_headlines_that_count_one_thing_differently(other, disagrees):
    assert bool(disagreement(["Fault hit 340 riders, Torvik says", other])) == disagrees
