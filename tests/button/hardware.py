"""A clock, and /dev/input as named pipes, which the real evdev reads the kernel's records from."""

import errno
import os
import struct
import time
from pathlib import Path

import pytest

evdev = pytest.importorskip("evdev")
ecodes = evdev.ecodes

ONE_KEY = {ecodes.EV_KEY: [ecodes.BTN_0]}
KEYBOARD = {ecodes.EV_KEY: list(range(ecodes.KEY_ESC, ecodes.KEY_COMPOSE))}
MOUSE = {ecodes.EV_KEY: [ecodes.BTN_LEFT, ecodes.BTN_RIGHT], ecodes.EV_REL: [ecodes.REL_X, ecodes.REL_Y]}
SPEAKER = {ecodes.EV_KEY: [ecodes.KEY_MUTE, ecodes.KEY_VOLUMEDOWN, ecodes.KEY_VOLUMEUP]}


class Clock:
    now = 100.0

    def __call__(self):
        return self.now


class Device(evdev.eventio.EventIO):
    """Only the ioctls are made up. Like the kernel's, it fails with ENODEV once it is unplugged."""

    def __init__(self, path, name, capabilities, bus):
        os.mkfifo(path)
        self.path, self.name, self._capabilities = path, name, capabilities
        self.fd, self.info = os.open(path, os.O_RDWR | os.O_NONBLOCK), evdev.DeviceInfo(bus, 1, 1, 1)
        self.plugged, self.is_open = True, False

    def capabilities(self, absinfo=True):
        return self._capabilities

    def read(self):
        if not self.plugged:
            raise OSError(errno.ENODEV, "No such device")
        yield from super().read()

    def close(self):
        self.is_open = False

    def send(self, name, value, ago=0.0):
        seconds, fraction = divmod(time.time() - ago, 1)
        event = ecodes.EV_REL if name.startswith("REL") else ecodes.EV_KEY, ecodes.ecodes[name], value
        for record in event, (ecodes.EV_SYN, ecodes.SYN_REPORT, 0):
            os.write(self.fd, struct.pack("llHHi", int(seconds), int(fraction * 1e6), *record))


class Inputs:
    def __init__(self, folder):
        self._folder, self._devices, self.clock = folder, {}, Clock()

    def plug(self, capabilities, name="Big Red", bus=ecodes.BUS_USB):
        path = next(path for n in range(32) if (path := f"{self._folder}/event{n}") not in self._devices)
        self._devices[path] = Device(path, name, capabilities, bus)
        return self._devices[path]

    def unplug(self, device):
        device.plugged = False
        Path(self._devices.pop(device.path).path).unlink()

    def switch(self, dedicated=True):
        from companion.button.usb import UsbSwitch

        return UsbSwitch(dedicated, lambda: list(self._devices), self._open, self.clock)

    def _open(self, path):
        self._devices[path].is_open = True
        return self._devices[path]
