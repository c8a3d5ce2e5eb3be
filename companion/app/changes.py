"""Tells waiting pages that there is news, at a cost to the teller that does not grow with their number."""

import asyncio
import contextlib
import itertools
import secrets


class Changes:
    def __init__(self) -> None:
        # A page that outlives a restart must not mistake the new count for the old one.
        self._count = itertools.count(secrets.randbelow(2**40) + 1)
        self.version = next(self._count)
        self.revision = self.version
        """Changes with anything that a page fetches apart from the state: the box, the phones, the recordings."""
        self._loop: asyncio.AbstractEventLoop | None = None
        self._news = asyncio.Event()
        self._closed = False

    def announce(self) -> None:
        """From any thread."""
        self.version = next(self._count)
        if self._loop:
            with contextlib.suppress(RuntimeError):  # The server has ended.
                self._loop.call_soon_threadsafe(self._wake)

    def revise(self) -> None:
        self.revision = next(self._count)
        self.announce()

    async def after(self, version: int, timeout: float) -> None:
        self._loop = asyncio.get_running_loop()
        if version == self.version and not self._closed:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), timeout)

    def close(self) -> None:
        self._closed = True
        self.announce()

    def _wake(self) -> None:
        news, self._news = self._news, asyncio.Event()
        news.set()
