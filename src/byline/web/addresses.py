"""Which addresses the fetcher may connect to."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network

from byline.web.exchange import Refused

Address = IPv4Address | IPv6Address

_NAT64 = IPv6Network("64:ff9b::/96")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
# Public by number, but inside a cloud they answer with the machine's own secrets.
_METADATA = (ip_network("168.63.129.16"), ip_network("192.0.0.0/24"))
_EXCEPTION = "if it is yours, list it under fetch.allow_hosts"


class AddressPolicy:
    """Public addresses over https on port 443, plus whatever `fetch.allow_hosts` names."""

    def __init__(self, allow_hosts: Iterable[str]) -> None:
        self._names = set()
        self._networks = []
        for entry in allow_hosts:
            try:
                self._networks.append(ip_network(entry.strip(" []"), strict=False))
            except ValueError:
                self._names.add(entry.strip().lower().rstrip("."))

    def exempts(self, host: str, addresses: Iterable[str]) -> bool:
        """Whether the owner lifted the rules for this host, by name or for all its addresses."""
        return host.rstrip(".") in self._names or all(map(self._is_listed, addresses))

    def check(self, scheme: str, host: str, port: int, addresses: list[str]) -> None:
        """Refuse unless every address of the host may be dialled this way."""
        if self.exempts(host, addresses):
            return
        for address in addresses:
            if not is_public(ip_address(address)) and not self._is_listed(address):
                subject = host if host == address else f"{host} ({address})"
                raise Refused(f"{subject} is not a public address; {_EXCEPTION}")
        if scheme != "https":
            raise Refused(f"{host} was asked for over plain http, not https; {_EXCEPTION}")
        if port != 443:
            raise Refused(f"{host} was asked for on port {port}, not 443; {_EXCEPTION}")

    def _is_listed(self, address: str) -> bool:
        parsed = ip_address(address)
        return any(parsed in network for network in self._networks)


def is_public(address: Address) -> bool:
    """An IPv6 address that wraps an IPv4 one is judged by what it wraps."""
    if isinstance(address, IPv6Address):
        if address in _NAT64:
            return is_public(IPv4Address(int(address) & 0xFFFFFFFF))
        if wrapped := address.ipv4_mapped or address.sixtofour:
            return is_public(wrapped)
        if address not in _GLOBAL_UNICAST:
            return False
    is_metadata = any(address in network for network in _METADATA)
    return address.is_global and not address.is_multicast and not is_metadata
