"""Bluesky's own server, behind the same few names as the fakes."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx2

from byline import secrets
from tests import parts
from tests.fakes.bluesky import POSTS, FakeBluesky


class RealBluesky:
    handle = FakeBluesky.handle
    toml = FakeBluesky.toml

    def __init__(self, url, password):
        self.url, self.password = url, password
        account = {"identifier": self.handle, "password": password}
        self._token = self._call("POST", "server.createSession", json=account)["accessJwt"]

    def sign_in(self):
        secrets.put(f"bluesky-{self.handle}-password", self.password, self.url)

    def reset(self):
        headers = {"Authorization": f"Bearer {self._token}"}
        for key in self.posts:
            address = {"repo": self.handle, "collection": POSTS, "rkey": key}
            self._call("POST", "repo.deleteRecord", json=address, headers=headers)

    @property
    def posts(self):
        query = {"repo": self.handle, "collection": POSTS, "reverse": "true"}
        records = self._call("GET", "repo.listRecords", params=query)["records"]
        return {record["uri"].rpartition("/")[2]: record["value"] for record in records}

    @property
    def texts(self):
        return [post["text"] for post in self.posts.values()]

    def _call(self, verb, method, **options):
        url = f"{self.url}/xrpc/com.atproto.{method}"
        reply = httpx2.request(verb, url, trust_env=False, timeout=30, **options)
        return reply.raise_for_status().json()


@contextmanager
def real_bluesky(scratch):
    folder = parts.setting("BYLINE_TEST_ATPROTO", "a folder where npm installed @atproto/dev-env")
    command = [parts.program("node"), Path(__file__).with_name("bluesky_server.mjs")]
    environment = os.environ | {"TMPDIR": str(scratch)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    # It stops when its standard input closes.
    with subprocess.Popen(command, cwd=folder, env=environment, **pipes) as server:
        yield RealBluesky(**json.loads(server.stdout.readline()))
