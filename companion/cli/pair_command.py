"""zwergenstadt pair"""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

import segno

from companion.app.addresses import USUAL_PORT, own_ips, pairing_link, short_name, url
from companion.cli.console import Console, help_text
from companion.storage.pairing import Pairing
from companion.words import Joined, Message, Words, system_language

_BLACK_ON_WHITE, _PLAIN = "\x1b[30;107m", "\x1b[0m"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=port_number, metavar="N", help=help_text("cli-pair-port"))
    parser.add_argument("--reset", action="store_true", help=help_text("cli-pair-reset"))


def run(options: Namespace) -> int:
    pairing = Pairing()
    if options.reset:
        pairing.remove(None)
    record = pairing.record
    print_invitation(options.console, record.code, options.port or record.port or USUAL_PORT)
    return 0


def port_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) <= 65535):
        raise ArgumentTypeError(Message("cli-no-port", text=repr(text)).text(system_language()))
    return int(text)


def print_invitation(console: Console, code: str, port: int, only_host: str | None = None) -> None:
    """The QR code holds the IP address, as some phones cannot look up a .local name."""
    hosts = [only_host] if only_host else [f"{short_name()}.local", *(own_ips() or ["localhost"])]
    lines: list[Words | str] = [Message("cli-pair-open"), *(f"  {url(host, port)}" for host in hosts)]
    lines += [Message("cli-pair-code", first=code[:3], second=code[3:])]
    if "utf" in (sys.stdout.encoding or "").lower():
        lines += [Message("cli-pair-scan"), *_qr_lines(pairing_link(url(only_host or hosts[1], port), code))]
    console.say(Joined(lines, "\n"))


def _qr_lines(text: str) -> list[str]:
    """Two rows of the code a line. On a terminal the colours are set, so that it scans on any background."""
    rows = [list(row) for row in segno.make(text, micro=False).matrix_iter(border=4)]
    pairs = zip(rows[::2], [*rows[1::2], rows[0]], strict=False)
    lines = ["".join(" ▄▀█"[2 * up + down] for up, down in zip(*pair, strict=True)) for pair in pairs]
    return [f"{_BLACK_ON_WHITE}{line}{_PLAIN}" for line in lines] if sys.stdout.isatty() else lines
