"""Sending, finishing and removing a thread, for services that can be asked what they hold."""

from abc import abstractmethod
from dataclasses import dataclass
from datetime import datetime, timedelta

from byline.desk.desk import Desk
from byline.publish.outlets.base import NotSent, Outlet, TooSoon, Unclear
from byline.records.published import Delivery, Intent, Receipt

# A request that timed out may still be waiting in the server's queue.
LANDING_TIME = timedelta(minutes=15)
_WAITS = "thread waits"


@dataclass(frozen=True)
class Post:
    id: str
    url: str
    revision: str = ""


class ThreadedOutlet(Outlet):
    """`settle` finishes a thread but never begins one: that is for the outbox to decide."""

    desk: Desk

    @abstractmethod
    def _post(self, intent: Intent, earlier: list[Post]) -> Post:
        """Send the part that follows the earlier ones."""

    @abstractmethod
    def _find(self, intent: Intent) -> list[Post]:
        """The parts that are live, up to the first that is not."""

    @abstractmethod
    def _delete(self, id_: str) -> None:
        """Succeeds if the post is already gone."""

    def send(self, intent: Intent) -> Delivery:
        return self._finish(intent, [])

    def settle(self, intent: Intent) -> Delivery | None:
        live = self._landed(intent)
        return self._finish(intent, live) if live else None

    def trace(self, intent: Intent) -> Delivery | None:
        live = self._landed(intent)
        return _delivery(live) if live else None

    def _landed(self, intent: Intent) -> list[Post]:
        """The live parts, once no other can still be on its way."""
        try:
            live = self._find(intent)
        except NotSent as error:
            raise Unclear(f"cannot ask whether the post arrived: {error}") from error
        if len(live) < len(intent.rendition.parts):
            wait = self.desk.cache.get(_WAITS, f"{intent.id}/{len(live)}", datetime)
            wait = wait or (None if live else intent.at + LANDING_TIME)
            if wait and self.desk.now() < wait:
                raise TooSoon(
                    f"{_progress(intent, live)}; a later run will finish the thread"
                    if live
                    else "the post is not there, but may yet arrive; a later run will look again"
                )
        return live

    def retract(self, receipt: Receipt) -> None:
        if not receipt.delivery.ids:
            super().retract(receipt)
        for id_ in reversed(receipt.delivery.ids):
            self._delete(id_)

    def _finish(self, intent: Intent, live: list[Post]) -> Delivery:
        while len(live) < len(intent.rendition.parts):
            part = f"{intent.id}/{len(live)}"
            self.desk.cache.put(_WAITS, part, self.desk.now() + LANDING_TIME)
            try:
                live.append(self._post(intent, live))
            except (NotSent, Unclear) as error:
                if isinstance(error, NotSent):
                    self.desk.cache.put(_WAITS, part, error.retry_at or self.desk.now())
                if live:
                    raise Unclear(f"{_progress(intent, live)}, then {error}") from error
                raise
        self.desk.cache.forget(_WAITS, timedelta(days=7))
        return _delivery(live)


def _delivery(live: list[Post]) -> Delivery:
    return Delivery(live[0].url, tuple(post.id for post in live))


def _progress(intent: Intent, live: list[Post]) -> str:
    return f"{len(live)} of {len(intent.rendition.parts)} parts went out at {live[0].url}"
