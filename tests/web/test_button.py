"""From a pin of the Pi, through the game thread, to the voice, the journal and the game's report."""

from gpiozero.pins.mock import MockFactory

from companion.button.gpio import PIN, GpioSwitch
from companion.button.presses import Button
from companion.rules.facts import Undone
from companion.storage.evidence import Evidence
from companion.storage.journal import read_journal
from tests.web.serving import correct, eventually, start


def test_the_button_is_answered_and_what_it_takes_back_is_stored(serve, home):
    pins = MockFactory()
    served = serve(button=Button([GpioSwitch(pins)]))
    phone, pin = served.phone(), pins.pin(PIN)
    start(phone, ("Mia", "Ben"))
    correct(phone, "Rolled", dice=["red", "red", "red"])
    eventually(lambda: any("red" in text for text in served.ear.heard))

    pin.drive_low()
    eventually(lambda: served.game.state.rolls == 0)
    pin.drive_high()
    assert read_journal(home / "journal.jsonl").facts[-1] == Undone()
    (home / "game.evidence").write_bytes(phone.get("evidence").content)
    assert Evidence(home / "game.evidence").heading.corrections[-1][1] == Undone()
