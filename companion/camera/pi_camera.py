"""A Raspberry Pi camera module, through picamera2."""

import contextlib
import gc
import logging
import math
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.camera.light import ExposureAction, ExposureMonitor, flicker_period
from companion.camera.profiles import pi_profile
from companion.camera.timing import FRAME_PERIOD
from companion.errors import UserError
from companion.words import Message

_CAPTURE_TIMEOUT = 2.0
"""In seconds: a camera that takes twenty frames' time for one has failed."""
_WIDEST_PICTURE = 2304
"""In pixels: a Camera Module 3's binned mode. More costs time and memory."""
_BUFFERS = 3
"""One being filled, one ready and one being read."""
# In microseconds. A frame lasts a whole number of flicker periods at 50 Hz and at 60 Hz.
_FRAME_DURATION = round(FRAME_PERIOD * 1_000_000)
_LONGEST_SHARP_EXPOSURE = 40_000
"""In microseconds: longer exposures smear what moves."""
_HIGHEST_CLEAN_GAIN = 8.0
"""Above this gain, noise does more harm than a longer exposure."""
_DAYLIGHT_PERIODS = 0.9
"""If the lowest gain needs less than this many flicker periods, a whole one would burn the paper out."""
_FOCUS_MANUAL, _FOCUS_CONTINUOUS = 0, 2
_FOCUS_SCANNING, _FOCUS_FAILED = 1, 3
# In dioptres. Focus nearer than 30 cm or beyond 2 m is on a head or on the room, not on the table.
_TABLE_FOCUS, _FARTHEST_FOCUS, _NEAREST_FOCUS = 1.0, 0.5, 3.3


class NoPiCamera(UserError):
    """There is none, as opposed to one that cannot be used just now."""


class PiSensor:
    def __init__(self, mains_hz: int = 50) -> None:
        self._flicker = flicker_period(mains_hz)
        self._light = ExposureMonitor()
        self._camera = _open_module(_import_picamera2())
        try:
            self._start()
        except Exception:
            self.close()
            raise

    def read(self) -> NDArray[np.uint8]:
        (picture,), metadata = self._camera.capture_arrays(["main"], wait=_CAPTURE_TIMEOUT)
        step = self._light.see(picture, focusing=metadata.get("AfState") == _FOCUS_SCANNING)
        if step is ExposureAction.LOCK:
            self._set(self._locked_controls(metadata))
        elif step is ExposureAction.SETTLE:
            self._set({"ExposureTime": 0, "AnalogueGain": 0, "ColourGains": (0, 0), "AfMode": _FOCUS_CONTINUOUS})
        return np.asarray(picture, dtype=np.uint8)

    def close(self) -> None:
        # A capture that timed out is still queued, and `stop` would wait behind it.
        for step in (self._camera.cancel_all_and_flush, self._camera.stop, self._camera.close):
            with contextlib.suppress(Exception):
                step()

    def _start(self) -> None:
        properties = self._camera.camera_properties
        profile = pi_profile(properties["Model"])
        width, height = profile.full_view_mode if profile else properties["PixelArraySize"]
        scale = min(1.0, _WIDEST_PICTURE / width)
        configuration = self._camera.create_video_configuration(
            # "RGB888" is B, G, R in memory. Without `sensor`, a mode that crops the view may be chosen.
            main={"size": (round(width * scale / 2) * 2, round(height * scale / 2) * 2), "format": "RGB888"},
            sensor={"output_size": (width, height)},
            controls={"FrameDurationLimits": (_FRAME_DURATION, _FRAME_DURATION)},
            buffer_count=_BUFFERS,
        )
        self._camera.configure(configuration)
        self._set({"AeFlickerMode": 1, "AeFlickerPeriod": round(self._flicker), "AfMode": _FOCUS_CONTINUOUS})
        self._camera.start()

    def _set(self, controls: Mapping[str, object]) -> None:
        offered = self._camera.camera_controls
        self._camera.set_controls({name: value for name, value in controls.items() if name in offered})

    def _locked_controls(self, metadata: Mapping[str, Any]) -> dict[str, object]:
        lowest_gain, highest_gain, _default = self._camera.camera_controls["AnalogueGain"]
        light = metadata["ExposureTime"] * metadata["AnalogueGain"] * metadata.get("DigitalGain", 1.0)
        exposure = _flicker_free_exposure(light, self._flicker, lowest_gain, highest_gain)
        focus = metadata.get("LensPosition", _TABLE_FOCUS)
        if metadata.get("AfState") in (_FOCUS_SCANNING, _FOCUS_FAILED) or not _FARTHEST_FOCUS < focus < _NEAREST_FOCUS:
            focus = _TABLE_FOCUS
        controls = {
            "ExposureTime": exposure,
            "AnalogueGain": min(max(light / exposure, lowest_gain), highest_gain),
            "AfMode": _FOCUS_MANUAL,
            "LensPosition": focus,
        }
        if "ColourGains" in metadata:
            controls["ColourGains"] = tuple(metadata["ColourGains"])
        return controls


def _import_picamera2() -> Any:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:FATAL")
    logging.getLogger("picamera2").setLevel(logging.CRITICAL)
    try:
        from picamera2 import Picamera2
    except ImportError as error:
        raise NoPiCamera(Message("error-no-picamera2")) from error
    except ValueError as error:
        raise UserError(Message("error-picamera2-numpy")) from error
    return Picamera2


def _open_module(picamera2: Any) -> Any:
    # libcamera lists USB webcams too, but offers none of the modes and controls used here for them.
    modules = [
        (position, info["Model"])
        for position, info in enumerate(picamera2.global_camera_info())
        if "usb" not in info["Id"].lower()
    ]
    if not modules:
        raise NoPiCamera(Message("error-no-pi-camera"))
    position, model = modules[0]  # Picamera2 takes the position in this sorted list, not a camera's "Num".
    try:
        # libcamera reads a tuning when it starts, and it starts anew only once nothing holds any of its cameras.
        picamera2(position).close()
        gc.collect()  # An opening that failed still holds one, in a reference cycle.
        return picamera2(position, tuning=_fixed_contrast(picamera2, model))
    except (RuntimeError, IndexError) as error:
        raise UserError(Message("error-pi-camera-busy")) from error
    finally:
        # It names a file that picamera2 has deleted by now, and with it libcamera would never find the module again.
        os.environ.pop("LIBCAMERA_RPI_TUNING_FILE", None)


def _fixed_contrast(picamera2: Any, model: str) -> Any:
    """The sensor's tuning, less the contrast that follows the scene and that no control locks. None if it has none."""
    try:
        tuning = picamera2.load_tuning_file(f"{model}.json")
        picamera2.find_tuning_algo(tuning, "rpi.contrast")["ce_enable"] = 0
    except (RuntimeError, OSError, ValueError, KeyError, StopIteration):
        return None
    return tuning


def _flicker_free_exposure(light: float, period: float, lowest_gain: float, highest_gain: float) -> int:
    """`light` is exposure times gain. The exposure is whole flicker periods, and long only where gain would be high."""
    longest = light / lowest_gain
    if longest < _DAYLIGHT_PERIODS * period:
        return max(1, round(longest))  # So much light is daylight, which does not flicker.
    preferred = math.floor(min(longest, _LONGEST_SHARP_EXPOSURE) / period)
    needed = math.ceil(light / min(highest_gain, _HIGHEST_CLEAN_GAIN) / period)
    fitting = round(_FRAME_DURATION / period) - 1
    return round(min(max(preferred, needed), fitting) * period)
