"""The real picamera2 runs here, over stand-ins for libcamera and for the kernel's buffers."""

import contextlib
import gc
import importlib
import json
import os
import sys
import threading
import time
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np
import pytest

from companion.app.feeds import LiveFeed
from companion.camera.pi_camera import PiSensor
from companion.errors import UserError
from tests.camera import libcamera

pytestmark = pytest.mark.filterwarnings("ignore:setDaemon:DeprecationWarning")

UNUSED = ("kms", "pidng", "pidng.camdefs", "pidng.core", "piexif", "prctl", "simplejpeg")
"""picamera2 imports these for displays and for saving files. Some of them need a Pi or a compiler."""


class DmaHeap:
    def alloc(self, name, size):
        os.ftruncate(memory := os.memfd_create(name), size)
        return SimpleNamespace(get=lambda: memory, isValid=lambda: True)

    def close(self):
        pass


@pytest.fixture
def room(tmp_path, monkeypatch):
    """A Pi that has just been switched on."""
    monkeypatch.setattr(libcamera, "room", libcamera.Room())
    monkeypatch.setenv("HOME", str(tmp_path))
    (tunings := tmp_path / "libcamera/src/ipa/rpi/vc4/data").mkdir(parents=True)
    tuning = {"version": 2.0, "algorithms": [{"rpi.contrast": {"ce_enable": 1}}]}
    for model in ("tiny", "imx708"):
        (tunings / f"{model}.json").write_text(json.dumps(tuning))
    for name, module in {"libcamera": libcamera, **dict.fromkeys(UNUSED, MagicMock())}.items():
        monkeypatch.setitem(sys.modules, name, module)
    allocator = importlib.import_module("picamera2.allocators.dmaallocator")
    allocator.DmaHeap, allocator.fcntl = DmaHeap, SimpleNamespace(ioctl=lambda *_: 0)
    yield libcamera.room
    for name in [name for name in sys.modules if name.partition(".")[0] == "picamera2"]:
        del sys.modules[name]
    libcamera.CameraManager._living.clear()


def opened(mains_hz=50):
    return contextlib.closing(PiSensor(mains_hz))


def run(sensor, frames=80):
    for _ in range(frames):
        libcamera.room.expose()
        picture = sensor.read()
    return picture


@pytest.mark.parametrize(
    ("model", "mode", "size"),
    [
        ("imx708", (2304, 1296), (2304, 1296)),
        ("imx708_wide_noir", (2304, 1296), (2304, 1296)),
        ("imx219", (1640, 1232), (1640, 1232)),
        pytest.param("imx477", (4056, 3040), (2304, 1726), id="one without a profile"),
    ],
)
def test_the_whole_field_of_view_is_used(model, mode, size, room):
    room.model, room.sleeve = model, 0.25
    with opened() as sensor:
        picture = run(sensor, 18)
    assert room.sensor_mode == mode and picture.shape == (size[1], size[0], 3)
    assert picture[-1, 0].argmax() == 2, "the sleeve is red, in BGR"
    assert room.controls["ExposureTime"] > 0


@pytest.mark.parametrize(
    ("mains_hz", "light", "exposure"),
    [
        pytest.param(50, 27_000, 20_000, id="a bright lamp"),
        pytest.param(50, 150_000, 40_000, id="a dim lamp"),
        pytest.param(50, 1_200_000, 90_000, id="nearly dark"),
        pytest.param(60, 30_000, 25_000, id="60 Hz"),
        pytest.param(50, 2_240, 2_000, id="daylight is too bright for a whole period"),
    ],
)
def test_the_locked_exposure_is_free_of_flicker_and_as_bright_as_before(mains_hz, light, exposure, room):
    room.light = light
    with opened(mains_hz) as sensor:
        before, after = run(sensor, 1), run(sensor)
    assert room.controls["ExposureTime"] == exposure < room.controls["FrameDurationLimits"][1]
    assert room.controls["ColourGains"] == (2, 1.5)
    assert np.allclose(before, after, atol=2)


@pytest.mark.parametrize(("state", "position"), [(2, 1.25), (1, 1.0), (3, 1.0)], ids=["found", "hunting", "failed"])
def test_focus_is_locked_on_the_table(state, position, room):
    room.focus_state = state
    with opened() as sensor:
        run(sensor)
    assert (room.controls["AfMode"], room.controls["LensPosition"]) == (0, position)


@pytest.mark.parametrize(
    ("change", "frames", "settles_again"),
    [
        pytest.param({"sleeve": 0.5}, 80, False, id="a red sleeve rests over half the table"),
        pytest.param({"light": 75_000}, 80, False, id="a little dimmer"),
        pytest.param({"light": 200_000}, 8, False, id="a shadow passes"),
        pytest.param({"light": 30_000}, 80, True, id="the lamp is switched on"),
        pytest.param({"light": 200_000}, 80, True, id="dusk"),
        pytest.param({"warmth": 1.7}, 80, True, id="as bright, but warmer"),
    ],
)
def test_only_a_real_change_of_light_makes_it_settle_again(change, frames, settles_again, room):
    with opened() as sensor:
        before = run(sensor)
        room.history.clear()
        vars(room).update(change)
        after = run(sensor, frames)
    locks = [controls["ExposureTimeMode"] for controls in room.history]
    assert locks == ([0, 1] if settles_again else [])
    assert not settles_again or np.allclose(before, after, atol=2)


@pytest.mark.parametrize("plugged", [["module"], ["webcam", "module"], ["module", "webcam"]], ids=" then ".join)
def test_the_module_opens_again_and_again_with_its_contrast_fixed(plugged, room):
    room.plugged = plugged
    for _ in range(3):
        with opened() as sensor:
            run(sensor, 1)
            assert room.acquired == "module"
            assert room.tuning["algorithms"] == [{"rpi.contrast": {"ce_enable": 0}}]
        assert not room.acquired


@pytest.mark.parametrize("plugged", [[], ["webcam"]])
def test_without_a_module_the_cable_is_named(plugged, room):
    room.plugged = plugged
    with pytest.raises(UserError, match="cable"):
        PiSensor()


def test_a_busy_camera_is_named_and_opens_as_usual_once_it_is_free(room):
    room.busy = True
    gc.disable()  # Whether the collector happens to run must not matter.
    try:
        with pytest.raises(UserError, match="busy"):
            PiSensor()
        room.busy = False
        with opened() as sensor:
            assert run(sensor, 1).any() and room.tuning
    finally:
        gc.enable()


def test_a_hung_camera_times_out_and_opens_again(room):
    with opened() as sensor, pytest.raises(TimeoutError):
        sensor.read()
    with opened() as sensor:
        assert run(sensor, 1).any()


def test_the_picture_comes_back_after_the_mains_frequency_is_changed(room):
    def film():
        while not over.wait(0.02):
            room.expose()

    def flicker_period_of_the_next_picture():
        deadline = time.monotonic() + 30
        while feed.next(True).picture is None:
            assert time.monotonic() < deadline, feed.problem
        return room.controls["AeFlickerPeriod"]

    over = threading.Event()
    with contextlib.ExitStack() as stack:
        (filming := threading.Thread(target=film)).start()
        stack.callback(filming.join)
        stack.callback(over.set)
        feed = stack.enter_context(contextlib.closing(LiveFeed("pi", 50)))
        assert flicker_period_of_the_next_picture() == 10_000
        feed.set_mains(60)
        assert flicker_period_of_the_next_picture() == 8_333
