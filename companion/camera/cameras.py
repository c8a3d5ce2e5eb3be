"""Opens the camera or the recording that a person named."""

import re
from functools import partial
from pathlib import Path

from companion.camera.folder import FolderCamera
from companion.camera.live_camera import LiveCamera, Sensor
from companion.camera.pacing import PacedCamera
from companion.camera.pi_camera import NoPiCamera, PiSensor
from companion.camera.ports import Camera
from companion.camera.video import VideoCamera
from companion.camera.webcam import first_webcam, open_webcam
from companion.errors import UserError, cause_of
from companion.words import Message

_WEBCAM = re.compile(r"(?:/dev/video)?([0-9]{1,3})|/dev/v4l/by-(?:id|path)/[^/]+")


def is_live(source: str) -> bool:
    return source in ("auto", "pi") or _WEBCAM.fullmatch(source) is not None


def open_camera(source: str, patient: bool = False, mains_hz: int = 50) -> Camera:
    """`source` is "auto", "pi", a webcam's number or path, a video or a folder. A recording comes unpaced.

    A patient camera that is not there yet gives frames without a picture, instead of an error.
    """
    if mains_hz not in (50, 60):
        raise UserError(Message("error-mains", mains_hz=mains_hz))
    if source == "auto":
        return LiveCamera(partial(_any_sensor, mains_hz), patient)
    if source == "pi":
        return LiveCamera(partial(PiSensor, mains_hz), patient)
    if webcam := _WEBCAM.fullmatch(source):
        return LiveCamera(partial(open_webcam, int(webcam[1]) if webcam[1] else source, mains_hz), patient)
    if not source:
        raise UserError(Message("error-camera-unnamed"))
    return open_recording(Path(source))


def open_recording(path: Path, start: float = 0.0, interval: float | None = None) -> Camera:
    """Its frames come as fast as they are taken, on the recording's clock, from the time `start` on.

    `interval` is the seconds from one of a folder's pictures to the next.
    """
    try:
        if path.is_dir():
            return FolderCamera(path, start, interval)
        if path.is_file():
            return VideoCamera(path, start)
        problem = Message("error-source-no-file" if path.exists() else "error-source-missing", path=path)
    except OSError as error:
        problem = Message("error-source-unreadable", path=path, cause=cause_of(error))
    raise UserError(problem)


def paced(camera: Camera, loop: bool = False, start: float = 0.0) -> Camera:
    """A recording in real time. A slow reader misses frames, as it would with a live camera."""
    return PacedCamera(camera, loop, start=start)


def _any_sensor(mains_hz: int) -> Sensor:
    try:
        return PiSensor(mains_hz)
    except NoPiCamera:
        pass
    try:
        return open_webcam(first_webcam(), mains_hz)
    except UserError as error:
        raise UserError(Message("error-no-camera")) from error
