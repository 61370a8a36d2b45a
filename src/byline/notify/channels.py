"""Delivery. The addresses hold tokens, so no message of ours repeats one."""

import logging
import re
from typing import TYPE_CHECKING

from byline.errors import BylineError
from byline.terminal import printable

if TYPE_CHECKING:
    from apprise import Apprise

# The secrets' names.
ADDRESSES = "notify"
HEARTBEAT = "heartbeat"
_SECONDS = 20
# Chat services read these as a mention or a disguised link, whatever the format says.
_LIVE = re.compile(r"@|<(?=[!#@h])|\](?=\()")
_WORD_JOINER = "\u2060"


def services(addresses: str) -> Apprise:
    """Addresses are set apart by spaces or line breaks."""
    from apprise import Apprise

    # Apprise's own log lines can quote an address.
    logging.getLogger("apprise").propagate = False
    found = Apprise()
    for number, address in enumerate(addresses.split(), 1):
        if not found.add(address):
            raise BylineError(
                f"notification address {number} is not one that Apprise knows; write it like "
                "ntfys://ntfy.sh/your-topic and save it with `byline notify set`"
            )
    return found


def send(addresses: str, title: str, body: str) -> list[str]:
    """Raises unless some service took the message. Returns a line for each that did not."""
    body = _LIVE.sub(rf"\g<0>{_WORD_JOINER}", printable(body))
    results = services(addresses).notify(body, title, body_format="text", timeout=_SECONDS)
    refusals = [f"{result.name} did not take the message" for result in results if not result]
    if not any(results):
        cause = ", and ".join(refusals) or "no service took the message"
        raise BylineError(f"{cause}; check the network, or mend it with `byline notify set`")
    return refusals


def ping(url: str) -> None:
    import httpx2

    try:
        with httpx2.stream("GET", url, timeout=_SECONDS, follow_redirects=True) as response:
            if response.is_success:
                return
            cause = f"answered {response.status_code}"
    except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
        cause = f"could not be reached ({type(error).__name__})"
    raise BylineError(
        f"the heartbeat address {cause}; mend it with `byline notify set --heartbeat`"
    )
