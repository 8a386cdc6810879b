"""How this machine reaches packages: its certificates, mirrors, proxies and resolvers."""

import os
import re
import socket
import ssl
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from urllib.parse import SplitResult, unquote, urlsplit

import psutil

from referee.bots.run.reach import Endpoint, Reach

_PYTHONS_CERTIFICATES = ("PIP_CERT", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_FILE")
CERTIFICATES = (*_PYTHONS_CERTIFICATES, "NODE_EXTRA_CA_CERTS")
_CERTIFICATE = re.compile(rb"-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----")
_MIRRORS = re.compile(
    r"(?i)https?_proxy|GOPROXY|GOSUMDB|npm_config_registry"
    r"|(PIP|UV)_(EXTRA_)?INDEX_URL|UV_(DEFAULT_)?INDEX"
)
_OTHER_SETTINGS = re.compile(
    r"(?i)no_proxy|PIP_TRUSTED_HOST"
    r"|UV_(INSECURE_HOST|INDEX_STRATEGY|SYSTEM_CERTS|NATIVE_TLS|TLS_CA_STORE)"
)
_LOGINS = re.compile(r"UV_INDEX_\w+_(USERNAME|PASSWORD)")
# uv reads none of pip's variables. Each is given to it as the first of these, unless one is set.
_FOR_UV = {
    "PIP_INDEX_URL": ("UV_INDEX_URL", "UV_DEFAULT_INDEX"),
    "PIP_EXTRA_INDEX_URL": ("UV_EXTRA_INDEX_URL",),
    "PIP_TRUSTED_HOST": ("UV_INSECURE_HOST",),
}
_USUAL_PORTS = {"http": 80, "https": 443, "socks5": 1080, "socks5h": 1080}
_DNS_PORT = 53


def network_environment(with_passwords: bool = False) -> dict[str, str]:
    """The settings that a build is given."""
    settings = {
        name: str(Path(value).absolute()) if name in CERTIFICATES else value
        for name, value in _settings().items()
        if with_passwords or name not in passwords()
    }
    for name, (theirs, *others) in _FOR_UV.items():
        if name in settings and settings.keys().isdisjoint(others):
            settings.setdefault(theirs, settings[name])
    return settings


def passwords() -> list[str]:
    """The names of the settings that hold one."""
    return [
        name
        for name, value in _settings().items()
        if _LOGINS.fullmatch(name) or (_MIRRORS.fullmatch(name) and "@" in value)
    ]


def named_certificates() -> bytes:
    """All that pip or uv has been told to trust, as one file, less any key that lies among them.

    The machine's own store is added, since a mirror's certificate is no use for the public index.
    """
    files = [Path(os.environ[name]) for name in _PYTHONS_CERTIFICATES if os.environ.get(name)]
    folders = [*files, *map(Path, filter(None, os.environ.get("SSL_CERT_DIR", "").split(":")))]
    if folders and (store := ssl.get_default_verify_paths().cafile):
        files.append(Path(store))
    found: list[bytes] = []
    for path in [*files, *(path for folder in folders for path in sorted(folder.glob("*")))]:
        with suppress(OSError):
            found += _CERTIFICATE.findall(path.read_bytes()) if path.is_file() else []
    return b"\n".join(dict.fromkeys(found))


def mirror_folders() -> list[Path]:
    """The mirrors that are on this machine's disk."""
    return [Path(unquote(url.path)) for url in _mirror_urls() if url.scheme == "file"]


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


def _settings() -> dict[str, str]:
    kinds = (_MIRRORS, _OTHER_SETTINGS, _LOGINS)
    return {
        name: value
        for name, value in os.environ.items()
        if value and (name in CERTIFICATES or any(kind.fullmatch(name) for kind in kinds))
    }


def _mirror_urls() -> Iterator[SplitResult]:
    for name, value in network_environment().items():
        if not _MIRRORS.fullmatch(name):
            continue
        if name.lower().endswith("_proxy") and "://" not in value:
            value = f"http://{value}"
        for word in re.split(r"[,|\s]", value):
            with suppress(ValueError):
                yield urlsplit(re.sub(r"^[\w.-]+=", "", word))  # uv's may be given a name.


def _mirrors() -> Iterator[Endpoint]:
    for url in _mirror_urls():
        with suppress(OSError, ValueError):  # The build will say that it cannot be reached.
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
