"""Checks the camera, the model, and what the camera sees."""

import subprocess
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from companion.camera.cameras import is_live, open_camera
from companion.camera.pictures import PICTURE_SUFFIXES, load_picture
from companion.errors import UserError
from companion.geometry.rects import Picture, whole
from companion.perception.classes import MASK_CELLS
from companion.perception.detection import Detection
from companion.perception.health import PictureCorrector, Quirk
from companion.perception.networks import Networks
from companion.setup.advice import Topic, advise, put_right
from companion.setup.doctor.finding import Check, Finding
from companion.storage.demo import demo_video
from companion.words import Message, Words

SETTLING_SECONDS = 6.0
"""The longest that a live camera takes to lock its exposure and focus."""
BANDS_SECONDS = 1.0
"""A recording is watched for this long, to see whether bands roll through it."""
SYSTEMCTL_TIMEOUT_S = 5
"""It answers at once, or systemd is stuck."""

_CHECK_OF: dict[Topic, Check] = {"focus": "camera", "quirk": "camera", "light": "light", "glare": "light"}
_SERVICE_HAS_IT = Message("doctor-service")


def check_table(source: str, mains_hz: int) -> Iterator[Finding]:
    try:
        picture, quirks = _picture_from(source, mains_hz)
    except UserError as error:
        yield Finding("camera", "failed", _SERVICE_HAS_IT if is_live(source) and _service_runs() else error.words)
        yield from _skipped(Message("doctor-no-picture"))
        return
    yield Finding("camera", "ok", Message("doctor-camera", width=picture.shape[1], height=picture.shape[0]))
    try:
        advice = [*advise(picture), *map(put_right, quirks)]
    except UserError:
        yield from _skipped(Message("doctor-no-model"))
        return
    bare = any(line.topic == "stones" for line in advice)
    for check in ("camera", "table", "sheets", "light"):
        if bare and check == "sheets":
            yield Finding(check, "ok", Message("doctor-no-sheets"))
        for line in advice:
            if _CHECK_OF.get(line.topic, "table" if bare else "sheets") == check:
                yield Finding(check, "note" if line.topic == "quirk" else "ok" if line.ok else "failed", line.words)


def _skipped(reason: Words) -> list[Finding]:
    return [
        Finding("table", "skipped", reason),
        Finding("sheets", "skipped", reason),
        Finding("light", "skipped", reason),
    ]


def check_model(folder: Path | None = None) -> Finding:
    blank = np.zeros((64, 64, 3), np.uint8)
    try:
        networks = Networks(folder)
        networks.detect(blank)
        networks.read(blank, Detection(whole(blank), 1.0, np.ones(1), np.ones((MASK_CELLS, MASK_CELLS), np.float32)))
        networks.read_front(blank, np.zeros(2, np.float32))
        networks.scout(blank, blank)
        networks.card_reader.read(blank)
    except UserError as error:
        return Finding("model", "failed", error.words)
    except Exception as error:  # ONNX Runtime's errors share no other base.
        return Finding("model", "failed", Message("doctor-model-damaged", kind=type(error).__name__))
    return Finding("model", "ok", Message("doctor-model"))


def _picture_from(source: str, mains_hz: int) -> tuple[Picture, list[Quirk]]:
    if Path(source).suffix.lower() in PICTURE_SUFFIXES:
        return load_picture(Path(source)), []
    with closing(open_camera(str(demo_video()) if source == "demo" else source, mains_hz=mains_hz)) as camera:
        picture, problem, corrector = None, None, PictureCorrector()
        for frame in camera.frames():
            picture, problem = frame.picture, getattr(camera, "problem", None)
            picture = None if picture is None else corrector.corrected(picture)
            if frame.t >= (SETTLING_SECONDS if is_live(source) else BANDS_SECONDS):
                break
    if picture is None:
        raise UserError(problem or Message("doctor-camera-silent"))
    return picture, corrector.quirks


def _service_runs() -> bool:
    try:
        asked = subprocess.run(
            ["systemctl", "is-active", "zwergenstadt"], capture_output=True, timeout=SYSTEMCTL_TIMEOUT_S
        )
    except (OSError, subprocess.SubprocessError):
        return False
    return asked.returncode == 0
