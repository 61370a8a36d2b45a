"""What was told once is not told again."""

from byline.collect.memory import open_slots
from byline.records.published import Verdict
from tests.collect.newsroom import BRIDGE, GEARBOX, GEARBOX_RETOLD, Piece
from tests.fakes.drafts import add_draft

FOLLOW_UP = Piece(
    "Torvik launches cycling gearbox Heron in shops",
    (
        "Torvik launched its sealed Heron gearbox for cycling commuters in shops today.",
        "Some 210 dealers across Norway received the Heron gearbox during the weekend.",
        "Torvik added a second shift of 35 workers at its Bergen plant to meet the orders.",
    ),
)


def told(room):
    url = room.publish("Torvik", GEARBOX)
    room.site("Spoke")
    room.open()
    room.collect()
    assert room.chosen() == [GEARBOX.title]
    return url


def test_another_publisher_a_day_later_is_no_new_story(room):
    told(room)
    room.collect(days=1)
    room.publish("Spoke", GEARBOX_RETOLD)
    room.collect()
    assert room.chosen() == [GEARBOX.title]


def test_a_topic_cools_down_for_seven_days(room):
    told(room)
    room.collect(days=6)
    room.publish("Spoke", FOLLOW_UP)
    room.publish("Spoke", BRIDGE)
    room.collect()
    assert set(room.chosen()) == {GEARBOX.title, BRIDGE.title}


def test_a_topic_may_come_up_again_after_the_cooldown(room):
    told(room)
    room.collect(days=9)
    room.publish("Spoke", FOLLOW_UP)
    room.collect()
    assert room.chosen() == [GEARBOX.title, FOLLOW_UP.title]


def test_the_same_address_is_remembered_long_after_it_was_forgotten_as_seen(room):
    url = told(room)
    room.collect(days=400)
    room.link("Spoke", GEARBOX._replace(title="A cycling gearbox worth a look"), url + "?ref=x")
    room.collect()
    assert room.chosen() == [GEARBOX.title]
    assert room.story(url + "?ref=x").reason.startswith("already told as story")


def test_a_new_slug_and_headline_a_year_later_is_no_new_story(room):
    told(room)
    room.collect(days=400)
    renamed = GEARBOX._replace(title="Meet the cycling gearbox that needs no care")
    url = room.publish("Torvik", renamed, slug="another-slug")
    room.collect()
    assert room.chosen() == [GEARBOX.title]
    assert room.story(url).reason.startswith("already told as story")


def test_a_rejected_post_gives_back_its_slot(make_desk):
    desk = make_desk()
    draft = add_draft(desk)
    assert open_slots(desk) == 1
    desk.append(Verdict(draft.id, approved=False, reason="dull"))
    assert open_slots(desk) == 2
