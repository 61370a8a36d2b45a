"""A quote that says "today" is read on a later day, so its post says which day that was."""

from byline.fit.plain import draft_text
from byline.records.written import Draft
from tests.collect.newsroom import BRIDGE, GEARBOX
from tests.fakes.web import article
from tests.write.scripts import QUOTING, run


def opening(room):
    desk = room.open(tables=QUOTING)
    room.collect()
    run(desk)
    return draft_text(desk.latest(Draft)).partition(" “")[0]


def test_the_day_is_that_of_the_publishers_own_feed(room):
    room.publish("Torvik", GEARBOX, hours_ago=30)
    assert opening(room) == "From Torvik, 3 March:"


def test_the_page_knows_its_day_best_and_in_its_own_zone(room):
    head = '<meta property="article:published_time" content="2031-03-03T19:00:00-08:00">'
    room.publish("Torvik", GEARBOX, head=head)
    assert opening(room) == "From Torvik, 3 March:"


def test_the_day_on_which_another_site_linked_to_it_is_not_given(room):
    url = room.site("Torvik").put("/heron", article(GEARBOX.title, GEARBOX.paragraphs, "Torvik"))
    room.link("Links", GEARBOX, url)
    assert opening(room) == "From Torvik:"


def test_a_quote_that_counts_from_no_day_is_given_none(room):
    room.publish("Torvik", BRIDGE)
    assert opening(room) == "From Torvik:"
