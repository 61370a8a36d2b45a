import pytest

from byline.publish.outlets.base import NotSent, Unclear


@pytest.fixture
def place(make_place):
    return make_place("linkedin-browser")


@pytest.mark.real
def test_both_share_boxes_lose_their_restored_draft_and_see_an_honest_robot(place):
    intent = place.intent()
    for place.server.ui in ("older", "newer"):
        delivery = place.outlet.send(intent)
        urn, post = place.server.posts.popitem()
        assert delivery.url == f"{place.server.url}/feed/update/{urn}/"
        assert (post["text"],) == intent.rendition.parts
        assert not post["card"]
        assert post["webdriver"] and "Headless" in post["agent"]


@pytest.mark.real
def test_text_that_the_page_altered_is_not_posted(place):
    place.server.meddles = True
    with pytest.raises(NotSent, match="exactly the approved text"):
        place.outlet.send(place.intent())
    assert place.texts == []


@pytest.mark.real
def test_no_confirmation_is_unclear(place, make_desk):
    place.desk = make_desk(place.server.toml().replace("= 12", "= 4"))
    place.server.fail("504-stored")
    with pytest.raises(Unclear, match="screenshot"):
        place.outlet.send(place.intent())
    assert len(place.texts) == 1


@pytest.mark.real
def test_a_challenge_stops_it_with_a_screenshot_until_the_owner_signs_in(place):
    intent = place.intent()
    place.server.expire_token()
    with pytest.raises(NotSent, match=r"challenge .*byline login out"):
        place.outlet.send(intent)
    assert place.outlet.screenshot.read_bytes().startswith(b"\x89PNG")
    place.server.requests.clear()
    with pytest.raises(NotSent, match="not signed in"):
        place.outlet.send(intent)
    assert place.server.requests == []
