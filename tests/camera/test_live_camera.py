import contextlib
import itertools
import threading
import time
from dataclasses import replace

import numpy as np
import pytest

from companion.camera.live_camera import CameraTimeouts, LiveCamera
from companion.errors import UserError

HASTY = CameraTimeouts(0.02, 0.02, 0.005, hung_opening=0.5, hung_reading=0.2, first_retry=0.005, longest_retry=0.02)


class Hardware:
    """`fault` is None, or what goes wrong until it is set to None again."""

    def __init__(self, fault=None):
        self.fault, self.shade, self.open_count, self.reads = fault, 0, 0, 0
        self.test_is_over = threading.Event()

    def connect(self):
        if self.fault == "hangs on opening":
            self.test_is_over.wait()
        if self.fault:
            raise UserError("no camera. Plug it in.")
        self.open_count += 1
        return self

    def read(self):
        time.sleep(0.002)
        if self.fault == "hangs":
            self.test_is_over.wait()
        if self.fault:
            raise OSError("No such device")
        self.reads += 1
        return np.array([[[self.shade, self.reads, 0]]])

    def close(self):
        self.open_count -= 1
        if self.fault == "hangs on closing":
            self.test_is_over.wait()


@pytest.fixture
def hardware():
    hardware = Hardware()
    yield hardware
    hardware.test_is_over.set()


def first(frames, wanted):
    return next(frame for frame in itertools.islice(frames, 5000) if wanted(frame))


def has_picture(frame):
    return frame.picture is not None


@pytest.mark.parametrize("fault", ["unplugged", "hangs", "hangs on opening", "hangs on closing"])
def test_a_lost_camera_gives_empty_frames_until_it_is_back(fault, hardware):
    with contextlib.closing(LiveCamera(hardware.connect, timeouts=HASTY)) as camera:
        frames = camera.frames()
        before = first(frames, has_picture)
        hardware.fault = fault
        first(frames, lambda frame: not has_picture(frame) and camera.problem)
        lost = list(itertools.islice(frames, 10))
        hardware.shade, hardware.fault = 1, None
        after = first(frames, lambda frame: has_picture(frame) and frame.picture[0, 0, 0] == 1)
        times = [frame.t for frame in (before, *lost, after)]
        assert times == sorted(times)
        assert not any(map(has_picture, lost))
        assert camera.problem is None


@pytest.mark.parametrize(("fault", "message"), [("unplugged", "Plug it in"), ("hangs on opening", "does not answer")])
def test_no_camera_at_the_start_is_an_error(fault, message, hardware):
    hardware.fault = fault
    with pytest.raises(UserError, match=message):
        LiveCamera(hardware.connect, timeouts=HASTY)


def test_a_patient_camera_waits_to_be_plugged_in(hardware):
    hardware.fault = "unplugged"
    with contextlib.closing(LiveCamera(hardware.connect, patient=True, timeouts=HASTY)) as camera:
        frames = camera.frames()
        assert not has_picture(first(frames, lambda _: str(camera.problem) == "no camera. Plug it in."))
        hardware.fault = None
        first(frames, has_picture)


def test_a_slow_reader_gets_the_newest_frame_and_closing_frees_the_camera(hardware):
    camera = LiveCamera(hardware.connect)
    frames = camera.frames()
    next(frames)
    while hardware.reads < 20:
        time.sleep(0.002)
    assert first(frames, has_picture).picture[0, 0, 1] >= 19
    camera.close()
    assert list(frames) == []
    assert hardware.open_count == 0


def test_a_camera_that_is_known_to_be_missing_is_not_waited_for():
    def connect_slowly():
        time.sleep(0.05)
        raise UserError("no camera")

    timeouts = CameraTimeouts(first_picture=600, between_empty_frames=0.005)
    with contextlib.closing(LiveCamera(connect_slowly, patient=True, timeouts=timeouts)) as camera:
        assert next(camera.frames()).t < 600


@pytest.mark.parametrize(("fault", "stuck"), [("unplugged", False), ("hangs", True), ("hangs on closing", True)])
def test_only_a_call_that_never_returns_counts_as_stuck(fault, stuck, hardware):
    with contextlib.closing(LiveCamera(hardware.connect, timeouts=replace(HASTY, stuck=0.1))) as camera:
        frames = camera.frames()
        lost = first(frames, has_picture)
        hardware.fault = fault
        first(frames, lambda frame: camera.stuck or frame.t > lost.t + (20 if stuck else 0.5))
        assert camera.stuck == stuck
