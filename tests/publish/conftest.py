import pytest

from byline.publish import retracting, station
from tests.fakes.outlet import Account


@pytest.fixture
def account(monkeypatch):
    """Stands in for every outlet in the settings."""
    account = Account()
    for module in (station, retracting):
        monkeypatch.setattr(module, "open_outlet", lambda desk, name, settings: account)
    return account
