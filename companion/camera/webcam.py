"""A USB webcam, through OpenCV."""

import contextlib
import fcntl
import os
import struct
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.camera.light import ExposureAction, ExposureMonitor, flicker_period
from companion.camera.pictures import decode_picture
from companion.camera.profiles import wanted_webcam_mode
from companion.camera.quiet import muffled_stderr, silence_opencv
from companion.camera.timing import FRAME_PERIOD
from companion.errors import UserError
from companion.words import Message

_MJPEG = int.from_bytes(b"MJPG", "little")
_DAMAGED_FRAMES_IN_A_ROW = 10
"""USB damages a frame now and then; so many in a row are a fault."""
_BUFFERS = 2
"""Few, so that a frame is never old."""
# From linux/videodev2.h and linux/v4l2-controls.h.
_SET_CONTROL, _POWER_LINE_FREQUENCY = 0xC008561C, 0x00980918
_EXPOSURE_MANUAL, _EXPOSURE_AUTOMATIC = 1, 3
_EXPOSURE_UNIT_MICROSECONDS = 100


def first_webcam(by_id: Path = Path("/dev/v4l/by-id")) -> int | str:
    """Numbers change with the order of plugging, and on a Pi /dev/video0 may be no webcam. These names stay."""
    return next((str(path) for path in sorted(by_id.glob("*-video-index0"))), 0)


def open_webcam(number: int | str, mains_hz: int = 50) -> "WebcamSensor":
    """`number` may also be a device's path."""
    silence_opencv()
    if sys.platform == "linux":
        path = number if isinstance(number, str) else f"/dev/video{number}"
        _tell_mains_frequency(path, mains_hz)
        capture = cv2.VideoCapture(path, cv2.CAP_V4L2)
    else:
        with muffled_stderr():
            capture = cv2.VideoCapture(number)
    if not capture.isOpened():
        raise UserError(Message("error-no-webcam", number=number))
    return WebcamSensor(capture, mains_hz)


def _tell_mains_frequency(path: str, mains_hz: int) -> None:
    """Keeps the webcam's own automatics free of flicker. OpenCV has no property for it."""
    with contextlib.suppress(OSError):
        device = os.open(path, os.O_RDWR | os.O_NONBLOCK)
        try:
            fcntl.ioctl(device, _SET_CONTROL, struct.pack("Ii", _POWER_LINE_FREQUENCY, 1 if mains_hz == 50 else 2))
        finally:
            os.close(device)


class WebcamSensor:
    """`capture` is an opened cv2.VideoCapture. Controls that a webcam lacks are ignored by OpenCV."""

    def __init__(self, capture: Any, mains_hz: int = 50, clock: Callable[[], float] = time.monotonic) -> None:
        self._capture, self._clock = capture, clock
        self._flicker = flicker_period(mains_hz) / _EXPOSURE_UNIT_MICROSECONDS
        self._light = ExposureMonitor()
        self._exposure_can_lock = self._white_can_lock = True
        self._due = 0.0
        # USB 2 carries large pictures only as MJPEG. The driver picks the mode nearest to the one asked for.
        width, height = wanted_webcam_mode()
        capture.set(cv2.CAP_PROP_FOURCC, _MJPEG)
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        capture.set(cv2.CAP_PROP_BUFFERSIZE, _BUFFERS)
        if capture.get(cv2.CAP_PROP_FOURCC) == _MJPEG:
            # We decode it ourselves: OpenCV prints a warning for each frame of many webcams.
            capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)
        self._run_automatics()

    def read(self) -> NDArray[np.uint8]:
        picture = self._next_picture()
        step = self._light.see(picture)
        if step is ExposureAction.LOCK:
            self._lock()
        elif step is ExposureAction.SETTLE:
            self._run_automatics()
        elif step is ExposureAction.LOCK_CHANGED_THE_PICTURE:
            # Many webcams do not tell the exposure that they chose, and jump to a stale one when locked.
            self._exposure_can_lock = False
            self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, _EXPOSURE_AUTOMATIC)
        elif step is ExposureAction.LOCK_TINTED_THE_PICTURE:
            # Nor need they tell the colour temperature. The game evens out the swings of the automatic one.
            self._white_can_lock = False
            self._capture.set(cv2.CAP_PROP_AUTO_WB, 1)
        return picture

    def close(self) -> None:
        self._run_automatics()  # A webcam keeps its settings for the next program.
        self._capture.release()

    def _next_picture(self) -> NDArray[np.uint8]:
        damaged = 0
        while damaged < _DAMAGED_FRAMES_IN_A_ROW and self._capture.grab():
            now = self._clock()
            if now < self._due:
                continue  # Grabbing keeps the driver's queue fresh, and decodes nothing.
            retrieved, data = self._capture.retrieve()
            with contextlib.suppress(UserError):
                if retrieved:
                    picture = data if data.ndim == 3 else decode_picture(data.tobytes(), Message("error-the-picture"))
                    self._due = max(self._due + FRAME_PERIOD, now + FRAME_PERIOD / 2)
                    return np.asarray(picture, dtype=np.uint8)
            damaged += 1
        raise UserError(Message("error-webcam-silent"))

    def _run_automatics(self) -> None:
        self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, _EXPOSURE_AUTOMATIC)
        self._capture.set(cv2.CAP_PROP_AUTO_WB, 1)
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 1)

    def _lock(self) -> None:
        exposure = self._capture.get(cv2.CAP_PROP_EXPOSURE)
        temperature = self._capture.get(cv2.CAP_PROP_WB_TEMPERATURE)
        if self._white_can_lock:
            self._capture.set(cv2.CAP_PROP_AUTO_WB, 0)
            if temperature > 0:  # V4L2 goes back to the last manual value, which can be set only now.
                self._capture.set(cv2.CAP_PROP_WB_TEMPERATURE, temperature)
        self._capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)
        if self._exposure_can_lock and exposure > 0:
            if exposure >= self._flicker:
                exposure = round(round(exposure / self._flicker) * self._flicker)
            self._capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, _EXPOSURE_MANUAL)
            self._capture.set(cv2.CAP_PROP_EXPOSURE, exposure)
