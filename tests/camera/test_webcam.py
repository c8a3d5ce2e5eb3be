import cv2
import numpy as np
import pytest

from companion.camera.cameras import open_camera
from companion.camera.webcam import WebcamSensor, first_webcam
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


class WarmRoomWebcam(Webcam):
    """As V4L2 has it: the temperature can be set only with the automatic off, which brings back the last manual one."""

    def __init__(self, tells_temperature):
        super().__init__()
        self.tells_temperature, self.manual = tells_temperature, 6500

    def get(self, name):
        if name == cv2.CAP_PROP_WB_TEMPERATURE:
            return 3000 if self.tells_temperature and self.get(cv2.CAP_PROP_AUTO_WB) else self.manual
        return super().get(name)

    def set(self, name, value):
        if name == cv2.CAP_PROP_WB_TEMPERATURE and not self.get(cv2.CAP_PROP_AUTO_WB):
            self.manual = value
        super().set(name, value)

    def retrieve(self):
        tint = 1 if self.get(cv2.CAP_PROP_AUTO_WB) else (self.manual / 3000) ** 0.3
        return True, np.full((24, 32, 3), (150 / tint, 150, 150 * tint), np.uint8)


@pytest.mark.parametrize(("tells_temperature", "most_tinted"), [(True, 0), (False, 6)])
def test_the_white_balance_is_locked_where_it_was_or_left_to_run(tells_temperature, most_tinted):
    webcam = WarmRoomWebcam(tells_temperature)
    sensor = sensor_of(webcam)
    assert sum(np.ptp(sensor.read()) > 10 for _ in range(600)) <= most_tinted
    assert webcam.get(cv2.CAP_PROP_AUTO_WB) == (not tells_temperature)


def test_the_webcam_is_found_by_its_lasting_name(tmp_path):
    assert first_webcam(tmp_path) == 0
    for name in ("usb-C920-video-index1", "usb-C920-video-index0"):
        (tmp_path / name).touch()
    assert first_webcam(tmp_path) == str(tmp_path / "usb-C920-video-index0")
