import socket

import pytest

from byline import secrets
from byline.config.writing import WriterSettings
from byline.errors import ModelError
from byline.models.chat import OffMachine
from byline.models.openai import Api, OpenAI, api_url
from tests.fakes.openai import FakeOpenAI

ASK = [{"role": "user", "content": "Hello"}]


def engine(url, **settings):
    return OpenAI(WriterSettings(engine="openai", url=url, **settings))


@pytest.fixture
def far_server(monkeypatch):
    """A name that resolves to a public address. Nothing is dialled: calls are only noted."""
    calls = []

    def call(api, *_):
        calls.append(api.url)
        raise ModelError("stopped by the test")

    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: [(0, 0, 0, "", ("93.184.216.34",))])
    monkeypatch.setattr(Api, "call", call)
    return calls


def test_a_server_off_the_owners_network_needs_the_setting(far_server):
    with pytest.raises(OffMachine, match="allow_remote"):
        engine("https://models.example")
    assert far_server == []
    with pytest.raises(ModelError, match="stopped by the test"):
        engine("https://models.example", allow_remote=True)
    assert far_server == ["https://models.example/v1"]


def test_a_key_never_leaves_the_network_in_the_clear(far_server):
    secrets.put("openai-key", "hunter2", "http://models.example")
    with pytest.raises(OffMachine, match="use https"):
        engine("http://models.example", allow_remote=True)
    assert far_server == []


def test_a_cloud_model_behind_a_local_server_is_refused():
    with FakeOpenAI(models=["wren:cloud"]) as server, pytest.raises(OffMachine):
        engine(server.url)


def test_a_key_goes_only_to_its_own_server_and_into_no_error():
    with FakeOpenAI(key="hunter2") as own, FakeOpenAI() as other:
        secrets.put("openai-key", "mistyped", own.url)
        with pytest.raises(ModelError, match="byline secret openai-key") as raised:
            engine(own.url)
        assert "mistyped" not in str(raised.value)
        secrets.put("openai-key", "hunter2", own.url)
        assert engine(own.url).model == engine(other.url).model == "wren:1b"


@pytest.mark.parametrize(
    "mishap, message",
    [
        (lambda server: server.stopping.wait() and None, "no whole reply in 1 s"),
        (lambda _: None, "broke off"),
        (lambda _: (503, {"error": {"message": "Loading model"}}), "503 .*Loading model"),
        (lambda _: (200, {"choices": []}), "does not speak"),
        (lambda _: (200, b" " * 1_100_000), "without end"),
    ],
)
def test_a_server_that_hangs_dies_or_babbles_is_a_clear_failure(mishap, message):
    with FakeOpenAI(mishap) as server, pytest.raises(ModelError, match=message):
        engine(server.url, timeout=1).ask(ASK, {"type": "object"}, max_tokens=9)


@pytest.mark.parametrize(
    "typed", ["127.0.0.1:80", "http://0.0.0.0:80/v1/", " HTTP://127.0.0.1:80/v1/chat/completions"]
)
def test_an_address_is_the_same_however_it_is_typed(typed):
    assert api_url(typed) == "http://127.0.0.1:80/v1"


@pytest.mark.parametrize("typed", ["", "localhost:port", "http://me:key@localhost"])
def test_a_bad_address_shows_a_good_one(typed):
    with pytest.raises(ModelError, match="like url ="):
        api_url(typed)
