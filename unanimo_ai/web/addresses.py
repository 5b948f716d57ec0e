"""This machine's addresses on the local network, read from its interfaces: nothing is contacted."""

import re
import socket
from ipaddress import IPv4Address, ip_address

import psutil

LOOPBACK = "127.0.0.1"
# Containers, virtual machines and tunnels: the guests' phones are not behind those.
_VIRTUAL = re.compile(
    r"docker|br-|bridge\d|veth|virbr|vbox|virtualbox|vmnet|vmware|lxc|lxd|cni|podman|u?tun|tap|wg|tailscale|zt|ppp",
    re.IGNORECASE,
)


def lan_addresses() -> list[str]:
    """Likeliest first."""
    stats = psutil.net_if_stats()
    found = [
        (bool(_VIRTUAL.match(name)), IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        if name not in stats or stats[name].isup
        for entry in entries
        if entry.family == socket.AF_INET
    ]
    usable = [(virtual, ip) for virtual, ip in found if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)]
    usable.sort(key=lambda pair: (pair[0], not pair[1].is_private, pair[1].packed[:2] != bytes([192, 168])))
    return list(dict.fromkeys(str(ip) for _, ip in usable))


def is_this_machine(host: str) -> bool:
    """Whether a page opened at this host name is of no use to a phone."""
    try:
        ip = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return ip.is_loopback or ip.is_unspecified


def is_local_name(host: str) -> bool:
    """An address, or a name that no site on the internet can own."""
    try:
        ip_address(host)
    except ValueError:
        return "." not in host or host.endswith((".localhost", ".local", ".lan", ".home", ".home.arpa", ".internal"))
    return True
