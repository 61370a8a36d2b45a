import os
import signal
import socket
import sys
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, settings

from byline.cli import main
from byline.desk.desk import Desk
from tests.fakes.news import serving_news
from tests.fakes.web import Site

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# A shell has its background jobs ignore Ctrl-C, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)

NOW = datetime(2031, 3, 4, 6, tzinfo=UTC)
EDITOR = """
import os, pathlib, sys
path = pathlib.Path(sys.argv[1])
text = path.read_text(encoding="utf-8").replace(os.environ["OLD"], os.environ["NEW"], 1)
path.write_text(text, encoding="utf-8-sig", newline="\\r\\n")
"""


@pytest.fixture(scope="session")
def closed_port():
    """A loopback port that is ours, and where nothing answers."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch, closed_port):
    """No test sees the real desk, keyring or model server of whoever runs it."""
    for name in list(os.environ):
        if name.startswith("BYLINE_") and not name.startswith("BYLINE_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("BYLINE_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("BYLINE_MACHINE", "here")
    monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{closed_port}")
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")


@pytest.fixture(autouse=True)
def no_name_server(monkeypatch):
    """Fixtures cite invented hosts, and a run would look those up to read their pages again."""
    look_up = socket.getaddrinfo

    def numbers_only(host, port, family=0, type=0, proto=0, flags=0):
        flags |= socket.AI_NUMERICHOST * (host != "localhost")
        return look_up(host, port, family, type, proto, flags)

    monkeypatch.setattr(socket, "getaddrinfo", numbers_only)


class ClockedDesk(Desk):
    """A live desk whose clock a test moves by setting `clock`."""

    clock = NOW

    def now(self):
        return self.clock


@pytest.fixture
def make_desk(tmp_path):
    """make_desk(toml) writes the settings and opens the desk; None keeps the settings."""
    desks = []

    def make(toml="", *, folder="desk", machine="here"):
        (tmp_path / folder).mkdir(exist_ok=True)
        if toml is not None:
            (tmp_path / folder / "byline.toml").write_text(toml, encoding="utf-8")
        desks.append(ClockedDesk(tmp_path / folder, machine=machine))
        return desks[-1]

    yield make
    for desk in desks:
        desk.close()


@pytest.fixture
def byline(monkeypatch, capsys):
    """byline(*words) runs the command in this process and returns (exit code, out, err)."""

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["byline", *map(str, words)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main()
        return (stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def edit(byline, monkeypatch, tmp_path):
    """Runs `byline edit` with an editor that makes one replacement and saves as Notepad does."""
    (tmp_path / "my editor.py").write_text(EDITOR, encoding="utf-8")
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{tmp_path / "my editor.py"}"')

    def replace(desk, draft, old, new):
        monkeypatch.setenv("OLD", old)
        monkeypatch.setenv("NEW", new)
        result = byline("--desk", desk.path, "edit", draft.id[:6])
        desk.refresh()
        return result

    return replace


@pytest.fixture
def site():
    with Site() as site:
        yield site


def pytest_sessionfinish(session):
    """CI installs every real part, so there a skip is a failure."""
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("BYLINE_TEST_NO_SKIPS"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def news():
    with serving_news() as tables:
        yield tables
