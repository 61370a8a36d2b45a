"""Whether a model server is on the owner's own network."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from byline.errors import ModelError
from byline.models.chat import OffMachine


def require_own_network(url: str, *, allow_remote: bool) -> None:
    """Loopback, private and VPN addresses count as the owner's own."""
    if allow_remote:
        return
    host = urlsplit(url).hostname or ""
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise ModelError(f"cannot find the model server {host!r}; check its address") from error
    addresses = [ip_address(entry[4][0]) for entry in found]
    if any(address.is_global for address in addresses):
        raise OffMachine(
            f"{host} is outside your own network, so your text would leave it; "
            "use a local server, or set allow_remote = true under [writer]"
        )
