"""The dice that lie on the table, whether they were thrown, and which arms were at them."""

from collections.abc import Sequence

from companion.geometry.rects import grown
from companion.world.hands import GRASP_S, LIFT_REACH_CUBES, Hands, with_others
from companion.world.observation import Arm, Die
from companion.world.scan import SCAN_EVERY_S, Scan
from companion.world.sheets import SheetTracker
from companion.world.tracks import Track

NEAR_MEADOW_MM = 60
"""Dice further from the meadow count only if they were seen to tumble."""
THROW_S, THROW_REACH_CUBES = 0.65, 11
"""How long before dice begin to tumble, and how far from them, the hand lets go."""
TUMBLE_S, TOGETHER_S = 0.6, 0.7
"""Dice tumble for at most the first. One that is known waits at most the second for the others."""
TUMBLE_SIZES = 2
"""A die comes to rest within so many of its sizes of where it was last seen to move."""
RELEASE_S = 0.25
"""Another child's arm that is near in this last moment may be the thrower's."""


class Dice:
    def __init__(self, scan: Scan, sheets: SheetTracker, hands: Hands) -> None:
        self._scan, self._sheets, self._hands = scan, sheets, hands
        self._places: dict[Track, tuple[float, float, bool]] = {}
        self.lifted_by: tuple[Arm, ...] = ()
        self.lifted_at = scan.t

    def lying(self, dice: Sequence[Track]) -> tuple[Die, ...]:
        """Dice of one throw are given together: new ones wait a moment for those that are still to be confirmed."""
        t, doubted = self._scan.t, [die for die in dice if not die.believed]
        waiting = any(t - die.since < SCAN_EVERY_S for die in doubted)
        dice = [d for d in dice if d.believed and (d in self._places or not waiting or t - d.since > TOGETHER_S)]
        self._places = {die: self._places.get(die) or self._place(die) for die in dice}
        return tuple(
            Die(die.serial, die.detection.top, *place, die.arrived, die.tumbled, die.arms)
            for die, place in self._places.items()
        )

    def came(self, die: Track) -> None:
        seen, scan = die.detection, self._scan
        began = scan.tumble_began(grown(seen.box, TUMBLE_SIZES * seen.size))
        die.tumbled = began is not None
        began = die.since if began is None else min(max(began + SCAN_EVERY_S, die.since - TUMBLE_S), die.since)
        die.arms = self._hands.at(
            seen.centre, began, THROW_S if die.tumbled else GRASP_S, THROW_REACH_CUBES, die.tumbled
        )
        if die.tumbled:
            # A pointing hand may have been nearer a moment ago, while the thrower's was still swinging back.
            die.arms = with_others(die.arms, self._hands.at(seen.centre, began, RELEASE_S, THROW_REACH_CUBES, True))

    def went(self, die: Track) -> None:
        """Another child may be pointing at one of them, so every hand that was near any counts."""
        t = self._scan.t
        earlier = self.lifted_by if t - self.lifted_at < GRASP_S else ()
        self.lifted_by = earlier + self._hands.at(die.detection.centre, t, GRASP_S, LIFT_REACH_CUBES, True)
        self.lifted_at = t

    def _place(self, die: Track) -> tuple[float, float, bool]:
        centre = die.detection.centre
        return *self._sheets.on_meadow(centre), self._sheets.beyond_meadow(centre) < NEAR_MEADOW_MM
