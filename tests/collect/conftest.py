from contextlib import ExitStack

import pytest

from tests.collect.newsroom import Newsroom
from tests.fakes.web import Site


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def room(make_desk):
    with ExitStack() as stack:
        yield Newsroom(make_desk, stack)
