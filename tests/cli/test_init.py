import io
import re
import sys
import tomllib
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partialmethod

import pytest

from byline import starter
from byline.cli.demo import preview
from byline.config.edit import editing
from byline.config.load import load_settings
from byline.config.sources import FetchSettings
from byline.desk.desk import Desk
from byline.publish.outlets.linkedin_browser import LinkedInBrowser
from byline.setup import interview, origins
from tests import parts
from tests.blog.repos import clone, files_in, git, make_remote
from tests.fakes.linkedin import FakeLinkedIn
from tests.fakes.news import AUTO_BLOG, INTERESTS, new_desk
from tests.fakes.share_box import ShareBox
from tests.fakes.web import Site, rss

HEADLESS_SIGN_IN = partialmethod(LinkedInBrowser.sign_in, visible=False)


def settings_of(desk):
    return load_settings(desk / "byline.toml")


def point_at(desk, news):
    """The preset as it was made, with invented news in place of its sources."""
    text = (desk / "byline.toml").read_text(encoding="utf-8").split("[[sources]]")[0]
    text = re.sub(r"interests = .*\n", INTERESTS, text)
    if "[fetch]\n" in text:
        fetch, news = news.removeprefix("[fetch]\n").split("[embedding]")
        text, news = text.replace("[fetch]\n", f"[fetch]\n{fetch}"), f"[embedding]{news}"
    (desk / "byline.toml").write_text(text + news, encoding="utf-8")


def test_the_default_desk_has_starter_feeds_and_a_blog_under_the_human_gate(tmp_path, byline):
    code, out, _ = byline("init", tmp_path / "desk", "--yes")
    settings = settings_of(tmp_path / "desk")
    assert code == 0
    assert settings.sources == starter.FEEDS
    assert (settings.outlets["blog"].kind, settings.outlets["blog"].gate) == ("jekyll", "human")
    assert (tmp_path / "desk/site/_config.yml").exists()
    assert "GB" in out
    assert "is a desk already" in byline("init", tmp_path / "desk", "--yes")[2]


def test_answers_become_settings_and_stay_text(tmp_path, byline, monkeypatch):
    answers = 'Vélo "urbain", 数据库\nbikes.example/feed\nHugo, text\nn\nn\n'
    monkeypatch.setattr(sys, "stdin", io.StringIO(answers))
    code, _, err = byline("init", tmp_path)
    settings = settings_of(tmp_path)
    assert code == 0
    assert settings.interests == ('Vélo "urbain"', "数据库")
    assert [source.url for source in settings.sources] == ["https://bikes.example/feed"]
    assert [outlet.kind for outlet in settings.outlets.values()] == ["hugo", "text"]
    assert "GB to download" in err
    assert "Preview today's posts?" in err


def test_a_bad_answer_leaves_no_half_made_desk(tmp_path, byline):
    for flags in (["--timezone", "Mars/Olympus"], ["--post-to", "fax"], ["--opml", "absent"]):
        assert byline("init", tmp_path / "desk", "--yes", *flags)[0] == 1
    assert not (tmp_path / "desk").exists()


def test_a_mistyped_opml_file_is_not_taken_for_a_site(tmp_path, byline, monkeypatch):
    monkeypatch.setattr(interview, "_feed_of", pytest.fail)
    monkeypatch.setattr(sys, "stdin", io.StringIO("bikes\nabsent.opml\n"))
    code, _, err = byline("init", tmp_path)
    assert (code, "absent.opml" in err) == (1, True)


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def test_a_slip_at_the_keyboard_is_asked_again_and_loses_no_answer(tmp_path, byline, monkeypatch):
    opml = tmp_path / "my feeds.opml"
    opml.write_text('<opml><body><outline xmlUrl="https://a.example/f"/></body></opml>', "utf-8")
    dragged = opml.as_posix().replace(" ", "\\ ")
    typed = f"bikes\nabsent.opml\n{dragged}\nwordpress\nhugo text\nn\n"
    monkeypatch.setattr(sys, "stdin", Keyboard(typed))
    code, out, err = byline("init", tmp_path / "desk", "--engine", "quotes")
    settings = settings_of(tmp_path / "desk")
    assert (code, err.count("That did not work")) == (0, 2)
    assert (settings.interests, settings.sources[0].url) == (("bikes",), "https://a.example/f")
    assert [outlet.kind for outlet in settings.outlets.values()] == ["hugo", "text"]
    assert "hugo server" in out


def test_ctrl_d_at_a_question_makes_no_desk(tmp_path, byline, monkeypatch):
    monkeypatch.setattr("byline.cli.demo.preview", pytest.fail)
    monkeypatch.setattr(sys, "stdin", Keyboard())
    assert byline("init", tmp_path / "desk")[0] == 130
    assert not (tmp_path / "desk").exists()


def test_autopilot_pins_the_model_and_says_that_nobody_approves(tmp_path, byline, monkeypatch):
    monkeypatch.setattr(interview, "_ollama_models", lambda url: ["wren:3b", "older:1b"])
    out = byline("init", tmp_path, "--preset", "autopilot", "--yes")[1]
    settings = settings_of(tmp_path)
    linkedin = settings.outlets["linkedin"]
    assert (settings.writer.engine, settings.writer.model) == ("ollama", "wren:3b")
    assert (linkedin.gate, linkedin.per_day, len(linkedin.times)) == ("auto", 2, 2)
    assert "Nobody will approve these posts" in out


def test_the_blog_preset_sets_baseurl_and_warns_of_private_minutes(tmp_path, byline):
    flags = ("--repository", "Ada/notes", "--install-url", "https://code.example/byline.git@v1")
    out = byline("init", tmp_path, "--preset", "blog", "--yes", *flags)[1]
    assert 'baseurl: "/notes"' in (tmp_path / "site/_config.yml").read_text(encoding="utf-8")
    assert "byline.git@v1" in (tmp_path / ".github/workflows/byline.yml").read_text("utf-8")
    assert {source.kind for source in settings_of(tmp_path).sources} == {"feed", "seed"}
    assert "Settings > Pages" in out
    assert "free minutes" in out


def test_a_blog_whose_byline_has_no_known_address_says_so_and_invents_none(
    tmp_path, byline, monkeypatch
):
    monkeypatch.setattr(origins, "installed_from", lambda: "")
    assert "1. Set INSTALL_URL" in byline("init", tmp_path, "--preset", "blog", "--yes")[1]
    assert 'INSTALL_URL: ""' in (tmp_path / ".github/workflows/byline.yml").read_text("utf-8")


def test_a_home_page_becomes_its_feed_or_gets_a_next_step(tmp_path, byline, monkeypatch):
    loopback = FetchSettings(delay=0, allow_hosts=("127.0.0.1",))
    monkeypatch.setattr(interview, "FetchSettings", lambda: loopback)
    with Site() as site, Site() as feedless:
        page = site.put("/", '<html><link type="application/rss+xml" href="/latest"></html>')
        feed, plain = site.put("/latest", rss()), feedless.put("/", "<html>Hello</html>")
        err = byline("init", tmp_path, "--yes", "--feed", page, "--feed", plain)[2]
    assert [source.url for source in settings_of(tmp_path).sources] == [feed, plain]
    assert f"byline sources remove {plain}" in err


def test_the_openai_engine_needs_its_server(tmp_path, byline):
    words = ("init", tmp_path, "--yes", "--engine", "openai")
    assert "add --url" in byline(*words)[2]
    assert "no key in it" in byline(*words, "--url", "http://ada:hush@attic:8080")[2]
    assert byline(*words, "--url", "attic:8080")[0] == 0
    assert settings_of(tmp_path).writer.url == "http://attic:8080/v1"


@pytest.fixture
def clock(monkeypatch):
    """clock("08:30") gives every desk that time of day in the zone `clock.zone`.

    It is about 06:00 there now, so the invented news is fresh whenever the test runs.
    """

    def set_time(time):
        hour, minute = map(int, time.split(":"))
        moment = six + timedelta(hours=hour - 6, minutes=minute)
        monkeypatch.setattr(Desk, "now", lambda _: moment)

    six = datetime.now(UTC).replace(minute=0, second=0, microsecond=0)
    set_time.zone = f"Etc/GMT{(six.hour - 6 + 12) % 24 - 12:+}"
    return set_time


def test_the_default_preset_runs_to_its_blog_once_approved(tmp_path, byline, news, monkeypatch):
    monkeypatch.chdir(tmp_path)
    byline("init", ".", "--yes")
    point_at(tmp_path, news)
    assert "2 drafts wait" in byline("run")[1]
    assert not list(tmp_path.glob("site/_posts/*"))
    byline("approve", byline("drafts")[1].split()[0])
    assert "1 post sent" in byline("run")[1]
    assert len(list(tmp_path.glob("site/_posts/*.md"))) == 1


@pytest.mark.parametrize(
    "route", ["linkedin", "text", pytest.param("linkedin-browser", marks=pytest.mark.real)]
)
def test_autopilot_posts_twice_a_day_at_its_times(
    tmp_path, byline, news, monkeypatch, clock, route
):
    def posts_by(time):
        clock(time)
        assert byline("run", "--scheduled")[0] == 0
        return len(server.texts if server else list(tmp_path.glob("paste/*.txt")))

    monkeypatch.chdir(tmp_path)
    flags = ("--post-to", route, "--engine", "quotes", "--timezone", clock.zone)
    byline("init", ".", "--preset", "autopilot", "--yes", *flags)
    point_at(tmp_path, news)
    with ExitStack() as stack:
        fake = {"linkedin": FakeLinkedIn, "linkedin-browser": ShareBox}.get(route)
        if server := fake and stack.enter_context(fake()):
            with editing(tmp_path / "byline.toml") as document:
                document["outlets"][route].update(
                    tomllib.loads(server.toml(route))["outlets"][route]
                )
            if route == "linkedin-browser":
                parts.program("chromium")
                monkeypatch.setattr(LinkedInBrowser, "sign_in", HEADLESS_SIGN_IN)
            answer = server.token if route == "linkedin" else "yes"
            monkeypatch.setattr(sys, "stdin", io.StringIO(f"{answer}\n"))
            assert byline("login", route, "--token")[0] == 0
        times = ("06:00", "08:30", "12:00", "15:30", "20:00")
        assert [posts_by(time) for time in times] == [0, 1, 1, 2, 2]


def test_the_blog_preset_pushes_one_digest_a_day(tmp_path, byline, news, monkeypatch, clock):
    def posts_by(time):
        clock(time)
        assert byline("--desk", desk, "run")[0] == 0
        return [name for name in files_in(remote) if "_posts" in name]

    remote = make_remote(tmp_path)
    desk = clone(remote, "notes")
    byline("init", desk, "--preset", "blog", "--yes", "--timezone", clock.zone)
    point_at(desk, news)
    git(desk, "add", ".")
    git(desk, "commit", "-m", "Start the blog")
    git(desk, "push", "-u", "origin", "main")
    monkeypatch.setenv("BYLINE_MACHINE", "github-actions")
    assert posts_by("06:45") == []
    (post,) = posts_by("07:00")
    assert posts_by("07:15") == [post]
    assert "## What I learned" in git(remote, "show", f"main:{post}")


def test_a_pair_carries_a_story_from_collector_to_outlet(tmp_path, byline, news, monkeypatch):
    def on(computer, *words):
        monkeypatch.setenv("BYLINE_HOME", str(tmp_path / computer))
        return byline("--desk", desk, *words)

    desk = tmp_path / "desk"
    monkeypatch.delenv("BYLINE_MACHINE")
    on("a", "init", "--preset", "pair", "--yes")
    point_at(desk, news)
    assert "byline join" in on("a", "run")[2]
    assert "OLLAMA_HOST" in on("a", "join", "Statler")[1]
    assert "another computer" in on("b", "join", "statler")[2]
    on("b", "join", "waldorf")
    assert "does not hold the write role" in on("a", "write")[2]
    assert "does not hold the collect role" in on("b", "collect")[2]
    assert on("a", "run")[0] == 0
    assert "2 drafts wait" in on("b", "run")[1]
    assert on("a", "approve", on("a", "drafts")[1].split()[0])[0] == 0
    assert "1 post sent" in on("b", "run")[1]
    assert [path.name for path in (desk / "snapshots").iterdir()] == ["statler"]


@pytest.mark.parametrize("machines", ["", '[machines.elsewhere]\nroles = ["collect"]\n'])
def test_a_preview_shows_posts_and_sends_none(tmp_path, news, capsys, machines):
    preview(new_desk(tmp_path / "desk", news, AUTO_BLOG + machines))
    assert "Petrel 2" in capsys.readouterr().out
    assert not (tmp_path / "desk/site").exists()
    assert (tmp_path / "desk/journal").exists() != bool(machines)


def test_a_preview_outlasts_an_outlet_that_the_new_settings_dropped(tmp_path, byline, news, capsys):
    desk = new_desk(tmp_path / "desk", news, AUTO_BLOG)
    byline("--desk", desk, "run")
    with editing(desk / "byline.toml") as document:
        document["outlets"] = {"paste": {"kind": "text"}}
    preview(desk)
    assert "Petrel 2" in capsys.readouterr().out


def test_a_computer_that_has_not_joined_is_told_to(tmp_path, byline):
    desk = tmp_path / "desk"
    byline("init", desk, "--preset", "pair", "--yes")
    assert "byline join" in byline("--desk", desk, "status")[1]
    assert "byline join" in byline("--desk", desk, "models", "fetch")[2]


def test_the_next_steps_name_the_folder_when_another_desk_is_nearer(tmp_path, byline, monkeypatch):
    (tmp_path / "byline.toml").touch()
    monkeypatch.chdir(tmp_path)
    assert f"Next, in {tmp_path / 'inner'}:" in byline("init", "inner", "--yes")[1]


def test_no_desk_is_made_where_jekyll_would_publish_its_record(tmp_path, byline):
    (tmp_path / "_config.yml").touch()
    for folder in (tmp_path, tmp_path / "desk"):
        assert "is a Jekyll site" in byline("init", folder, "--yes")[2]
    assert [path.name for path in tmp_path.iterdir()] == ["_config.yml"]
    assert byline("init", tmp_path / "_desk", "--yes")[0] == 0
