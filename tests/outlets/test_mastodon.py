from datetime import timedelta

import pytest

from byline.config.social import server_of
from byline.publish.outlets.base import NotSent, Unclear
from byline.records.published import Limits
from tests.outlets.places import receipt


@pytest.fixture
def place(make_place):
    return make_place("mastodon")


def test_limits_are_the_instances_own(place):
    place.server.max_characters = 11_000
    assert place.outlet.limits() == Limits(11_000, 23)


def test_a_post_over_the_limit_is_not_sent(place):
    place.server.max_characters = 20
    with pytest.raises(NotSent, match="limit of 20"):
        place.outlet.send(place.intent())


def test_each_part_answers_the_last_and_only_the_first_is_listed(place):
    place.outlet.send(place.thread())
    posts = list(place.server.posts.values())
    assert [post.get("in_reply_to_id") for post in posts] == [None, "1000", "1001"]
    assert [post["visibility"] for post in posts] == ["public", "unlisted", "unlisted"]


def test_read_back_reaches_past_many_later_posts_whatever_this_clock_says(place):
    place.server.add("An older post")
    intent = place.intent(place.rendition(parts=("Ask @ada@example.social <now> & “see”",)))
    delivery = place.outlet.send(intent)
    for number in range(100):
        place.server.add(f"Lunch {number}")
    place.desk.clock += timedelta(days=400)
    assert place.outlet.settle(intent) == delivery


@pytest.mark.parametrize("change", ["edited", "same link"])
def test_a_post_that_may_be_this_one_reworded_is_never_called_absent(place, change):
    intent = place.intent(place.rendition(parts=("News\n\nhttps://tern.example/a?b=1&c=2",)))
    if change == "edited":
        place.server.add("Other words", edited_at="2031-03-04T07:00:00Z")
    else:
        place.server.add("By hand: https://tern.example/a?b=1&c=2")
    place.desk.clock += timedelta(days=1)
    with pytest.raises(Unclear, match="words changed"):
        place.outlet.settle(intent)


def test_an_earlier_draft_with_the_same_words_is_not_mistaken_for_this_one(place):
    words = ("Today's reading: https://ada.example/about",)
    earlier = place.intent(place.rendition("Gannet", parts=words))
    place.desk.append(receipt(earlier, place.outlet.send(earlier)))
    intent = place.intent(place.rendition(parts=words))
    place.desk.clock += timedelta(days=1)
    assert place.outlet.settle(intent) is None


def test_another_account_can_neither_vouch_for_a_post_nor_remove_it(place):
    intent = place.intent()
    sent = receipt(intent, place.outlet.send(intent))
    place.server.account = "8"
    with pytest.raises(NotSent, match="another account"):
        place.outlet.retract(sent)
    place.desk.clock += timedelta(days=1)
    with pytest.raises(Unclear, match="another account"):
        place.outlet.settle(intent)


@pytest.mark.parametrize(
    "typed",
    [
        "example.social",
        " HTTPS://Example.Social:443/ ",
        "https://example.social/@ada",
        "@ada@example.social",
    ],
)
def test_an_instance_is_the_same_however_it_is_typed(typed):
    assert server_of(typed) == "https://example.social"


@pytest.mark.parametrize("typed", ["http://example.social", "", "my instance", "a.example:x"])
def test_an_address_that_is_unsafe_or_no_address_is_refused(typed):
    with pytest.raises(ValueError, match="https://"):
        server_of(typed)
