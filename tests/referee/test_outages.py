"""The Pi restarts, and the children play on meanwhile. The camera has its measured misses besides."""

import random

import pytest

from companion.app.game import Game
from companion.audio.silent_speaker import SilentSpeaker
from companion.lab.evidence.bare_children import BareChildren
from companion.lab.evidence.children import Children

BLAME = ("slip", "extra_throw", "passed_over", "gift_too_early", "house_fell")
KNOWN_FAULTS = {
    **dict.fromkeys((13, 22, 111, 119), "the tower is miscounted at the end"),
    **dict.fromkeys((25, 44, 52, 59, 88, 90), "a lawful stone is called a slip"),
    54: "the last stone is called a slip, so the end comes late",
    64: "the first task after the gap comes late",
}


class Interrupted:
    def interrupt(self, seed):
        chance = random.Random(f"outage {seed}")
        self.off_after, self.delay, self.lasts = chance.randrange(14), chance.uniform(0, 8), chance.uniform(5, 60)
        self.back_at, self.at_once = None, []
        return self

    def look(self, seconds=1.2, hand_over=None):
        due = self.back_at is None and len(self.throws) > self.off_after
        off_at = self.throws[self.off_after][0] + self.delay if due else None
        if not due or self.t + seconds <= off_at:
            super().look(seconds, hand_over)
        elif self.t < off_at + self.lasts and not self.winner:
            self.t += seconds
        else:
            self.game = Game(self.game.party, SilentSpeaker(), self.lines.append, past=self.game.history.facts)
            self.game.catch_up()
            self.camera.restart(self.houses)
            self.back_at, before = self.t, len(self.lines)
            super().look(seconds, hand_over)
            self.at_once = self.lines[before:]


class OnSheets(Interrupted, Children):
    pass


class OnBareTable(Interrupted, BareChildren):
    pass


def case(seed):
    known = [pytest.mark.xfail(strict=True, reason=KNOWN_FAULTS[seed])] if seed in KNOWN_FAULTS else []
    return pytest.param(seed, marks=known + [pytest.mark.slow] * (seed >= 30))


@pytest.mark.parametrize("seed", [case(seed) for seed in range(120)])
def test_an_outage_blames_nobody_and_changes_neither_tower_nor_winner(seed):
    """Two games in three are on a bare table."""
    children = (OnBareTable(seed, auto=True) if seed % 3 else OnSheets(seed)).interrupt(seed)
    children.play()
    state = children.game.state
    assert (state.winner, state.tower) == (children.winner, children.tower)
    assert all(children.slips_heard())
    assert not [line for line in children.at_once if line["event"] in BLAME]
    if children.back_at is not None and children.back_at < children.ended_at - 10:
        said = [line["t"] for line in children.lines if line["event"] == "say" and line["t"] >= children.back_at]
        assert said[1] - said[0] < 6
