"""A person is shown the limits that a draft leaves out."""

import pytest

from byline.gate.unsaid import unsaid_limits
from byline.records.gathered import Snapshot
from tests.fakes.drafts import LIMIT, QUOTES, add_draft, leaving_out
from tests.fakes.outlet import outlet


@pytest.fixture
def desk(make_desk):
    return make_desk(outlet(gate="human"))


def test_show_gives_a_limit_from_further_down_the_page(desk, byline):
    out = byline("--desk", desk.path, "show", leaving_out(desk, LIMIT).id)[1]
    assert "Not in the draft: The Daily Tern says “Petrel's speech model isn't available" in out


def test_a_limit_that_the_draft_tells_is_not_shown_again(desk):
    assert not list(unsaid_limits(desk, add_draft(desk, quotes=(*QUOTES, LIMIT))))


@pytest.mark.parametrize(
    "sentence",
    [
        "Our newsletter is only available to members.",
        "If the speech model is not available on your phone, Petrel falls back on a server.",
        "Petrel is not only a speech model for a phone.",
    ],
)
def test_what_does_not_limit_the_news_is_passed_over(desk, sentence):
    assert not list(unsaid_limits(desk, leaving_out(desk, sentence)))


def test_a_page_that_has_not_synced_gives_none(desk):
    draft = leaving_out(desk, LIMIT)
    desk.snapshots.own_path(desk.latest(Snapshot).text).unlink()
    assert not list(unsaid_limits(desk, draft))
