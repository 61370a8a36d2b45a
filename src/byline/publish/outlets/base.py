"""The contract between the outbox and every outlet."""

from abc import ABC, abstractmethod
from datetime import datetime

from byline.errors import OutletError
from byline.records.published import Delivery, Intent, Limits, Receipt, Rendition


class NotSent(OutletError):
    """Certainly nothing went out, so trying again is safe."""

    def __init__(self, message: str, retry_at: datetime | None = None) -> None:
        super().__init__(message)
        self.retry_at = retry_at


class Unclear(OutletError):
    """Some or all of the post may be live. The outbox treats any unexpected error as this."""


class TooSoon(Unclear):
    """Asking again later will give a certain answer, with no help from the owner."""


class Outlet(ABC):
    """Built as `Outlet(desk, name, settings)`, which must not touch the network."""

    def prepare(self, rendition: Rendition) -> dict[str, str]:
        """Keys to store in the intent. Raises `NotSent` if, say, the sign-in has expired."""
        return {}

    @abstractmethod
    def send(self, intent: Intent) -> Delivery:
        """Raises `NotSent` or `Unclear`."""

    def settle(self, intent: Intent) -> Delivery | None:
        """Find out what became of an unclear send, finishing a thread that was begun.

        It never begins a post. None means that it is certainly not live and never will be.
        Raises `Unclear` when it cannot tell.
        """
        raise Unclear("this outlet cannot be asked whether a post arrived")

    def trace(self, intent: Intent) -> Delivery | None:
        """As `settle`, for a post that is to be removed: a begun thread is left unfinished."""
        return self.settle(intent)

    def retract(self, receipt: Receipt) -> None:
        """Repeatable. Raises `OutletError` where the post cannot be removed."""
        raise OutletError(
            f"this outlet cannot remove posts; delete {receipt.delivery.url} yourself"
        )

    def limits(self) -> Limits | None:
        """The server's own limits, where it has any to ask for."""
        return None

    def warnings(self) -> list[str]:
        """What the owner should hear of soon, such as an expiring token. Uses no network."""
        return []

    def check(self) -> None:  # noqa: B027
        """Prove that a post could be sent now, and send none. Raises `OutletError`."""

    def finish(self) -> None:  # noqa: B027
        """Called once at the end of each pass, to push or to close. Must be cheap when idle."""
