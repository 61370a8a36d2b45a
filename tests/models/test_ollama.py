import socket
from typing import Literal

import msgspec
import pytest

from byline.config.writing import WriterSettings
from byline.errors import ModelError
from byline.models.address import require_own_network
from byline.models.chat import BadReply, OffMachine, ask_json
from byline.models.engines import open_chat
from byline.models.ollama import is_cloud, server_url
from byline.report import Report
from tests.fakes import ollama
from tests.fakes.ollama import CHAT, EMBEDDING, REMOTE, FakeOllama


class Pick(msgspec.Struct):
    fact: Literal[1, 2]
    why: str = ""


def chat_with(server, engine="ollama", **settings):
    return open_chat(WriterSettings(engine=engine, url=server.url, **settings), Report(quiet=True))


def pick(chat):
    return ask_json(chat, [{"role": "user", "content": "Pick fact 1 or 2."}], Pick, max_tokens=40)


def test_the_schema_is_sent_with_its_enum():
    with FakeOllama({"fact": 2}) as server:
        assert pick(chat_with(server)) == Pick(2)
    assert server.chats[0]["format"]["properties"]["fact"] == {"enum": [1, 2]}


@pytest.mark.parametrize(
    "bad",
    [
        "",
        "Sure! Here it is.",
        '<think>hm</think>{"fact": 1}',
        '{"fact": 1, "why": "\\u003cthink>hm"}',
        {"fact": 7},
        {"fact": 1, "why": "on and on " * 40},
        ollama.stop_unfinished,
    ],
)
def test_a_bad_reply_gets_exactly_one_retry(bad):
    with FakeOllama(bad, {"fact": 1}, bad, bad) as server:
        chat = chat_with(server)
        assert pick(chat) == Pick(1)
        with pytest.raises(BadReply):
            pick(chat)
    assert len(server.chats) == 4


@pytest.mark.parametrize(
    ("mishap", "message"),
    [
        (ollama.hang, "no whole reply in 0.5 s"),
        (ollama.drip, "no whole reply in 0.5 s"),
        (ollama.die, "stopped in the middle"),
        (ollama.fail_midway, "out of memory"),
    ],
)
def test_a_model_that_hangs_or_dies_is_a_clear_failure(mishap, message):
    with FakeOllama(mishap) as server, pytest.raises(ModelError, match=message):
        pick(chat_with(server, timeout=0.5))


@pytest.mark.parametrize("engine", ["ollama", "auto"])
@pytest.mark.parametrize("model", ["wren:cloud", "wren:9b-CLOUD", "wren:9b:cloud", "alias"])
def test_a_model_that_runs_elsewhere_is_refused(engine, model):
    with FakeOllama(models={"alias": REMOTE}) as server, pytest.raises(OffMachine):
        chat_with(server, engine, model=model)


def test_cloud_in_a_name_is_no_cloud_tag():
    assert not any(map(is_cloud, ["cloud", "wordcloud:1b", "rain-cloud", "wren:cloudy"]))


def test_auto_takes_the_first_local_chat_model():
    models = {"big:cloud": CHAT, "alias": REMOTE, "vectors": EMBEDDING, "wren:1b": CHAT}
    with FakeOllama(models=models) as server:
        assert chat_with(server, "auto").model == "wren:1b"


def test_auto_means_quotes_when_there_is_no_chat_model():
    with FakeOllama(models={"vectors": EMBEDDING}) as server:
        assert chat_with(server, "auto") is None


def test_a_missing_model_names_the_command_that_gets_it():
    with FakeOllama() as server, pytest.raises(ModelError, match="ollama pull skua"):
        chat_with(server, model="skua")


def test_a_proxy_in_the_environment_is_not_used(monkeypatch, closed_port):
    monkeypatch.setenv("HTTP_PROXY", f"http://127.0.0.1:{closed_port}")
    monkeypatch.delenv("NO_PROXY", raising=False)
    monkeypatch.delenv("no_proxy", raising=False)
    with FakeOllama({"fact": 1}) as server:
        assert pick(chat_with(server)) == Pick(1)


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("0.0.0.0", "http://127.0.0.1:11434"),
        (":8000", "http://127.0.0.1:8000"),
        ("::", "http://[::1]:11434"),
        ("[::1]:9", "http://[::1]:9"),
        (' "attic" ', "http://attic:11434"),
        ("http://attic", "http://attic:80"),
        ("HTTPS://attic/llm/", "https://attic:443/llm"),
        ("ollama.com", "https://ollama.com:443"),
    ],
)
def test_addresses_are_read_as_ollama_reads_them(typed, url):
    assert server_url(typed) == url


def test_a_bad_address_is_named():
    with pytest.raises(ModelError, match="attic:eleven"):
        server_url("attic:eleven")


def test_a_server_outside_the_owners_network_needs_a_setting(monkeypatch):
    hosts = {"far.example": "93.184.216.34", "attic": "192.168.1.9", "vpn": "100.64.0.9"}
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *_, **__: [[(hosts[host], 0)] * 5])
    require_own_network("http://attic", allow_remote=False)
    require_own_network("http://vpn", allow_remote=False)
    require_own_network("http://far.example", allow_remote=True)
    with pytest.raises(OffMachine, match="allow_remote"):
        require_own_network("http://far.example", allow_remote=False)
