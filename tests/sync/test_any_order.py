"""A sync tool delivers the collector's files in any order, cut at any byte."""

import json
import os
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from byline.desk import journal
from byline.desk.desk import Desk
from byline.records.chosen import Fact, Story
from byline.records.gathered import Item, Snapshot
from byline.records.written import Draft, Skip
from byline.run import STATIONS, run_stations
from byline.verify import verify
from tests.fakes.news import files_in, new_desk

PAIR = """[outlets.blog]
kind = "jekyll"
[machines.statler]
roles = ["collect"]
[machines.waldorf]
roles = ["write", "publish"]
"""


@pytest.fixture
def collected(tmp_path, news, monkeypatch):
    monkeypatch.setattr(journal, "FULL_BYTES", 3000)
    folder = new_desk(tmp_path / "statler", news, PAIR)
    with Desk(folder, machine="statler") as desk:
        run_stations(desk, {"collect": STATIONS["collect"]}, quiet=True)
    return {path.relative_to(folder): content for path, content in files_in(folder).items()}


def deliver(folder, name, content):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content)


def writers_pass(folder):
    with Desk(folder, machine="waldorf") as desk:
        (one,) = run_stations(desk, {"write": STATIONS["write"]}, quiet=True)
        assert not one.error


def state(folder):
    with Desk(folder, machine="waldorf") as desk:
        assert verify(desk).breaks == []
        collectors = [desk.find(kind) for kind in (Item, Story, Snapshot, Fact, Skip)]
        return collectors, sorted(draft.id for draft in desk.find(Draft))


def test_any_order_and_any_prefix_end_in_the_same_state(collected, tmp_path_factory):
    def writer_with(deliveries):
        folder = tmp_path_factory.mktemp("waldorf")
        deliver(folder, "byline.toml", collected[settings_file])
        for name, content, then_run in deliveries:
            deliver(folder, name, content)
            if then_run:
                writers_pass(folder)
        writers_pass(folder)
        return state(folder)

    (settings_file,) = (name for name in collected if name.name == "byline.toml")
    names = sorted(set(collected) - {settings_file})
    expected = writer_with((name, collected[name], False) for name in names)
    assert len(expected[1]) == 2

    @settings(max_examples=12)
    @given(st.randoms(use_true_random=True))
    def ends_as_expected(chance):
        steps = names * 2
        chance.shuffle(steps)
        deliveries = []
        for position, name in enumerate(steps):
            content = collected[name]
            if name in steps[position + 1 :]:
                content = content[: chance.randrange(len(content))]
                name = chance.choice([name, name.with_name(f".syncthing.{name.name}.tmp")])
            deliveries.append((name, content, chance.random() < 0.4))
        assert writer_with(deliveries) == expected

    ends_as_expected()


def test_a_conflict_copy_is_never_read_and_is_named_if_it_differs(collected, tmp_path, byline):
    folder = tmp_path / "waldorf"
    for name, content in collected.items():
        deliver(folder, name, content)
    before = state(folder)
    real = folder / "journal/statler/000001.jsonl"
    copy = shutil.copy(real, real.with_stem("000001.sync-conflict-20310304-060000-ABCDEFG"))
    assert state(folder) == before
    with copy.open("a", encoding="utf-8") as file:
        file.write(json.dumps({"type": "skip", "v": 1, "seq": 9, "tick": 9}) + os.linesep)
    code, out, _ = byline("--desk", folder, "verify")
    assert code == 1
    assert "holds records of its own" in out
