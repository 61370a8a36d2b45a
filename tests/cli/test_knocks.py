"""Whole runs, as real processes, cut short or denied their disk."""

import os
import random
import signal
import subprocess
import time
from contextlib import suppress

import pytest

from byline.desk.desk import Desk
from byline.records.gathered import Item
from byline.records.published import Receipt
from byline.records.written import Draft
from byline.run import run_stations
from byline.verify import verify
from tests import parts
from tests.fakes.news import BYLINE, files_in, new_desk, spawn

KILLS = int(os.environ.get("BYLINE_TEST_KILLS", "4"))
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


def assert_whole(folder):
    """The day's work is there, exactly once."""
    with Desk(folder) as desk:
        assert verify(desk).breaks == []
        assert [desk.count(kind) for kind in (Item, Draft, Receipt)] == [9, 2, 2]
        assert len({draft.stories for draft in desk.find(Draft)}) == 2
    assert len(list(folder.glob("site/_posts/*.md"))) == 2


def journal_size(folder):
    return sum(path.stat().st_size for path in folder.glob("journal/*/*.jsonl"))


def start_and_wait(folder, size):
    """A run, returned once it has journaled so many bytes or has ended."""
    process = subprocess.Popen([*BYLINE, "--desk", folder, "run"], stderr=subprocess.PIPE)
    while process.poll() is None and journal_size(folder) < size:
        time.sleep(0.001)
    return process


@pytest.mark.timeout(30 * KILLS + 60)
def test_a_run_killed_at_any_point_is_finished_by_the_next(tmp_path, news, byline):
    whole = new_desk(tmp_path / "whole", news)
    byline("--desk", whole, "run")
    chance = random.Random(8)
    for number in range(KILLS):
        folder = new_desk(tmp_path / str(number), news)
        # By progress and not by time, or nearly every kill would land among the imports.
        with start_and_wait(folder, chance.uniform(0, journal_size(whole))) as process:
            time.sleep(chance.choice([0, 0.002, 0.02, 0.2]) * chance.random())
            process.kill()
        assert byline("--desk", folder, "run")[0] == 0
        assert_whole(folder)


@posix
def test_ctrl_c_ends_without_a_traceback_and_loses_nothing(tmp_path, news, byline):
    folder = new_desk(tmp_path / "desk", news)
    with start_and_wait(folder, 1000) as process:
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == 130
    assert "interrupted" in byline("--desk", folder, "status")[1]
    byline("--desk", folder, "run")
    assert_whole(folder)


def test_a_ctrl_c_that_a_library_swallows_still_stops_the_run(make_desk):
    def deaf(desk, report):
        with suppress(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)

    sent = []
    with pytest.raises(KeyboardInterrupt):
        run_stations(make_desk(), {"collect": deaf, "publish": lambda *_: sent.append(1)})
    assert not sent
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def in_own_mounts(folder, script):
    """Runs a shell script where it may mount; `b` is Byline on the desk at $D."""
    prologue = 'D=$1; PY=$2; b() { "$PY" -m byline --desk "$D" "$@"; }; '
    command = [*parts.unshare("--mount"), "sh", "-c", prologue + script, "sh", folder, BYLINE[0]]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.real
@pytest.mark.parametrize("free_kilobytes", [12, 44, 72])
def test_a_full_disk_is_named_and_the_next_run_finishes(tmp_path, news, free_kilobytes):
    folder = new_desk(tmp_path / "desk", news)
    done = in_own_mounts(
        folder,
        f"""cp -r "$D" "$D.new"; mount -t tmpfs -o size={free_kilobytes}k small "$D"
        cp -r "$D.new/." "$D"; b run; echo "exit $?"
        mount -o remount,size=10m "$D"; b run; cp -r "$D/." "$D.new"
        umount "$D"; cp -r "$D.new/." "$D" """,
    )
    assert "exit 1" in done.stdout
    assert "No space left on device" in done.stderr
    assert "Traceback" not in done.stderr
    assert_whole(folder)


@pytest.mark.real
def test_a_read_only_desk_can_be_read_and_says_why_it_cannot_be_written(tmp_path, news):
    folder = new_desk(tmp_path / "desk", news)
    spawn(folder, "collect", check=True)
    before = files_in(folder)
    script = 'mount --bind -o ro "$D" "$D"; b status && b verify && b run; echo "exit $?"'
    done = in_own_mounts(folder, script)
    assert "The record holds" in done.stdout
    assert "exit 1" in done.stdout
    assert "Read-only file system" in done.stderr
    assert "Traceback" not in done.stderr
    assert files_in(folder) == before


def test_a_console_that_is_not_utf8_prints_without_failing(tmp_path, news):
    folder = new_desk(tmp_path / "桌 desk", news)
    done = spawn(folder, "run", env=os.environ | {"PYTHONIOENCODING": "cp437"})
    assert done.returncode == 0
    assert "Petrel 2" in done.stdout or "Aldermoor" in done.stdout
