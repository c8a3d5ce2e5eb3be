"""The names and numbers under which this computer can be reached."""

import ipaddress
import socket

import ifaddr

USUAL_PORT = 8080
HOME_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain", "fritz.box", "speedport.ip")
"""What mDNS and home routers append to a computer's name."""


def short_name() -> str:
    return socket.gethostname().partition(".")[0].lower()


def own_names() -> set[str]:
    name = short_name()
    return {"localhost", name, socket.gethostname().lower(), *(f"{name}.{domain}" for domain in HOME_DOMAINS)}


def own_ips() -> list[str]:
    """IPv4 addresses that a phone could use, Wi-Fi first. Asks the kernel, and sends nothing."""
    adapters = sorted(_adapters(), key=lambda adapter: (adapter.name[0] != "w", adapter.name[0] != "e"))
    found = dict.fromkeys(ip.ip for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str))
    return [ip for ip in found if not ipaddress.ip_address(ip).is_loopback]


def interface_ips(name: str) -> list[str]:
    """IPv4 and IPv6."""
    ips = (ip.ip for adapter in _adapters() if adapter.name == name for ip in adapter.ips)
    return [ip if isinstance(ip, str) else ip[0] for ip in ips]


def url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}{'' if port == 80 else f':{port}'}/"


def pairing_link(address: str, code: str) -> str:
    """A browser never sends what follows the #, so the code stays out of any log."""
    return f"{address}#code={code}"


def _adapters() -> list[ifaddr.Adapter]:
    try:
        return list(ifaddr.get_adapters())
    except OSError:  # A sandbox may forbid asking.
        return []
