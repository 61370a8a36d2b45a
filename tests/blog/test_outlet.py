from datetime import timedelta

import pytest

from byline.desk.desk import Desk
from byline.errors import OutletError, SettingsError
from byline.publish.git import push_desk
from byline.publish.outlets.base import NotSent
from byline.publish.outlets.blog import update_status_pages
from byline.records.published import Receipt
from byline.records.runs import Pass, Run
from byline.setup.site import scaffold_site
from tests.blog.posts import blog_of, intent_for
from tests.blog.repos import clone, files_in, git, make_remote, owner_commits
from tests.conftest import NOW
from tests.fakes.drafts import add_draft

LOCAL = '[outlets.blog]\nkind = "jekyll"\n'
PUSHED = LOCAL + 'path = "../site"\npush = true\ngit_name = "Ada"\n'
PUSHED_DESK = "[publish]\npush_desk = true\n" + LOCAL


@pytest.fixture
def remote(tmp_path):
    remote = make_remote(tmp_path)
    owner_commits(clone(remote, "site"), "index.md", "Home", push=True)
    return remote


def send(desk, name="Petrel"):
    intent = intent_for(desk, add_draft(desk, name))
    blog_of(desk).prepare(intent.rendition)
    return Receipt(intent.id, intent.rendition.draft, "blog", blog_of(desk).send(intent))


def test_post_is_never_overwritten_and_an_edited_one_still_settles(make_desk):
    desk = make_desk(LOCAL)
    blog, intent = blog_of(desk), intent_for(desk, add_draft(desk))
    blog.prepare(intent.rendition)
    assert blog.settle(intent) is None
    delivery = blog.send(intent)
    (post,) = (desk.path / "site" / "_posts").iterdir()
    assert post.read_bytes().decode() == intent.rendition.parts[0]
    post.write_text("Edited", encoding="utf-8")
    assert blog.send(intent) == blog.settle(intent) == delivery
    assert post.read_text(encoding="utf-8") == "Edited"


def test_file_in_place_of_the_site_sends_nothing(make_desk):
    desk = make_desk(LOCAL)
    (desk.path / "site").touch()
    with pytest.raises(NotSent, match="not a writable folder"):
        send(desk)


def test_url_without_a_scheme_is_refused(make_desk):
    with pytest.raises(SettingsError, match="scheme"):
        make_desk(LOCAL + 'url = "example.org"')


def test_post_is_pushed_and_retracted_without_the_owners_posts(make_desk, remote, tmp_path):
    desk = make_desk(PUSHED)
    blog_of(desk).check()
    receipt = send(desk)
    (tmp_path / "site/_posts/2031-03-04-mine.md").write_text("Mine", encoding="utf-8")
    blog_of(desk).finish()
    post = f"_posts/{receipt.delivery.ids[0]}"
    assert files_in(remote) == [post, "index.md"]
    (tmp_path / "site" / post).write_text("Half edited", encoding="utf-8")
    blog_of(desk).finish()
    assert git(remote, "log", "--all", "--format=%an") == "Ada\nOwner"
    blog_of(desk).retract(receipt)
    blog_of(desk).retract(receipt)
    assert files_in(remote) == ["index.md"]


def test_stuck_push_holds_the_next_post_back_until_it_is_made_up(make_desk, remote):
    desk = make_desk(PUSHED)
    send(desk)
    away = remote.rename(remote.with_name("away"))
    with pytest.raises(NotSent):
        send(desk, "Skua")
    away.rename(remote)
    blog_of(desk).finish()
    assert len(files_in(remote)) == 2


def test_replay_desk_leaves_git_alone(remote, tmp_path):
    settings = "[publish]\npush_desk = true\n" + LOCAL + 'path = "."\npush = true'
    (tmp_path / "site/byline.toml").write_text(settings, encoding="utf-8")
    with Desk(tmp_path / "site", as_of=NOW) as desk:
        send(desk)
        blog_of(desk).finish()
        push_desk(desk)
    assert git(tmp_path / "site", "log", "--all", "--format=%an") == "Owner"


def test_desk_push_is_one_commit_of_journal_and_posts_without_snapshots(make_desk, remote):
    desk = make_desk(PUSHED_DESK, folder="site")
    post = send(desk).delivery.ids[0]
    push_desk(desk)
    push_desk(desk)
    assert files_in(remote) == ["index.md", "journal/here/000001.jsonl", f"site/_posts/{post}"]
    assert git(remote, "rev-list", "--count", "main") == "2"


def test_run_that_lost_a_race_for_the_journal_cannot_push(make_desk, remote):
    clone(remote, "late")
    first, late = (make_desk(PUSHED_DESK, folder=name) for name in ("site", "late"))
    send(first)
    send(late, "Skua")
    push_desk(first)
    with pytest.raises(OutletError, match="changed on the remote"):
        push_desk(late)
    assert not any("skua" in name for name in files_in(remote))


def test_status_page_follows_runs_but_not_polls_and_keeps_errors_private(make_desk):
    desk = make_desk(LOCAL)
    scaffold_site(desk.path / "site", "jekyll", title="Notes", timezone="UTC")

    def page_after(*passes):
        desk.append(Run(passes))
        update_status_pages(desk)
        desk.clock += timedelta(hours=10)
        return (desk.path / "site/status.md").read_text(encoding="utf-8")

    first = page_after(Pass("collect", 1, {"items": 40, "chosen": 2, "drafts": 1, "published": 1}))
    assert "| 2031-03-04 | 1 | 40 | 2 | 1 | 1 | Published |" in first
    assert page_after(Pass("collect", 1, {"items": 3})) == first
    broken = page_after(Pass("write", 1, {}, error="cannot read /home/ada/model"))
    assert "| 2031-03-04 | 2 | 43 |" in broken
    assert "| 2031-03-05 | 1 | 0 | 0 | 0 | 0 | **Failed to write** |" in broken
    assert "ada" not in broken


def test_owners_own_status_page_and_site_are_left_alone(make_desk):
    desk = make_desk(LOCAL)
    site = desk.path / "site"
    site.mkdir()
    for name in ("_config.yml", "status.md"):
        (site / name).write_text("mine: true", encoding="utf-8")
    assert scaffold_site(site, "jekyll", title="Notes", timezone="UTC") == []
    desk.append(Run((Pass("publish", 1, {"published": 1}),)))
    update_status_pages(desk)
    assert (site / "status.md").read_text(encoding="utf-8") == "mine: true"
