import socket
import threading

import pytest

from byline.report import Report
from byline.schedule import patience
from tests.fakes.drafts import add_draft


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(patience, "PAUSE_SECONDS", 0.02)


def notes_of(desk, *jobs):
    report = Report(quiet=True)
    patience.wait_until_ready(desk, report, jobs)
    return report.notes


def test_it_waits_until_a_source_s_name_resolves(make_desk, monkeypatch):
    asked = []

    def resolver(host, port):
        asked.append(host)
        if len(asked) < 3:
            raise socket.gaierror
        return ["an address"]

    monkeypatch.setattr(socket, "getaddrinfo", resolver)
    desk = make_desk(
        'sources = [{url = "http://127.0.0.1/feed"}, {url = "https://tern.example/feed"}]'
    )
    assert notes_of(desk, "collect") == ["Waiting for the network."]
    assert asked == ["tern.example"] * 3


def test_it_waits_for_a_model_server_that_starts_late(make_desk):
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{server.getsockname()[1]}"
        desk = make_desk(f'writer = {{engine = "openai", url = "{url}"}}')
        threading.Timer(0.5, server.listen).start()
        assert notes_of(desk, "write") == [f"Waiting for the model server at {url}."]


def test_the_wait_is_bounded(make_desk):
    desk = make_desk('writer.engine = "ollama"\nschedule.wait_minutes = 0.002')
    assert notes_of(desk, "write")[-1].startswith("Gave up waiting for the model server")
    assert notes_of(desk, "publish") == []


def test_auto_waits_for_ollama_only_where_it_has_been_writing(make_desk):
    desk = make_desk("schedule.wait_minutes = 0")
    assert notes_of(desk, "write") == []
    add_draft(desk, engine="ollama")
    assert "model server" in notes_of(desk, "write")[0]


def test_a_collector_waits_for_the_model_that_proposes_its_facts(make_desk):
    toml = 'writer.engine = "ollama"\nschedule.wait_minutes = 0\n'
    assert notes_of(make_desk(toml), "collect") == []
    assert "model server" in notes_of(make_desk(toml + 'facts.proposer = "model"'), "collect")[0]
