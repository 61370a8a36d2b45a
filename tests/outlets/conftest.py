from contextlib import ExitStack

import pytest

from tests import parts
from tests.fakes.bluesky import FakeBluesky
from tests.fakes.linkedin import FakeLinkedIn
from tests.fakes.mastodon import FakeMastodon
from tests.fakes.real_bluesky import real_bluesky
from tests.fakes.share_box import ShareBox
from tests.outlets.places import Place

FAKES = {
    "mastodon": FakeMastodon,
    "bluesky": FakeBluesky,
    "linkedin": FakeLinkedIn,
    "linkedin-browser": ShareBox,
}


@pytest.fixture(scope="session")
def bluesky_server(tmp_path_factory):
    with real_bluesky(tmp_path_factory.mktemp("bluesky")) as server:
        yield server


@pytest.fixture
def make_place(make_desk, request):
    """make_place(kind, more settings) gives an outlet named "out", signed in."""

    def make(kind, more=""):
        if kind in ("text", "jekyll", "hugo"):
            return Place(make_desk(f'[outlets.out]\nkind = "{kind}"\npath = "out"\n{more}'))
        if kind == "real bluesky":
            server = request.getfixturevalue("bluesky_server")
            server.reset()
        else:
            server = servers.enter_context(FAKES[kind](lambda: place.desk.now()))
        place = Place(make_desk(server.toml("out") + more), server)
        if kind == "linkedin-browser":
            parts.program("chromium")
            place.outlet.sign_in(visible=False)
        else:
            server.sign_in()
        return place

    with ExitStack() as servers:
        yield make
