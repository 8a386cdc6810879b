"""How this machine reaches packages: its certificates, mirrors, proxies and resolvers."""

import os
import re
import socket
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from referee.bots.run.reach import Endpoint, Reach

CERTIFICATES = ("SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE")
_MIRRORS = re.compile(
    r"(?i)(https?|no)_proxy|GOPROXY|GOSUMDB|(PIP|UV)_(INDEX_URL|DEFAULT_INDEX)|npm_config_registry"
)
_USUAL_PORTS = {"http": 80, "https": 443, "socks5": 1080, "socks5h": 1080}
_DNS_PORT = 53


def network_environment() -> dict[str, str]:
    """The settings that a build is given. An address with a password in it is not passed on."""
    return {
        name: value
        for name, value in os.environ.items()
        if name in CERTIFICATES or (_MIRRORS.fullmatch(name) and "@" not in value)
    }


def strangers_reach() -> Reach:
    """This looks the mirrors' names up, so it may block."""
    return Reach(tuple(_local_networks()), frozenset(_mirrors()), frozenset(_resolvers()))


def _local_networks() -> Iterator[IPv4Network | IPv6Network]:
    for addresses in psutil.net_if_addrs().values():
        for each in addresses:
            if each.family in (socket.AF_INET, socket.AF_INET6):
                address = ip_address(each.address.partition("%")[0])
                mask = int(ip_address(each.netmask)) if each.netmask else 0
                yield ip_network((address, mask.bit_count() or address.max_prefixlen), strict=False)


def _mirrors() -> Iterator[Endpoint]:
    for name, value in network_environment().items():
        if name in CERTIFICATES or name.lower() == "no_proxy":
            continue
        if name.lower().endswith("_proxy") and "://" not in value:
            value = f"http://{value}"
        for word in re.split(r"[,|\s]", value):
            with suppress(OSError, ValueError):  # The build will say that it cannot be reached.
                url = urlsplit(word)
                if url.hostname and (port := url.port or _USUAL_PORTS.get(url.scheme)):
                    for *_, found in socket.getaddrinfo(url.hostname, port):
                        yield Endpoint.of(str(found[0]), port)


def _resolvers() -> Iterator[Endpoint]:
    settings = ""
    with suppress(OSError):
        settings = Path("/etc/resolv.conf").read_text(errors="replace")
    for address in re.findall(r"(?m)^nameserver\s+([\da-fA-F:.]+)", settings) or ["127.0.0.1"]:
        with suppress(ValueError):
            yield Endpoint.of(address, _DNS_PORT)
