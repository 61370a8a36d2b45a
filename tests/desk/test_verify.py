import gzip
from datetime import timedelta

import pytest
from msgspec.structs import replace

from byline.desk.prune import prune
from byline.records.chosen import Fact
from byline.records.gathered import WATCHED, Snapshot
from byline.verify import verify
from tests.fakes.drafts import add_draft
from tests.fakes.web import source


@pytest.fixture
def desk(make_desk):
    desk = make_desk()
    add_draft(desk)
    return desk


def breaks(desk):
    return [f"{one.kind}: {one.message}" for one in verify(desk).breaks]


def test_an_honest_record_verifies(desk):
    result = verify(desk)
    assert result.breaks == []
    assert result.checked == {"snapshots": 1, "facts": 4, "drafts": 1}


@pytest.mark.parametrize("part", ["raw", "text"])
def test_an_absent_snapshot_is_told_from_an_altered_one(desk, part):
    snapshot = desk.latest(Snapshot)
    path = desk.snapshots.own_path(getattr(snapshot, part))
    path.write_bytes(gzip.compress(b"something else"))
    assert {found.split(":")[0] for found in breaks(desk)} == {"altered"}
    path.unlink()
    (found,) = breaks(desk)
    assert found.startswith("absent")
    assert snapshot.id in found


def test_a_number_changed_throughout_the_journal_is_caught_against_the_page(desk):
    path = desk.path / "journal/here/000001.jsonl"
    path.write_bytes(path.read_bytes().replace(b"41 languages", b"99 languages"))
    found = "\n".join(breaks(desk))
    assert "(fact) was altered" in found
    assert "(draft) was altered" in found
    assert "is not in the saved text" in found


def test_prune_frees_only_old_uncited_pages_of_this_machine(desk, make_desk):
    def save(on, name):
        hashes = on.snapshots.put(f"<p>{name}".encode()), on.snapshots.put(name.encode())
        on.append(Snapshot(name, name, name, name, "Tern", *hashes))

    save(desk, "old")
    save(make_desk(None, machine="there"), "theirs")
    desk.append(replace(desk.find(Snapshot)[0], id="shares-the-cited-files"))
    desk.clock += timedelta(days=60)
    save(desk, "new")
    before = desk.now() - timedelta(days=30)
    assert prune(desk, before, dry_run=True).snapshots == 1
    assert prune(desk, before).snapshots == 1
    assert prune(desk, before).snapshots == 0
    assert len(list(desk.snapshots.folder.rglob("*.gz"))) == 6
    assert breaks(desk) == []


def test_prune_keeps_the_last_look_at_a_watched_page(make_desk):
    url = "https://tern.example/changes"
    desk = make_desk(source(url, "watch"), folder="watching")
    for name, address in (("first", url + WATCHED), ("last", url + WATCHED), ("drafted", url)):
        hashes = desk.snapshots.put(f"<p>{name}".encode()), desk.snapshots.put(name.encode())
        desk.append(Snapshot(name, url, address, name, "Tern", *hashes))
    assert prune(desk, desk.now() + timedelta(days=60)).snapshots == 2
    assert desk.snapshots.text(desk.get(Snapshot, "last").text) == "last"


def test_each_file_is_read_once_however_many_facts_stand_on_it(desk, monkeypatch):
    read, get = [], desk.snapshots.get
    monkeypatch.setattr(desk.snapshots, "get", lambda digest: read.append(digest) or get(digest))
    assert breaks(desk) == []
    assert len(read) == len(set(read)) == 2


def test_a_fact_whose_snapshot_record_is_gone_is_named(desk):
    desk.append(replace(desk.latest(Fact), snapshot="lost"))
    (found,) = breaks(desk)
    assert found.startswith("missing: snapshot lost")


def test_it_judges_the_journal_and_mends_an_index_that_silently_lost_rows(desk):
    desk.index.rows("DELETE FROM records WHERE kind = 'fact'")
    assert breaks(desk) == []
    assert desk.count(Fact) == 4
