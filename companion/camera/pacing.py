"""Plays a recording in real time, as if it were a live camera."""

import time
from collections.abc import Callable, Iterator

from companion.camera.ports import Camera, Frame
from companion.camera.timing import FRAME_PERIOD

_LONGEST_GAP = 0.5
"""In seconds: after this long with no frame, even a late one is passed on."""


class PacedCamera:
    def __init__(
        self,
        recording: Camera,
        loop: bool = False,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], object] = time.sleep,
        start: float = 0.0,
    ) -> None:
        """Frames from before the time `start` are not waited for."""
        self._start = start
        self._recording, self._loop, self._clock, self._sleep = recording, loop, clock, sleep
        self._closed = False

    def frames(self) -> Iterator[Frame]:
        start = returned = self._clock()
        dropped: Frame | None = None
        for frame in self._laps():
            if self._closed:
                return
            now = self._clock()
            early = start + frame.t - self._start - now
            # Where decoding alone is slower than real time every frame is late, and some must still get through.
            if early < -FRAME_PERIOD and now - returned < _LONGEST_GAP:
                dropped = frame
                continue
            if early > 0:
                self._sleep(early)
            dropped = None
            yield frame
            returned = self._clock()
        if dropped:
            yield dropped  # How the recording ends must be seen.

    def close(self) -> None:
        self._closed = True
        self._recording.close()

    def _laps(self) -> Iterator[Frame]:
        offset = 0.0
        while True:
            t = None
            for frame in self._recording.frames():
                t = round(offset + frame.t, 3)
                yield Frame(t, frame.picture)
            if t is None or not self._loop:
                return
            offset = t + FRAME_PERIOD
