"""Which addresses a stranger's build may connect to. The rule needs no network."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import NamedTuple, Self

# `is_global` would also refuse the ranges kept for documentation, on which no organiser's services
# listen, and to which some package caches resolve.
_NEVER_PUBLIC = tuple(
    map(
        ip_network,
        (
            "0.0.0.0/8",  # this machine
            "10.0.0.0/8",
            "100.64.0.0/10",  # carriers' networks and VPNs
            "127.0.0.0/8",
            "168.63.129.16/32",  # Azure's services for a virtual machine
            "169.254.0.0/16",  # link-local, with most clouds' metadata
            "172.16.0.0/12",
            "192.0.0.0/24",
            "192.168.0.0/16",
            "198.18.0.0/15",
            "224.0.0.0/3",  # multicast, reserved and broadcast
            "::/3",  # with the next two, all of IPv6 but its global unicast range
            "4000::/2",
            "8000::/1",
            "2001::/32",  # Teredo tunnels
        ),
    )
)
_NAT64 = IPv6Network("64:ff9b::/96")


class Endpoint(NamedTuple):
    address: IPv4Address | IPv6Address
    port: int

    @classmethod
    def of(cls, address: str | bytes, port: int) -> Self:
        """An IPv4 address is the same however it is written."""
        parsed = ip_address(address)
        return cls((parsed.ipv4_mapped or parsed) if parsed.version == 6 else parsed, port)


@dataclass(frozen=True)
class Reach:
    local: tuple[IPv4Network | IPv6Network, ...] = ()
    """The networks that this machine is on, whose addresses may look public."""
    mirrors: frozenset[Endpoint] = frozenset()
    """The organiser's mirrors and proxies."""
    resolvers: frozenset[Endpoint] = frozenset()

    def allows(self, endpoint: Endpoint) -> bool:
        if endpoint in self.mirrors or endpoint in self.resolvers:
            return True
        addresses = [endpoint.address]
        if endpoint.address in _NAT64:
            addresses = [IPv4Address(endpoint.address.packed[-4:])]
        elif endpoint.address.version == 6 and endpoint.address.sixtofour:
            addresses.append(endpoint.address.sixtofour)
        closed = (*_NEVER_PUBLIC, *self.local)
        return not any(address in network for address in addresses for network in closed)
