import pytest

from byline.audit.auditor import Auditor
from byline.write import writer
from tests.fakes.checker import ScriptedChecker


@pytest.fixture
def checker(monkeypatch):
    """Stands in for the entailment model; the rules in code are the real ones."""
    scripted = ScriptedChecker()
    monkeypatch.setattr(writer, "Auditor", lambda settings: Auditor(settings, scripted))
    return scripted
