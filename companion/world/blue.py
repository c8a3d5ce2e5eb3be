"""With no Kobold sheet: tells the tower from the blue pile, and from a stone that is only shown."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from companion.geometry.rects import Rect, area, common, grown, holds
from companion.layout import KOBOLD, MEADOW
from companion.world.scan import Scan
from companion.world.sheets import SheetTracker
from companion.world.supply import SupplyPlaces, on_table
from companion.world.tracks import Track, touching

SHOWN_S, SYMBOL_SHOWN_S = 2.6, 8.0
"""A stone that lies away from the pile for longer is the tower's first. One with the symbol up gets more time."""
HELD_SHARE = 0.15
"""With more of its surroundings under a hand, it may be about to be picked up."""
BESIDE_CUBES = 1.5
"""Two stones of one tower are at most this far apart on the table."""
GAP_CUBES = 2.6
"""A row may be begun at both ends, so a stone that stays this near to the tower is part of it."""
APART_CUBES, FLUSH_CUBES = 3.5, 1.2
"""In a tower each stone has a flush neighbour. In a heap some have, but others lie loosely around them."""
FLUSH_SHARE = 0.25
"""The boxes of stones that are built together overlap by more. Those of a heap seldom do."""
PILE_STONES = 3
"""Fewer of one shape may be misread."""
TURNED_S = 0.7
"""By then it is known whether a stone shows the symbol."""
CARRIED_ON_S = 6.0
"""A stone that was shown within this time, and is put down elsewhere, is there to stay."""


class BlueStones:
    """A blue stone that has left the pile has MEADOW as its place until it is known to be the tower's."""

    def __init__(self, sheets: SheetTracker, supply: SupplyPlaces) -> None:
        self._sheets, self._supply = sheets, supply
        self._shown_until = -CARRIED_ON_S
        self._shapes: set[str] = set()
        self.are_shown = True
        """In game 2 nobody turns a blue stone over."""
        self.tower_box: Rect | None = None
        """Where the tower stood before a restart."""

    def among(self, tracks: Sequence[Track]) -> list[Track]:
        """A blue thing that has come, and has a shape that the pile has not, is a toy."""
        blue = [track for track in tracks if track.is_stone and track.detection.colour == "blue"]
        shapes = Counter(stone.detection.kind for stone in blue if not stone.arrived)
        self._shapes |= {shape for shape, count in shapes.items() if count >= PILE_STONES}
        strange = [s for s in blue if s.arrived and self._shapes and s.detection.kind not in self._shapes]
        return [stone for stone in blue if stone.place == KOBOLD or stone not in strange]

    def settle(self, stone: Track, tracks: Sequence[Track]) -> None:
        if any(self._joined(stone, other) for other in tracks if other.place == KOBOLD):
            stone.place = KOBOLD
        elif stone.arrived and MEADOW not in self._sheets.zones:
            stone.place = MEADOW

    def went(self, stone: Track, t: float) -> None:
        if stone.place and not self._with_pile(stone):
            self._shown_until = t

    def tower(self, blue: Sequence[Track], symbols: Sequence[Track], scan: Scan) -> list[Track]:
        """While there is no tower: the stones of one that has been begun, seen or unseen."""
        t, box = scan.t, self.tower_box
        if box and (tower := [stone for stone in blue if holds(box, stone.detection.centre) and not stone.arrived]):
            return _group(tower, blue, self._joined)
        for stone in self._brought(blue):
            group = _flush_with(stone, blue)
            carried_on = -1 < stone.since - self._shown_until < CARRIED_ON_S
            lain = self._stays(stone, symbols, scan)
            lain |= carried_on and stone not in symbols and t - stone.since > TURNED_S
            brought = [track for track in blue if track.arrived and (track in group or self._beside(stone, track))]
            if not self._with_pile(stone) and (lain or len(brought) > 1):
                return list(dict.fromkeys(group + brought))
            if sum(track.arrived for track in group) > 2:
                return group
        return self._standing([track for track in blue if track.in_play and not track.arrived], blue, t)

    def joining(self, blue: Sequence[Track], symbols: Sequence[Track], scan: Scan) -> list[Track]:
        """Once there is a tower: the stones that lay apart from it, and have turned out to be its own."""
        tower = [track for track in blue if track.place == KOBOLD]
        flush = [stone for stone in blue if not stone.place and len(_flush_with(stone, tower)) > 1]
        return flush + [
            stone
            for stone in self._brought(blue)
            if stone.place == MEADOW and not self._with_pile(stone)
            if any(
                self._joined(stone, other)
                or (self._beside(stone, other, GAP_CUBES) and self._stays(stone, symbols, scan))
                for other in tower
            )
        ]

    def _brought(self, blue: Sequence[Track]) -> list[Track]:
        on_meadow = MEADOW if MEADOW in self._sheets.zones else ""
        return [
            track for track in blue if track.arrived and track.in_play and track.proven and track.place != on_meadow
        ]

    def _stays(self, stone: Track, symbols: Sequence[Track], scan: Scan) -> bool:
        """It has lain for longer than one that is only shown."""
        at_hand = scan.share(scan.hidden, grown(stone.detection.box, stone.detection.size / 2)) > HELD_SHARE
        lain = scan.t - stone.since >= (SYMBOL_SHOWN_S if stone in symbols else SHOWN_S)
        return not self.are_shown or (lain and not at_hand)

    def _joined(self, one: Track, other: Track) -> bool:
        return touching(one.detection, other.detection) or self._beside(one, other)

    def _standing(self, found: Sequence[Track], blue: Sequence[Track], t: float) -> list[Track]:
        """A tower that stood before its place was first seen."""
        towers, left = [], list(found)
        while left:
            group = _group(left[:1], blue, partial(self._beside, cubes=APART_CUBES))
            left = [track for track in left if track not in group]
            flush = all(
                any(self._beside(one, o, FLUSH_CUBES) for o in group if o is not one)
                or len(_flush_with(one, group)) > 1
                for one in group
            )
            if flush or (len(group) == 1 < len(blue) and t - group[0].since >= SHOWN_S):
                towers.append(group)
        return max(towers, key=len, default=[])

    def _with_pile(self, stone: Track) -> bool:
        return self._supply.near(on_table(stone.detection, self._sheets.view), self._sheets.view)

    def _beside(self, one: Track, other: Track, cubes: float = BESIDE_CUBES) -> bool:
        view = self._sheets.view
        return abs(on_table(one.detection, view) - on_table(other.detection, view)) < cubes * view.cube_mm


def _flush_with(stone: Track, blue: Sequence[Track]) -> list[Track]:
    def flush(one: Track, other: Track) -> bool:
        return area(common(one.detection.box, other.detection.box)) > FLUSH_SHARE * area(one.detection.box)

    return _group([stone], blue, flush)


def _group(first: Sequence[Track], stones: Sequence[Track], joined: Callable[[Track, Track], bool]) -> list[Track]:
    """The first ones, and all that are joined to them, directly or through others."""
    group = list(first)
    for member in group:
        group += [stone for stone in stones if stone not in group and joined(member, stone)]
    return group
