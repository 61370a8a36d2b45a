import re
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from byline.publish.outlets.base import NotSent
from byline.publish.outlets.bluesky import facets, record_keys
from tests.fakes.bluesky import TID


@pytest.fixture(params=["bluesky", pytest.param("real bluesky", marks=pytest.mark.real)])
def place(request, make_place):
    return make_place(request.param)


def test_a_thread_has_its_card_first_and_each_part_answers_the_last(place):
    intent = place.thread()
    ids = place.outlet.send(intent).ids
    first, second, third = place.server.posts.values()
    assert first["embed"]["external"]["uri"] == intent.rendition.card.url
    assert "embed" not in second
    assert (third["reply"]["root"]["uri"], third["reply"]["parent"]["uri"]) == ids[:2]
    assert third["facets"][0]["features"][0]["tag"] == "Speech"
    assert first["createdAt"] < second["createdAt"] < third["createdAt"]


def test_the_limit_is_counted_in_graphemes(place):
    place.outlet.send(place.intent(place.rendition(parts=("e\u0301" * 300,))))
    with pytest.raises(NotSent, match="300"):
        place.outlet.send(place.intent(place.rendition(parts=("e" * 301,))))
    assert len(place.texts) == 1


def test_sending_again_even_days_later_finds_the_first_copy(place):
    intent = place.thread()
    delivery = place.outlet.send(intent)
    assert place.outlet.send(intent) == delivery
    place.desk.clock += timedelta(days=2)
    assert place.outlet.send(place.intent(intent.rendition)) == delivery
    assert len(place.texts) == 3


def test_a_session_that_the_server_disowns_is_renewed(place):
    outlet = place.outlet
    outlet.session._tokens.access_jwt = outlet.session._tokens.access_jwt[:-6] + "AAAAAA"
    outlet.send(place.thread())
    assert len(place.texts) == 3


def test_one_sign_in_lasts_as_long_as_its_session_can_be_refreshed(make_place):
    place = make_place("bluesky")
    for days in (0, 1, 80, 80):
        place.desk.clock += timedelta(days)
        place.outlet.check()
    assert place.server.logins == 1
    place.desk.clock += timedelta(days=91)
    place.outlet.check()
    assert place.server.logins == 2


@given(st.text(st.characters(codec="utf-8", exclude_characters="#:")))
def test_facets_cover_exactly_the_bytes_of_their_text(before):
    text = f"{before} https://tern.example/a é #Café"
    spans = [facet["index"] for facet in facets(text)]
    covered = [text.encode()[span["byteStart"] : span["byteEnd"]].decode() for span in spans]
    assert covered == ["https://tern.example/a", "#Café"]


@given(st.integers(0, 2**64))
def test_record_keys_are_rising_timestamp_identifiers(salt):
    keys = record_keys(datetime(2031, 3, 4, tzinfo=UTC), salt, 5)
    assert keys == sorted(set(keys))
    assert all(re.fullmatch(TID, key) for key in keys)
