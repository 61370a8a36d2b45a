import json
import shutil
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from byline import home, starter
from byline.config.sources import SourceSettings
from byline.desk.desk import Desk
from byline.errors import FetchError
from byline.records.runs import Run
from byline.records.written import Draft
from byline.run import STATIONS, only_polls, run_stations
from byline.status import day_report
from tests.fakes.drafts import add_draft
from tests.fakes.news import BYLINE, files_in, new_desk, spawn

HUMAN_BLOG = '[outlets.blog]\nkind = "jekyll"\n'


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def test_news_becomes_a_post_only_once_it_is_approved(tmp_path, news, byline):
    desk = new_desk(tmp_path / "mon bureau à côté", news, HUMAN_BLOG)
    code, out, _ = byline("--desk", desk, "run")
    assert code == 0
    assert "2 drafts wait for you. Next: byline review" in out
    assert not list(desk.glob("site/_posts/*"))
    draft = rows(byline("--desk", desk, "drafts", "--json")[1])[0]
    assert byline("--desk", desk, "approve", draft["id"][:8], "--now")[0] == 0
    (post,) = desk.glob("site/_posts/*")
    assert draft["sources"][0] in post.read_text(encoding="utf-8")
    assert "The record holds" in byline("--desk", desk, "verify")[1]
    status = byline("--desk", desk, "status")[1]
    assert "1 post went out" in status
    assert "would have passed 1 draft that you judged; you rejected 0" in status


def test_a_post_at_two_outlets_counts_once(tmp_path, news, byline):
    desk = new_desk(tmp_path / "desk", news, f'{HUMAN_BLOG}[outlets.paste]\nkind = "text"\n')
    byline("run", "--desk", desk)
    draft = rows(byline("drafts", f"--desk={desk}", "--json")[1])[0]
    assert byline("approve", draft["id"], "--desk", desk, "--now")[1].count("Published on") == 2
    assert "1 post went out" in byline("status", "--desk", desk)[1]


def test_a_story_id_given_for_a_draft_names_the_draft(tmp_path, news, byline):
    desk = new_desk(tmp_path / "desk", news, HUMAN_BLOG)
    byline("--desk", desk, "run")
    with Desk(desk) as opened:
        draft = opened.latest(Draft)
    code, _, err = byline("--desk", desk, "approve", draft.stories[0][:8])
    assert (code, f"its draft is {draft.id[:8]}" in err) == (1, True)


def test_a_broken_day_points_to_the_doctor(tmp_path, news, byline):
    def collect(desk, report):
        raise FetchError("the line is down")

    desk = new_desk(tmp_path / "desk", news)
    with Desk(desk) as opened:
        run_stations(opened, {"collect": collect}, trial=True)
    out = byline("--desk", desk, "status")[1]
    assert ("byline doctor" in out, "Nothing needs you" in out) == (True, False)


def test_deleting_the_index_changes_no_answer_and_an_idle_run_no_file(tmp_path, news, byline):
    def answers():
        return [
            byline("--desk", desk, name, "--json")[1] for name in ("stories", "facts", "drafts")
        ]

    desk = new_desk(tmp_path / "desk", news)
    byline("--desk", desk, "run")
    before, files = answers(), files_in(desk)
    assert all(before)
    shutil.rmtree(home.cache_folder())
    assert answers() == before
    assert byline("--desk", desk, "run")[0] == 0
    assert files_in(desk) == files


def test_an_idle_run_loads_no_model(tmp_path, news):
    desk = new_desk(tmp_path / "desk", news)
    spawn(desk, "run", check=True)
    traced = [sys.executable, "-X", "importtime", *BYLINE[1:], "--desk", desk, "run"]
    imported = subprocess.run(traced, capture_output=True, text=True, check=True).stderr
    assert " aiohttp\n" in imported
    assert not [
        name for name in ("numpy", "onnxruntime", "trafilatura") if f" {name}\n" in imported
    ]


@pytest.fixture
def first_run(tmp_path, byline, monkeypatch, closed_port):
    # Plain http on loopback is refused unasked, so nothing is dialled.
    feed = SourceSettings(url=f"http://127.0.0.1:{closed_port}/feed")
    monkeypatch.setattr(starter, "FEEDS", (feed,))
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "home")
    monkeypatch.chdir(tmp_path)
    return byline("run")


def test_run_with_no_desk_makes_one_that_is_found_from_any_folder(tmp_path, byline, first_run):
    code, _, err = first_run
    assert f"Made a desk in {tmp_path / 'home' / 'byline-desk'}" in err
    assert (code, "collect failed" in err) == (1, True)
    assert "broken" in byline("status")[1]


def test_init_takes_over_the_desk_of_a_first_run_but_for_no_auto_gate(tmp_path, byline, first_run):
    assert "is a desk already" in byline("init", "--yes", "--preset", "autopilot")[2]
    flags = ("--yes", "--engine", "quotes", "--interest", "tides", "--post-to", "hugo")
    assert byline("init", *flags)[0] == 0
    with Desk(tmp_path / "home" / "byline-desk") as desk:
        assert (desk.settings.interests, desk.count(Run)) == (("tides",), 1)
        assert (desk.path / desk.settings.outlets["hugo"].path / "hugo.toml").exists()
    assert "is a desk already" in byline("init", *flags)[2]


def test_init_never_replaces_settings_that_the_owner_changed(tmp_path, byline, first_run):
    with (tmp_path / "home/byline-desk/byline.toml").open("a", encoding="utf-8") as settings:
        settings.write("# mine\n")
    assert "is a desk already" in byline("init", "--yes")[2]


def test_a_failure_is_recorded_once_a_day_and_the_next_station_still_runs(make_desk):
    def broken(desk, report):
        raise FetchError("every source failed")

    desk, ran = make_desk(), []
    stations = {"collect": broken, "write": lambda *_: ran.append(1)}
    assert day_report(desk).outcome == "idle"
    for _ in range(3):
        run_stations(desk, stations, quiet=True)
    assert (desk.count(Run), len(ran), day_report(desk).outcome) == (1, 3, "broken")
    run_stations(desk, {"collect": lambda *_: None}, quiet=True)
    assert (desk.count(Run), day_report(desk).outcome) == (2, "quiet")
    desk.clock += timedelta(days=1)
    run_stations(desk, {"collect": lambda *_: None}, quiet=True)
    assert (desk.count(Run), day_report(desk).outcome) == (2, "quiet")


def test_an_interrupted_run_leaves_its_record(make_desk):
    def interrupted(desk, report):
        raise KeyboardInterrupt

    desk = make_desk()
    with pytest.raises(KeyboardInterrupt):
        run_stations(desk, {"write": interrupted})
    assert "interrupted" in desk.latest(Run).passes[0].error


def test_with_digest_at_only_the_first_run_after_it_works(make_desk):
    desk = make_desk('digest_at = "07:00"')
    assert only_polls(desk)
    desk.clock += timedelta(hours=1)
    assert not only_polls(desk)
    add_draft(desk, "Edited", shape="digest", replaces="yesterday's")
    assert not only_polls(desk)
    add_draft(desk, shape="digest")
    assert only_polls(desk)


def test_a_post_left_unwritten_is_still_written_after_the_digest(make_desk):
    desk = make_desk(f'digest_at = "05:00"\nwriter.engine = "quotes"\n{HUMAN_BLOG}')
    add_draft(desk, shape="digest")
    run_stations(desk, {"write": STATIONS["write"]}, quiet=True)
    assert desk.count(Draft, shape="post") == 1


def test_a_fault_in_one_station_stops_no_other_and_its_words_stay_out_of_the_journal(
    make_desk, capsys
):
    def faulty(desk, report):
        raise ValueError("hush-hush")

    desk, ran = make_desk(), []
    collected, _ = run_stations(desk, {"collect": faulty, "publish": lambda *_: ran.append(1)})
    assert (ran, "ValueError" in collected.error) == ([1], True)
    assert "Traceback" in capsys.readouterr().err
    assert b"hush" not in b"".join(files_in(desk.path).values())


def test_a_live_desk_refuses_a_set_clock_only_for_writing(tmp_path, news, byline):
    desk = new_desk(tmp_path / "desk", news)
    with Desk(desk) as opened:
        opened.take_seat()
    dated = ("--desk", desk, "--as-of", datetime.now(UTC).isoformat())
    assert "--as-of would put false times" in byline(*dated, "run")[2]
    assert byline(*dated, "status")[0] == 0


def test_the_demo_shows_posts_with_evidence_and_leaves_nothing(byline):
    code, out, _ = byline("demo")
    assert code == 0
    assert out.count(": published\nA post") == 2
    assert "Petrel 2" in out
    assert "press@" not in out
    assert not list(home.cache_folder().glob("desks/*"))
