"""A video file as a camera."""

import contextlib
import math
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from companion.camera.containers import is_cut_off
from companion.camera.pictures import PICTURE_SUFFIXES
from companion.camera.ports import Frame
from companion.camera.quiet import silence_opencv
from companion.camera.timing import FRAME_PERIOD
from companion.errors import UserError, cause_of
from companion.words import Message

_TIMESTAMP_SLACK = 0.005
"""In seconds: containers round their times, so a frame this early is on time."""
_FAILED_READS_AT_THE_END = 50
"""OpenCV reports a damaged frame and the end alike, so only this many failures in a row are the end."""
_HIGHEST_RATE_HZ = 1000
"""A rate from here on is a container's time base, not its frames a second."""
_SEEK_MARGIN_S = 2.0
"""OpenCV seeks by the average frame rate, and so lands only near the time."""
# FFmpeg is willing to render a text file as a film.
_TEXT_CODECS = (b"ansi", b"bint", b"xbin")


class VideoCamera:
    """Each call of `frames` plays the file from the time `start`."""

    def __init__(self, path: Path, start: float = 0.0) -> None:
        self._path, self._start = path, start
        try:
            if path.stat().st_size == 0:
                raise UserError(Message("error-video-empty", path=path))
            self._cut_off = is_cut_off(path)
            if path.suffix.lower() in PICTURE_SUFFIXES - {".gif"}:
                raise UserError(Message("error-video-is-picture", path=path))
            with self._capture():
                pass
        except OSError as error:
            raise UserError(Message("error-read", path=path, cause=cause_of(error))) from error

    def frames(self) -> Iterator[Frame]:
        t: float | None = None
        due, failures, damaged = self._start, 0, self._cut_off
        with self._capture() as capture:
            if self._start > _SEEK_MARGIN_S and self._can_seek():
                self._seek(capture)
            rate = capture.get(cv2.CAP_PROP_FPS)
            step = 1 / rate if 0 < rate < _HIGHEST_RATE_HZ else FRAME_PERIOD
            while failures < _FAILED_READS_AT_THE_END:
                if not capture.grab():
                    failures += 1
                    continue
                damaged, failures = damaged or failures > 0, 0
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                # Raw streams carry no times, and older OpenCV gives none for the last frames.
                t = max(stamp, 0.0) if t is None else stamp if stamp > t else t + step
                if t + _TIMESTAMP_SLACK < due:
                    continue  # Only `retrieve` converts colours and copies.
                retrieved, picture = capture.retrieve()
                if retrieved:
                    due = (math.floor((t + 2 * _TIMESTAMP_SLACK) / FRAME_PERIOD) + 1) * FRAME_PERIOD
                    yield Frame(round(t, 3), np.asarray(picture, dtype=np.uint8))
        if t is None:
            raise self._unreadable()
        if damaged:
            raise UserError(Message("error-video-damaged", path=self._path, seconds=round(t, 1)))

    def close(self) -> None:
        """The file is open only while `frames` runs."""

    def _seek(self, capture: cv2.VideoCapture) -> bool:
        return capture.set(cv2.CAP_PROP_POS_MSEC, (self._start - _SEEK_MARGIN_S) * 1000)

    def _can_seek(self) -> bool:
        """A raw stream has no times to seek by, and an uneven frame rate can make a seek overshoot."""
        with self._capture() as trial:
            return self._seek(trial) and trial.grab() and 0 < trial.get(cv2.CAP_PROP_POS_MSEC) / 1000 <= self._start

    @contextlib.contextmanager
    def _capture(self) -> Iterator[cv2.VideoCapture]:
        silence_opencv()
        with contextlib.ExitStack() as stack:
            name = str(self._path.absolute())  # FFmpeg reads a relative "a:b.mp4" as an address.
            if not name.isprintable():  # OpenCV crashes on a name that is not UTF-8.
                name = f"/dev/fd/{stack.enter_context(self._path.open('rb')).fileno()}"
            capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG)
            stack.callback(capture.release)
            codec = (int(capture.get(cv2.CAP_PROP_FOURCC)) & 0xFFFFFFFF).to_bytes(4, "little")
            if not capture.isOpened() or codec in _TEXT_CODECS:
                raise self._unreadable()
            capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
            yield capture

    def _unreadable(self) -> UserError:
        if self._cut_off:
            return UserError(Message("error-video-cut-off", path=self._path))
        return UserError(Message("error-video-unreadable", path=self._path))
