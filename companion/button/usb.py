"""Any USB key as the button, also one that is plugged in later.

Most USB buttons claim to be a whole keyboard or a mouse. So such a device counts until it is used as one, and none is
ever grabbed: what a person types still goes where it went.
"""

import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from evdev import InputDevice, InputEvent, ecodes, list_devices

from companion.button.presses import Edge

if TYPE_CHECKING:
    Device = InputDevice[str]

SCAN_EVERY_S = 2.0
_MODIFIERS = [f"KEY_{side}{key}" for side in ("LEFT", "RIGHT") for key in ("CTRL", "SHIFT", "ALT", "META")]
_NO_BUTTONS = {
    ecodes.ecodes[name]
    # A button may send a chord. Speakers and webcams have keys of their own.
    for name in (*_MODIFIERS, "KEY_MUTE", "KEY_VOLUMEDOWN", "KEY_VOLUMEUP", "KEY_POWER", "KEY_CAMERA", "BTN_TOUCH")
}
_UP, _DOWN = 0, 1
"""A key event's values. 2 is the repetition of a held key."""


class _Keys:
    """One device."""

    def __init__(self, device: "Device") -> None:
        capabilities = device.capabilities(absinfo=False)
        keys = set(capabilities.get(ecodes.EV_KEY, ())) - _NO_BUTTONS
        self.device, self.has_buttons = device, device.info.bustype == ecodes.BUS_USB and bool(keys)
        self.may_be_a_persons = ecodes.KEY_A in keys or ecodes.EV_REL in capabilities
        self.used: set[int] = set()

    def is_typed_on(self, event: InputEvent) -> bool:
        """A second key, or a mouse that moves."""
        if _is_a_key(event) and event.value == _DOWN:
            self.used.add(event.code)
        return self.may_be_a_persons and (len(self.used) > 1 or event.type == ecodes.EV_REL)


class UsbSwitch:
    """Unless the computer is `dedicated` to the game, a keyboard or mouse that is there at the start is a person's.

    `left_alone` names those.
    """

    def __init__(
        self,
        dedicated: bool,
        paths: Callable[[], Iterable[str]] = list_devices,
        open_device: Callable[[str], "Device"] = InputDevice,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._paths, self._open, self._clock = paths, open_device, clock
        self._watched: list[_Keys] = []
        self._judged: set[tuple[str, int]] = set()
        """By path and inode, as a path goes to the next device that is plugged in."""
        self._scan()
        persons = [keys for keys in self._watched if keys.may_be_a_persons and not dedicated]
        self.left_alone = _names(persons)
        for keys in persons:
            self._drop(keys)

    @property
    def names(self) -> list[str]:
        return _names(self._watched)

    def edges(self) -> list[Edge]:
        if self._clock() - self._scanned_at >= SCAN_EVERY_S:
            self._scan()
        return [edge for keys in list(self._watched) for edge in self._read(keys)]

    def close(self) -> None:
        for keys in list(self._watched):
            self._drop(keys)

    def _scan(self) -> None:
        self._scanned_at, present = self._clock(), set()
        for path in self._paths():
            try:
                if (node := (path, Path(path).stat().st_ino)) not in self._judged:
                    self._watched.append(keys := _Keys(self._open(path)))
                    if not keys.has_buttons:
                        self._drop(keys)
                present.add(node)
            except OSError:
                continue  # It has been unplugged meanwhile.
        self._judged = present

    def _read(self, keys: _Keys) -> list[Edge]:
        try:
            events = list(keys.device.read())
        except BlockingIOError:
            return []
        except OSError:
            return self._drop(keys)
        if any(map(keys.is_typed_on, events)):
            return self._drop(keys)
        # The kernel's stamps keep a press's length true, however late it is read. They are on the wall clock.
        offset = self._clock() - time.time()
        return [
            Edge(event.timestamp() + offset, "down" if event.value == _DOWN else "up")
            for event in events
            if _is_a_key(event) and event.value in (_UP, _DOWN)
        ]

    def _drop(self, keys: _Keys) -> list[Edge]:
        self._watched.remove(keys)
        keys.device.close()
        return [Edge(self._clock(), "lost")]


def _is_a_key(event: InputEvent) -> bool:
    return event.type == ecodes.EV_KEY and event.code not in _NO_BUTTONS


def _names(devices: Iterable[_Keys]) -> list[str]:
    return sorted({keys.device.name for keys in devices})
