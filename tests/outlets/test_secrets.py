import io
import os

import keyring
import pytest
from keyring.backend import KeyringBackend

from byline import home, secrets
from byline.cli.login import SECRETS
from byline.errors import BylineError
from byline.models.openai import KEY
from byline.notify.channels import ADDRESSES, HEARTBEAT
from byline.publish.outlets import linkedin, mastodon
from byline.web.search import FIRECRAWL_KEY


class MemoryKeyring(KeyringBackend):
    priority = 0

    def __init__(self):
        self.held, self.locked = {}, False

    def get_password(self, service, name):
        if self.locked:
            raise keyring.errors.KeyringLocked
        return self.held.get(name)

    def set_password(self, service, name, value):
        self.get_password(service, name)
        self.held[name] = value

    def delete_password(self, service, name):
        del self.held[name]


@pytest.fixture
def ring():
    before, ring = keyring.get_keyring(), MemoryKeyring()
    keyring.set_keyring(ring)
    yield ring
    keyring.set_keyring(before)


def files():
    return list((home.state_folder() / "secrets").iterdir())


def test_with_a_keyring_no_file_holds_the_secret(ring):
    assert secrets.put("key", "hunter2") == "the keyring"
    assert secrets.get("key") == "hunter2"
    assert b"hunter2" not in files()[0].read_bytes()
    secrets.forget("key")
    assert (secrets.get("key"), ring.held) == (None, {})


def test_a_locked_keyring_is_named_but_only_for_what_it_holds(ring):
    secrets.put("key", "old")
    ring.locked = True
    assert secrets.get("other") is None
    with pytest.raises(BylineError, match="BYLINE_KEY is locked"):
        secrets.get("key")
    secrets.put("key", "new")
    ring.locked = False
    assert secrets.get("key") == "new"


def test_without_a_keyring_the_file_is_the_owners_alone():
    secrets.put("key", "hunter2")
    assert secrets.get("key") == "hunter2"
    assert os.name != "posix" or files()[0].stat().st_mode & 0o077 == 0


def test_the_environment_comes_first(monkeypatch):
    secrets.put("mastodon-token", "saved", "https://example.social")
    monkeypatch.setenv("BYLINE_MASTODON_TOKEN_EXAMPLE_SOCIAL", " given\r\n")
    assert secrets.get("mastodon-token", "https://Example.Social/") == "given"


def test_servers_with_like_names_never_share_a_secret():
    servers = ["a.b.example", "a-b.example", "a--b.example", "a.b.example:8", "http://a.b.example"]
    assert len({secrets.variable("token", server) for server in servers}) == len(servers)


def test_the_keyring_can_be_passed_over(ring, byline, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("hunter2"))
    byline("secret", "notify", "--no-keyring")
    assert (secrets.get("notify"), ring.held) == ("hunter2", {})


def test_a_key_needs_its_server(byline):
    assert "add --server" in byline("secret", "openai-key")[2]


def test_the_command_saves_a_piped_secret_and_never_shows_it(byline, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("\ufeffhunter2\r\n"))
    code, out, err = byline("secret", "openai-key", "--server", "https://models.example/v1")
    assert (code, secrets.get("openai-key", "https://models.example")) == (0, "hunter2")
    assert "hunter2" not in out + err


def test_a_misspelled_name_is_not_saved(byline):
    assert "name one of" in byline("secret", "opnai-key", "--server", "https://a.example")[2]
    assert "Nothing is saved" in byline("secret", "notify", "--forget")[1]


def test_the_command_knows_every_secret_that_is_read():
    read = {FIRECRAWL_KEY, KEY, ADDRESSES, HEARTBEAT, linkedin.TOKEN, mastodon.TOKEN}
    assert read <= set(SECRETS)
