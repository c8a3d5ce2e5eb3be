"""Opens whatever this computer has for a button."""

import contextlib
from typing import TYPE_CHECKING

from companion.button.gpio import GpioSwitch, pi_pins
from companion.button.presses import Button, Switch
from companion.errors import UserError
from companion.words import Message

if TYPE_CHECKING:
    from companion.button.usb import UsbSwitch


def find_button(dedicated: bool) -> Button:
    """A game needs none, so only `doctor` tells what is missing. `dedicated` is as for UsbSwitch."""
    switches: list[Switch] = []
    with contextlib.suppress(UserError):
        switches.append(gpio_switch())
    with contextlib.suppress(UserError):
        switches.append(usb_switch(dedicated))
    return Button(switches)


def gpio_switch() -> GpioSwitch:
    return GpioSwitch(pi_pins())


def usb_switch(dedicated: bool) -> "UsbSwitch":
    try:
        from companion.button.usb import UsbSwitch
    except ImportError as error:
        raise UserError(Message("button-no-evdev")) from error
    return UsbSwitch(dedicated)
