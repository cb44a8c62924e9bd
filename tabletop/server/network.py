"""The listening socket, and the names by which it can be reached."""

import errno
import socket
from dataclasses import dataclass
from ipaddress import ip_address

import ifaddr
from django.core.management import CommandError


@dataclass(frozen=True)
class Reach:
    url: str
    lan_url: str  # empty when only this computer can connect
    hosts: list[str]


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"--port must be from 0 to 65535, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Choose another with --port.") from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def reach(host: str, listener: socket.socket) -> Reach:
    bound, port = listener.getsockname()[:2]
    address = ip_address(bound)
    if not address.is_unspecified:
        name = f"[{host}]" if ":" in host else host
        url = f"http://{name}:{port}"
        return Reach(url, "" if address.is_loopback else url, [name])
    own = _own_addresses(address.version)
    machine = socket.gethostname().lower()
    loopback = "[::1]" if address.version == 6 else "127.0.0.1"
    lan_url = f"http://{own[0]}:{port}" if own else ""
    return Reach(f"http://{loopback}:{port}", lan_url, [*own, machine, f"{machine}.local"])


def _own_addresses(version: int) -> list[str]:
    """Home routers hand out 192.168.x.x, so those come before a container bridge's or a VPN's."""
    found = [
        ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
    ]
    usable = [ip for ip in found if ip.version == version and not (ip.is_loopback or ip.is_link_local)]
    names = [f"[{ip}]" if version == 6 else str(ip) for ip in usable]
    return sorted(names, key=lambda name: not name.startswith("192.168."))
