import numpy as np
import pytest

from companion.camera.pi_camera import PiSensor
from companion.errors import UserError


class Room:
    """`light` is the exposure times gain that gives a good picture; `warmth` is how much redder the light is."""

    def __init__(self, model="imx708", light=70_000.0):
        self.model, self.light, self.warmth, self.sleeve = model, light, 1.0, 0.0
        self.present, self.busy, self.hung, self.focus_state = True, False, False, 2
        self.camera = None
        self.libcamera_runs, self.tuning = False, None


def picamera2_in(room):
    """A double of Picamera2 that fails as the real one does. Its pictures are small, whatever size is set."""

    class Picamera2:
        @staticmethod
        def load_tuning_file(name):
            if not name.startswith("imx"):
                raise RuntimeError("Tuning file not found")
            return {"version": 2.0, "algorithms": [{"rpi.contrast": {"ce_enable": 1}}]}

        @staticmethod
        def find_tuning_algo(tuning, name):
            return next(algorithm for algorithm in tuning["algorithms"] if name in algorithm)[name]

        @staticmethod
        def global_camera_info():
            room.libcamera_runs = True
            webcam = {"Model": "C920", "Id": "/base/scb/pcie/usb@0,0-1.1:1.0-046d:082d", "Num": 0}
            return [webcam] + [{"Model": room.model, "Id": "/base/soc/i2c0mux/i2c@1", "Num": 1}] * room.present

        def __init__(self, camera_num=0, tuning=None):
            if not room.libcamera_runs:
                room.libcamera_runs, room.tuning = True, tuning
            assert camera_num == 1
            if room.busy:
                raise RuntimeError("Camera __init__ sequence did not complete.")
            self.camera_properties = {"Model": room.model, "PixelArraySize": (4056, 3040)}
            names = ["ExposureTime", "ColourGains", "FrameDurationLimits", "AeFlickerMode", "AeFlickerPeriod"]
            names += ["AfMode", "LensPosition"] if "imx708" in room.model else []
            self.camera_controls = dict.fromkeys(names, (0, 1e6, 0)) | {"AnalogueGain": (1.12, 16.0, 1.0)}
            self.controls, self.acting, self.history = {}, [{}, {}, {}], []
            self.started = self.closed = self.job_queued = False
            room.camera = self

        def create_video_configuration(self, main, lores=None, sensor=None, controls=None, buffer_count=6, queue=True):
            if set(main) - {"size", "format"}:
                raise ValueError("Bad key")
            return {"main": main, "sensor": sensor, "controls": controls or {}}

        def configure(self, configuration):
            if self.started:
                raise RuntimeError("Camera must be stopped before configuring")
            self.configuration, self.controls = configuration, dict(configuration["controls"])

        def set_controls(self, controls):
            for name in set(controls) - set(self.camera_controls):
                raise RuntimeError(f"Control {name} is not advertised by libcamera")
            self.controls = self.controls | controls
            self.history.append(controls)

        def start(self):
            self.started = True

        def cancel_all_and_flush(self):
            self.job_queued = False

        def stop(self):
            self.started = self.job_queued  # The real one would wait for ever.

        def close(self):
            self.closed, room.libcamera_runs = not self.started, False

        def capture_arrays(self, names, wait=True):
            assert self.started and isinstance(wait, float)
            if room.hung:
                self.job_queued = True
                raise TimeoutError
            self.acting.append(self.controls)
            controls = self.acting.pop(0)
            exposure = controls.get("ExposureTime") or min(room.light / 1.12, 27_300)
            gain = controls.get("AnalogueGain") or room.light / exposure
            red = controls.get("ColourGains", (0, 0))[0] or 2 / room.warmth
            linear = np.full((48, 64, 3), 0.3 * exposure * gain / room.light) * (1, 1, red * room.warmth / 2)
            linear[:, : round(64 * room.sleeve)] *= (0.1, 0.1, 2)
            metadata = {"ExposureTime": exposure, "AnalogueGain": gain, "DigitalGain": 1.0, "ColourGains": (red, 1.5)}
            if "AfMode" in self.camera_controls:
                metadata |= {"LensPosition": 1.25, "AfState": room.focus_state}
            return [(255 * linear.clip(0, 1) ** 0.45).astype(np.uint8)], metadata

    return Picamera2


def run(sensor, frames=80):
    return [sensor.read() for _ in range(frames)][-1]


@pytest.mark.parametrize(
    ("model", "mode", "size"),
    [
        ("imx708", (2304, 1296), (2304, 1296)),
        ("imx708_wide_noir", (2304, 1296), (2304, 1296)),
        ("imx219", (1640, 1232), (1640, 1232)),
        ("one without a profile", (4056, 3040), (2304, 1726)),
    ],
)
def test_the_whole_field_of_view_is_used(model, mode, size):
    room = Room(model)
    run(PiSensor(50, picamera2_in(room)))
    assert room.camera.configuration["sensor"] == {"output_size": mode}
    assert room.camera.configuration["main"] == {"size": size, "format": "RGB888"}
    assert room.camera.controls["ExposureTime"] > 0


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
def test_the_locked_exposure_is_free_of_flicker_and_as_bright_as_before(mains_hz, light, exposure):
    room = Room(light=light)
    sensor = PiSensor(mains_hz, picamera2_in(room))
    before, after = sensor.read(), run(sensor)
    controls = room.camera.controls
    assert controls["ExposureTime"] == exposure < controls["FrameDurationLimits"][1]
    assert controls["ColourGains"] == (2, 1.5)
    assert np.allclose(before, after, atol=2)


@pytest.mark.parametrize(("state", "position"), [(2, 1.25), (1, 1.0), (3, 1.0)], ids=["found", "hunting", "failed"])
def test_focus_is_locked_on_the_table(state, position):
    room = Room()
    room.focus_state = state
    run(PiSensor(50, picamera2_in(room)))
    assert (room.camera.controls["AfMode"], room.camera.controls["LensPosition"]) == (0, position)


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
def test_only_a_real_change_of_light_makes_it_settle_again(change, frames, settles_again):
    room = Room()
    sensor = PiSensor(50, picamera2_in(room))
    before = run(sensor)
    room.camera.history.clear()
    vars(room).update(change)
    after = run(sensor, frames)
    locks = [controls["ExposureTime"] > 0 for controls in room.camera.history]
    assert locks == ([False, True] if settles_again else [])
    assert not settles_again or np.allclose(before, after, atol=2)


@pytest.mark.parametrize(("state", "message"), [({"present": False}, "cable"), ({"busy": True}, "busy")])
def test_a_camera_that_cannot_be_opened(state, message):
    room = Room()
    vars(room).update(state)
    with pytest.raises(UserError, match=message):
        PiSensor(50, picamera2_in(room))


def test_a_hung_camera_times_out_and_can_be_closed():
    room = Room()
    sensor = PiSensor(50, picamera2_in(room))
    room.hung = True
    with pytest.raises(TimeoutError):
        sensor.read()
    sensor.close()
    assert room.camera.closed


def test_the_contrast_does_not_follow_the_scene():
    room = Room()
    PiSensor(picamera2=picamera2_in(room))
    assert room.tuning["algorithms"] == [{"rpi.contrast": {"ce_enable": 0}}]
