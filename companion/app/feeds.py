"""Frames for the game thread: they never end, and their clock never goes back."""

import time
from collections.abc import Iterator
from typing import Protocol

from companion.camera.cameras import open_camera
from companion.camera.live_camera import LiveCamera
from companion.camera.ports import Camera, Frame
from companion.camera.timing import FRAME_PERIOD
from companion.errors import UserError
from companion.words import Words


class Feed(Protocol):
    @property
    def problem(self) -> Words | None: ...

    def next(self, playing: bool) -> Frame: ...

    def game_begins(self) -> None: ...

    def set_mains(self, hz: int) -> None: ...

    def close(self) -> None: ...


class LiveFeed:
    def __init__(self, source: str, mains_hz: int) -> None:
        self._source, self._t = source, 0.0
        self._open(mains_hz)

    @property
    def problem(self) -> Words | None:
        return self._camera.problem if isinstance(self._camera, LiveCamera) else None

    @property
    def stuck(self) -> bool:
        return isinstance(self._camera, LiveCamera) and self._camera.stuck

    def next(self, playing: bool) -> Frame:
        frame = next(self._frames)
        self._t = self._opened_at + frame.t
        return Frame(self._t, frame.picture)

    def game_begins(self) -> None:
        pass

    def set_mains(self, hz: int) -> None:
        self._camera.close()
        self._open(hz)

    def close(self) -> None:
        self._camera.close()

    def _open(self, mains_hz: int) -> None:
        self._camera = open_camera(self._source, patient=True, mains_hz=mains_hz)
        self._frames, self._opened_at = self._camera.frames(), self._t


class RecordedFeed:
    """Plays from its start with each game, and stands still while none is played. On a slow computer it runs
    slower rather than miss a frame."""

    def __init__(self, recording: Camera, speed: float = 1.0) -> None:
        self.problem: Words | None = None
        self._recording, self._speed = recording, speed
        self._t, self._due = 0.0, time.monotonic()
        self._shown = Frame(0.0, None)
        self.game_begins()

    def next(self, playing: bool) -> Frame:
        before, frame = self._shown, self._following() if playing else None
        self._shown = frame or before
        step = frame.t - before.t if frame else FRAME_PERIOD
        now = time.monotonic()
        self._due = max(self._due + (step / self._speed if frame else step), now)
        time.sleep(self._due - now)
        self._t = round(self._t + step, 3)
        return Frame(self._t, self._shown.picture)

    def game_begins(self) -> None:
        self._frames: Iterator[Frame] = self._recording.frames()
        self._shown = next(self._frames)

    def set_mains(self, hz: int) -> None:
        pass

    def close(self) -> None:
        self._recording.close()

    def _following(self) -> Frame | None:
        try:
            return next(self._frames, None)
        except UserError as error:
            self.problem = error.words
            return None
