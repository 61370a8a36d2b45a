"""A Bluesky server that holds its clients to the documented limits."""

import hashlib
import json
import re
from datetime import datetime, timedelta
from itertools import count

import regex

from byline import secrets
from tests.fakes.service import FakeService

POSTS = "app.bsky.feed.post"
TID = "[234567a-j][234567a-z]{12}"


def error(code, message="", status=400):
    return status, {"error": code, "message": message or code}


class FakeBluesky(FakeService):
    handle = "ada.test"
    did = "did:plc:adaadaadaadaadaadaadaada"

    def __init__(self, *clock):
        self._serial = count()
        super().__init__(*clock)

    def reset(self):
        super().reset()
        self.password = "abcd-efgh-ijkl-mnop"
        self.logins = 0
        self._tokens = {}

    def toml(self, name="bluesky"):
        return f'[outlets.{name}]\nkind = "bluesky"\nhandle = "{self.handle}"\nurl = "{self.url}"\n'

    def sign_in(self):
        secrets.put(f"bluesky-{self.handle}-password", self.password, self.url)

    def expire_token(self):
        """The app password is revoked, and every session with it."""
        self._tokens.clear()
        self.password += "x"

    def publishes(self, request):
        return request.path.endswith(".putRecord")

    def too_many(self, until):
        reset = {"RateLimit-Reset": int(until.timestamp())}
        return *error("RateLimitExceeded", status=429), reset

    def serve(self, request):
        method = request.path.removeprefix("/xrpc/com.atproto.")
        if method == "server.createSession":
            self.logins += 1
            if request.json != {"identifier": self.handle, "password": self.password}:
                return error("AuthenticationRequired", "Invalid identifier or password", 401)
            return self._session()
        if self.clock() >= self._tokens.get(request.token, self.clock()):
            return error("ExpiredToken", "Token has expired")
        if request.token.startswith("refresh") != (method == "server.refreshSession"):
            return error("InvalidToken", "Bad token scope")
        if method == "server.refreshSession":
            del self._tokens[request.token]
            return self._session()
        if method == "server.getSession":
            return 200, {"did": self.did, "handle": self.handle}
        given = request.json if request.method == "POST" else request.query
        assert (given["repo"], given["collection"]) == (self.did, POSTS)
        key = given["rkey"]
        if method == "repo.putRecord":
            return self._put(key, given)
        if method == "repo.deleteRecord":
            self.posts.pop(key, None)
            return 200, {}
        assert method == "repo.getRecord"
        if key not in self.posts:
            return error("RecordNotFound")
        return 200, {**self.reference(key), "value": self.posts[key]}

    def reference(self, key):
        cid = hashlib.sha256(json.dumps(self.posts[key]).encode()).hexdigest()
        return {"uri": f"at://{self.did}/{POSTS}/{key}", "cid": cid}

    def _session(self):
        access, refresh = (f"{kind}-secret-{next(self._serial)}" for kind in ("access", "refresh"))
        self._tokens[access] = self.clock() + timedelta(hours=2)
        self._tokens[refresh] = self.clock() + timedelta(days=90)
        tokens = {"accessJwt": access, "refreshJwt": refresh}
        return 200, {"did": self.did, "handle": self.handle, **tokens}

    def _put(self, key, given):
        record = given["record"]
        if fault := self._fault(key, record):
            return error("InvalidRequest", f"Invalid {POSTS} record: {fault}")
        if self.posts.get(key, record) != record and "swapRecord" in given:
            return error("InvalidSwap", "Record was at another version")
        self.posts[key] = record
        return 200, self.reference(key)

    def _fault(self, key, record):
        text = record["text"].encode()
        if not re.fullmatch(TID, key):
            return "the record key must be a TID"
        if len(regex.findall(r"\X", record["text"])) > 300 or len(text) > 3000:
            return "text must not be longer than 300 graphemes"
        if record["$type"] != POSTS or not datetime.fromisoformat(record["createdAt"]).tzinfo:
            return "bad type or time"
        for facet in record.get("facets", ()):
            shown = text[facet["index"]["byteStart"] : facet["index"]["byteEnd"]].decode()
            (feature,) = facet["features"]
            if shown != (feature.get("uri") or f"#{feature['tag']}"):
                return "a facet misses its text"
        known = [self.reference(known_key) for known_key in self.posts]
        if any(reference not in known for reference in record.get("reply", {}).values()):
            return "the reply names no post"
        return ""
