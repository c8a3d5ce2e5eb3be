"""The Pi restarts, and the children play on meanwhile. The camera misses nothing else."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from companion.app.game import Game
from companion.audio.silent_speaker import SilentSpeaker
from companion.lab.evidence.children import Children
from companion.world.observation import HouseView, TowerView

SEEDS = [pytest.param(seed, marks=[pytest.mark.slow] * (seed >= 30)) for seed in range(200)]
BLAME = ("slip", "extra_throw", "passed_over", "gift_too_early", "house_fell")


class Interrupted(Children):
    def __init__(self, seed):
        super().__init__(seed)
        whole = Children(seed)
        for camera in (self.camera, whole.camera):
            camera.misses, camera.unread_cards, camera.overlooked = False, set(), Counter()
        whole.play()
        chance = random.Random(f"outage {seed}")
        self.off_at, self.lasts = chance.choice(whole.throws)[0] + chance.uniform(-3, 8), chance.uniform(5, 60)
        self.back_at, self.at_once = None, []

    def look(self, seconds=1.2, hand_over=None):
        if self.back_at is None and self.t + seconds > self.off_at:
            if self.t < self.off_at + self.lasts and not self.winner:
                self.t += seconds
                return
            self.restart()
            before = len(self.lines)
            super().look(seconds, hand_over)
            self.at_once = self.lines[before:]
        else:
            super().look(seconds, hand_over)

    def restart(self):
        """A new observer has seen nothing arrive."""
        camera, self.back_at = self.camera, self.t
        self.game = Game(self.game.party, SilentSpeaker(), self.lines.append, past=self.game.history.facts)
        self.game.catch_up()
        camera.dice = tuple(replace(die, arrived=False, tumbled=False, arms=()) for die in camera.dice)
        camera.houses = {plot: HouseView(tuple(b.read_as for b in built), 0.0) for plot, built in self.houses.items()}
        camera.arrivals = {plot: [] for plot in camera.arrivals}
        camera.tower, camera.lifted_by = TowerView(camera.tower.count, 0), ()


def played(seed):
    children = Interrupted(seed)
    children.play()
    return children


@pytest.mark.parametrize("seed", SEEDS)
def test_an_outage_blames_nobody_and_changes_neither_tower_nor_winner(seed):
    children = played(seed)
    state = children.game.state
    assert (state.winner, state.tower) == (children.winner, children.tower)
    assert all(children.slips_heard())
    assert not [line for line in children.at_once if line["event"] in BLAME]
    if children.back_at is not None and children.back_at < children.ended_at - 10:
        said = [line["t"] for line in children.lines if line["event"] == "say" and line["t"] >= children.back_at]
        assert said[1] - said[0] < 6
