"""Says where a button would be heard. A game needs none, so nothing here fails."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from companion.button.finding import gpio_switch, usb_switch
from companion.button.gpio import PIN, GpioSwitch
from companion.errors import UserError
from companion.setup.doctor.finding import Finding
from companion.words import Listed, Message

if TYPE_CHECKING:
    from companion.button.usb import UsbSwitch


def check_gpio_button(open_switch: Callable[[], GpioSwitch] = gpio_switch) -> Finding:
    try:
        open_switch().close()
    except UserError as error:
        return Finding("button", "note", error.words)
    return Finding("button", "ok", Message("button-pin", pin=PIN))


def check_usb_button(open_switch: Callable[[bool], "UsbSwitch"] = usb_switch) -> Iterator[Finding]:
    try:
        switch = open_switch(False)
    except UserError as error:
        yield Finding("button", "note", error.words)
        return
    with closing(switch):
        if switch.names:
            yield Finding("button", "ok", Message("button-usb", names=Listed(switch.names)))
        if switch.left_alone:
            yield Finding("button", "note", Message("button-keyboard", names=Listed(switch.left_alone)))
        if not switch.names and not switch.left_alone:
            locked = any(not os.access(node, os.R_OK) for node in Path("/dev/input").glob("event*"))
            yield Finding("button", "note", Message("button-usb-locked" if locked else "button-no-usb"))
