"""A button between a pin of the Pi and ground. Nothing shows whether one is wired, so the pin is always watched."""

import contextlib
import tempfile
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from companion.button.presses import Edge
from companion.errors import UserError
from companion.words import Message

PIN = 17
"""Pin 11 of the header, next to the ground of pin 9. No bus uses it."""
BOUNCE_S = 0.02


class GpioSwitch:
    """`pin_factory` is one of gpiozero's. Raises UserError if the pin cannot be had."""

    def __init__(self, pin_factory: Any, clock: Callable[[], float] = time.monotonic) -> None:
        from gpiozero import DigitalInputDevice

        self._edges: deque[Edge] = deque()
        try:
            self._pin = DigitalInputDevice(PIN, pull_up=True, bounce_time=BOUNCE_S, pin_factory=pin_factory)
            self._pin.when_activated = lambda: self._edges.append(Edge(clock(), "down"))
            self._pin.when_deactivated = lambda: self._edges.append(Edge(clock(), "up"))
        except Exception as error:  # lgpio's errors have no narrower base.
            raise UserError(Message("button-pin-taken", pin=PIN, cause=str(error))) from error

    def edges(self) -> list[Edge]:
        return [self._edges.popleft() for _ in range(len(self._edges))]

    def close(self) -> None:
        self._pin.close()


def pi_pins() -> Any:
    """gpiozero's pins through lgpio, the only kind that works on a Pi 5. Raises UserError where there are none."""
    try:
        # On import, lgpio makes a pipe in the working folder, and fails if it may not write there.
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            from gpiozero.pins.lgpio import LGPIOFactory
        return LGPIOFactory()
    except ImportError as error:
        raise UserError(Message("button-no-gpiozero")) from error
    except Exception as error:
        raise UserError(Message("button-no-pins", cause=str(error))) from error
