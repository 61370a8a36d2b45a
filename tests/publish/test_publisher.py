import shutil

import pytest

from byline import home
from byline.desk.desk import Desk
from byline.desk.states import told_urls
from byline.errors import DeskError
from byline.gate import verdicts
from byline.gate.queue import is_paused
from byline.gate.standing import standing
from byline.publish import mending
from byline.publish.publisher import hand_over
from tests.conftest import NOW
from tests.fakes.drafts import add_draft, add_story
from tests.fakes.outlet import PUBLISHER, configure, outlet, run, states_of

ROOMY = outlet(per_day=9)


def named(machine):
    return f'[machines.{machine}]\nroles = ["publish"]\n' + ROOMY


def restore(backup, desk):
    shutil.rmtree(desk.path)
    shutil.copytree(backup, desk.path)


def rewrite(desk, machine, change):
    path = desk.path / "journal" / machine / "000001.jsonl"
    path.write_bytes(b"".join(change(path.read_bytes().splitlines(keepends=True))))


def test_without_a_machines_table_only_folders_are_used(make_desk, account):
    desk = make_desk(outlet("paste") + outlet("in", "linkedin"))
    add_draft(desk)
    assert "[machines.here]" in run(desk).failures[0].message
    assert [post.outlet for post in account.posts] == ["paste"]


def test_a_replay_desk_has_no_network_outlet(tmp_path, account):
    toml = PUBLISHER + outlet("paste") + outlet("in", "linkedin")
    (tmp_path / "byline.toml").write_text(toml, encoding="utf-8")
    with Desk(tmp_path, as_of=NOW) as desk:
        add_draft(desk)
        assert not run(desk).failures
    assert [post.outlet for post in account.posts] == ["paste"]


@pytest.mark.parametrize("before", [named("here"), ROOMY])
def test_a_new_publisher_waits_for_the_handover(make_desk, account, before):
    old, new = make_desk(before), make_desk(None, machine="there")
    first = add_draft(old)
    run(old)
    second = add_draft(old, "Skua")
    configure(old, named("there"))
    with pytest.raises(DeskError, match="here has not handed"):
        run(new)
    with pytest.raises(DeskError):
        run(old)
    run(new)
    assert account.drafts == [first.id, second.id]


def test_settings_that_flip_back_do_not_take_the_right_back(make_desk, account):
    old = make_desk(named("here"))
    run(old)
    configure(old, named("there"))
    hand_over(old)
    configure(old, named("here"))
    with pytest.raises(DeskError, match="there has not handed"):
        run(old)


def test_after_a_take_over_waiting_drafts_need_a_person(make_desk, account):
    old, new = make_desk(named("here")), make_desk(None, machine="there")
    run(old)
    draft = add_draft(old)
    configure(new, named("there"))
    assert mending.take_over(new) == "here"
    fresh = add_draft(new, "Skua")
    run(new)
    assert account.drafts == [fresh.id] and states_of(new, draft) == {"out": "queued"}


@pytest.mark.parametrize("folder", ["desk", "elsewhere"])
def test_a_restored_backup_stops_and_recovers_with_no_repeat(make_desk, account, tmp_path, folder):
    desk = make_desk(ROOMY)
    first = add_draft(desk)
    backup = shutil.copytree(desk.path, tmp_path / "elsewhere")
    add_draft(desk, "Skua")
    run(desk), run(desk)
    restore(backup, desk)
    desk = make_desk(None, folder=folder)
    # The collector runs first, and carries the journal past the publisher's last number.
    for name in ("Auk", "Tern", "Gull", "Shag", "Loon"):
        add_story(desk, name)
    with pytest.raises(DeskError, match="resolve --restored"):
        run(desk)
    mending.recover(desk)
    again, fresh = add_draft(desk, "Skua", tags=("new",)), add_draft(desk, "Fulmar")
    run(desk), run(desk)
    assert account.drafts[2:] == [fresh.id] and mending.recover(desk) is None
    assert [standing(desk, draft).state for draft in (first, again)] == ["published", "skipped"]


def test_a_restore_undoes_no_rejection_pause_or_edit(make_desk, account, tmp_path):
    desk = make_desk(outlet(gate="human"))
    refused, edited = add_draft(desk), add_draft(desk, "Skua")
    for draft in (refused, edited):
        verdicts.approve(desk, standing(desk, draft))
    backup = shutil.copytree(desk.path, tmp_path / "backup")
    add_draft(desk, "Skua", replaces=edited.id)
    verdicts.reject(desk, refused)
    mending.pause(desk)
    restore(backup, desk)
    mending.recover(desk)
    assert is_paused(desk)
    assert [standing(desk, draft).state for draft in (refused, edited)] == ["rejected", "queued"]


@pytest.mark.parametrize("shape", ["post", "digest"])
def test_a_rejection_outlives_the_draft_that_a_restore_lost(make_desk, account, tmp_path, shape):
    desk = make_desk(outlet(shape=shape))
    run(desk)
    backup = shutil.copytree(desk.path, tmp_path / "backup")
    verdicts.reject(desk, add_draft(desk, shape=shape))
    restore(backup, desk)
    mending.recover(desk)
    again = add_draft(desk, shape=shape, tags=("reworded",))
    run(desk)
    assert not account.posts and states_of(desk, again) == {"out": "queued"}
    assert told_urls(desk, again.clean_urls) == set(again.clean_urls)


def test_a_restore_does_not_undo_a_handover(make_desk, account, tmp_path):
    desk = make_desk(named("here"))
    run(desk)
    backup = shutil.copytree(desk.path, tmp_path / "backup")
    configure(desk, named("there"))
    hand_over(desk)
    restore(backup, desk)
    mending.recover(desk)
    with pytest.raises(DeskError, match="there has not handed"):
        run(desk)


def test_a_new_desk_at_an_old_path_is_not_stopped(make_desk, account):
    desk = make_desk(ROOMY)
    add_draft(desk)
    run(desk)
    shutil.rmtree(desk.path)
    desk = make_desk(ROOMY)
    add_draft(desk, "Skua")
    assert run(desk).counts["published"] == 1


def test_an_unreadable_mark_counts_as_a_loss(make_desk, account):
    desk = make_desk(ROOMY)
    run(desk)
    (mark,) = home.state_folder().rglob("mark.json")
    mark.write_bytes(b"\0\0")
    with pytest.raises(DeskError, match="resolve --restored"):
        run(desk)
    mending.recover(desk)
    assert not run(desk).failures


def test_a_gap_in_any_journal_stops_the_publisher_until_it_is_accepted(make_desk, account):
    desk, other = make_desk(ROOMY), make_desk(None, machine="there")
    add_story(other, "Auk")
    draft = add_draft(desk)
    rewrite(desk, "there", lambda lines: lines[:2] + lines[3:])
    with pytest.raises(DeskError, match="are missing"):
        run(desk)
    mending.recover(desk)
    run(desk)
    assert not account.posts and states_of(desk, draft) == {"out": "queued"}


def test_a_damaged_intent_is_written_back(make_desk, account):
    desk = make_desk(ROOMY)
    draft = add_draft(desk)
    run(desk), run(desk)
    rewrite(desk, "here", lambda lines: [b"??\n" if b'"keys"' in x else x for x in lines])
    with pytest.raises(DeskError, match="cannot be read"):
        run(desk)
    mending.recover(desk)
    assert states_of(desk, draft) == {"out": "published"}


def test_a_record_of_a_newer_version_cannot_be_waived(make_desk, account):
    desk, other = make_desk(ROOMY), make_desk(None, machine="there")
    add_story(other)
    rewrite(desk, "there", lambda lines: [*lines[:-1], lines[-1].replace(b'"v":1', b'"v":99')])
    for attempt in (run, mending.recover):
        with pytest.raises(DeskError, match="upgrade Byline"):
            attempt(desk)
