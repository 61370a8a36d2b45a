import io
import subprocess
import sys
from datetime import timedelta

import pytest

from byline import secrets
from byline.desk.desk import Desk
from byline.notify import notify
from byline.records.published import (
    Delivery,
    Doubt,
    Flag,
    Intent,
    Offer,
    Receipt,
    Rendition,
    Verdict,
)
from byline.records.runs import Failure, Pass
from byline.schedule.attempts import note_attempts
from tests.conftest import NOW
from tests.fakes.drafts import add_draft
from tests.fakes.inbox import TOKEN, Inbox

BLOG = 'outlets.blog.kind = "jekyll"\n'


@pytest.fixture
def inbox(monkeypatch):
    with Inbox() as server:
        monkeypatch.setenv("BYLINE_NOTIFY", server.address)
        yield server


def end_run(desk, station="collect", **outcome):
    passes = [Pass(station, 1, {}, **outcome)]
    note_attempts(desk, passes)
    notify(desk, passes)


def test_waiting_drafts_are_told_once_in_one_message_even_if_the_cache_is_lost(make_desk, inbox):
    desk = make_desk(BLOG)
    drafts = [add_draft(desk, name) for name in ("Petrel", "Skua")]
    end_run(desk)
    appended = desk.appended
    desk.cache.clear()
    end_run(desk)
    [message] = inbox.messages
    assert all(draft.headline.text in message and draft.id[:8] in message for draft in drafts)
    assert desk.appended == appended


def test_a_failed_delivery_is_tried_again_and_shows_no_token(make_desk, inbox, capsys, caplog):
    desk = make_desk(BLOG)
    add_draft(desk)
    inbox.status = 500
    end_run(desk)
    said = capsys.readouterr().err
    assert "did not take the message" in said
    assert TOKEN not in said + caplog.text
    inbox.status = 200
    end_run(desk)
    assert len(inbox.messages) == 1


def test_a_failed_station_is_told_again_only_after_it_has_recovered(make_desk, inbox):
    desk = make_desk()
    end_run(desk, "write", error="Ollama is down")
    end_run(desk, "publish")
    end_run(desk, "write", error="Ollama is still down")
    assert len(inbox.messages) == 1
    end_run(desk, "write")
    end_run(desk, "write", error="the model is gone")
    assert ["is down" in inbox.messages[0], "is gone" in inbox.messages[1]] == [True, True]


def test_a_refusing_outlet_is_told_once_between_two_posts(make_desk, inbox):
    desk = make_desk(BLOG)
    refusal = (Failure("blog", "the folder is full"),)
    for failures in (refusal, (), refusal):
        end_run(desk, "publish", failures=failures, error="nothing went out" * len(failures))
    assert len(inbox.messages) == 1
    desk.append(Receipt("intent", "draft", "blog", Delivery("", ())))
    end_run(desk, "publish", failures=refusal)
    assert len(inbox.messages) == 2


def test_an_unknown_outcome_and_a_changed_source_are_told_once(make_desk, inbox):
    desk = make_desk(BLOG)
    draft = add_draft(desk)
    rendition = Rendition(draft.id, "folder:site", ("text",))
    desk.append(Intent("one", "blog", rendition, draft.clean_urls, {}))
    end_run(desk)
    assert not any("byline resolve" in message for message in inbox.messages)
    inbox.messages.clear()
    desk.append(Doubt("one", "the reply was lost"))
    desk.append(Flag(draft.id, "fact", "the quote has gone from its page"))
    end_run(desk)
    end_run(desk)
    [message] = inbox.messages
    assert "byline resolve" in message
    assert "the quote has gone" in message


def test_a_draft_that_expires_is_told_only_if_it_was_approved(make_desk, inbox):
    desk = make_desk(BLOG)
    desk.append(Verdict("wanted", True), *(Offer(id_, (), "expired") for id_ in ("wanted", "idle")))
    end_run(desk)
    [message] = inbox.messages
    assert ("wanted" in message, "idle" in message) == (True, False)


def test_a_token_s_end_is_told_two_weeks_and_three_days_ahead(make_desk, inbox, monkeypatch):
    from byline.publish.outlets.linkedin import TOKEN as LINKEDIN

    monkeypatch.setattr(
        secrets, "get", lambda name, server="": {LINKEDIN: "t", "notify": inbox.address}.get(name)
    )
    ends = (NOW + timedelta(days=30)).date()
    desk = make_desk(
        f'notify.topics = ["tokens"]\noutlets.in = {{kind = "linkedin", token_ends = {ends}}}'
    )
    for day in range(30):
        desk.clock = NOW + timedelta(days=day)
        end_run(desk)
    early, late = inbox.messages
    assert ("14 days" in early, "3 days" in late, "byline login" in late) == (True, True, True)


def test_days_with_nothing_usable_are_told_once_a_spell(make_desk, inbox):
    desk = make_desk('notify.topics = ["quiet"]')
    desk.take_seat()
    told = []
    for day in range(12):
        desk.clock = NOW + timedelta(days=day)
        if day == 6:
            add_draft(desk)
        end_run(desk)
        told += [day] * (len(inbox.messages) - len(told))
    assert told == [3, 9]


@pytest.mark.parametrize(
    ("style", "live"), [("text", "@everyone"), ("html", "<b>"), ("markdown", "[here](")]
)
def test_a_headline_stays_text(make_desk, inbox, monkeypatch, style, live):
    monkeypatch.setenv("BYLINE_NOTIFY", f"{inbox.address}?format={style}")
    desk = make_desk(BLOG)
    add_draft(desk, "<b>Petrel</b> @everyone <!channel> [here](https://evil.example) \x1b[2J")
    end_run(desk)
    [message] = inbox.messages
    assert "Petrel" in message
    assert not any(text in message for text in (live, "<!channel>", "\x1b"))


def test_the_heartbeat_stops_while_any_station_is_failing(make_desk, inbox, monkeypatch):
    monkeypatch.setenv("BYLINE_HEARTBEAT", inbox.heartbeat)
    desk, pings = make_desk(), []
    for station, error in [("collect", ""), ("collect", "down"), ("publish", ""), ("collect", "")]:
        end_run(desk, station, error=error)
        pings.append(len(inbox.pings))
    assert pings == [1, 1, 1, 2]


def test_a_replay_desk_tells_nobody(make_desk, inbox, monkeypatch):
    monkeypatch.setenv("BYLINE_HEARTBEAT", inbox.heartbeat)
    with Desk(make_desk(BLOG).path, as_of=NOW) as desk:
        add_draft(desk)
        end_run(desk)
    assert (inbox.messages, inbox.pings) == ([], [])


def test_with_nothing_to_say_no_client_is_loaded(make_desk, inbox):
    script = (
        "import sys, pathlib, byline.desk.desk as d, byline.notify as n;"
        "n.notify(d.Desk(pathlib.Path(sys.argv[1])), [None]);"
        "sys.exit(bool({'apprise', 'httpx2', 'keyring'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script, make_desk(BLOG).path]).returncode == 0


def test_the_owner_sets_tests_and_removes_the_addresses(byline, inbox, monkeypatch):
    def typing(text, *words):
        monkeypatch.setattr(sys, "stdin", io.StringIO(text))
        return byline("notify", "set", *words)

    monkeypatch.delenv("BYLINE_NOTIFY")
    code, _, err = typing(f"nonsense://{TOKEN}")
    assert (code, TOKEN in err) == (1, False)
    assert typing(f'\ufeff"{inbox.address}"\r\n')[0] == 0
    assert typing(inbox.heartbeat, "--heartbeat")[0] == 0
    assert byline("notify", "test")[0] == 0
    assert (len(inbox.messages), inbox.pings) == (1, [f"/{TOKEN}"])
    byline("notify", "remove")
    inbox.status = 404
    code, _, err = byline("notify", "test")
    assert (code, "answered 404" in err, TOKEN in err) == (1, True, False)


def test_settings_that_stop_scheduled_runs_are_told_once_until_they_are_mended(
    make_desk, byline, inbox
):
    def wake(settings):
        desk.settings_file.write_text(settings, encoding="utf-8")
        return byline("--desk", desk.path, "run", "--scheduled")[0], len(inbox.messages)

    good = 'machines.here.roles = ["publish"]'
    desk, bad = make_desk(good), 'timezon = "UTC"'
    assert [wake(text) for text in (bad, bad, good, bad)] == [(1, 1), (1, 1), (0, 1), (1, 2)]
    assert "did you mean `timezone`" in inbox.messages[0]


def test_a_failed_station_is_not_told_as_a_stoppage_too(make_desk, byline, inbox):
    desk = make_desk(f'embedding.engine = "words"\n[[sources]]\nurl = "{inbox.url}/not-allowed"')
    assert byline("--desk", desk.path, "run", "--scheduled")[0] == 1
    [message] = inbox.messages
    assert "collect failed" in message


def test_the_demo_tells_nobody_and_sends_no_heartbeat(byline, inbox, monkeypatch):
    monkeypatch.setenv("BYLINE_HEARTBEAT", inbox.heartbeat)
    assert byline("demo")[0] == 0
    assert inbox.requests == []
