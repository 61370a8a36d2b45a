import re

import pytest

from byline.errors import OutletError
from byline.publish.git import Repository
from tests.blog.repos import clone, files_in, git, make_remote, owner_commits


@pytest.fixture
def remote(tmp_path):
    return make_remote(tmp_path)


@pytest.fixture
def site(remote):
    folder = clone(remote, "my café")
    owner_commits(folder, "index.md", "Home", push=True)
    return folder


def publish(site, name, text="Post", generated=False):
    path = site / name
    if text is None:
        path.unlink()
    else:
        path.write_text(text, encoding="utf-8")
    repository = Repository(site, "Desk", "desk@example.org")
    repository.commit({site: re.escape(name)}, f"Publish {name}")
    repository.push([path] if generated else [])


def test_post_is_pushed_under_the_set_identity(site, remote):
    publish(site, "新闻 [1].md")
    assert files_in(remote) == ["index.md", "新闻 [1].md"]
    assert git(remote, "log", "-1", "--format=%an %ae %cn") == "Desk desk@example.org Desk"
    assert git(site, "rev-parse", "HEAD") == git(remote, "rev-parse", "main")


def test_nothing_new_makes_no_commit_and_needs_no_remote(site, remote):
    publish(site, "a.md")
    before = git(site, "rev-parse", "HEAD")
    remote.rename(remote.with_name("away"))
    publish(site, "a.md")
    assert git(site, "rev-parse", "HEAD") == before


def test_owners_edits_staged_files_and_commits_stay_at_home(site, remote):
    owner_commits(site, "private.md", "Not ready", push=False)
    (site / "index.md").write_text("Half done", encoding="utf-8")
    (site / "staged.md").write_text("Staged", encoding="utf-8")
    git(site, "add", "staged.md")
    publish(site, "a.md")
    publish(site, "b.md")
    assert files_in(remote) == ["a.md", "b.md", "index.md"]
    assert git(remote, "show", "main:index.md") == "Home"
    assert git(site, "status", "--short").split() == ["M", "index.md", "A", "staged.md"]
    git(site, "pull", "--rebase", "--autostash")
    assert git(site, "log", "--format=%s", "origin/main..") == "Edit private.md"


def test_remote_that_moved_is_built_upon(site, remote):
    owner_commits(clone(remote, "other"), "news.md", "From elsewhere", push=True)
    publish(site, "a.md")
    assert files_in(remote) == ["a.md", "index.md", "news.md"]
    assert (site / "news.md").exists()


def test_remote_edit_of_a_file_the_owner_is_editing_loses_neither(site, remote):
    owner_commits(clone(remote, "other"), "index.md", "Theirs", push=True)
    (site / "index.md").write_text("Mine", encoding="utf-8")
    publish(site, "a.md")
    publish(site, "a.md", "Again")
    assert git(remote, "show", "main:index.md", "main:a.md") == "TheirsAgain"
    assert (site / "index.md").read_text(encoding="utf-8") == "Mine"


def test_post_removed_on_the_remote_is_not_pushed_again(site, remote):
    owner_commits(site, "private.md", "Keeps the branches apart", push=False)
    publish(site, "a.md")
    other = clone(remote, "other")
    git(other, "rm", "a.md")
    owner_commits(other, "index.md", "Tidied", push=True)
    publish(site, "b.md")
    assert files_in(remote) == ["b.md", "index.md"]


def test_only_a_generated_file_replaces_a_remote_edit(site, remote):
    owner_commits(clone(remote, "other"), "a.md", "Theirs", push=True)
    with pytest.raises(OutletError, match="changed on the remote"):
        publish(site, "a.md")
    assert git(remote, "show", "main:a.md") == "Theirs"
    publish(site, "a.md", generated=True)
    assert git(remote, "show", "main:a.md") == "Post"


def test_failed_push_is_made_up_later(site, remote):
    away = remote.rename(remote.with_name("away"))
    with pytest.raises(OutletError, match="next run tries again"):
        publish(site, "a.md")
    away.rename(remote)
    publish(site, "a.md")
    assert git(remote, "log", "--format=%s") == "Publish a.md\nEdit index.md"


def test_removal_is_pushed(site, remote):
    publish(site, "a.md")
    publish(site, "a.md", None)
    assert files_in(remote) == ["index.md"]


def test_empty_remote_gets_its_first_commit(remote):
    publish(clone(remote, "new"), "a.md")
    assert files_in(remote) == ["a.md"]


def test_branch_that_was_never_pushed_stays_private(site, remote):
    git(site, "switch", "-c", "redesign")
    with pytest.raises(OutletError, match="on the branch redesign"):
        publish(site, "a.md")
    assert git(remote, "branch", "--format=%(refname:short)") == "main"


def test_error_holds_no_credential(site, remote):
    hook = remote / "hooks" / "pre-receive"
    refusal = "denied https://me:hunter2@example.org/site.git?token=hunter3"
    hook.write_text(f"#!/bin/sh\necho '{refusal}'\nexit 1\n", encoding="utf-8", newline="\n")
    hook.chmod(0o755)
    with pytest.raises(OutletError, match=r"denied https://example\.org/site") as raised:
        publish(site, "a.md")
    assert "hunter" not in str(raised.value)


def test_folder_outside_git_names_the_fix(tmp_path):
    with pytest.raises(OutletError, match="git init"):
        Repository(tmp_path, "Desk", "desk@example.org")
