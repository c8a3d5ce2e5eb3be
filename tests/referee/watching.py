"""A game that is fed hand-written observations, one change of the table at a time."""

from dataclasses import replace
from itertools import count

from companion.app.game import Game
from companion.audio.silent_speaker import SilentSpeaker
from companion.rules.box import Stock
from companion.rules.houses import Stone
from companion.storage.party import Party
from companion.world.observation import Arm, Die, HouseView, MeadowView, Observation, TowerView
from tests.rules.playing import ALL_SHEETS, BRICK, ROOF, dealt

FRAME_S = 0.25
ARMS = {
    1: Arm(20.0, (0.6, 0.2, 0.2)),
    2: Arm(110.0, (0.2, 0.6, 0.2)),
    3: Arm(200.0, (0.2, 0.2, 0.6)),
    4: Arm(290.0, (0.4, 0.4, 0.2)),
}


def supply(blue):
    return Stock("blue", "cube", blue), Stock("red", "brick", 9)


class Watched:
    def __init__(self, players=3, game=1, side="exact", box=None, blue=12):
        history = dealt(players, game, side, box)
        self.lines, self._serials = [], count()
        self.game = Game(Party(history.setup), SilentSpeaker(), self.lines.append, past=history.facts)
        houses = dict.fromkeys(range(1, 13), HouseView((), 0.0))
        self.seen = Observation(
            0.0, ALL_SHEETS.names, meadow=MeadowView(), houses=houses, tower=TowerView(0, 0), supply=supply(blue)
        )
        self.see()

    @property
    def state(self):
        return self.game.state

    def heard(self, event, field):
        return [line[field] for line in self.lines if line["event"] == event]

    def see(self, seconds=1.0, **changes):
        self.seen = replace(self.seen, **changes)
        for _ in range(round(seconds / FRAME_S)):
            self.seen = replace(self.seen, t=self.seen.t + FRAME_S)
            self.game.observe(self.seen)

    def dice(self, tops, **how):
        """New dice, each in a place where none has lain."""
        return tuple(Die(n := next(self._serials), top, n, 0, **how) for top in tops.split())

    def throw(self, tops, by=None, **how):
        arms = self._arms(by)
        self.see(dice=(), lifted_by=arms, lifted_at=self.seen.t)
        self.see(4, dice=self.dice(tops, arms=arms, **how))

    def house(self, plot, stones, by=None):
        """`stones` may be the colours of a hut's brick and roof."""
        stones = tuple(map(Stone, stones.split(), (BRICK, ROOF))) if isinstance(stones, str) else stones
        view = replace(self.seen.houses[plot], stones=stones)
        if len(stones) > len(self.seen.houses[plot].stones):
            view = HouseView(stones, self.seen.t, self._arms(by))
        self.see(1.5, houses=self.seen.houses | {plot: view})

    def _arms(self, child):
        return (ARMS[child],) if child else ()

    def reset_observer(self, tower_in_sight=0):
        """A new observer knows nothing at first, and then finds the table as it stands, with nothing seen to come."""
        before, self._serials = self.seen, count()
        self.seen = Observation(before.t, (), complete=False)
        self.see()
        self.seen = replace(
            before,
            t=self.seen.t,
            dice=tuple(replace(die, serial=next(self._serials), arrived=False, tumbled=False) for die in before.dice),
            houses={plot: HouseView(house.stones, 0.0) for plot, house in before.houses.items()},
            tower=TowerView(tower_in_sight, 0),
        )
        self.see()
