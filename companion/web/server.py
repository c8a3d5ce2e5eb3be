"""Listens, and runs the game thread for as long as the page is served."""

import errno
import os
import socket

import uvicorn

from companion.app.application import Application
from companion.errors import UserError, cause_of
from companion.web.app import create_app
from companion.words import Message

_ERRORS = {errno.EADDRINUSE: "error-port-taken", errno.EACCES: "error-port-low"}


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, UnicodeError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        # Python's own wording of such an error repeats the address.
        cause = cause_of(OSError(number, os.strerror(number))) if number > 0 else getattr(error, "strerror", error)
        raise UserError(Message(_ERRORS.get(number, "error-host"), host=host, port=port, cause=cause)) from error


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
