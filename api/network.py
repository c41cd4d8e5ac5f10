"""The address at which other devices reach this one."""

from ipaddress import ip_address

import ifaddr


def address_for_others(host: str, port: int) -> str | None:
    """For a server that listens on every interface: the likeliest to be the club's network."""
    if host not in ("0.0.0.0", "::"):
        return None
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    addresses = [ip_address(ip) for ip in found if isinstance(ip, str)]
    usable = [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
    # Containers' bridges are mostly in 172.16/12, and a router's own network in 192.168/16.
    usable.sort(key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))
    return f"http://{usable[0]}:{port}" if usable else None
