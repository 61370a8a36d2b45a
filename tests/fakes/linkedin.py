"""LinkedIn's API, with its documented limits and its habit of cutting a post short in silence."""

import re
from datetime import timedelta
from itertools import count

from byline import secrets
from tests.fakes.service import FakeService

# Text up to the first reserved character that is neither escaped nor the start of a hashtag.
KEPT = re.compile(r"(?:\\[\\|{}@\[\]()<>#*_~]|#(?=\w)|[^\\|{}@\[\]()<>#*_~])*")


def error(status, code, message):
    return status, {"status": status, "code": code, "message": message}


class FakeLinkedIn(FakeService):
    CODE = "code-from-the-browser"

    def reset(self):
        super().reset()
        self.token = "linkedin-secret-0"
        self.skipped_versions = set()
        self._ids = count(7000)

    def toml(self, name="linkedin"):
        return f'[outlets.{name}]\nkind = "linkedin"\nurl = "{self.url}"\napi_url = "{self.url}"\n'

    def sign_in(self):
        secrets.put("linkedin-token", self.token, self.url)

    def expire_token(self):
        self.token += "0"

    def publishes(self, request):
        return (request.method, request.path) == ("POST", "/rest/posts")

    def too_many(self, until):
        return error(429, "TOO_MANY_REQUESTS", "Resource level throttle limit is reached.")

    def serve(self, request):
        if request.path == "/oauth/v2/authorization":
            assert request.query["scope"] == "openid profile w_member_social"
            back = "{redirect_uri}?state={state}&code={0}".format(self.CODE, **request.query)
            return 302, b"", {"Location": back}
        if request.path == "/oauth/v2/accessToken":
            if (request.form["code"], request.form["client_secret"]) != (self.CODE, "app-secret"):
                return 401, {"error": "invalid_client", "error_description": "Bad client secret"}
            return 200, {"access_token": self.token, "expires_in": 5183999}
        if request.token != self.token:
            return error(401, "EXPIRED_ACCESS_TOKEN", "The token used in the request has expired")
        if request.path == "/v2/userinfo":
            return 200, {"sub": "ada7", "name": "Ada Quill"}
        version, now = request.headers["LinkedIn-Version"], self.clock()
        active = f"{now.year - 1}{now.month:02}" < version < f"{now:%Y%m}"
        if not active or version in self.skipped_versions:
            return error(426, "NONEXISTENT_VERSION", f"Requested version {version} is not active")
        assert request.headers["X-Restli-Protocol-Version"] == "2.0.0"
        if request.method == "DELETE":
            self.posts.pop(request.path.removeprefix("/rest/posts/"), None)
            return 204, b""
        return self._create(request.json)

    def _create(self, post):
        if {"commentary", "visibility", "lifecycleState", "distribution"} - set(post):
            return error(400, "MISSING_FIELD", "A required field is missing")
        if post["author"] != "urn:li:person:ada7":
            return error(403, "ACCESS_DENIED", "Not enough permissions")
        if len(post["commentary"].encode("utf-16-le")) > 2 * 3000:
            return error(400, "FIELD_LENGTH_TOO_LONG", "commentary is too long")
        text = re.sub(r"\\(.)", r"\1", KEPT.match(post["commentary"])[0])
        for urn, other in self.posts.items():
            if other["text"] == text and self.clock() - other["at"] < timedelta(minutes=10):
                return error(422, "DUPLICATE_POST", f"Content is a duplicate of {urn}")
        urn = f"urn:li:share:{next(self._ids)}"
        self.posts[urn] = {**post, "text": text, "at": self.clock()}
        return 201, b"", {"x-restli-id": urn}
