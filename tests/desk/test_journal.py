import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from byline import home
from byline.desk import journal
from byline.desk.desk import Desk, DeskBusy
from byline.errors import DeskError
from byline.records.chosen import Fact, Story
from byline.records.gathered import Item
from byline.records.written import Draft, Skip
from tests.conftest import NOW
from tests.fakes.drafts import add_draft, item


def ids(desk):
    return [one.id for one in desk.find(Item)]


def first_file(desk):
    return desk.path / "journal/here/000001.jsonl"


@given(st.text())
def test_any_text_makes_one_line_that_reads_back(title):
    line = journal.encode(replace(item(1, title), v=1, seq=1, tick=1))
    assert line.splitlines() == [line[:-1]]
    assert journal.is_intact(line[:-1])
    assert journal.decode(line).title == title


def test_a_crash_at_any_byte_keeps_every_whole_record_and_writing_goes_on(make_desk):
    desk = make_desk()
    desk.append(item(1), item(2))
    whole = first_file(desk).read_bytes()
    for cut in range(0, len(whole), 23):
        shutil.rmtree(desk.path / "journal/here")
        first_file(desk).parent.mkdir()
        first_file(desk).write_bytes(whole[:cut])
        desk.append(item(3))
        assert ids(desk) == [*["1", "2"][: max(0, whole[:cut].count(b"\n") - 1)], "3"]
        assert first_file(desk).read_bytes().startswith(whole[:cut])
        assert desk.faults() == []


def test_a_full_file_starts_the_next(make_desk, monkeypatch):
    monkeypatch.setattr(journal, "FULL_BYTES", 1000)
    desk = make_desk()
    desk.append(*map(item, range(20)))
    assert len(list(desk.journal.files())) > 3
    assert ids(desk) == [str(n) for n in range(20)]
    assert desk.faults() == []


def test_sequence_orders_records_when_the_clock_jumps_back(make_desk):
    desk = make_desk()
    desk.append(Skip("story", "first"), item(1))
    desk.clock -= timedelta(days=400)
    desk.append(Skip("story", "second"), item(2))
    assert ids(desk) == ["1", "2"]
    assert [skip.reason for skip in desk.find(Skip)] == ["second"]


@pytest.mark.parametrize("harm", ["delete", "garble", "hollow", "scratch"])
def test_harming_the_index_changes_no_answer(make_desk, harm):
    def answers(desk):
        return desk.find(Draft), desk.find(Story, decision="chosen"), desk.search(Fact, "language")

    desk = make_desk()
    add_draft(desk)
    before = answers(desk)
    assert all(before)
    desk.cache.put("space", "key", 1)
    desk.close()
    for path in home.cache_folder().rglob("*.sqlite"):
        content = path.read_bytes()
        path.unlink()
        if harm == "scratch":
            path.write_bytes(
                content.replace(b'{"type":"draft"', b"x" * 15).replace(b"space", b"xxxxx")
            )
        elif harm != "delete":
            kept = content[:8192] if harm == "hollow" else b""
            path.write_bytes(kept.ljust(len(content), b"x"))
    reopened = make_desk(None)
    assert answers(reopened) == before
    assert reopened.cache.get("space", "key", int) is None


def test_a_rewritten_file_rebuilds_the_index_and_empties_the_cache(make_desk):
    desk = make_desk()
    desk.append(item(1))
    backup = first_file(desk).read_bytes()
    desk.append(item(2))
    desk.cache.put("etags", "feed", "abc")
    first_file(desk).write_bytes(backup)
    desk.refresh()
    assert ids(desk) == ["1"]
    assert desk.cache.get("etags", "feed", str) is None


def test_line_ends_changed_by_git_alter_nothing(make_desk):
    desk = make_desk()
    desk.append(item(1))
    first_file(desk).write_bytes(first_file(desk).read_bytes().replace(b"\n", b"\r\n"))
    desk.append(item(2))
    assert (ids(desk), desk.faults()) == (["1", "2"], [])


@pytest.mark.parametrize(
    ("old", "new", "kinds", "readable"),
    [
        (b"Second", b"Forged", ["altered"], ["1", "2", "3"]),
        (b'"Second"', b"Second", ["damaged", "gap"], ["1", "3"]),
        (
            b'"v":1,"machine":"here","seq":3',
            b'"v":2,"machine":"here","seq":3',
            ["newer"],
            ["1", "3"],
        ),
        (b'"item","id":"2"', b'"podcast","id":"2"', ["newer"], ["1", "3"]),
    ],
)
def test_a_bad_line_is_named_and_the_rest_still_reads(make_desk, old, new, kinds, readable):
    desk = make_desk()
    desk.append(item(1), item(2, "Second"), item(3))
    first_file(desk).write_bytes(first_file(desk).read_bytes().replace(old, new))
    desk.index.rebuild()
    assert [fault.kind for fault in desk.faults()] == kinds
    assert "line 3 of journal/here/000001.jsonl" in desk.faults()[0].message
    assert ids(desk) == readable


def test_queries_combine_time_lookups_and_pages(make_desk):
    desk = make_desk()
    for number in range(6):
        desk.clock = NOW + timedelta(days=number)
        desk.append(item(number))
    urls = [item(number).url for number in (1, 4, 5)]
    assert [one.id for one in desk.find(Item, url=urls, until=desk.clock)] == ["1", "4"]
    assert desk.count(Item, since=NOW + timedelta(days=2), url=urls) == 2
    assert [one.id for one in desk.find(Item, newest_first=True, limit=2, offset=1)] == ["4", "3"]
    assert desk.search(Fact, '" OR * NEAR(') == []


def test_a_second_run_is_refused(make_desk):
    with make_desk().one_run(), pytest.raises(DeskBusy), make_desk(None).one_run():
        pass


def test_a_second_computer_under_one_name_is_refused_until_it_takes_over(make_desk, monkeypatch):
    desk = make_desk()
    desk.append(item(1))
    monkeypatch.setenv("BYLINE_COMPUTER", "another")
    with pytest.raises(DeskError, match="another computer"):
        desk.append(item(2))
    desk.take_seat(take_over=True)
    desk.append(item(2))
    monkeypatch.delenv("BYLINE_COMPUTER")
    with pytest.raises(DeskError, match="another computer"):
        desk.append(item(3))
    assert ids(desk) == ["1", "2"]


def test_only_a_new_desk_can_become_a_replay_and_it_stays_one(make_desk):
    live, fresh = make_desk(folder="live"), make_desk(folder="fresh")
    live.append(item(1))
    with Desk(live.path, NOW) as dated, pytest.raises(DeskError, match="--as-of"):
        dated.append(item(2))
    with Desk(fresh.path, NOW) as dated:
        dated.append(item(1))
    fresh.refresh()
    assert fresh.is_replay
    assert not live.is_replay


def test_a_day_follows_daylight_saving(make_desk):
    start, end = make_desk('timezone = "Europe/Paris"').day_of(NOW.replace(day=30))
    assert end - start == timedelta(hours=23)


def test_two_writers_at_once_lose_and_repeat_nothing(make_desk):
    desks = [make_desk(), make_desk(None)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: desks[number % 2].append(item(number)), range(40)))
    desks[0].refresh()
    assert (sorted(map(int, ids(desks[0]))), desks[0].faults()) == (list(range(40)), [])
