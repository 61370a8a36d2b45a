"""Mastodon. An idempotency key guards each part for an hour; the timeline is the lasting proof."""

import html
import re
from datetime import datetime
from typing import Annotated
from urllib.parse import quote

from msgspec import Meta, Struct

from byline.config.social import MastodonSettings
from byline.desk.desk import Desk
from byline.publish.outlets.base import NotSent, Unclear
from byline.publish.outlets.service import Refused, Service
from byline.publish.outlets.threads import Post, ThreadedOutlet
from byline.records.base import NEVER
from byline.records.published import Intent, Limits, Receipt, Rendition

TOKEN = "mastodon-token"
PAGE = 40
MAX_PAGES = 25


class Account(Struct):
    id: str
    acct: str


class _Status(Struct):
    id: str
    uri: str
    created_at: Annotated[datetime, Meta(tz=True)]
    content: str
    url: str | None = None
    in_reply_to_id: str | None = None
    edited_at: str | None = None

    @property
    def post(self) -> Post:
        return Post(self.id, self.url or self.uri)

    @property
    def letters(self) -> str:
        return _letters(html.unescape(re.sub(r"<[^<>]*>", "", self.content)))


class _StatusLimits(Struct):
    max_characters: Annotated[int, Meta(gt=0)] = 500
    characters_reserved_per_url: Annotated[int, Meta(gt=0)] = 23


class _Configuration(Struct):
    statuses: _StatusLimits


class _Instance(Struct):
    configuration: _Configuration


class Mastodon(ThreadedOutlet):
    def __init__(self, desk: Desk, name: str, settings: MastodonSettings) -> None:
        self.desk = desk
        self.settings = settings
        self.service = Service(desk, name, settings.server)

    def account(self, token: str = "") -> Account:
        path, token = "/api/v1/accounts/verify_credentials", token or self.service.secret(TOKEN)
        return self.service.call("GET", path, token=token).read(Account)

    def prepare(self, rendition: Rendition) -> dict[str, str]:
        return self._bookmark()

    def limits(self) -> Limits:
        # A closed instance tells its limits only to members.
        reply = self.service.call("GET", "/api/v2/instance", token=self.service.saved(TOKEN) or "")
        statuses = reply.read(_Instance).configuration.statuses
        return Limits(statuses.max_characters, statuses.characters_reserved_per_url)

    def check(self) -> None:
        self._bookmark()

    def _bookmark(self) -> dict[str, str]:
        """Where a read-back may stop, by the instance's clock: this computer's can be wrong."""
        account = self.account().id
        newest = self._timeline(account, limit="1")
        since = newest[0].created_at if newest else NEVER
        return {"account": account, "since": since.isoformat()}

    def _post(self, intent: Intent, earlier: list[Post]) -> Post:
        status = {
            "status": intent.rendition.parts[len(earlier)],
            "visibility": self.settings.visibility,
        }
        if self.settings.language:
            status["language"] = self.settings.language
        if earlier:
            status["in_reply_to_id"] = earlier[-1].id
            if self.settings.visibility == "public":
                status["visibility"] = "unlisted"
        # From the text and not the intent, so that it guards a second attempt too.
        key = f"{intent.rendition.id}-{len(earlier)}"
        reply = self.service.call(
            "POST",
            "/api/v1/statuses",
            token=self.service.secret(TOKEN),
            publishes=True,
            headers={"Idempotency-Key": key},
            json=status,
        )
        return reply.read(_Status).post

    def _find(self, intent: Intent) -> list[Post]:
        account = intent.keys["account"]
        if self.account().id != account:
            raise NotSent(f"it was sent from another account; {self.service.sign_in} as that one")
        since = datetime.fromisoformat(intent.keys["since"])
        # Other posts of Byline's may share a link with this one, or even a whole part.
        receipts = self.desk.find(Receipt, newest_first=True, limit=MAX_PAGES * PAGE)
        others = {
            id_ for r in receipts if r.draft != intent.rendition.draft for id_ in r.delivery.ids
        }
        statuses = [status for status in self._since(account, since) if status.id not in others]
        live: list[Post] = []
        for part in intent.rendition.parts:
            parent = live[-1].id if live else None
            candidates = [status for status in statuses if status.in_reply_to_id == parent]
            if same := [status for status in candidates if status.letters == _letters(part)]:
                live.append(same[0].post)
                continue
            links = [html.escape(url) for url in re.findall(r"https?://\S+", part)]
            for status in candidates:
                edited = status.edited_at and status.created_at > since
                if edited or any(f'"{link}"' in status.content for link in links):
                    raise Unclear(f"{status.post.url} may be this post, with its words changed")
            break
        return live

    def _since(self, account: str, start: datetime) -> list[_Status]:
        statuses: list[_Status] = []
        query = {"limit": str(PAGE)}
        for _ in range(MAX_PAGES):
            page = self._timeline(account, **query)
            statuses += (status for status in page if status.created_at >= start)
            if not page or page[-1].created_at < start:
                return statuses
            query["max_id"] = page[-1].id
        raise Unclear("the account has posted too much since then to look through")

    def _timeline(self, account: str, **query: str) -> list[_Status]:
        path = f"/api/v1/accounts/{quote(account, safe='')}/statuses"
        query["exclude_reblogs"] = "true"
        reply = self.service.call("GET", path, token=self.service.secret(TOKEN), params=query)
        return reply.read(list[_Status])

    def _delete(self, id_: str) -> None:
        # Deleting another account's post is a 404 too.
        if not self._reaches("DELETE", id_) and self._reaches("GET", id_):
            raise NotSent(f"another account made this post; {self.service.sign_in} as that one")

    def _reaches(self, method: str, id_: str) -> bool:
        path = f"/api/v1/statuses/{quote(id_, safe='')}"
        try:
            self.service.call(method, path, token=self.service.secret(TOKEN))
        except Refused as error:
            if error.status != 404:
                raise
            return False
        return True


def _letters(text: str) -> str:
    """What survives the instance's rendering, which also drops a mention's domain."""
    return re.sub(r"\W", "", re.sub(r"(@\w+)@[\w.-]+", r"\1", text)).casefold()
