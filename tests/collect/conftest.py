from contextlib import ExitStack

import pytest

from tests.collect.newsroom import Newsroom


@pytest.fixture
def room(make_desk):
    with ExitStack() as stack:
        yield Newsroom(make_desk, stack)
