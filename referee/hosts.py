"""Which hosts are this machine, and so may be spoken to without TLS."""

import ipaddress


def is_loopback(host: str | None) -> bool:
    try:
        return ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return (host or "").lower() == "localhost"
