"""Keeps the chatter of native libraries off the terminal. Their failures are reported in our own words."""

import contextlib
import os
import sys
from collections.abc import Iterator

import cv2


def silence_opencv() -> None:
    """Call this before the first capture is opened: FFmpeg's level is read once. The user's own levels win."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    if "OPENCV_LOG_LEVEL" not in os.environ:
        # The function moved between OpenCV 4.8 and 5.
        owner = getattr(cv2.utils, "logging", cv2)
        owner.setLogLevel(0)


@contextlib.contextmanager
def muffled_stderr() -> Iterator[None]:
    """For a library with no switch. It muffles every thread, so keep it short and rare."""
    sys.stderr.flush()
    original = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(original, 2)
        os.close(original)
