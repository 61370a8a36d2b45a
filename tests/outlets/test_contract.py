"""What the outbox relies on, held against every kind of outlet."""

from contextlib import suppress
from datetime import timedelta

import pytest

from byline.errors import OutletError
from byline.publish.outlets.base import NotSent, Unclear
from byline.publish.outlets.table import OUTLETS
from tests.fakes.service import FAULTS
from tests.outlets.places import LONG, receipt

REAL = ("linkedin-browser", "real bluesky")
EVERY = [
    pytest.param(kind, marks=[pytest.mark.real] * (kind in REAL))
    for kind in (*OUTLETS, "real bluesky")
]
APIS = ("mastodon", "bluesky", "linkedin")


def live(place):
    return [text.strip() for text in place.texts]


def parts(intent):
    return [part.strip() for part in intent.rendition.parts]


@pytest.mark.parametrize("kind", EVERY)
def test_a_post_arrives_exactly_as_fitted_and_only_when_sent(make_place, kind):
    place = make_place(kind)
    place.outlet.check()
    intent = place.intent()
    assert (place.outlet.warnings(), live(place)) == ([], [])
    delivery = place.outlet.send(intent)
    place.outlet.finish()
    assert live(place) == parts(intent)
    assert "://" in delivery.url


@pytest.mark.parametrize("kind", EVERY)
def test_settling_never_denies_doubles_or_begins_a_post(make_place, kind):
    place = make_place(kind)
    sent, unsent = place.intent(), place.intent(place.rendition("Gannet", LONG))
    delivery = place.outlet.send(sent)
    place.desk.clock += timedelta(days=1)
    if kind.startswith("linkedin"):
        for intent in (sent, unsent):
            with pytest.raises(Unclear, match="look at your profile"):
                place.outlet.settle(intent)
    else:
        assert place.outlet.settle(sent) == delivery
        assert place.outlet.settle(unsent) is None
    assert live(place) == parts(sent)


@pytest.mark.parametrize("kind", EVERY)
def test_retracting_removes_that_post_alone_or_says_where_it_is(make_place, kind):
    place = make_place(kind)
    wrong = place.intent(place.rendition("Gannet", LONG))
    sent = receipt(wrong, place.outlet.send(wrong))
    if kind == "linkedin-browser":
        with pytest.raises(OutletError, match=sent.delivery.url):
            place.outlet.retract(sent)
        return
    kept = place.intent()
    place.outlet.send(kept)
    place.outlet.retract(sent)
    place.outlet.retract(sent)
    assert live(place) == parts(kept)


@pytest.mark.parametrize("kind", APIS)
def test_opening_and_an_idle_pass_use_no_network(make_place, kind):
    place = make_place(kind)
    place.outlet.warnings()
    place.outlet.finish()
    assert place.server.requests == []


@pytest.mark.parametrize("fault", [fault for fault in FAULTS if fault != "429"])
@pytest.mark.parametrize("kind", APIS)
def test_a_spoiled_reply_is_unclear_and_no_answer_about_it_is_false(make_place, kind, fault):
    place = make_place(kind)
    intent = place.intent(place.rendition(parts=("One part (only).",)))
    place.server.fail(fault)
    with pytest.raises(Unclear):
        place.outlet.send(intent)
    with suppress(Unclear):
        assert place.outlet.settle(intent)
    place.server.land()
    assert live(place) == ([] if fault == "504-lost" else parts(intent))
    place.desk.clock += timedelta(hours=2)
    if kind != "linkedin":
        assert bool(place.outlet.settle(intent)) == bool(live(place))


@pytest.mark.parametrize("kind", APIS)
def test_a_rate_limit_is_not_sent_and_says_when_to_return(make_place, kind):
    place = make_place(kind)
    intent = place.intent()
    place.server.fail("429")
    with pytest.raises(NotSent) as refusal:
        place.outlet.send(intent)
    assert live(place) == []
    assert refusal.value.retry_at >= place.server.limited_until
    place.desk.clock = refusal.value.retry_at
    place.outlet.send(intent)
    assert live(place) == parts(intent)


@pytest.mark.parametrize("kind", APIS)
def test_an_expired_token_is_not_sent_and_names_the_fix(make_place, kind):
    place = make_place(kind)
    intent = place.intent()
    place.server.expire_token()
    for step in (lambda: place.outlet.send(intent), place.outlet.check, place.intent):
        with pytest.raises(NotSent, match="byline login out"):
            step()
    with pytest.raises(Unclear):
        place.outlet.settle(intent)
    assert live(place) == []


@pytest.mark.parametrize("kind", APIS)
def test_a_server_that_cannot_be_reached_is_not_sent(make_place, kind):
    place = make_place(kind)
    intent = place.intent()
    place.server.__exit__()
    with pytest.raises(NotSent, match="cannot reach"):
        place.outlet.send(intent)


@pytest.mark.parametrize("kind", APIS)
def test_a_renamed_outlet_stays_signed_in(make_place, make_desk, kind):
    place = make_place(kind)
    place.desk = make_desk(place.server.toml("renamed"))
    intent = place.intent()
    place.outlet.send(intent)
    assert live(place) == parts(intent)


@pytest.mark.parametrize("kind", APIS)
def test_a_changed_address_gets_no_secret(make_place, make_desk, kind):
    place = make_place(kind)
    place.outlet.check()
    with type(place.server)() as other:
        place.desk = make_desk(other.toml("out"))
        with pytest.raises(NotSent, match="not signed in"):
            place.outlet.check()
        assert other.requests == []
