import subprocess
import sys
from datetime import UTC, datetime

import pytest
import yaml

from byline.demo.sites import invented_web
from byline.errors import BylineError
from byline.setup.origins import cloned_from
from byline.setup.site import scaffold_site
from byline.setup.workflow import MACHINE, WORKFLOW, make_repository, pages_address
from tests import parts
from tests.blog.repos import clone, files_in, git, make_remote, owner_commits
from tests.blog.runner import Actions

INSTALL_URL = "https://example.org/byline.git@v0.1.0"
SETTINGS = f"""
interests = ["large language models", "speech models", "AI agents"]
publish.push_desk = true
writer.engine = "quotes"
fetch = {{ delay = 0, allow_hosts = ["127.0.0.0/8"] }}
machines.{MACHINE}.roles = ["collect", "write", "publish"]
outlets.blog = {{ kind = "jekyll", shape = "digest", gate = "auto", per_day = 1 }}
"""


@pytest.fixture
def workflow(tmp_path):
    make_repository(tmp_path, install_url=INSTALL_URL)
    return tmp_path / WORKFLOW


@pytest.mark.real
def test_workflow_passes_actionlint(workflow):
    done = subprocess.run([parts.program("actionlint"), workflow], capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"")


def test_only_the_job_that_needs_a_permission_has_it(workflow):
    read = yaml.safe_load(workflow.read_bytes())
    assert read["env"]["INSTALL_URL"] == INSTALL_URL
    assert read["permissions"] == {}
    assert read["jobs"]["run"]["permissions"] == {"contents": "write"}
    assert read["jobs"]["deploy"]["permissions"]["contents"] == "read"


def test_existing_ignore_file_gains_the_snapshots_once(tmp_path):
    (tmp_path / ".gitignore").write_bytes(b"_site/\r\nnotes.txt")
    make_repository(tmp_path, install_url=INSTALL_URL)
    assert make_repository(tmp_path, install_url=INSTALL_URL) == []
    lines = (tmp_path / ".gitignore").read_bytes().splitlines()
    assert [lines.count(line) for line in (b"_site/", b"notes.txt", b"/snapshots/")] == [1, 1, 1]


@pytest.mark.parametrize("url", ["https://example.org/byline.git", "https://a:b@example.org/x@v1"])
def test_unpinned_or_secret_install_url_is_refused(tmp_path, url):
    with pytest.raises(BylineError):
        make_repository(tmp_path, install_url=url)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("origin", "public"),
    [
        ("https://ada:hush@code.example/ada/byline.git", True),
        ("git@code.example:ada/byline.git", True),
        ("ssh://git@code.example/ada/byline.git", True),
        ("ssh://git@code.example:2222/ada/byline.git", False),
        ("../remote.git", False),
    ],
)
def test_a_clone_of_byline_pins_its_last_pushed_commit_over_https(tmp_path, origin, public):
    remote = make_remote(tmp_path)
    owner_commits(clone(remote, "first"), "README.md", "Pushed", push=True)
    source = clone(remote, "source")
    owner_commits(source, "README.md", "Not pushed", push=False)
    git(source, "remote", "set-url", "origin", origin)
    pinned = f"https://code.example/ada/byline.git@{git(remote, 'rev-parse', 'main')}"
    assert cloned_from(source) == (pinned if public else "")


@pytest.mark.parametrize(
    ("repository", "baseurl"),
    [
        ("Ada/Notes", "/Notes"),
        ("git@github.com:ada/notes.git", "/notes"),
        ("https://github.com/ada/ada.github.io/", ""),
    ],
)
def test_pages_address_follows_the_repository(repository, baseurl):
    assert pages_address(repository) == ("https://ada.github.io", baseurl)


@pytest.mark.real
@pytest.mark.skipif(sys.platform != "linux", reason="the workflow runs on Linux")
def test_fresh_clones_post_once_and_commit_nothing_when_idle(tmp_path):
    parts.hub_models()
    remote, now = make_remote(tmp_path), datetime.now(UTC)
    desk, actions = clone(remote, "desk"), Actions(remote)
    noon_there = f"Etc/GMT{now.hour - 12:+}"
    git(tmp_path, "init", "source")
    owner_commits(tmp_path / "source", "constraints.txt", "", push=False)
    git(tmp_path / "source", "tag", "v1")
    make_repository(desk, install_url=f"{(tmp_path / 'source').as_uri()}@v1")
    scaffold_site(desk / "site", "jekyll", title="Notes", timezone=noon_there)
    git(desk, "add", ".")

    def set_digest_at(time):
        head = f'timezone = "{noon_there}"\ndigest_at = "{time}"'
        feeds = "".join(f'[[sources]]\nurl = "{source.url}"\n' for source in sources)
        owner_commits(desk, "byline.toml", head + SETTINGS + feeds, push=True)

    def wake(**options):
        """Returns the commits made, the posts there are, and whether the site was deployed."""
        before = git(remote, "rev-parse", "main")
        woken = actions.wake(**options)
        assert not woken.failed, woken.log
        commits = git(remote, "log", "--format=%an", f"{before}..main").split()
        return commits, sum("_posts" in name for name in files_in(remote)), woken.deployed

    one = ["github-actions[bot]"]
    with invented_web(now) as sources:
        set_digest_at("18:00")
        assert wake() == (one, 0, True)
        git(desk, "pull")
        set_digest_at("06:00")
        assert wake(deploy_works=False) == (one, 1, False)
        assert wake() == ([], 1, True)
        assert wake(command="verify") == ([], 1, False)
        actions.cache.clear()
        assert wake() == ([], 1, True)
    assert not any(name.startswith("snapshots") for name in files_in(remote))
    assert "| Published |" in git(remote, "show", "main:site/status.md")
