"""Limits wrong guesses at the pairing code."""

import time
from collections import deque
from collections.abc import Callable

EACH_CLIENT = (5, 300.0)
ALL_CLIENTS = (20, 3600.0)
"""Each limit is a number of wrong guesses, and seconds. The second holds against a client that changes address."""


class Guesses:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._wrong: deque[tuple[float, str]] = deque(maxlen=ALL_CLIENTS[0])

    def wait_s(self, client: str) -> float:
        """How long until this client may guess again."""
        own, everyone = [t for t, who in self._wrong if who == client], [t for t, _ in self._wrong]
        limits = ((own, *EACH_CLIENT), (everyone, *ALL_CLIENTS))
        now = self._clock()
        return max([0.0, *(times[-most] + seconds - now for times, most, seconds in limits if len(times) >= most)])

    def count_wrong(self, client: str) -> None:
        self._wrong.append((self._clock(), client))
