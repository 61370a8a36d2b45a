"""LinkedIn's Posts API. It has no idempotency key and no read-back, so doubt stays doubt."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import Any
from urllib.parse import quote

from msgspec import Struct

from byline import home
from byline.config.social import LinkedInSettings, server_of
from byline.desk.desk import Desk
from byline.fit.linkedin import escape
from byline.publish.outlets.base import NotSent, Outlet, Unclear
from byline.publish.outlets.service import Refused, Reply, Service
from byline.records.base import content_id
from byline.records.published import Delivery, Intent, Receipt, Rendition

TOKEN = "linkedin-token"
TOKEN_LIFE = timedelta(days=60)
POST_URN = r"urn:li:(?:share|ugcPost|activity):\d+"


class Member(Struct):
    sub: str
    name: str = "you"


class LinkedIn(Outlet):
    def __init__(self, desk: Desk, name: str, settings: LinkedInSettings) -> None:
        self.desk = desk
        self.settings = settings
        self.service = Service(desk, name, server_of(settings.api_url))

    def member(self, token: str = "") -> Member:
        token = token or self.service.secret(TOKEN)
        return self._call("GET", "/v2/userinfo", token=token).read(Member)

    def prepare(self, rendition: Rendition) -> dict[str, str]:
        return {"author": f"urn:li:person:{self.member().sub}"}

    def send(self, intent: Intent) -> Delivery:
        try:
            reply = self._versioned("POST", "/rest/posts", publishes=True, json=_post(intent))
            urn = re.fullmatch(POST_URN, reply.headers.get("x-restli-id", ""))
        except Refused as error:
            if error.status != 422 or "duplicate" not in f"{error.code} {error}".lower():
                raise
            urn = re.search(POST_URN, str(error))
        if not urn:
            raise Unclear("LinkedIn seems to hold the post, but did not say where")
        return Delivery(f"{self.settings.server}/feed/update/{urn[0]}/", (urn[0],))

    def settle(self, intent: Intent) -> Delivery | None:
        raise Unclear("LinkedIn lets no personal app read posts back; look at your profile")

    def retract(self, receipt: Receipt) -> None:
        # The link serves too, as it is all that an owner gives to `byline resolve`.
        urn = re.search(POST_URN, " ".join((*receipt.delivery.ids, receipt.delivery.url)))
        if not urn or ":activity:" in urn[0]:
            return super().retract(receipt)
        self._versioned("DELETE", f"/rest/posts/{quote(urn[0], safe='')}")
        return None

    def check(self) -> None:
        self.member()

    def warnings(self) -> list[str]:
        with suppress(NotSent):
            token, today = self.service.secret(TOKEN), self.desk.now().date()
            ends = token_end(token) or self.settings.token_ends
            # A token of unknown age ends no later than one made when it was first seen.
            ends = ends or note_token_end(f"guess {token}", today + TOKEN_LIFE)
            if warning := token_warning(ends, today):
                return [f"{warning}; {self.service.sign_in}"]
        return []

    def _versioned(self, method: str, path: str, **options: Any) -> Reply:
        token, pinned = self.service.secret(TOKEN), str(self.settings.version)
        for version in [pinned] if pinned else recent_versions(self.desk.now()):
            headers = {"LinkedIn-Version": version, "X-Restli-Protocol-Version": "2.0.0"}
            try:
                return self._call(method, path, token=token, headers=headers, **options)
            except Refused as error:
                if error.status != 426:
                    raise
        raise NotSent(
            f"LinkedIn no longer serves version {pinned}; remove `version` from the outlet"
            if pinned
            else "LinkedIn serves no version of the last months; set the outlet's `version`"
        )

    def _call(self, method: str, path: str, **options: Any) -> Reply:
        try:
            return self.service.call(method, path, **options)
        except Refused as error:
            if error.status == 429 and not error.retry_at:  # Its quotas start again at 00:00 UTC.
                now = self.desk.now()
                error.retry_at = datetime.combine(now + timedelta(days=1), time(), now.tzinfo)
            raise


def recent_versions(now: datetime) -> Iterator[str]:
    """A version comes out most months and lasts a year. The newest may not be out yet."""
    for age in range(2, 7):
        year, month = divmod(now.year * 12 + now.month - 1 - age, 12)
        yield f"{year}{month + 1:02}"


def token_warning(ends: date, today: date) -> str:
    """Worded in three steps, since the owner is told each wording only once."""
    days = (ends - today).days
    if days < 0:
        return f"the LinkedIn token ended on {ends}"
    if days <= 14:
        return f"the LinkedIn token ends within {3 if days <= 3 else 14} days, on {ends}"
    return ""


def token_end(token: str) -> date | None:
    known = home.recall(f"token-ends/{content_id(token)}")
    return date.fromisoformat(known) if known else None


def note_token_end(token: str, ends: date) -> date:
    """The first date noted for a token stands."""
    if known := token_end(token):
        return known
    home.remember(f"token-ends/{content_id(token)}", ends.isoformat())
    return ends


def _post(intent: Intent) -> dict[str, object]:
    (text,) = intent.rendition.parts
    return {
        "author": intent.keys["author"],
        "commentary": escape(text),
        "visibility": "PUBLIC",
        "lifecycleState": "PUBLISHED",
        "distribution": {
            "feedDistribution": "MAIN_FEED",
            "targetEntities": [],
            "thirdPartyDistributionChannels": [],
        },
    }
