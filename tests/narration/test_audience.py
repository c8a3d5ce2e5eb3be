"""With no child in view, the voice greets once and waits."""

from dataclasses import replace

import pytest

from companion.app.game import Game
from companion.audio.silent_speaker import SilentSpeaker
from companion.lab.evidence.camera import presence
from companion.rules.state import Setup
from companion.storage.party import Party
from companion.world.observation import Observation
from tests.rules.playing import huts

NOBODY, A_CHILD = presence([]), presence([90])


class Room:
    def __init__(self, faults):
        self.lines, self.seen = [], Observation(0.0, (), sites={}, picture_faults=faults)
        self.game = Game(Party(Setup.automatic(huts(12)), (), "en"), SilentSpeaker(), self.lines.append)

    def hears(self, seconds, rim):
        self.lines.clear()
        for _ in range(2 * seconds):
            self.seen = replace(self.seen, t=self.seen.t + 0.5, presence=rim)
            self.game.observe(self.seen)
            self.game.speak(self.seen.t)
        return [line["text"] for line in self.lines if line["event"] == "say"]


@pytest.mark.parametrize(("faults", "first"), [((), "Your valley needs a town"), (("too_dark",), "light")])
def test_an_empty_table_is_greeted_once_and_a_child_who_comes_hears_the_rest(faults, first):
    room = Room(faults)
    assert room.hears(300, NOBODY) == ["Hello, dwarves!"]
    assert first in " ".join(room.hears(20, A_CHILD))


def test_the_voice_stops_when_the_child_has_gone():
    room = Room(())
    room.hears(2, A_CHILD)
    room.hears(100, NOBODY)
    assert room.hears(600, NOBODY) == []
