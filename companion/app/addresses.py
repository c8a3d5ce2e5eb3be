"""The names and numbers under which this computer can be reached."""

import contextlib
import fcntl
import ipaddress
import socket
import struct
import sys

USUAL_PORT = 8080
HOME_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain", "fritz.box", "speedport.ip")
"""What mDNS and home routers append to a computer's name."""
_SIOCGIFADDR = 0x8915


def short_name() -> str:
    return socket.gethostname().partition(".")[0].lower()


def own_names() -> set[str]:
    name = short_name()
    return {"localhost", name, socket.gethostname().lower(), *(f"{name}.{domain}" for domain in HOME_DOMAINS)}


def own_ips() -> list[str]:
    """IPv4 addresses that a phone could use, Wi-Fi first. Asks the kernel, and sends nothing."""
    found: list[str] = []
    with contextlib.suppress(OSError):
        found = _of_interfaces() if sys.platform == "linux" else socket.gethostbyname_ex(socket.gethostname())[2]
    return [ip for ip in dict.fromkeys(found) if not ipaddress.ip_address(ip).is_loopback]


def url(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}{'' if port == 80 else f':{port}'}/"


def pairing_link(address: str, code: str) -> str:
    """A browser never sends what follows the #, so the code stays out of any log."""
    return f"{address}#code={code}"


def _of_interfaces() -> list[str]:
    names = sorted((name for _, name in socket.if_nameindex()), key=lambda name: (name[0] != "w", name[0] != "e"))
    found = []
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        for name in names:
            with contextlib.suppress(OSError):  # It has no address.
                answer = fcntl.ioctl(probe, _SIOCGIFADDR, struct.pack("256s", name.encode()))
                found.append(socket.inet_ntoa(answer[20:24]))
    return found
