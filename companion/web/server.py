"""Listens, and runs the game thread for as long as the page is served."""

import errno
import socket

import uvicorn

from companion.app.application import Application
from companion.errors import UserError
from companion.web.app import create_app

_CURES = {
    errno.EADDRINUSE: "Zwergenstadt may be running already; if not, choose another --port",
    errno.EACCES: "Choose a --port above 1023",
}


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, UnicodeError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        cure = _CURES.get(getattr(error, "errno", 0), "Give one of this computer's addresses as --host")
        raise UserError(f"cannot listen on {host}, port {port}: {cause}. {cure}.") from error


class PageServer(uvicorn.Server):
    def __init__(self, device: Application) -> None:
        config = uvicorn.Config(
            create_app(device),
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._device = device

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._device.start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._device.changes.close()  # Open pages are waiting for news, and would hold up the end.
        await super().shutdown(sockets)
        self._device.close()
