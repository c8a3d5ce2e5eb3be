"""Keeps a real camera running, whatever happens to it."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from companion.camera.ports import Frame
from companion.errors import UserError
from companion.words import Message, Words


class Sensor(Protocol):
    """An opened camera. Either method may raise, or never return."""

    def read(self) -> NDArray[np.uint8]:
        """Waits for the next picture; there are about ten a second."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class CameraTimeouts:
    """How long a live camera is waited for, and the pauses before it is reopened. All in seconds."""

    first_picture: float = 2.0
    next_picture: float = 0.75
    between_empty_frames: float = 0.25
    hung_opening: float = 20.0
    hung_reading: float = 5.0
    first_retry: float = 0.5
    longest_retry: float = 8.0
    stuck: float = 15.0


_HUNG = Message("error-camera-hung")
_USUAL_TIMEOUTS = CameraTimeouts()


@dataclass
class _Attempt:
    """One opening of the camera. It has a thread of its own, as a call stuck in the kernel can only be left behind."""

    deadline: float
    opened: bool = False
    pictures: int = 0
    over: bool = False


def _failure(error: Exception) -> Words:
    return Message("error-camera-failed", cause=" ".join(str(error).split()) or type(error).__name__)


class LiveCamera:
    """`problem` is the cause and the cure while frames come without a picture, and None otherwise."""

    def __init__(
        self, connect: Callable[[], Sensor], patient: bool = False, timeouts: CameraTimeouts = _USUAL_TIMEOUTS
    ) -> None:
        self.problem: Words | None = None
        self._connect, self._timeouts = connect, timeouts
        self._start = time.monotonic()
        self._changed = threading.Condition()
        self._newest: Frame | None = None
        self._closed = False
        self._left_behind: list[tuple[float, threading.Thread]] = []
        self._attempt, self._reader = self._try_camera()
        if not patient:
            with self._changed:
                self._changed.wait_for(lambda: self._attempt.opened or self._attempt.over, timeouts.hung_opening)
                if not self._attempt.opened:
                    self._attempt.over = True
                    raise UserError(self.problem or _HUNG)
        threading.Thread(target=self._supervise, name="camera supervisor", daemon=True).start()

    @property
    def stuck(self) -> bool:
        """A call that never returned still holds the camera. Only the end of the process sets it free."""
        overdue = time.monotonic() - self._timeouts.stuck
        return bool(self.problem) and any(since < overdue and reader.is_alive() for since, reader in self._left_behind)

    def frames(self) -> Iterator[Frame]:
        wait, t = self._timeouts.first_picture, 0.0
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._newest or self._closed, self._timeouts.between_empty_frames)
                # A camera that is merely slow is given longer than one that is known to have failed.
                self._changed.wait_for(lambda: self._newest or self._closed or self.problem, wait)
                if self._closed:
                    return
                frame, self._newest = self._newest or Frame(time.monotonic() - self._start, None), None
            wait = 0.0 if frame.picture is None else self._timeouts.next_picture
            if frame.t > t:
                t = frame.t
                yield frame

    def close(self) -> None:
        with self._changed:
            self._closed = self._attempt.over = True
            self._changed.notify_all()
        self._reader.join(self._timeouts.first_picture)

    def _supervise(self) -> None:
        pause = self._timeouts.first_retry
        with self._changed:
            while True:
                attempt = self._attempt
                while not attempt.over and (left := attempt.deadline - time.monotonic()) > 0:
                    self._changed.wait(left)
                if not attempt.over:
                    attempt.over, self.problem = True, _HUNG
                if attempt.pictures > 1:
                    pause = self._timeouts.first_retry
                if self._changed.wait_for(lambda: self._closed, pause):
                    return
                readers = [*self._left_behind, (time.monotonic(), self._reader)]
                self._left_behind = [(since, reader) for since, reader in readers if reader.is_alive()]
                pause = min(2 * pause, self._timeouts.longest_retry)
                self._attempt, self._reader = self._try_camera()

    def _try_camera(self) -> tuple[_Attempt, threading.Thread]:
        attempt = _Attempt(deadline=time.monotonic() + self._timeouts.hung_opening)
        reader = threading.Thread(target=self._read, args=(attempt,), name="camera", daemon=True)
        reader.start()
        return attempt, reader

    def _read(self, attempt: _Attempt) -> None:
        sensor = None
        try:
            sensor = self._connect()
            self._report(attempt, None)
            while not attempt.over:
                self._report(attempt, sensor.read())
        except Exception as error:  # Drivers raise what they like, and the game must go on.
            with self._changed:
                if not attempt.over:
                    attempt.over = True
                    self.problem = error.words if isinstance(error, UserError) else _failure(error)
                self._changed.notify_all()
        finally:
            if sensor:
                with contextlib.suppress(Exception):
                    sensor.close()

    def _report(self, attempt: _Attempt, picture: NDArray[np.uint8] | None) -> None:
        with self._changed:
            now = time.monotonic()
            attempt.opened, attempt.deadline = True, now + self._timeouts.hung_reading
            if picture is not None and not attempt.over:
                attempt.pictures += 1
                self._newest, self.problem = Frame(now - self._start, picture), None
            self._changed.notify_all()
