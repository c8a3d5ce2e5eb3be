import cv2
import numpy as np
import pytest

from companion.camera.cameras import open_camera
from companion.camera.webcam import WebcamSensor
from companion.errors import UserError


class Webcam:
    """A 30 frames a second MJPEG webcam, as cv2.VideoCapture shows it. It needs an exposure of 31.2 ms."""

    def __init__(self, reported_exposure=312):
        self.properties = {cv2.CAP_PROP_EXPOSURE: reported_exposure}
        self.grabbed, self.plugged_in, self.damaged = 0, True, False

    def get(self, name):
        return self.properties.get(name, -1)

    def set(self, name, value):
        self.properties[name] = value

    def grab(self):
        self.grabbed += 1
        return self.plugged_in

    def retrieve(self):
        exposure = self.get(cv2.CAP_PROP_EXPOSURE) if self.get(cv2.CAP_PROP_AUTO_EXPOSURE) == 1 else 312
        jpeg = cv2.imencode(".jpg", np.full((24, 32, 3), 150 * (exposure / 312) ** 0.45, np.uint8))[1].reshape(1, -1)
        damaged, self.damaged = self.damaged, False
        return True, jpeg[:, :100] if damaged else jpeg

    def release(self):
        self.plugged_in = False


def sensor_of(webcam, mains_hz=50):
    return WebcamSensor(webcam, mains_hz, clock=lambda: webcam.grabbed / 30)


@pytest.mark.parametrize(
    ("mains_hz", "reported", "locked"),
    [(50, 312, 300), (60, 312, 333), pytest.param(50, 80, None, id="a stale value is not kept")],
)
def test_a_webcam_is_locked_where_that_leaves_the_picture_as_it_was(mains_hz, reported, locked):
    webcam = Webcam(reported)
    sensor = sensor_of(webcam, mains_hz)
    pictures = [sensor.read() for _ in range(60)]
    assert np.allclose(pictures[-1], 150, atol=6)
    assert webcam.grabbed == pytest.approx(180, abs=5)
    assert webcam.get(cv2.CAP_PROP_AUTO_WB) == webcam.get(cv2.CAP_PROP_AUTOFOCUS) == 0
    assert (webcam.get(cv2.CAP_PROP_EXPOSURE) if webcam.get(cv2.CAP_PROP_AUTO_EXPOSURE) == 1 else None) == locked
    sensor.close()
    assert (webcam.get(cv2.CAP_PROP_AUTO_EXPOSURE), webcam.get(cv2.CAP_PROP_AUTO_WB)) == (3, 1)


def test_a_damaged_frame_is_skipped_but_an_unplugged_webcam_is_an_error():
    webcam = Webcam()
    sensor = sensor_of(webcam)
    webcam.damaged = True
    assert sensor.read().shape == (24, 32, 3)
    webcam.plugged_in = False
    with pytest.raises(UserError, match="cable"):
        sensor.read()


@pytest.mark.parametrize(
    ("source", "mains_hz", "message"), [("997", 50, "webcam 997 was not found"), ("", 50, "named"), ("997", 55, "60")]
)
def test_no_camera_is_one_line_and_no_noise(source, mains_hz, message, capfd):
    with pytest.raises(UserError, match=message):
        open_camera(source, mains_hz=mains_hz)
    assert capfd.readouterr() == ("", "")
