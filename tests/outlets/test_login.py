import io
import threading

import httpx2
import pytest

from byline.publish.outlets import sign_in
from tests.fakes.bluesky import FakeBluesky
from tests.fakes.linkedin import FakeLinkedIn
from tests.fakes.mastodon import FakeMastodon
from tests.fakes.share_box import ShareBox
from tests.outlets.places import Place

BLOG = '# Mine.\n[outlets.blog]\nkind = "jekyll"\n\n[[sources]]\nurl = "https://tern.example/"\n'


@pytest.fixture
def login(byline, monkeypatch):
    monkeypatch.setenv("DISPLAY", ":none")
    monkeypatch.setattr("webbrowser.open", lambda url: None)

    def run(desk, *words, answers=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{a}\n" for a in answers)))
        code, out, err = byline("--desk", desk.path, "login", *words)
        desk.refresh()
        return code, out + err

    return run


def test_a_new_mastodon_outlet_is_added_with_its_publisher_and_no_secret(login, make_desk):
    desk = make_desk(BLOG)
    with FakeMastodon() as server:
        code, said = login(desk, "Mastodon", answers=[server.url, server.CODE])
    written = desk.settings_file.read_text(encoding="utf-8")
    assert code == 0 and "as @ada" in said
    assert list(desk.settings.outlets) == ["blog", "mastodon"]
    assert (desk.settings.outlets["mastodon"].gate, desk.settings.publishers) == ("human", ["here"])
    assert "# Mine." in written and server.token not in written + said


def test_a_bluesky_sign_in_is_the_session_that_runs_then_use(login, make_desk):
    desk = make_desk()
    with FakeBluesky() as server:
        login(desk, "bluesky", "--url", server.url, answers=["@Ada.test", server.password])
        Place(desk).outlet.check()
    assert server.logins == 1


def test_a_refused_password_changes_nothing(login, make_desk):
    desk = make_desk(BLOG)
    with FakeBluesky() as server:
        code, said = login(desk, "bluesky", "--url", server.url, answers=["ada.test", "guess"])
    assert code == 1 and "Invalid identifier or password" in said
    assert desk.settings_file.read_text(encoding="utf-8") == BLOG


def test_linkedin_comes_back_through_the_browser_and_renews_with_no_typing(
    login, make_desk, monkeypatch
):
    def browse(url):
        options = {"follow_redirects": True, "trust_env": False}
        threading.Thread(target=httpx2.get, args=(url,), kwargs=options).start()

    monkeypatch.setattr(sign_in, "CALLBACK_PORT", 0)
    monkeypatch.setattr("webbrowser.open", browse)
    with FakeLinkedIn() as server:
        desk = make_desk(server.toml("work"))
        for answers in (["app", "app-secret"], [""]):
            server.expire_token()
            code, said = login(desk, "linkedin", answers=answers)
            assert code == 0 and "Signed in to work as Ada Quill" in said
            assert "app-secret" not in said and "The token ends on" in said
            Place(desk).outlet.check()


@pytest.mark.parametrize("fake", [FakeMastodon, FakeLinkedIn])
def test_a_pasted_token_replaces_the_old_one_only_if_it_works(login, make_desk, fake):
    with fake() as server:
        desk = make_desk(server.toml("out"))
        assert login(desk, "out", "--token", answers=[server.token])[0] == 0
        assert login(desk, "out", "--token", answers=["mistyped"])[0] == 1
        Place(desk).outlet.check()


def test_the_browser_route_states_the_terms_and_needs_a_yes(login, make_desk):
    with ShareBox() as server:
        code, said = login(make_desk(server.toml()), "linkedin-browser", answers=[""])
    assert code == 1 and "forbids" in said and "byline login linkedin" in said
    assert server.requests == []


@pytest.mark.parametrize(
    "words, message",
    [
        (["blog"], "needs no sign-in"),
        (["myspace"], "to add one, name linkedin"),
        (["mastodon", "--url", "http://example.social"], "only over https"),
        (["bluesky", "--handle", "ada"], "in full"),
        (["mastodon"], "nothing was given"),
    ],
)
def test_a_mistake_is_named(login, make_desk, words, message):
    code, said = login(make_desk(BLOG), *words)
    assert code == 1 and message in said


def test_an_outlet_is_not_pointed_elsewhere_by_a_sign_in(login, make_desk):
    with FakeBluesky() as old, FakeBluesky() as new:
        code, said = login(make_desk(old.toml()), "bluesky", "--url", new.url, answers=["x"])
    assert code == 1 and "another account" in said
    assert old.requests == new.requests == []
