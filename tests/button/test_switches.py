import sys

import pytest
from gpiozero.pins.mock import MockFactory

from companion.button.finding import find_button
from companion.button.gpio import PIN, GpioSwitch
from companion.button.presses import Button
from companion.setup.doctor.button import check_gpio_button, check_usb_button
from tests.button.hardware import KEYBOARD, MOUSE, ONE_KEY, SPEAKER, Inputs, ecodes


@pytest.fixture
def inputs(tmp_path):
    return Inputs(tmp_path)


@pytest.fixture
def pins():
    factory = MockFactory()
    yield factory
    factory.reset()


def after(seconds, button, inputs):
    inputs.clock.now += seconds
    return button.presses()


def tap(device, key, button, inputs):
    after(3, button, inputs)
    device.send(key, 1, ago=0.1)
    device.send(key, 0)
    return button.presses()


@pytest.mark.parametrize("kind", ["gpio", "usb"])
@pytest.mark.parametrize(
    ("down_and_up_s", "presses"),
    [
        pytest.param([0.1, 1], ["short"], id="a tap"),
        pytest.param([1.5, 1], ["short"], id="a child leans on it"),
        pytest.param([2.5], ["long"], id="long, before it is let go"),
        pytest.param([30, 1], ["long"], id="a toy lies on it"),
        pytest.param([0.1, 0.2] * 6, ["short"], id="drumming"),
        pytest.param([0.1, 1, 0.1, 1], ["short", "short"], id="twice"),
        pytest.param([3, 0.1, 0.1, 1], ["long"], id="it bounces after a long press"),
    ],
)
def test_presses(kind, down_and_up_s, presses, inputs, pins):
    device = inputs.plug(ONE_KEY)
    button, found = Button([GpioSwitch(pins, inputs.clock), inputs.switch()], inputs.clock), []
    for step, seconds in enumerate(down_and_up_s):
        if kind == "usb":
            device.send("BTN_0", 1 - step % 2)
        else:
            pins.pin(PIN).drive_high() if step % 2 else pins.pin(PIN).drive_low()
        found += button.presses() + after(seconds, button, inputs)
    assert found == presses


@pytest.mark.parametrize(("held_s", "press"), [(0.2, "short"), (2.5, "long")])
def test_a_press_keeps_its_length_when_a_slow_frame_delays_its_reading(held_s, press, inputs):
    device = inputs.plug(KEYBOARD)
    button = Button([inputs.switch()], inputs.clock)
    for value, ago in ((1, 5), (2, 4.9), (0, 5 - held_s)):
        device.send("KEY_ENTER", value, ago)
    assert button.presses() == [press]


@pytest.mark.parametrize(
    ("capabilities", "key", "bus", "dedicated", "later", "counts"),
    [
        pytest.param(ONE_KEY, "BTN_0", "USB", False, False, True, id="one key, on a laptop"),
        pytest.param(KEYBOARD, "KEY_SPACE", "USB", False, False, False, id="a laptop's USB keyboard"),
        pytest.param(MOUSE, "BTN_LEFT", "USB", False, False, False, id="a laptop's mouse"),
        pytest.param(KEYBOARD, "KEY_SPACE", "USB", False, True, True, id="plugged into a laptop during the game"),
        pytest.param(KEYBOARD, "KEY_SPACE", "USB", True, False, True, id="claims to be a keyboard, on the Pi"),
        pytest.param(MOUSE, "BTN_LEFT", "USB", True, False, True, id="claims to be a mouse, on the Pi"),
        pytest.param(KEYBOARD, "KEY_SPACE", "I8042", True, True, False, id="a built-in keyboard"),
        pytest.param(SPEAKER, "KEY_VOLUMEUP", "USB", True, False, False, id="the speaker's volume"),
    ],
)
def test_what_is_a_button(capabilities, key, bus, dedicated, later, counts, inputs):
    switch = inputs.switch(dedicated) if later else None
    device = inputs.plug(capabilities, bus=ecodes.ecodes[f"BUS_{bus}"])
    button = Button([switch or inputs.switch(dedicated)], inputs.clock)
    assert tap(device, key, button, inputs) == ["short"] * counts
    assert device.is_open == counts


@pytest.mark.parametrize(
    ("capabilities", "key", "other", "still_counts"),
    [
        pytest.param(KEYBOARD, "KEY_L", "KEY_S", False, id="typing"),
        pytest.param(MOUSE, "BTN_LEFT", "REL_X", False, id="dragging"),
        pytest.param(KEYBOARD, "KEY_L", "KEY_LEFTCTRL", True, id="a chord"),
    ],
)
def test_a_device_that_a_person_works_with_stops_being_the_button(capabilities, key, other, still_counts, inputs):
    device = inputs.plug(capabilities)
    button = Button([inputs.switch()], inputs.clock)
    device.send(key, 1)
    button.presses()
    device.send(other, 1)
    assert after(5, button, inputs) == ["long"] * still_counts
    assert tap(device, key, button, inputs) == ["short"] * still_counts


def test_a_button_that_is_pulled_out_while_held_takes_nothing_back_and_works_when_it_is_in_again(inputs):
    device = inputs.plug(ONE_KEY)
    button = Button([inputs.switch()], inputs.clock)
    device.send("BTN_0", 1)
    button.presses()
    inputs.unplug(device)
    again = inputs.plug(ONE_KEY)
    assert again.path == device.path and after(5, button, inputs) == []
    assert tap(again, "BTN_0", button, inputs) == ["short"]


def test_a_game_and_doctor_do_without_the_libraries(monkeypatch):
    monkeypatch.delitem(sys.modules, "companion.button.usb", raising=False)
    for library in ("evdev", "gpiozero.pins.lgpio"):
        monkeypatch.setitem(sys.modules, library, None)
    assert find_button(dedicated=True).presses() == []
    gpio, usb = check_gpio_button(), *check_usb_button()
    assert (gpio.status, usb.status) == ("note", "note")
    assert "python3-lgpio" in gpio.text("en") and "python3-evdev" in usb.text("de")


def test_doctor_names_the_pin_or_that_it_is_taken(pins):
    assert "pins 9 and 11" in check_gpio_button(lambda: GpioSwitch(pins)).text("en")
    service = GpioSwitch(pins)
    assert "Stop the service" in check_gpio_button(lambda: GpioSwitch(pins)).text("en")
    service.close()


def test_doctor_tells_a_button_from_a_keyboard(inputs):
    for capabilities, name in ((ONE_KEY, "Big Red"), (KEYBOARD, "Cherry"), (SPEAKER, "Jabra")):
        inputs.plug(capabilities, name)
    button, keyboard = check_usb_button(inputs.switch)
    assert (button.status, button.text("en")) == ("ok", "The keys of Big Red are the button.")
    assert keyboard.text("en").startswith("Cherry may be a keyboard")
