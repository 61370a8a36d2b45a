import time
from datetime import timedelta

import pytest

from byline.publish.outlets import service
from byline.publish.outlets.base import NotSent, Unclear
from byline.publish.outlets.service import Service, retry_time
from tests.conftest import NOW
from tests.fakes.service import LoopbackServer


@pytest.fixture
def post(make_desk):
    def call(answer, token="very-secret"):
        with LoopbackServer() as server:
            server.answer = answer
            Service(make_desk(), "out", server.url).call("POST", "/", token=token, publishes=True)

    return call


@pytest.mark.parametrize(
    "status, failure",
    [
        (308, NotSent),
        (400, NotSent),
        (422, NotSent),
        (303, Unclear),
        (409, Unclear),
        (500, Unclear),
    ],
)
def test_only_a_plain_refusal_counts_as_not_sent_and_no_error_echoes_the_token(
    post, status, failure
):
    with pytest.raises(failure) as raised:
        post(lambda request: (status, {"error": f"bad {request.token}"}, {"Location": "/moved"}))
    assert "bad [hidden]" in str(raised.value)


def test_a_token_with_a_line_break_is_refused_unseen(post):
    with pytest.raises(NotSent, match="stray character") as raised:
        post(None, token="very\nsecret")
    assert "very" not in str(raised.value)


def test_a_timeout_after_the_request_has_left_is_unclear(post, monkeypatch):
    monkeypatch.setattr(service, "SECONDS", 0.1)
    with pytest.raises(Unclear, match="did not answer"):
        post(lambda _: time.sleep(0.4))


def test_an_enormous_reply_is_cut_off(post, monkeypatch):
    monkeypatch.setattr(service, "MAX_REPLY_BYTES", 100)
    with pytest.raises(Unclear, match="over 100 bytes"):
        post(lambda _: (200, b"x" * 101))


@pytest.mark.parametrize(
    "headers, wait",
    [
        ({"retry-after": "90"}, timedelta(seconds=90)),
        ({"retry-after": "Tue, 04 Mar 2031 07:00:00 GMT"}, timedelta(hours=1)),
        ({"retry-after": "99999999"}, timedelta(days=1)),
        ({"ratelimit-reset": "soon"}, None),
        ({}, None),
    ],
)
def test_a_rate_limits_end_is_read_and_bounded(headers, wait):
    assert retry_time(headers, NOW) == (wait and NOW + wait)
