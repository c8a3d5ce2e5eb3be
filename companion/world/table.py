"""What stands on the table: takes each reading into the tracks, the buildings and the tower."""

from collections import Counter
from dataclasses import replace
from itertools import count

import numpy as np

from companion.geometry.rects import Rect, area, around, common, grown
from companion.layout import KOBOLD
from companion.perception.colour import hue_and_saturation
from companion.perception.detection import Detection
from companion.perception.recogniser import Recogniser
from companion.rules.box import DIE_COLOURS, Stock
from companion.world.arms import ArmTracker
from companion.world.buildings import Buildings
from companion.world.cells import Cells, other_colour
from companion.world.change import ChangeDetector, Patch
from companion.world.observation import Arm, Die, HouseView, TowerView
from companion.world.sheets import SheetTracker
from companion.world.tower import Tower, newest_stack
from companion.world.tracks import Reading, Track, Tracker, Update, touching
from companion.world.transit import OWED_S, Transit

NEAR_MEADOW_MM = 60
SUPPLY_SCORE = 0.6
"""A patch of cloth that passes faintly for a stone must neither be hinted at nor keep the supply from emptying."""
SHAPE_DOUBT = 0.04
"""Added to the odds of each shape when two sightings of one stone are joined, as either may be wrong."""
SAME_HUE_DEG = {False: 15, True: 9}
"""By whether its colour seemed clear: how near in hue a stone must be to one in a hand, to be that stone."""
GLIMPSE_AREA = 0.08
"""Of a stone's box: this much new paint of its colour on a building is that stone, though the rest is hidden."""
GLIMPSE_SCORE = 0.5
CUBE_DRIFT = 0.025
"""A measured cube that differs by less is not worth placing everything again."""
THROW_S, THROW_REACH_CUBES = 0.65, 11
"""How long before dice begin to tumble, and how far from them, the hand lets go."""
GRASP_S, GRASP_REACH_CUBES = 1.5, 2.5
"""The same for a hand that takes something or puts it down."""


class Table:
    def __init__(self, recogniser: Recogniser, changes: ChangeDetector, sheets: SheetTracker) -> None:
        self._recogniser, self._changes, self._sheets = recogniser, changes, sheets
        self.tracker, self.buildings, self.arms = Tracker(), Buildings(recogniser.box), ArmTracker(changes)
        self.transit = Transit()
        self._tower = Tower(self.transit, changes)
        self._dice: dict[Track, Die] = {}
        self._serials = count()
        self._arrivals: dict[str, tuple[float, tuple[Arm, ...]]] = {}
        self.houses: dict[int, HouseView] = {}
        self.supply: tuple[Stock, ...] = ()
        self.supply_changed_at = changes.t
        self.lifted_by: tuple[Arm, ...] = ()
        self.lifted_at = changes.t
        self.thrown = False
        """Dice have been thrown, whether or not they could be read."""
        self._returned: list[tuple[float, Detection]] = []
        self._stack = TowerView(0, 0)

    @property
    def tracks(self) -> list[Track]:
        return self.tracker.tracks

    @property
    def tower(self) -> TowerView:
        return self._tower.view if KOBOLD in self._sheets.zones else self._stack

    @property
    def dice_short(self) -> bool:
        """Fewer colour dice are seen than the box has, and not the Kobold's in their place."""
        tops = [track.detection.top for track in self.tracks if track.detection.is_die]
        return len(tops) < self._recogniser.box.colour_dice and all(
            top in (*DIE_COLOURS, "0", "unsure") for top in tops
        )

    def watch(self) -> None:
        """For every frame."""
        self.arms.note()
        self._tower.watch()

    def extent(self, rect: Rect) -> Rect:
        """The rectangle, widened to the whole of each house that it touches."""
        places = {track.place for track in self.tracks if area(common(track.detection.box, rect))} - {None, KOBOLD}
        return around(np.reshape([rect, *(t.detection.box for t in self.tracks if t.place in places)], (-1, 2)))

    def dice_near(self, rect: Rect, reach_px: float) -> list[Rect]:
        dice = [track.detection.box for track in self.tracks if track.detection.is_die]
        return [box for box in dice if area(common(box, grown(rect, reach_px)))]

    def take(self, reading: Reading, patch: Patch) -> Update:
        update, t = self.tracker.update(reading), self._changes.t
        self.buildings.settle(update.came, self.tracks, self._sheets.view)
        self._join_halves(update)
        self._tower.update(update, self.tracks, patch)
        for track in update.went:
            if not track.detection.is_die and track.place != KOBOLD and track.detection.colour != "other":
                self.transit.left(t, track.detection)
        if not any(track.built for track in update.tracks) and not patch.peek:
            self._add_glimpsed(update, patch.cells)
        for track in update.came:
            if track.arrived and track.detection.is_die:
                self._note_throw(track)
            elif track.arrived and track.place != KOBOLD and track.detection.colour != "other":
                self._note_arrival(track)
        if taken := [track.detection for track in update.went if track.detection.is_die]:
            arms = self._arms_that_left(taken[0], 3 * GRASP_REACH_CUBES)
            if arms or t - self.lifted_at > GRASP_S:
                self.lifted_by, self.lifted_at = arms, t
        self._take_back_returned()
        self.take_stock()
        return update

    def take_stock(self) -> None:
        """Brings the houses and the supply up to date with the tracks."""
        view = self._sheets.view
        for name in filter(str.isdigit, self._sheets.zones):
            stones = self.buildings.stones(name, self.tracks, view)
            house = HouseView(stones, *self._arrivals.get(name, (0.0, ())))
            if self.houses.get(int(name)) != house:
                self.houses[int(name)] = house
        if abs((scale := self.buildings.cube_scale()) - 1) > CUBE_DRIFT:
            self._sheets.view = replace(view, cube_mm=view.cube_mm * scale)
        stack = [] if KOBOLD in self._sheets.zones else newest_stack([t for t in self.tracks if t.place is None])
        self._stack = TowerView(len(stack), self._stack.touches + (len(stack) > self._stack.count))
        loose = [t.detection for t in self.tracks if not t.built and t.place != KOBOLD and t not in stack]
        kinds = Counter(
            (s.colour, s.kind) for s in loose if s.score >= SUPPLY_SCORE and not s.is_die and s.colour != "other"
        )
        supply = tuple(Stock(*kind, number) for kind, number in sorted(kinds.items()))
        if supply != self.supply:
            self.supply, self.supply_changed_at = supply, self._changes.t

    def dice(self) -> tuple[Die, ...]:
        known, self._dice = self._dice, {}
        for track in (track for track in self.tracks if track.detection.is_die):
            if track not in known:
                x, y = self._sheets.on_meadow(track.detection.centre)
                near = self._sheets.beyond_meadow(track.detection.centre) < NEAR_MEADOW_MM
                known[track] = Die(next(self._serials), "", x, y, near, track.arrived, track.tumbled, track.arms)
            self._dice[track] = replace(known[track], top=track.detection.top)
        return tuple(self._dice.values())

    def _note_throw(self, die: Track) -> None:
        die.tumbled = self._changes.tumbled(grown(die.detection.box, 0.5 * die.detection.size))
        self.thrown |= die.tumbled and self._sheets.beyond_meadow(die.detection.centre) < 0
        began = self._changes.tumble_began(grown(die.detection.box, die.detection.size))
        die.arms = self._arms_at(die.detection, began, THROW_S if die.tumbled else GRASP_S, THROW_REACH_CUBES)

    def _note_arrival(self, stone: Track) -> None:
        seen, t = stone.detection, self._changes.t
        if (rivals := self.transit.in_hand(t)) and all(rival.colour != seen.colour for rival in rivals):
            seen = self._recoloured(seen, rivals)
        if before := self.transit.arrived(t, seen.colour, seen):
            odds = np.append((seen.odds[:-1] + SHAPE_DOUBT) * (before.odds[:-1] + 2 * SHAPE_DOUBT), 0)
            seen = replace(seen, odds=odds / odds.sum(), colour_clear=seen.colour_clear or before.colour_clear)
            stone.accounted, stone.weight = True, 3 * stone.weight
        elif stone.place is None:
            self._returned.append((t, seen))
        stone.detection = seen
        if stone.place and stone.built:
            self._arrivals[stone.place] = t, self._arms_that_left(seen, GRASP_REACH_CUBES)

    def _take_back_returned(self) -> None:
        """A stone that turns up in the supply from nowhere is the one of its kind that a building seemed to lack."""
        t = self._changes.t
        self._returned = [(since, seen) for since, seen in self._returned if t - since < OWED_S]
        for since, seen in self._returned:
            missed = [s for s in self.tracks if s.built and s.missed_at and abs(s.missed_at - since) < OWED_S]
            alike = [s for s in missed if (s.detection.colour, s.detection.kind) == (seen.colour, seen.kind)]
            if alike and self.transit.owes(t, seen.colour):
                self.tracks.remove(stone := max(alike, key=lambda track: track.since))
                self.transit.left(t, stone.detection)

    @staticmethod
    def _recoloured(seen: Detection, in_hand: list[Detection]) -> Detection:
        """A stone between two colours has that of the one that was just taken."""

        def hue_gap(other: Detection) -> float:
            return abs((hue_and_saturation(other.rgb)[0] - hue_and_saturation(seen.rgb)[0] + 180) % 360 - 180)

        nearest = min(in_hand, key=hue_gap)
        return replace(seen, colour=nearest.colour) if hue_gap(nearest) < SAME_HUE_DEG[seen.colour_clear] else seen

    def _arms_at(self, seen: Detection, until: float, within_s: float, reach_cubes: float) -> tuple[Arm, ...]:
        view = self._sheets.view
        reach_px, white = reach_cubes * view.cube_px(seen.centre), view.whites.colours.mean(axis=0)
        return self.arms.nearest(seen.centre, until - within_s, until, reach_px, white)

    def _arms_that_left(self, seen: Detection, reach_cubes: float) -> tuple[Arm, ...]:
        return self._arms_at(seen, min(self._changes.t, self._changes.last_moved(seen.box)), GRASP_S, reach_cubes)

    def _join_halves(self, update: Update) -> None:
        """Where one stone was taken and two of its colour turn up together, one stone was read as two."""
        came = [track for track in update.came if track.built and track.arrived]
        for first, second in ((a, b) for i, a in enumerate(came) for b in came[i + 1 :]):
            one, other = first.detection, second.detection
            in_hand = [stone for stone in self.transit.in_hand(self._changes.t) if stone.colour == one.colour]
            if one.colour == other.colour and len(in_hand) == 1 and touching(one, other) and second in update.came:
                update.came.remove(second)
                self.tracks.remove(second)
                if in_hand[0].kind != one.kind:
                    box = around(np.reshape([one.box, other.box], (-1, 2)))
                    first.detection = replace(one, box=box, odds=in_hand[0].odds, mask=in_hand[0].mask)

    def _add_glimpsed(self, update: Update, patch: Cells) -> None:
        """A stone that was set behind others may show too little to be detected. Its paint and its being missed tell."""
        changes = self._changes
        rect = changes.bounds(patch)
        near = [
            track
            for track in self.tracks
            if track.built and area(common(grown(rect, 2 * changes.cell_px), track.detection.box))
        ]
        if not near or update.postponed or update.came:
            return
        rows, columns = np.nonzero(patch & other_colour(changes.features, changes.reference_features))
        white = self._sheets.view.whites.at(near[0].detection.centre)
        names = np.array(
            [self._recogniser.palette.name(tuple((bgr / white * 235)[::-1]))[0] for bgr in changes.small[rows, columns]]
        )
        for stone in self.transit.in_hand(changes.t):
            own = names == stone.colour
            if stone.colour != "blue" and own.sum() * changes.cell_px**2 > GLIMPSE_AREA * area(stone.box):
                x, y, half = (
                    (columns[own].mean() + 0.5) * changes.cell_px,
                    rows[own].min() * changes.cell_px,
                    stone.size / 2,
                )
                seen = replace(stone, box=(x - half, y, x + half, y + 2 * half), score=GLIMPSE_SCORE)
                track = Track(seen, changes.t, True, True, near[0].place, lost_sight=True)
                self.tracks.append(track)
                update.came.append(track)
                return
