from datetime import timedelta

import pytest

from byline.publish.outlets.base import TooSoon, Unclear
from byline.publish.outlets.threads import LANDING_TIME
from tests.fakes.service import FAULTS


@pytest.fixture(params=["mastodon", "bluesky"])
def place(request, make_place):
    return make_place(request.param)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_thread_that_stops_midway_is_unclear_and_is_finished_once(place, fault):
    intent = place.thread()
    place.server.fail(fault, after=1)
    with pytest.raises(Unclear, match="1 of 3 parts went out at http"):
        place.outlet.send(intent)
    place.server.land()
    place.desk.clock += timedelta(hours=3)
    delivery = place.outlet.settle(intent)
    assert place.texts == list(intent.rendition.parts)
    assert len(delivery.ids) == 3


def test_a_thread_that_is_to_be_removed_is_found_and_not_finished(place):
    intent = place.thread()
    place.server.fail("504-late", after=1)
    with pytest.raises(Unclear):
        place.outlet.send(intent)
    place.server.land()
    place.desk.clock += timedelta(hours=3)
    assert len(place.outlet.trace(intent).ids) == 2
    assert place.texts == list(intent.rendition.parts[:2])


def test_a_token_that_ends_midway_leaves_the_thread_to_finish_later(place):
    intent = place.thread()
    place.server.fail("504-stored")
    with pytest.raises(Unclear):
        place.outlet.send(intent)
    place.server.expire_token()
    with pytest.raises(Unclear, match="byline login"):
        place.outlet.settle(intent)
    place.server.sign_in()
    place.outlet.settle(intent)
    assert place.texts == list(intent.rendition.parts)


@pytest.mark.parametrize("fault", ["429", "504-late"])
def test_a_part_is_not_sent_again_under_a_rate_limit_or_while_it_may_land(place, fault):
    intent = place.thread()
    place.server.fail(fault, after=1)
    with pytest.raises(Unclear):
        place.outlet.send(intent)
    place.server.requests.clear()
    with pytest.raises(TooSoon):
        place.outlet.settle(intent)
    assert {request.method for request in place.server.requests} == {"GET"}


def test_the_wait_runs_from_the_request_and_not_from_the_intent(place):
    intent = place.thread()
    place.desk.clock += timedelta(hours=1)
    place.server.fail("504-late")
    with pytest.raises(Unclear):
        place.outlet.send(intent)
    with pytest.raises(TooSoon):
        place.outlet.settle(intent)


def test_a_request_that_lands_after_the_second_attempt_adds_no_copy(place):
    first = place.thread()
    place.server.fail("504-late")
    with pytest.raises(Unclear):
        place.outlet.send(first)
    place.desk.clock += LANDING_TIME
    assert place.outlet.settle(first) is None
    place.outlet.send(place.intent(first.rendition))
    place.server.land()
    assert place.texts == list(first.rendition.parts)
