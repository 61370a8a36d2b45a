import pytest

from tests.fakes.web import Site


@pytest.fixture
def site():
    with Site() as site:
        yield site
