"""Tells systemd that the service is up, and that its loop still turns. See sd_notify(3)."""

import math
import os
import socket
import time
from collections.abc import Callable, Mapping

_BEATS_PER_TIMEOUT = 10


class Watchdog:
    """Does nothing outside systemd. No method raises, and `beat` never blocks."""

    def __init__(
        self, environment: Mapping[str, str] = os.environ, clock: Callable[[], float] = time.monotonic
    ) -> None:
        address = environment.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._clock = clock
        microseconds = environment.get("WATCHDOG_USEC", "")
        # A child process inherits the variables, but must not vouch for its parent.
        watched = environment.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid()) and microseconds.isdecimal()
        self._interval = int(microseconds) / 1e6 / _BEATS_PER_TIMEOUT if watched else 0.0
        self._next_beat = -math.inf if self._address and self._interval else math.inf

    def ready(self) -> None:
        """Call it once the page answers, without waiting for the camera."""
        self._send(b"READY=1", patience=5.0)

    def beat(self) -> None:
        """Call it on each turn of the loop that could hang. Most calls only read the clock."""
        now = self._clock()
        if now >= self._next_beat and self._send(b"WATCHDOG=1", patience=0.0):
            self._next_beat = now + self._interval

    def _send(self, message: bytes, patience: float) -> bool:
        if not self._address:
            return False
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as connection:
                connection.settimeout(patience)
                connection.sendto(message, self._address)
        except OSError:
            return False
        return True
