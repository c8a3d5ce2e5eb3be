"""The one thread that plays. It waits for the camera, and never for a page."""

import logging
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from companion.devices.watchdog import Watchdog
from companion.web.playroom import Playroom
from companion.web.refusals import Refusal

Result = TypeVar("Result")
PATIENCE_S = 20.0
MOST_FAILURES = 50
"""After so many failed turns in a row the watchdog is left unfed, so that the service is restarted."""
_log = logging.getLogger(__name__)


class GameThread:
    def __init__(self, room: Playroom, first: Callable[[Playroom], None]) -> None:
        self._room, self._first = room, first
        self._commands: queue.SimpleQueue[tuple[Callable[[Playroom], Any], Future[Any]]] = queue.SimpleQueue()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="game", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def call(self, command: Callable[[Playroom], Result]) -> Result:
        """Runs it between two frames. When this returns, the snapshot shows what it did."""
        answer: Future[Result] = Future()
        self._commands.put((command, answer))
        try:
            return answer.result(PATIENCE_S)
        except TimeoutError as error:
            answer.cancel()
            raise Refusal("busy") from error

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(PATIENCE_S)

    def _run(self) -> None:
        watchdog, failures = Watchdog(), 0
        watchdog.ready()
        try:
            self._first(self._room)
        except Exception:  # The page must come up, as it is where a parent starts a new game.
            _log.exception("the saved game could not be taken up")
        while not self._stopping.is_set():
            self._obey()
            try:
                self._room.step()
                failures = 0
            except Exception:  # One frame that cannot be handled must not end the children's game.
                if not failures:
                    _log.exception("a frame could not be handled; the table will be read afresh")
                failures += 1
                self._room.look_afresh()
                self._stopping.wait(0.2)
            self._room.publish()
            if failures < MOST_FAILURES:
                watchdog.beat()
        self._room.feed.close()
        self._room.speaker.close()

    def _obey(self) -> None:
        for _ in range(self._commands.qsize()):
            command, answer = self._commands.get()
            if answer.set_running_or_notify_cancel():
                try:
                    result = command(self._room)
                    self._room.publish()
                    answer.set_result(result)
                except Exception as error:
                    answer.set_exception(error)
