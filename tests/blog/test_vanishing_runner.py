"""A network outlet on a desk that lives in git, where each run has a fresh clone."""

from datetime import UTC, datetime

import pytest

from byline.errors import OutletError
from byline.publish.git import push_desk
from byline.records.published import Receipt
from byline.report import Report
from byline.secrets import variable
from byline.sending import send
from tests.blog.repos import clone, make_remote, owner_commits
from tests.fakes.drafts import add_draft
from tests.fakes.mastodon import FakeMastodon

HEAD = 'publish.push_desk = true\nmachines.here.roles = ["collect", "write", "publish"]\n'


class Vanished(BaseException):
    pass


@pytest.fixture
def mastodon():
    with FakeMastodon() as service:
        yield service


@pytest.fixture
def runner(tmp_path, make_desk, mastodon, monkeypatch):
    remote = make_remote(tmp_path)
    settings = HEAD + mastodon.toml() + 'gate = "auto"\n'
    owner_commits(clone(remote, "owner"), "byline.toml", settings, push=True)

    monkeypatch.setenv("BYLINE_COMPUTER", "runner")
    monkeypatch.setenv(variable("mastodon-token", mastodon.url), mastodon.token)

    def start(name):
        clone(remote, name)
        desk = make_desk(None, folder=name)
        desk.clock = datetime.now(UTC)
        return desk

    return start


@pytest.fixture
def publish(monkeypatch):
    def run(desk):
        monkeypatch.setenv("BYLINE_HOME", f"{desk.path}-home")
        send(desk, Report(quiet=True))

    return run


def test_runner_that_vanishes_after_sending_leaves_its_intent_behind(runner, publish, mastodon):
    first = runner("first")
    add_draft(first)
    append = first.append

    def vanish_at_the_receipt(*records):
        if any(isinstance(record, Receipt) for record in records):
            raise Vanished
        append(*records)

    first.append = vanish_at_the_receipt
    with pytest.raises(Vanished):
        publish(first)
    second = runner("second")
    publish(second)
    assert sum(map(mastodon.publishes, mastodon.requests)) == len(mastodon.texts) == 1
    assert second.count(Receipt) == 1


def test_nothing_is_sent_unless_the_intent_was_pushed(runner, publish, mastodon):
    first = runner("first")
    add_draft(first)
    push_desk(first)
    overlapping = runner("overlapping")
    publish(first)
    with pytest.raises(OutletError, match="changed on the remote"):
        publish(overlapping)
    assert sum(map(mastodon.publishes, mastodon.requests)) == 1
