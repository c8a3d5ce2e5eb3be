"""Whose hands were at a stone, a card or a place."""

import numpy as np

from companion.angles import turn_deg
from companion.geometry.rects import Rect, middle
from companion.world.arms import ArmTracker
from companion.world.observation import Arm
from companion.world.scan import Scan
from companion.world.sheets import SheetTracker
from companion.world.tracks import Track

GRASP_S = 1.5
"""A hand takes a thing, or puts it down, within this time before its place shows again."""
GRASP_REACH_CUBES, LIFT_REACH_CUBES = 2.5, 4
"""It comes as near as the first to a stone, and as the second to a card, or to dice that it gathers."""
OTHER_ARM_DEG = 30
"""An arm that comes from this far round the table is another child's."""


class Hands:
    def __init__(self, scan: Scan, sheets: SheetTracker) -> None:
        self._scan, self._sheets, self.arms = scan, sheets, ArmTracker(scan)

    def at(
        self, pixel: tuple[float, float], until: float, within_s: float, reach_cubes: float, rivals: bool
    ) -> tuple[Arm, ...]:
        """Without `rivals`, a hand right on the pixel is the only one."""
        view = self._sheets.view
        reach_px, white = reach_cubes * view.cube_px(pixel), view.whites.colours.mean(axis=0)
        return self.arms.nearest(pixel, until - within_s, until, reach_px, white, rivals)

    def that_took(self, stone: Track) -> tuple[Arm, ...]:
        return self.at(stone.detection.centre, self._uncovered_at(stone), GRASP_S, GRASP_REACH_CUBES, True)

    def that_built(self, stone: Track, taken_by: tuple[Arm, ...]) -> tuple[Arm, ...]:
        """Another child's arm may have covered the place after the builder's. Who took it is a second witness."""
        centre, last = stone.detection.centre, self._uncovered_at(stone)
        arms = self.at(centre, last, GRASP_S, GRASP_REACH_CUBES, False)
        if (first := (stone.came_after or 0) + GRASP_S / 2) < last:
            arms = with_others(arms, self.at(centre, first, GRASP_S / 2, GRASP_REACH_CUBES, False))
        return arms and (tuple(arm for arm in arms if is_among(arm, taken_by)) or arms + taken_by)

    def that_laid(self, card: Rect) -> tuple[Arm, ...]:
        until = min(self._scan.t, float(np.median(self._scan.hidden_at[self._scan.part(card)])))
        return self.at(middle(card), until, GRASP_S, LIFT_REACH_CUBES, False)

    def _uncovered_at(self, stone: Track) -> float:
        return float(self._scan.hidden_at[self._scan.part(stone.detection.box)].max())


def is_among(arm: Arm, others: tuple[Arm, ...]) -> bool:
    """One of them is the same child's."""
    return any(abs(turn_deg(other.bearing, arm.bearing)) <= OTHER_ARM_DEG for other in others)


def with_others(arms: tuple[Arm, ...], more: tuple[Arm, ...]) -> tuple[Arm, ...]:
    """Adds those that are other children's."""
    return arms + tuple(arm for arm in more if not is_among(arm, arms))
