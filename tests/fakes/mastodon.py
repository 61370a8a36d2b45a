"""A Mastodon instance that holds its clients to the documented limits."""

import html
import re
from datetime import timedelta
from itertools import count

import regex

from byline import secrets
from tests.fakes.service import FakeService

SCOPES = {"read:accounts", "read:statuses", "write:statuses"}
URL = r"https?://\S+"


class FakeMastodon(FakeService):
    CODE = "code-from-the-browser"

    def reset(self):
        super().reset()
        self.max_characters = 500
        self.token = "mastodon-secret-0"
        self.account = "7"
        self._keys = {}
        self._ids = count(1000)

    def toml(self, name="mastodon"):
        return f'[outlets.{name}]\nkind = "mastodon"\nurl = "{self.url}"\n'

    def sign_in(self):
        secrets.put("mastodon-token", self.token, self.url)

    def expire_token(self):
        self.token += "0"

    def publishes(self, request):
        return (request.method, request.path) == ("POST", "/api/v1/statuses")

    def too_many(self, until):
        reset = until.strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        return 429, {"error": "Too many requests"}, {"X-RateLimit-Reset": reset}

    def serve(self, request):
        if request.path == "/api/v2/instance":
            limits = {"max_characters": self.max_characters, "characters_reserved_per_url": 23}
            return 200, {"configuration": {"statuses": limits}}
        if request.path == "/api/v1/apps":
            assert set(request.form["scopes"].split()) == SCOPES
            return 200, {"client_id": "app", "client_secret": "app-secret"}
        if request.path == "/oauth/token":
            if (request.form["code"], request.form["client_secret"]) != (self.CODE, "app-secret"):
                return 400, {"error": "invalid_grant", "error_description": "The grant is invalid"}
            return 200, {"access_token": self.token}
        if request.token != self.token:
            return 401, {"error": "The access token is invalid"}
        if request.path == "/api/v1/accounts/verify_credentials":
            return 200, {"id": self.account, "acct": "ada"}
        if request.path == f"/api/v1/accounts/{self.account}/statuses":
            before = int(request.query.get("max_id", 10**9))
            older = [post for id_, post in reversed(self.posts.items()) if int(id_) < before]
            return 200, older[: min(int(request.query.get("limit", 20)), 40)]
        if self.publishes(request):
            return self._create(request.json, request.headers["Idempotency-Key"])
        post = self.posts.get(request.path.removeprefix("/api/v1/statuses/"))
        if post and request.method == "GET":
            return 200, post
        if post and request.method == "DELETE" and post["account"]["id"] == self.account:
            return 200, self.posts.pop(post["id"])
        return 404, {"error": "Record not found"}

    def _create(self, status, key):
        id_, at = self._keys.get(key, (None, None))
        if key and id_ and self.clock() - at < timedelta(hours=1):
            return (200, self.posts[id_]) if id_ in self.posts else (404, {"error": "Not found"})
        length = len(regex.findall(r"\X", re.sub(URL, "x" * 23, status["status"])))
        if not 0 < length <= self.max_characters:
            limit = f"Text character limit of {self.max_characters} exceeded"
            return 422, {"error": f"Validation failed: {limit}"}
        if status.get("in_reply_to_id") not in (None, *self.posts):
            return 404, {"error": "The post you are trying to reply to does not appear to exist."}
        assert status["visibility"] in ("public", "unlisted", "private", "direct")
        post = self.add(status.pop("status"), **status)
        self._keys[key] = post["id"], self.clock()
        return 200, post

    def add(self, text, **fields):
        id_ = str(next(self._ids))
        self.posts[id_] = {
            "id": id_,
            "uri": f"{self.url}/users/ada/statuses/{id_}",
            "url": f"{self.url}/@ada/{id_}",
            "created_at": self.clock().isoformat(),
            "account": {"id": self.account},
            "text": text,
            "content": rendered(text),
            **fields,
        }
        return self.posts[id_]


def rendered(text):
    text = re.sub(r"(?<!\S)(@\w+)@\S+", r"<a>\1</a>", html.escape(text))
    text = re.sub(r"(?<!\S)#(\w+)", r'<a rel="tag">#<span>\1</span></a>', text)
    link = r'<a href="\1\2"><span class="invisible">\1</span><span>\2</span></a>'
    text = re.sub(r"(https?://)(\S+)", link, text)
    return "<p>" + text.replace("\n\n", "</p><p>").replace("\n", "<br />") + "</p>"
