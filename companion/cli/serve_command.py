"""zwergenstadt serve"""

import os
import signal
import subprocess
import threading
import time
from argparse import ArgumentParser, Namespace
from contextlib import closing

from companion.app.addresses import USUAL_PORT
from companion.app.application import Application
from companion.audio.best_voice import fetch_at_first_start
from companion.button.finding import find_button
from companion.camera.cameras import is_live
from companion.cli.console import Console, help_text
from companion.cli.pair_command import port_number, print_invitation
from companion.errors import UserError
from companion.web.server import PageServer, listen
from companion.words import Message

EVERYWHERE = ("0.0.0.0", "::")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default=EVERYWHERE[0], metavar="H", help=help_text("cli-serve-host"))
    parser.add_argument(
        "--port",
        type=port_number,
        default=USUAL_PORT,
        metavar="N",
        help=help_text("cli-serve-port", usual_port=USUAL_PORT),
    )
    parser.add_argument("--camera", default="auto", metavar="pi|NUMBER|FILE|demo", help=help_text("cli-camera"))


def run(options: Namespace) -> int:
    as_service = bool(os.environ.get("NOTIFY_SOCKET") and os.environ.get("STATE_DIRECTORY"))
    only_host = None if options.host in EVERYWHERE else options.host
    with closing(listen(options.host, options.port)) as listener:
        port = listener.getsockname()[1]
        device = Application(
            options.camera,
            port,
            only_host,
            power_off if as_service else None,
            restart=restart if as_service else None,
            button=find_button(dedicated=as_service) if is_live(options.camera) else None,
        )
        if not as_service:  # The system's log is no place for the code.
            print_invitation(options.console, device.pairing.record.code, port, only_host)
            if device.live:  # The installer has seen to the service's voice.
                threading.Thread(target=_get_voice, args=(device, options.console), daemon=True).start()
        PageServer(device).run([listener])
    return 0


def _get_voice(device: Application, console: Console) -> None:
    """A computer with no camera plays no game, and needs no voice."""
    while device.frame.picture is None:
        time.sleep(1)
    fetch_at_first_start(
        device.speaker.language,
        console.complain,
        lambda: device.call(lambda controller: controller.speaker.change_voice()),
    )


def restart() -> None:
    """systemd starts the service again."""
    os.kill(os.getpid(), signal.SIGTERM)


def power_off() -> None:
    try:
        subprocess.run(["systemctl", "poweroff"], check=True, capture_output=True, timeout=20)
    except (OSError, subprocess.SubprocessError) as error:
        raise UserError(Message("cli-serve-power-off")) from error
