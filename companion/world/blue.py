"""With no Kobold sheet: tells the tower from the blue pile, and from a stone that is only shown."""

from collections.abc import Sequence

from companion.geometry.rects import area, common
from companion.layout import KOBOLD, MEADOW
from companion.world.sheets import SheetTracker
from companion.world.supply import SupplyPlaces, on_table
from companion.world.tracks import Track, touching

SHOWN_S, SYMBOL_SHOWN_S = 2.6, 8.0
"""A stone that lies away from the pile for longer is the tower's first. One with the symbol up gets more time."""
BESIDE_CUBES = 1.5
"""Two stones of one tower are at most this far apart on the table."""
APART_CUBES, FLUSH_CUBES = 2.2, 1.15
"""In a tower each stone has a flush neighbour. In a heap some have, but others lie loosely around them."""
FLUSH_SHARE = 0.25
"""The boxes of stones that are built together overlap by more. Those of a heap seldom do."""
CARRIED_ON_S = 6.0
"""A stone that was shown within this time, and is put down elsewhere, is there to stay."""


class BlueStones:
    """A blue stone that has left the pile has MEADOW as its place until it is known to be the tower's."""

    def __init__(self, sheets: SheetTracker, supply: SupplyPlaces) -> None:
        self._sheets, self._supply = sheets, supply
        self._shown_until = -CARRIED_ON_S

    def settle(self, stone: Track, tracks: Sequence[Track]) -> None:
        tower = [track for track in tracks if track.place == KOBOLD]
        if any(touching(stone.detection, other.detection) or self._beside(stone, other) for other in tower):
            stone.place = KOBOLD
        elif stone.arrived and MEADOW not in self._sheets.zones:
            stone.place = MEADOW

    def went(self, stone: Track, t: float) -> None:
        if stone.place == MEADOW and not self._with_pile(stone):
            self._shown_until = t

    def new_tower(self, tracks: Sequence[Track], symbols: Sequence[Track], t: float) -> list[Track]:
        """Returns the stones of a tower that has just been begun."""
        blue = [track for track in tracks if track.is_stone and track.detection.colour == "blue"]
        if any(track.place == KOBOLD for track in blue):
            return []
        on_meadow = MEADOW if MEADOW in self._sheets.zones else ""
        for stone in (track for track in blue if track.arrived and track.in_play and track.place != on_meadow):
            group = _flush_with(stone, blue)
            carried_on = 0 <= stone.since - self._shown_until < CARRIED_ON_S
            lain = t - stone.since >= (SYMBOL_SHOWN_S if stone in symbols else 0 if carried_on else SHOWN_S)
            brought = [track for track in blue if track.arrived and (track in group or self._beside(stone, track))]
            if not self._with_pile(stone) and (lain or len(brought) > 1):
                return list(dict.fromkeys(group + brought))
            if sum(track.arrived for track in group) > 2:
                return group
        return []

    def standing_tower(self, tracks: Sequence[Track]) -> list[Track]:
        """Returns the stones of a tower that stood before the table was first seen."""
        blue = [track for track in tracks if track.is_stone and track.detection.colour == "blue"]
        towers = []
        for stone in blue:
            group = [stone]
            for member in group:
                group += [other for other in blue if other not in group and self._beside(member, other, APART_CUBES)]
            if all(any(self._beside(one, other, FLUSH_CUBES) for other in group if other is not one) for one in group):
                towers.append(group)
        return max(towers, key=len, default=[])

    def _with_pile(self, stone: Track) -> bool:
        return self._supply.near(on_table(stone.detection, self._sheets.view), self._sheets.view)

    def _beside(self, one: Track, other: Track, cubes: float = BESIDE_CUBES) -> bool:
        view = self._sheets.view
        return abs(on_table(one.detection, view) - on_table(other.detection, view)) < cubes * view.cube_mm


def _flush_with(stone: Track, blue: Sequence[Track]) -> list[Track]:
    group = [stone]
    for member in group:
        box = member.detection.box
        group += [t for t in blue if t not in group and area(common(box, t.detection.box)) > FLUSH_SHARE * area(box)]
    return group
