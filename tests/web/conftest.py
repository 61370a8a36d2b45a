from contextlib import ExitStack

import pytest

from byline.config.sources import FetchSettings
from byline.web.fetcher import Fetcher


@pytest.fixture
def open_fetcher():
    """Every name that it looks up is this machine, so no test can dial anything else."""
    with ExitStack() as stack:

        def open_(lookup=lambda host: ["127.0.0.1"], **settings):
            settings = {"delay": 0, "allow_hosts": ("127.0.0.0/8",), **settings}
            return stack.enter_context(Fetcher(FetchSettings(**settings), lookup=lookup))

        yield open_
