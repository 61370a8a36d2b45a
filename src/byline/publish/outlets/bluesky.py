"""Bluesky. Each part has a record key fixed in advance, and a key can be written only once."""

from datetime import datetime, timedelta

from msgspec import Struct

from byline.config.social import BlueskySettings
from byline.desk.desk import Desk
from byline.fit import marks
from byline.publish.outlets.base import NotSent, Unclear
from byline.publish.outlets.bluesky_session import Session
from byline.publish.outlets.service import Refused, Service
from byline.publish.outlets.threads import Post, ThreadedOutlet
from byline.records.published import Intent, Rendition
from byline.records.written import Draft

POSTS = "app.bsky.feed.post"
MAX_TAG_LENGTH = 64


class _Text(Struct):
    text: str


class _Written(Struct):
    uri: str
    cid: str

    @property
    def post(self) -> Post:
        did, _, key = self.uri.removeprefix("at://").partition(f"/{POSTS}/")
        return Post(self.uri, f"https://bsky.app/profile/{did}/post/{key}", self.cid)


class _Stored(_Written):
    value: _Text


class Bluesky(ThreadedOutlet):
    def __init__(self, desk: Desk, name: str, settings: BlueskySettings) -> None:
        self.desk = desk
        self.settings = settings
        self.session = Session(Service(desk, name, settings.server), settings.account)

    def prepare(self, rendition: Rendition) -> dict[str, str]:
        self.check()
        now = self.desk.now()
        # Every attempt at one rendition gets the same keys, so even the latest of
        # late arrivals cannot stand beside a second copy.
        draft = self.desk.get(Draft, rendition.draft)
        keys = record_keys(draft.at if draft else now, int(rendition.id, 16), len(rendition.parts))
        return {"did": self.session.did, "rkeys": " ".join(keys), "created": now.isoformat()}

    def check(self) -> None:
        self.session.call("GET", "server.getSession")

    def _post(self, intent: Intent, earlier: list[Post]) -> Post:
        content = {
            **self._address(intent, len(earlier)),
            "record": self._record(intent, earlier),
            "swapRecord": None,
        }
        try:
            reply = self.session.call("POST", "repo.putRecord", publishes=True, json=content)
        except Refused as error:
            if error.code != "InvalidSwap":
                raise
        else:
            return reply.read(_Written).post
        try:
            if post := self._get(intent, len(earlier)):
                return post
        except NotSent as error:
            raise Unclear(f"the post seems to be there already, but {error}") from error
        raise Unclear("the post's record key is taken, yet the server shows nothing under it")

    def _record(self, intent: Intent, earlier: list[Post]) -> dict[str, object]:
        text = intent.rendition.parts[len(earlier)]
        # Feeds sort by this time, so the parts of a thread must not share one.
        created = datetime.fromisoformat(intent.keys["created"])
        created += timedelta(milliseconds=len(earlier))
        record: dict[str, object] = {
            "$type": POSTS,
            "text": text,
            "createdAt": created.isoformat(timespec="milliseconds").replace("+00:00", "Z"),
            "langs": [self.settings.language] if self.settings.language else [],
            "facets": facets(text),
        }
        if earlier:
            root, parent = ({"uri": p.id, "cid": p.revision} for p in (earlier[0], earlier[-1]))
            record["reply"] = {"root": root, "parent": parent}
        elif card := intent.rendition.card:
            external = {"uri": card.url, "title": card.title, "description": card.publisher}
            record["embed"] = {"$type": "app.bsky.embed.external", "external": external}
        return record

    def _find(self, intent: Intent) -> list[Post]:
        live: list[Post] = []
        while len(live) < len(intent.rendition.parts) and (post := self._get(intent, len(live))):
            live.append(post)
        return live

    def _get(self, intent: Intent, index: int) -> Post | None:
        try:
            reply = self.session.call("GET", "repo.getRecord", params=self._address(intent, index))
        except Refused as error:
            if error.code == "RecordNotFound":
                return None
            raise
        stored = reply.read(_Stored)
        if stored.value.text != intent.rendition.parts[index]:
            raise Unclear(f"{stored.post.url} has this post's record key but other words")
        return stored.post

    def _address(self, intent: Intent, index: int) -> dict[str, str]:
        key = intent.keys["rkeys"].split()[index]
        return {"repo": intent.keys["did"], "collection": POSTS, "rkey": key}

    def _delete(self, id_: str) -> None:
        did, _, key = id_.removeprefix("at://").partition(f"/{POSTS}/")
        address = {"repo": did, "collection": POSTS, "rkey": key}
        self.session.call("POST", "repo.deleteRecord", json=address)


def record_keys(moment: datetime, salt: int, count: int) -> list[str]:
    """Rising timestamp identifiers: 53 bits of microseconds and 10 of clock, in base 32."""
    microseconds = int(moment.timestamp()) * 1_000_000 + (salt >> 10) % 1_000_000
    numbers = ((microseconds + index) << 10 | salt % 1024 for index in range(count))
    return [
        "".join("234567abcdefghijklmnopqrstuvwxyz"[n >> shift & 31] for shift in range(60, -1, -5))
        for n in numbers
    ]


def facets(text: str) -> list[dict[str, object]]:
    """Where the links and hashtags are, in UTF-8 bytes. Without these they are plain text."""
    found: list[dict[str, object]] = []
    for mark in marks.live(text):
        if mark.kind == "link":
            feature = {"$type": "app.bsky.richtext.facet#link", "uri": mark.value}
        elif len(mark.value) <= MAX_TAG_LENGTH:
            feature = {"$type": "app.bsky.richtext.facet#tag", "tag": mark.value}
        else:
            continue
        start, end = (len(text[:offset].encode()) for offset in (mark.start, mark.end))
        found.append({"index": {"byteStart": start, "byteEnd": end}, "features": [feature]})
    return found
