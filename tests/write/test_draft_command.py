import pytest

from byline.records.chosen import Story
from byline.records.runs import Run
from byline.records.written import Draft
from tests import parts
from tests.fakes.web import LOOPBACK, Site, article
from tests.write.scripts import QUOTING, run

PAIR = '[machines.here]\nroles = ["collect"]\n[machines.study]\nroles = ["write", "publish"]\n'


@pytest.fixture
def page():
    parts.hub_models()
    with Site() as site:
        yield site.put("/battery", article("Harbour Works opens a tidal battery at Port Elwin"))


@pytest.mark.real
def test_a_page_is_written_about_once(make_desk, byline, page):
    desk = make_desk(LOOPBACK + QUOTING)
    for _ in range(2):
        code, out, _ = byline("--desk", desk.path, "draft", page)
        assert (code, "120 megawatt hours" in out) == (0, True)
    desk.refresh()
    assert desk.count(Draft) == 1
    assert "written earlier" in out


@pytest.mark.real
def test_a_mistyped_address_is_no_broken_day(make_desk, byline, page):
    desk = make_desk(LOOPBACK + QUOTING)
    assert "404" in byline("--desk", desk.path, "draft", page + "x")[2]
    desk.refresh()
    assert not desk.count(Run)


@pytest.mark.real
def test_on_a_machine_that_only_collects_the_story_waits_for_the_writer(make_desk, byline, page):
    desk = make_desk(LOOPBACK + QUOTING + PAIR)
    assert "will draft it" in byline("--desk", desk.path, "draft", page)[1]
    writer = make_desk(None, machine="study")
    writer.clock = writer.latest(Story).at
    assert run(writer).counts["drafts"] == 1


def test_a_machine_that_only_writes_fetches_nothing(make_desk, byline, monkeypatch):
    monkeypatch.setenv("BYLINE_MACHINE", "study")
    with Site() as site:
        code, _, error = byline("--desk", make_desk(LOOPBACK + PAIR).path, "draft", site.origin)
    assert (bool(code), site.visits) == (True, [])
    assert "run it on here" in error


def test_a_saved_file_is_not_taken_for_a_host(make_desk, byline):
    desk = make_desk()
    assert "is a file" in byline("--desk", desk.path, "draft", desk.settings_file)[2]
