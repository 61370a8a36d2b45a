import io
import re
import sys

import pytest

from byline import starter
from byline.config.load import load_settings
from byline.setup import interview
from tests.fakes.news import INTERESTS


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


def test_autopilot_pins_the_model_and_says_that_nobody_approves(tmp_path, byline, monkeypatch):
    monkeypatch.setattr(interview, "_ollama_models", lambda: ["wren:3b", "older:1b"])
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
    from byline.cli.demo import preview
    from tests.fakes.news import AUTO_BLOG, new_desk

    preview(new_desk(tmp_path / "desk", news, AUTO_BLOG + machines))
    assert "Petrel 2" in capsys.readouterr().out
    assert not (tmp_path / "desk/site").exists()
    assert (tmp_path / "desk/journal").exists() != bool(machines)
