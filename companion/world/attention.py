"""Chooses what is worth the detector's time. Reading costs far more than all else that a frame needs."""

from collections.abc import Iterator

import numpy as np

from companion.geometry.rects import Rect, area, common, grown, holds, meet, middle, spanning
from companion.layout import KOBOLD, MEADOW
from companion.world.cells import Cells, other_colour
from companion.world.change import LEAST_CELLS, ChangeDetector, Patch
from companion.world.sheets import SheetTracker
from companion.world.table import Table

PATCH_CUBES = 11
"""The widest patch that is read at once."""
UNREAD_CUBES = 4
"""In square cubes: with no larger place in sight still unknown, the first reading is done."""
SLIVER_CUBES = 0.6
"""In square cubes: a smaller change away from the sheets and from every stone is no stone or die."""
CREEP_S = 3.0
"""A change with no hand and no motion within this time is not read: the light has crept."""
BESIDE_CHILD_S = 1.5
"""A change beside a child and away from the game waits this long. It is mostly that child, and soon gone."""
DICE_REACH_CUBES = 8
"""Dice this near a changed one are read with it."""
SWEEP_AFTER_S = 0.25
"""A throw that still lacks a die after this long gets a closer look at the whole meadow."""
LARGEST_DIE_CUBES = 2.5
"""In square cubes, with its shadow."""
MOST_SWEPT_SPOTS = 3
DICE_MISSED_S = 8.0
"""Dice that were taken longer ago are not about to be thrown."""
PEEK_AFTER_S, PEEK_EVERY_S = 1.5, 0.5
"""How long a stone must have been missed before it is looked for beside a child, and how often."""
RESHADED_AFTER_S, RESHADED_CUBES = 0.5, 0.15
"""How long a stone must have been missed before brightness alone is a sign of it, and how many square cubes."""
HEADROOM_CUBES = 1.5
"""A building's next stone shows at most this far above it."""


class Attention:
    """`first_reading_done` is set once all that people leave in sight has been read."""

    def __init__(self, changes: ChangeDetector, sheets: SheetTracker, table: Table) -> None:
        self._changes, self._sheets, self._table = changes, sheets, table
        self._peeked_at = self._swept_at = self._compared_at = changes.t
        self.first_reading_done = False

    def patches(self) -> Iterator[Patch]:
        """The most urgent first. Each is to be read before the next is taken."""
        changes, cube_px = self._changes, self._sheets.cube_px
        patches = changes.patches(PATCH_CUBES * cube_px)
        if not self.first_reading_done:
            self.first_reading_done = all(self._cubes(p.cells & changes.unknown) < UNREAD_CUBES for p in patches)
        for patch in map(self._with_dice, sorted(patches, key=self._urgency)):
            waiting = patch.cells & (changes.changed | changes.unknown) & ~changes.restless
            if np.count_nonzero(waiting) < LEAST_CELLS:
                continue
            if self._is_trifle(patch, waiting):
                changes.accept(patch, self._table.boxes, ())
            elif not self._is_a_child(patch):
                yield patch
        yield from self._peeks()
        yield from self._on_their_own_colour()
        yield from self._sweep() if MEADOW in self._sheets.zones else self._sweep_bare_table()

    def _cubes(self, cells: Cells) -> float:
        return float(np.count_nonzero(cells) * (self._changes.cell_px / self._sheets.cube_px) ** 2)

    def _urgency(self, patch: Patch) -> tuple[bool, bool]:
        """Dice first; then the supply, so that a stone is missed before it turns up."""
        near = self._sheets.touched_by(patch.rect)
        return MEADOW not in near, bool(near)

    def _concerns_the_game(self, patch: Patch) -> bool:
        rects = *self._sheets.zones.values(), *self._table.boxes
        return any(meet(rect, patch.rect) for rect in rects) or self._changes.tumbled(patch.rect)

    def _is_trifle(self, patch: Patch, waiting: Cells) -> bool:
        """A small change that can be no stone or die: a stone's shadow, creeping light, or the table's far corner."""
        changes, part = self._changes, self._changes.part(patch.rect)
        if self._cubes(waiting) > SLIVER_CUBES:
            return False
        if not self._concerns_the_game(patch):
            return True
        if changes.unknown[patch.cells].any():
            return False
        repainted = other_colour(changes.features[part], changes.reference_features[part]) & waiting[part]
        on_stone = any(holds(box, middle(patch.rect)) for box in self._table.boxes)
        may_be_die = changes.tumbled(patch.rect) or MEADOW in self._sheets.touched_by(patch.rect)
        suspect = on_stone or may_be_die or 2 * np.count_nonzero(repainted) >= LEAST_CELLS
        return not suspect or changes.t - changes.last_moved(patch.rect) > CREEP_S

    def _is_a_child(self, patch: Patch) -> bool:
        changes = self._changes
        beside_child = changes.covered[changes.part(grown(patch.rect, self._sheets.cube_px))].any()
        recent = changes.t - changes.last_moved(grown(patch.rect, -changes.cell_px)) < BESIDE_CHILD_S
        return bool(beside_child and recent and self.first_reading_done and not self._concerns_the_game(patch))

    def _dice_near(self, rect: Rect, cubes: float) -> list[Rect]:
        dice = [track.detection.box for track in self._table.tracks if track.detection.is_die]
        return [box for box in dice if area(common(box, grown(rect, cubes * self._sheets.cube_px)))]

    def _with_dice(self, patch: Patch) -> Patch:
        """Dice come and go together, and a pale one may change too little to be noticed by itself."""
        changes, meadow = self._changes, self._sheets.zones.get(MEADOW)
        on_meadow = meadow is not None and holds(meadow, middle(patch.rect))
        if not on_meadow and not self._dice_near(patch.rect, 0):
            return patch
        rects = [patch.rect, *self._dice_near(patch.rect, DICE_REACH_CUBES)]
        if meadow and on_meadow and changes.tumbled(patch.rect):
            rects.append(changes.tumbling_area(meadow))
        cells, part = patch.cells.copy(), changes.part(spanning(rects))
        cells[part] |= changes.changed[part] & ~changes.restless[part]
        return Patch(spanning(rects), cells)

    def _peeks(self) -> Iterator[Patch]:
        """A stone or die right beside a child passes for part of that child. If one is missed, look there."""
        table, zones, t, cube_px = self._table, self._sheets.zones, self._changes.t, self._sheets.cube_px
        if t - self._peeked_at < PEEK_EVERY_S or not self._changes.people.any():
            return
        self._peeked_at, colours = t, {stone.colour for stone in table.transit.in_hand(t, PEEK_AFTER_S)}
        zones = zones | ({MEADOW: throws} if (throws := table.throwing_area) else {})
        wanted = {name for name in zones if name.isdigit() and colours - {"blue"}}
        wanted |= {KOBOLD, MEADOW} if "blue" in colours else set()
        wanted |= {MEADOW} if table.dice_short and t - table.lifted_at < DICE_MISSED_S else set()
        for name in sorted(wanted & zones.keys()):
            x0, y0, x1, y1 = spanning([zones[name], *(s.detection.box for s in table.tracks if s.place == name)])
            anywhere = name == MEADOW and MEADOW not in self._sheets.printed
            sizes = np.multiply((SLIVER_CUBES, LARGEST_DIE_CUBES if anywhere else np.inf), cube_px**2)
            patch = self._changes.peek((x0, y0 - HEADROOM_CUBES * cube_px, x1, y1), *sizes)
            if patch and not (anywhere and area(patch.rect) > (DICE_REACH_CUBES / 2 * cube_px) ** 2):
                yield patch

    def _on_their_own_colour(self) -> Iterator[Patch]:
        """Where a stone is missed, and a hand has been at a building that has its colour."""
        changes, table, cube_px = self._changes, self._table, self._sheets.cube_px
        if changes.t - self._compared_at < PEEK_EVERY_S:
            return
        colours = {stone.colour for stone in table.transit.in_hand(changes.t, RESHADED_AFTER_S)}
        own = [track for track in table.tracks if track.detection.colour in colours]
        for place in sorted({track.place for track in own if track.place and track.place != MEADOW}):
            self._compared_at, boxes = changes.t, [track.detection.box for track in own if track.place == place]
            before = table.arms.before_a_visit(rect := spanning(boxes))
            if before is not None and (patch := changes.reshaded(rect, boxes, before, RESHADED_CUBES * cube_px**2)):
                yield patch

    def _sweep(self) -> Iterator[Patch]:
        changes, meadow = self._changes, self._sheets.zones.get(MEADOW)
        landed = max((track.since for track in self._table.tracks if track.tumbled), default=-np.inf)
        if meadow and self._swept_at < landed <= changes.t - SWEEP_AFTER_S:
            self._swept_at = changes.t
            if self._table.dice_short:
                yield Patch(grown(meadow, self._sheets.cube_px / 2), np.zeros_like(changes.changed), sweep=True)

    def _sweep_bare_table(self) -> Iterator[Patch]:
        """A pale die on a pale cloth shows better while it tumbles than at rest."""
        changes, table, cube_px = self._changes, self._table, self._sheets.cube_px
        throws = table.throwing_area
        if not (throws and table.dice_short and changes.t - table.lifted_at < DICE_MISSED_S):
            return
        throws = grown(throws, DICE_REACH_CUBES / 2 * cube_px)
        if (
            changes.tumbled(throws)
            and self._swept_at < (landed := changes.last_tumbled(throws)) <= changes.t - SWEEP_AFTER_S
        ):
            self._swept_at = changes.t
            spots = changes.tumbling_spots(throws, landed - SWEEP_AFTER_S)
            for rect in [spot for spot in spots if self._may_hide_a_die(spot)][:MOST_SWEPT_SPOTS]:
                yield Patch(grown(rect, cube_px / 2), np.zeros_like(changes.changed), sweep=True)

    def _may_hide_a_die(self, spot: Rect) -> bool:
        """A hand's shadow tumbles too, but beside that hand."""
        changes = self._changes
        known = any(holds(box, middle(spot)) for box in self._table.boxes)
        return not known and not changes.under_people()[changes.part(grown(spot, self._sheets.cube_px))].any()
