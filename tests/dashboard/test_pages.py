import re
import socket
import subprocess
import sys
import urllib.request
from datetime import timedelta

import pytest
from starlette.testclient import TestClient

from byline.dashboard.app import PAGES, make_app
from byline.gate import verdicts
from byline.gate.standing import standing
from byline.records.chosen import Fact
from byline.records.gathered import Snapshot
from byline.records.runs import Pass, Run
from tests.dashboard.filled import SETTINGS, fill
from tests.fakes.drafts import LIMIT, add_draft, leaving_out


@pytest.fixture
def desk(make_desk):
    return make_desk(SETTINGS)


@pytest.fixture
def client(desk):
    return TestClient(make_app(desk), "http://127.0.0.1:8740")


def contents(folder):
    return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in folder.rglob("*")}


def saved_text_file(desk, draft):
    fact = desk.get(Fact, draft.cited()[0])
    return desk.snapshots.own_path(desk.get(Snapshot, fact.snapshot).text)


def test_every_link_works_on_a_read_only_desk_and_nothing_is_written(desk, client):
    fill(desk)
    desk.index.database.discard()
    paths = [desk.path, *desk.path.rglob("*")]
    for path in paths:
        path.chmod(0o555)
    before, seen, ahead = contents(desk.path), set(), {"/"}
    while ahead:
        seen.add(address := ahead.pop())
        response = client.get(address)
        assert response.status_code == 200, address
        assert not re.search('<img|<script>|javascript:[^<]*"', response.text), address
        links = re.findall(r'<a [^>]*?href="(/[^"#]*)', response.text)
        ahead |= {link for link in links if not re.search(r"day=|story[1-3]", link)} - seen
    assert contents(desk.path) == before
    assert {re.sub(r"(?<=s/).+|\?.*", "", one) for one in seen} == {p.split("{")[0] for p in PAGES}
    for path in paths:
        path.chmod(0o755)


@pytest.mark.parametrize("method", ["POST", "PUT", "PATCH", "DELETE"])
def test_no_route_takes_a_change(client, method):
    answers = {client.request(method, path).status_code for path in [*PAGES, "/static/desk.js"]}
    assert answers == {405}


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:9", 200), ("evil.example", 400), ("127.0.0.1.evil.example", 400), ("", 400)],
)
def test_a_foreign_host_is_refused(client, host, status):
    for path in ("/", "/static/desk.css"):
        assert client.get(path, headers={"Host": host}).status_code == status


def test_a_drafts_page_gives_the_limit_that_it_leaves_out(desk, client):
    page = client.get(f"/drafts/{leaving_out(desk, LIMIT).id}").text
    assert "on any phone sold before 2029" in page.partition("Not in the draft")[2]


def test_no_snapshot_file_is_served(desk, client):
    file = saved_text_file(desk, add_draft(desk)).relative_to(desk.path).as_posix()
    for path in (f"/{file}", f"/static/%2e%2e/{file}", "/static/%2e%2e/app.py"):
        assert client.get(path).status_code == 404


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/runs?page=0", 400),
        ("/runs?page=²", 400),
        ("/runs?page=" + "9" * 5000, 400),
        ("/stories?day=soon", 400),
        ("/?day=0001-01-01", 400),
        ("/?day=2999-01-01", 200),
        ("/drafts/none", 404),
        ('/facts?q="NEAR(*%00&page=999999', 200),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_odd_address_gets_a_page_that_explains(client, address, status):
    response = client.get(address)
    assert (response.status_code, "<h1>" in response.text) == (status, True)


def test_a_mistake_in_the_settings_is_shown_until_it_is_mended(desk, client):
    desk.settings_file.write_text("timezon = 1", encoding="utf-8")
    assert "timezon" in client.get("/").text
    desk.settings_file.write_text(SETTINGS, encoding="utf-8")
    assert client.get("/").status_code == 200


def test_the_queue_says_when_an_approved_post_can_leave(make_desk):
    desk = make_desk('outlets.blog = {kind = "jekyll", times = ["09:00"]}')
    verdicts.approve(desk, standing(desk, add_draft(desk)))
    page = TestClient(make_app(desk), "http://localhost").get("/queue").text
    assert "It leaves with the first run from today at 09:00" in page
    assert (" reject " in page, " approve " in page) == (True, False)


def test_the_queue_says_why_an_approved_post_cannot_leave(make_desk):
    desk = make_desk('outlets.blog = {kind = "jekyll", push = true}')
    verdicts.approve(desk, standing(desk, add_draft(desk)))
    assert "It cannot leave" in TestClient(make_app(desk), "http://localhost").get("/queue").text


def test_a_quiet_day_and_a_broken_one_look_different(desk, client):
    desk.append(Run((Pass("collect", 1, {}),)))
    yesterday = desk.clock.date()
    desk.clock += timedelta(days=1)
    desk.append(Run((Pass("collect", 1, {}, error="there is no network"),)))
    assert "<h1>A quiet day" in client.get(f"/?day={yesterday}").text
    assert re.search("<h1>A broken day.*there is no network", client.get("/").text, re.DOTALL)


@pytest.mark.parametrize(("content", "cause"), [(b"other", "altered"), (None, "not on this")])
def test_a_quote_is_never_highlighted_without_its_saved_text(desk, client, content, cause):
    draft = add_draft(desk)
    file = saved_text_file(desk, draft)
    file.write_bytes(content) if content else file.unlink()
    for address in (f"/drafts/{draft.id}", f"/facts/{draft.cited()[0]}"):
        page = client.get(address).text
        assert (cause in page, "<mark" in page) == (True, False)


def test_an_export_stands_alone_and_keeps_private_things_out(desk, byline, tmp_path):
    drafts = fill(desk)
    for part in ("published", "rejected", "hostile"):
        code, out, _ = byline("--desk", desk.path, "export", drafts[part].id[:6], "-o", tmp_path)
        page = (tmp_path / f"evidence-{drafts[part].id[:8]}.html").read_text(encoding="utf-8")
        assert (code, out.strip().endswith(".html")) == (0, True)
        assert page.count("<mark>") == len(drafts[part].cited())
        assert not re.search(r'<script|<link|<img|url\(|href="/|last week', page)
        assert str(desk.path) not in page


def test_an_export_cannot_replace_the_settings(desk, byline):
    code, _, err = byline(
        "--desk", desk.path, "export", add_draft(desk).id, "-o", desk.settings_file
    )
    assert (code, ".html" in err) == (1, True)


def test_the_command_serves_on_loopback(desk):
    command = [sys.executable, "-m", "byline", "--desk", desk.path, "dashboard", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            url = server.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            with urllib.request.urlopen(url) as response:
                assert b"Nothing has run" in response.read()
        finally:
            server.terminate()


def test_a_port_in_use_is_named(desk, byline):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, err = byline("--desk", desk.path, "dashboard", "--port", taken.getsockname()[1])
    assert (code, "another --port" in err) == (1, True)
