"""Stands in for libcamera's Python bindings and the cameras behind them, so that the real picamera2 can run.

As in libcamera, there is one manager at a time. It lives while anything holds it or one of its cameras, and it finds
the cameras and reads their tuning only when it starts.
"""

import json
import os
import sys
import threading
import weakref
from collections import deque, namedtuple
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from types import SimpleNamespace

import numpy as np

_libcamera = sys.modules[__name__]
room = None
"""The Room that the test has set up."""

SENSOR_MODES = {
    "imx708": [(1536, 864), (2304, 1296), (4608, 2592)],
    "imx219": [(640, 480), (1640, 1232), (1920, 1080), (3280, 2464)],
    "imx477": [(1332, 990), (2028, 1520), (4056, 3040)],
    "tiny": [(64, 48)],
}
FRAMES_FOR_CONTROLS_TO_ACT = 1
"""On top of the requests that are queued already."""


class Room:
    """`light` is the exposure times gain that gives a good picture; `warmth` is how much redder the light is.

    `plugged` are the cameras in the order in which libcamera finds them.
    """

    def __init__(self):
        self.model, self.plugged, self.busy = "tiny", ["module"], False
        self.light, self.warmth, self.sleeve, self.focus_state = 70_000.0, 1.0, 0.0, 2
        self.controls, self.history = {}, []
        self.sensor_mode = self.tuning = self.running = None
        self.acquired = False
        self.lock = threading.RLock()

    def expose(self):
        """The running camera takes one frame. Without this call it hangs."""
        with self.lock:
            if self.running:
                self.running.complete_request()

    def frame(self, controls, width):
        """Returns a row of the picture, and the metadata."""
        exposure = controls["ExposureTime"] if controls.get("ExposureTimeMode") else min(self.light / 1.12, 27_300)
        gain = controls["AnalogueGain"] if controls.get("AnalogueGainMode") else self.light / exposure
        red = controls.get("ColourGains", (0, 0))[0] or 2 / self.warmth
        linear = np.full((width, 3), 0.3 * exposure * gain / self.light) * (1, 1, red * self.warmth / 2)
        linear[: round(width * self.sleeve)] *= (0.1, 0.1, 2)
        metadata = {"ExposureTime": exposure, "AnalogueGain": gain, "DigitalGain": 1.0, "ColourGains": (red, 1.5)}
        if "AfMode" in controls:
            metadata |= {"LensPosition": 1.25, "AfState": self.focus_state}
        return (255 * linear.clip(0, 1) ** 0.45).astype(np.uint8), metadata


ControlType = Enum("ControlType", "Number Rectangle Size")
StreamRole = Enum("StreamRole", "StillCapture Raw VideoRecording Viewfinder")
Orientation = Enum("Orientation", [f"Rotate{turn}{mirror}" for turn in (0, 90, 180, 270) for mirror in ("", "Mirror")])
ControlId = namedtuple("ControlId", "name type", defaults=[ControlType.Number])
ControlInfo = namedtuple("ControlInfo", "min max default")
Size = namedtuple("Size", "width height")
Rectangle = namedtuple("Rectangle", "x y width height")
PixelFormat = str
SensorConfiguration = SimpleNamespace
FrameMetadata = SimpleNamespace(Status=Enum("Status", "Success Error"))

_CONTROLS = "ExposureTime ExposureTimeMode AnalogueGain AnalogueGainMode ColourGains FrameDurationLimits"
controls = SimpleNamespace(**{name: ControlId(name) for name in f"{_CONTROLS} AeFlickerMode AeFlickerPeriod".split()})


class Transform:
    def __init__(self, other=None, hflip=0, vflip=0, transpose=0):
        vars(self).update(vars(other) if other else {"hflip": hflip, "vflip": vflip, "transpose": transpose})

    def __str__(self):
        return "Transform"


class ColorSpace:
    YcbcrEncoding = Range = SimpleNamespace(Null=None, Full=None)
    primaries = transferFunction = ycbcrEncoding = range = None

    def __init__(self, other=None):
        pass

    def __str__(self):
        return "ColorSpace"

    Sycc = Smpte170m = Rec709 = Raw = classmethod(lambda cls: cls())


class FrameBuffer:
    Plane = SimpleNamespace

    def __init__(self, planes):
        self.planes, self.metadata = planes, SimpleNamespace(status=FrameMetadata.Status.Success)


class Request:
    Status = Enum("Status", "Complete Cancelled")

    def __init__(self, cookie):
        self.cookie, self.status = cookie, Request.Status.Complete
        self.buffers, self.controls, self.metadata = {}, {}, {}

    def add_buffer(self, stream, buffer):
        self.buffers[stream] = buffer

    def set_control(self, control, value):
        self.controls[control.name] = value

    def reuse(self):
        self.controls = {}


@dataclass(eq=False)
class StreamConfiguration:
    formats: object
    stream = property(lambda self: self)


class CameraConfiguration(list):
    Status = Enum("Status", "Valid Adjusted Invalid")
    at = list.__getitem__
    sensor_config = None

    def validate(self):
        for stream in self:
            stream.stride = -(-3 * stream.size.width // 64) * 64
            stream.frame_size = stream.stride * stream.size.height
        return self.Status.Valid


class Camera:
    def __init__(self, manager, kind, tuning):
        self._manager, self._kind, self._tuning, self._queued = manager, kind, tuning, deque()
        self._modes = [Size(*mode) for mode in SENSOR_MODES[room.model.partition("_")[0]]]
        self.controls = dict.fromkeys(vars(controls).values(), ControlInfo(0, 1e6, 0))
        self.controls[controls.AnalogueGain] = ControlInfo(1.12, 16.0, 1.0)
        if room.model.startswith(("imx708", "tiny")):
            self.controls |= dict.fromkeys(map(ControlId, ("AfMode", "LensPosition")), ControlInfo(0, 32, 0))
        if kind == "module":
            self.id = f"/base/soc/i2c0mux/i2c@1/{room.model}@1a"
            properties = {"Model": room.model, "PixelArraySize": self._modes[-1], "ColorFilterArrangement": 0}
        else:
            self.id, properties = "/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.1:1.0-046d:082d", {"Model": "C920"}
        self.properties = {ControlId(name): value for name, value in properties.items()}

    def acquire(self):
        if room.busy or room.acquired:
            raise RuntimeError("Failed to acquire camera: Device or resource busy")
        room.acquired = self._kind

    def release(self):
        room.acquired = False

    def generate_configuration(self, roles):
        modes = self._modes
        formats = SimpleNamespace(pixel_formats=["SRGGB10_CSI2P"], sizes=lambda _: modes)
        return CameraConfiguration(StreamConfiguration(formats) for _ in roles)

    def configure(self, configuration):
        self._main = configuration[0]
        room.sensor_mode = configuration.sensor_config and configuration.sensor_config.output_size

    def create_request(self, cookie):
        return Request(cookie)

    def queue_request(self, request):
        self._queued.append(request)

    def start(self, controls):
        room.controls = {control.name: value for control, value in controls.items()}
        self._acting = deque([room.controls] * FRAMES_FOR_CONTROLS_TO_ACT)
        room.running, room.tuning = self, self._tuning

    def stop(self):
        with room.lock:
            room.running = None
            self._queued.clear()

    def complete_request(self):
        if not self._queued:
            return
        request, main = self._queued.popleft(), self._main
        if request.controls:
            room.controls = room.controls | request.controls
            room.history.append(request.controls)
        self._acting.append(room.controls)
        row, metadata = room.frame(self._acting.popleft(), main.size.width)
        row = row if main.pixel_format == "RGB888" else row[:, ::-1]  # libcamera names the channels backwards.
        os.pwrite(request.buffers[main].planes[0].fd, row.tobytes().ljust(main.stride) * main.size.height, 0)
        request.metadata = {ControlId(name): value for name, value in metadata.items()}
        self._manager.announce(request)


class CameraManager:
    _living = weakref.WeakSet()

    @classmethod
    def singleton(cls):
        return next(iter(cls._living), None) or cls()

    def __init__(self):
        self._living.add(self)
        self._ready, self._found = deque(), list(room.plugged)
        self.event_fd = os.eventfd(0, os.EFD_NONBLOCK)
        weakref.finalize(self, os.close, self.event_fd)
        try:
            path = os.environ.get("LIBCAMERA_RPI_TUNING_FILE")
            self._tuning = json.loads(Path(path).read_text()) if path else None
        except FileNotFoundError:
            self._tuning, self._found = None, [kind for kind in self._found if kind != "module"]

    @property
    def cameras(self):
        return [Camera(self, kind, self._tuning) for kind in self._found]

    def announce(self, request):
        self._ready.append(request)
        os.eventfd_write(self.event_fd, 1)

    def get_ready_requests(self):
        try:
            return [self._ready.popleft() for _ in range(os.eventfd_read(self.event_fd))]
        except BlockingIOError:
            return []
