"""The one thread that plays. It waits for the camera, and never for a page."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from companion.app.controller import GameController
from companion.app.feeds import LiveFeed
from companion.app.refusals import Refusal
from companion.app.watchdog import Watchdog

Result = TypeVar("Result")
PATIENCE_S = 20.0
CHORES_EVERY_S = 3.0
MOST_FAILURES = 50
"""After so many failed turns in a row the watchdog is left unfed, so that the service is restarted and resumes.
The same goes for a camera that is stuck."""
_log = logging.getLogger(__name__)


class GameThread:
    """`first` runs once before the first frame, and `chores` every few seconds and at the end."""

    def __init__(
        self,
        controller: GameController,
        first: Callable[[GameController], None],
        chores: Callable[[], None] = lambda: None,
    ) -> None:
        self._controller, self._first, self._chores = controller, first, chores
        self._commands: queue.SimpleQueue[tuple[Callable[[GameController], Any], Future[Any]]] = queue.SimpleQueue()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="game", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def call(self, command: Callable[[GameController], Result]) -> Result:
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
        watchdog, failures, chores_due = Watchdog(), 0, 0.0
        watchdog.ready()
        try:
            self._first(self._controller)
        except Exception:  # The page must come up, as it is where a parent starts a new game.
            _log.exception("the saved game could not be taken up")
        while not self._stopping.is_set():
            self._obey()
            try:
                self._controller.step()
                failures = 0
            except Exception:  # One frame that cannot be handled must not end the children's game.
                if not failures:
                    _log.exception("a frame could not be handled; the table will be read afresh")
                failures += 1
                self._controller.look_afresh()
                self._stopping.wait(0.2)
            self._controller.publish()
            if time.monotonic() >= chores_due:
                chores_due = time.monotonic() + CHORES_EVERY_S
                self._chores()
            feed = self._controller.feed
            if failures < MOST_FAILURES and not (isinstance(feed, LiveFeed) and feed.stuck):
                watchdog.beat()
        self._chores()
        self._controller.feed.close()
        self._controller.button.close()
        self._controller.speaker.close()

    def _obey(self) -> None:
        for _ in range(self._commands.qsize()):
            command, answer = self._commands.get()
            if answer.set_running_or_notify_cancel():
                try:
                    result = command(self._controller)
                    self._controller.publish()
                    answer.set_result(result)
                except Exception as error:
                    answer.set_exception(error)
