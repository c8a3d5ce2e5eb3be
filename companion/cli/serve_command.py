"""zwergenstadt serve"""

import os
import subprocess
from argparse import ArgumentParser, Namespace
from contextlib import closing

from companion.app.addresses import USUAL_PORT
from companion.app.application import Application
from companion.cli.pair_command import port_number, print_invitation
from companion.errors import UserError
from companion.web.server import PageServer, listen

EVERYWHERE = ("0.0.0.0", "::")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default=EVERYWHERE[0], metavar="H", help="default: every network of this computer")
    parser.add_argument("--port", type=port_number, default=USUAL_PORT, metavar="N", help=f"default: {USUAL_PORT}")
    parser.add_argument(
        "--camera", default="auto", metavar="pi|NUMBER|FILE|demo", help="default: the Pi's, or else webcam 0"
    )


def run(options: Namespace) -> int:
    as_service = bool(os.environ.get("NOTIFY_SOCKET") and os.environ.get("STATE_DIRECTORY"))
    only_host = None if options.host in EVERYWHERE else options.host
    with closing(listen(options.host, options.port)) as listener:
        port = listener.getsockname()[1]
        device = Application(options.camera, port, only_host, power_off if as_service else None)
        if not as_service:  # The system's log is no place for the code.
            print_invitation(device.pairing.record.code, port, only_host)
        PageServer(device).run([listener])
    return 0


def power_off() -> None:
    try:
        subprocess.run(["systemctl", "poweroff"], check=True, capture_output=True, timeout=20)
    except (OSError, subprocess.SubprocessError) as error:
        raise UserError("the system refused to shut down. Run the installer again, or 'sudo poweroff'.") from error
