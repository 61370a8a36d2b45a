"""One request to an outlet's server, with each failure sorted into `NotSent` or `Unclear`."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import TYPE_CHECKING, Any

import msgspec

from byline import __version__, secrets
from byline.desk.desk import Desk
from byline.errors import BylineError
from byline.publish.outlets.base import NotSent, Unclear

if TYPE_CHECKING:
    import httpx2

SECONDS = 60
MAX_REPLY_BYTES = 5_000_000
LONGEST_WAIT = timedelta(days=1)
# Any other status may come from a gateway that gave up on a server still at work.
_REFUSALS = {301, 307, 308, *range(400, 499)} - {408, 409}


class Refused(NotSent):
    """The server answered, and said no."""

    def __init__(self, message: str, status: int, code: str, retry_at: datetime | None) -> None:
        super().__init__(message, retry_at)
        self.status = status
        self.code = code


@dataclass(frozen=True)
class Reply:
    server: str
    headers: Mapping[str, str]
    body: bytes
    failure: type[NotSent | Unclear]

    def read[T](self, as_type: type[T]) -> T:
        try:
            return msgspec.json.decode(self.body, type=as_type)
        except ValueError, RecursionError:
            message = f"{self.server} gave a reply of the wrong form; check the outlet's address"
            raise self.failure(message) from None


@dataclass(frozen=True)
class Service:
    desk: Desk
    outlet: str
    server: str

    @property
    def sign_in(self) -> str:
        return f"run `byline login {self.outlet}`"

    def saved(self, name: str) -> str | None:
        try:
            return secrets.get(name, self.server)
        except BylineError as error:
            raise NotSent(str(error)) from error

    def secret(self, name: str) -> str:
        if value := self.saved(name):
            return value
        variable = secrets.variable(name, self.server)
        raise NotSent(f"not signed in to {self.server}; {self.sign_in}, or set {variable}")

    def call(
        self,
        method: str,
        path: str,
        *,
        token: str = "",
        publishes: bool = False,
        hide: tuple[str, ...] = (),
        headers: Mapping[str, str] | None = None,
        **content: Any,
    ) -> Reply:
        """Only a request that `publishes` can be `Unclear`. No error shows `token` or `hide`."""
        import httpx2

        if not re.fullmatch(r"[!-~]*", token):
            raise NotSent(f"the token for {self.server} holds a stray character; {self.sign_in}")
        headers = {**(headers or {}), **({"Authorization": f"Bearer {token}"} if token else {})}
        in_doubt = Unclear if publishes else NotSent
        client = _client(use_proxy=self.server.startswith("https:"))
        try:
            with client.stream(method, self.server + path, headers=headers, **content) as response:
                body = _body(response)
        except httpx2.HTTPError as error:
            cause = _without(str(error) or type(error).__name__, token, *hide)
            if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
                raise NotSent(f"cannot reach {self.server} ({cause}); check the network") from None
            raise in_doubt(f"{self.server} did not answer in full ({cause})") from None
        if response.is_success:
            return Reply(self.server, response.headers, body, in_doubt)
        status = response.status_code
        code, words = (_without(text, token, *hide) for text in _complaint(body))
        message = f"{self.server} answered {status} ({words or response.reason_phrase})"
        if status not in _REFUSALS:
            raise in_doubt(message)
        if status in (401, 403):
            message += f"; {self.sign_in}"
        elif status == 404 and not body.lstrip().startswith(b"{"):
            message += "; that is no answer of this service's, so check the outlet's address"
        elif status < 400:
            message += "; it has moved, so correct the outlet's address"
        wait = retry_time(response.headers, self.desk.now()) if status == 429 else None
        raise Refused(message, status, code, wait)


def retry_time(headers: Mapping[str, str], now: datetime) -> datetime | None:
    """When a rate limit lifts, in each of the ways that the services say it."""
    from email.utils import parsedate_to_datetime

    with suppress(ValueError, OverflowError, OSError):
        if after := headers.get("retry-after"):
            seconds = after.isdecimal()
            lifts = now + timedelta(0, int(after)) if seconds else parsedate_to_datetime(after)
        elif epoch := headers.get("ratelimit-reset"):
            lifts = datetime.fromtimestamp(float(epoch), UTC)
        else:
            lifts = datetime.fromisoformat(headers.get("x-ratelimit-reset", ""))
        return min(lifts.replace(tzinfo=lifts.tzinfo or UTC), now + LONGEST_WAIT)
    return None


@cache
def _client(use_proxy: bool) -> httpx2.Client:
    import httpx2

    # No connection is reused: a stale one fails after the request is written, which would
    # turn a post that never left into one that may have.
    return httpx2.Client(
        headers={"User-Agent": f"Byline/{__version__}"},
        limits=httpx2.Limits(max_keepalive_connections=0),
        timeout=httpx2.Timeout(SECONDS, connect=15),
        trust_env=use_proxy,
    )


def _body(response: httpx2.Response) -> bytes:
    import httpx2

    body, deadline = bytearray(), time.monotonic() + SECONDS
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > MAX_REPLY_BYTES or time.monotonic() > deadline:
            raise httpx2.ReadError(f"over {MAX_REPLY_BYTES:,} bytes or {SECONDS} seconds")
    return bytes(body)


class _Complaint(msgspec.Struct):
    code: str | int = ""
    error: str = ""
    message: str = ""
    error_description: str = ""


def _complaint(body: bytes) -> tuple[str, str]:
    """An error reply's code and its words."""
    try:
        said = msgspec.json.decode(body, type=_Complaint)
    except ValueError, RecursionError:
        return "", ""
    return said.error or str(said.code), said.message or said.error_description or said.error


def _without(text: str, *hidden: str) -> str:
    for secret in filter(None, hidden):
        text = text.replace(secret, "[hidden]")
    return " ".join(text.split())[:400]
