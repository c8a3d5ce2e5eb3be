"""Sorts the remembered things into houses, the tower, the meadow and the supply."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from companion.geometry.rects import Rect, area, around, common, grown, overlap
from companion.layout import KOBOLD, MEADOW
from companion.perception.detection import Detection
from companion.perception.placing import PlacedStone, Placer, cube_size, facade, on_sheet, tower_height
from companion.perception.recogniser import Recogniser
from companion.perception.view import View
from companion.rules.box import Stock
from companion.world.memory import Kept
from companion.world.observation import Die, HouseView, MeadowView, TowerView
from companion.world.watcher import Changes, Watcher

NEAR_MEADOW_MM = 60
SUPPLY_SCORE = 0.6
HEADROOM_CUBES = 1.2


class Stocktaking:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._placer: Placer | None = None
        self.placed: dict[Kept, PlacedStone] = {}
        self._members: dict[str, list[Kept]] = {}
        self._seen_empty: set[str] = set()
        self._arrivals: Counter[str] = Counter()
        self._zones: tuple[View, dict[str, Rect]] | None = None
        self._fields: tuple[View, dict[str, Rect]] | None = None
        self._dice: dict[Kept, Die] = {}
        self._serials = count()
        self.houses: dict[int, HouseView] = {}
        self.tower = TowerView(0, 0)
        self.supply: tuple[Stock, ...] = ()
        self.shown: list[Kept] = []
        self.edge_on: tuple[int, ...] = ()

    def take(self, kept: Sequence[Kept], view: View) -> None:
        stones = {k.detection: k for k in kept if not k.detection.is_die and k.detection.colour != "other"}
        sheets = view.survey.sheets if view.survey else {}
        if view.survey:
            if self._placer is None or (self._placer.survey, self._placer.cube) != (view.survey, view.cube_mm):
                self._placer = Placer(view.survey, self._recogniser.box, view.cube_mm)
            self.placed = {stones[stone.detection]: stone for stone in self._placer.place(list(stones))}
        # What lay on a sheet before the first roll is supply that has spilled over, not a house.
        counted = [stone for k, stone in self.placed.items() if k.in_play and (k.arrived or not stone.loose)]
        groups = {name: on_sheet(counted, name) for name in sheets}
        self._members = {name: [stones[stone.detection] for stone in group] for name, group in groups.items()}
        self.shown = [stones[stone.detection] for stone in on_sheet(list(self.placed.values()), MEADOW)]
        self.shown = [kept for kept in self.shown if kept.arrived]
        self._members.pop(MEADOW, None)
        if KOBOLD not in sheets:
            self._members[KOBOLD] = _newest_stack([k for k in stones.values() if k not in self.shown])
        height = tower_height(groups[KOBOLD]) if KOBOLD in sheets else len(self._members[KOBOLD])
        self.tower = replace(self.tower, count=height)
        self.houses = {
            int(name): HouseView(facade(groups[name], sheet, view.cube_mm), self._arrivals[name])
            for name, sheet in sheets.items()
            if sheet.is_plot
        }
        self.edge_on = tuple(plot for plot in self.houses if sheets[str(plot)].edge_on)
        built = {kept for members in self._members.values() for kept in members}
        # A patch of cloth that passes faintly for a stone must neither be hinted at nor keep the supply from emptying.
        loose = [k.detection for k in stones.values() if k not in built and k.detection.score >= SUPPLY_SCORE]
        left = Counter((detection.colour, detection.kind) for detection in loose)
        self.supply = tuple(Stock(*kind, number) for kind, number in sorted(left.items()))
        self._zones = None
        self._seen_empty.clear()

    def count_arrivals(self, came: Sequence[Kept], went: Sequence[Kept], changes: Changes | None) -> None:
        for plot, house in self.houses.items():
            self._arrivals[str(plot)] += sum(kept.arrived and kept in self._members[str(plot)] for kept in came)
            self.houses[plot] = replace(house, arrivals=self._arrivals[str(plot)])
        if changes is None or sum(k.detection.colour == "blue" for k in went) > sum(
            k.detection.colour == "blue" for k in came
        ):
            return
        for kept in self._members[KOBOLD]:
            sight = kept.detection.sight_of(kept.detection.box)
            changed = (changes.sample(changes.changed, kept.detection.box) * sight).sum() / max(sight.sum(), 1e-6)
            if changed > 0.4 or (kept in came and kept.arrived):
                self.tower = replace(self.tower, touches=self.tower.touches + 1)
                return

    def with_better_cube(self, kept: Sequence[Kept], view: View) -> View:
        """Stones in houses show their size better than the supply does."""
        built = [self.placed[k] for members in self._members.values() for k in members if k in self.placed]
        cube_mm = cube_size(built if len(built) >= 5 else list(self.placed.values()), view.cube_mm)
        if abs(cube_mm / view.cube_mm - 1) > 0.025:
            view = replace(view, cube_mm=cube_mm)
            self.take(kept, view)
        return view

    def built_on(self, sheet: str) -> list[PlacedStone]:
        return [self.placed[kept] for kept in self._members[sheet]]

    def on_a_sheet(self, stone: Detection) -> bool:
        return any(overlap(k.detection.box, stone.box) > 0.99 for members in self._members.values() for k in members)

    def zones(self, view: View) -> dict[str, Rect]:
        """For each sheet, the part of the picture in which a change concerns it."""
        if self._zones is None or self._zones[0] is not view:
            if self._fields is None or self._fields[0] is not view:
                self._fields = view, {name: _field(name, view) for name in (view.survey.sheets if view.survey else ())}
            self._zones = view, {name: self._with_stones(name, field) for name, field in self._fields[1].items()}
        return self._zones[1]

    def shows_paper(self, name: str, watcher: Watcher, view: View) -> bool:
        """An empty plot must be seen to be empty: it may be covered, or have been carried off with its house."""
        if name in self._seen_empty:
            return True
        assert view.survey
        sheet = view.survey.sheets[name]
        points = view.survey.camera.project(sheet.to_table([(x, y) for x in (-40, -20, 0, 20, 40) for y in (10, 36)]))
        x, y = (points / watcher.cell_px).clip(0, np.array(watcher.small.shape[1::-1]) - 1).astype(int).T
        shade = watcher.small[y, x] / (view.whites.at(tuple(points[4])) * watcher.gain)
        if ((shade.min(axis=1) > 0.4) & (shade.min(axis=1) > 0.75 * shade.max(axis=1))).mean() >= 0.5:
            self._seen_empty.add(name)
        return name in self._seen_empty

    def dice(self, kept: Sequence[Kept], view: View) -> tuple[Die, ...]:
        known, self._dice = self._dice, {}
        for die in (k for k in kept if k.detection.is_die):
            if die in known:
                self._dice[die] = replace(known[die], top=die.detection.top)
                continue
            x, y = die.detection.centre
            width = view.cube_px(self._centre(view))
            near = _beyond_meadow((x, y), view) < NEAR_MEADOW_MM
            self._dice[die] = Die(
                next(self._serials), die.detection.top, x / width, y / width, near, die.arrived, die.tumbled
            )
        return tuple(self._dice.values())

    @staticmethod
    def meadow(undersides: tuple[str, ...], signs: Mapping[str, tuple[float, float]], view: View) -> MeadowView:
        return MeadowView(undersides, tuple(sorted(name for name, at in signs.items() if _beyond_meadow(at, view) < 0)))

    @staticmethod
    def _centre(view: View) -> tuple[float, float]:
        width, height = view.survey.camera.size if view.survey else (0, 0)
        return width / 2, height / 2

    def _with_stones(self, name: str, field: Rect) -> Rect:
        stones = [grown(k.detection.box, 0.4 * k.detection.size) for k in self._members.get(name, [])]
        return around(np.reshape([field, *stones], (-1, 2))) if stones else field


def _field(name: str, view: View) -> Rect:
    assert view.survey
    sheet = view.survey.sheets[name]
    x0, y0, x1, y1 = sheet.layout.field
    field = sheet.to_table([(x0, y0), (x1, y0), (x1, y1), (x0, y1)])
    heights = (0,) if name == MEADOW else (0, HEADROOM_CUBES)
    return around(np.vstack([view.survey.camera.project(field + (0, 0, z * view.cube_mm)) for z in heights]))


def _beyond_meadow(pixel: tuple[float, float], view: View) -> float:
    """With no meadow, the whole table is one."""
    if view.survey is None or MEADOW not in view.survey.sheets:
        return -1.0
    return view.survey.sheets[MEADOW].beyond_field(*view.survey.camera.locate(pixel, 8.0).tolist())


def _newest_stack(stones: Sequence[Kept]) -> list[Kept]:
    """With no Kobold sheet, the tower is the largest group of blue stones that were all put there during play."""
    left = [k for k in stones if k.detection.colour == "blue"]
    best: list[Kept] = []
    while left:
        group = [left.pop()]
        for member in group:
            reach = grown(member.detection.box, 0.25 * member.detection.size)
            group += [k for k in left if area(common(reach, k.detection.box))]
            left = [k for k in left if k not in group]
        if sum(k.in_play and k.arrived for k in group) > len(group) / 2 and len(group) > len(best):
            best = group
    return best
