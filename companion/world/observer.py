"""Turns frames into observations, and spends nothing on what has not changed."""

from dataclasses import replace
from itertools import count

import numpy as np

from companion.geometry.rects import Picture, Rect, area, around, common, grown, holds, middle, overlap
from companion.layout import KOBOLD, MEADOW
from companion.perception.colour import paint_of
from companion.perception.detection import Detection
from companion.perception.overview import TableReading, measured
from companion.perception.recogniser import DOUBT_ABOVE, Recogniser
from companion.perception.view import View
from companion.world.cells import Cells, other_colour
from companion.world.change import LEAST_CELLS, ChangeDetector, Patch
from companion.world.observation import Observation
from companion.world.sheets import SheetTracker
from companion.world.shown import Shown
from companion.world.table import Table
from companion.world.tracks import Reading, Update

PATCH_CUBES = 11
"""The largest patch that is read at once."""
FRAME_BUDGET_CUBES = 70
"""In square cubes: once a frame has read this much, the rest waits for the next, so that dice never wait long."""
REACH_CUBES = 0.6
"""A stone whose centre is this near a change may be part of it."""
MARGIN_CUBES = 1.1
LOOSE_ZOOM = 0.8
"""Dice and loose stones are easy to find, and tops are read at full size anyway."""
SLIVER_CUBES = 0.6
"""In square cubes: a smaller change away from the sheets and from every stone is no stone or die."""
CREEP_S = 3.0
"""So is one that came with no hand and no motion within this time: the light has crept."""
BESIDE_CHILD_S = 1.5
"""A larger change there waits this long, unless it tumbled."""
DICE_REACH_CUBES = 8
DICE_MISSED_S = 8.0
"""Dice that were taken longer ago are not about to be thrown."""
PEEK_AFTER_S, PEEK_EVERY_S = 1.5, 0.5
"""How long a stone must have been missed before it is looked for beside a child, and how often."""
MARKER_REACH_CUBES = 2.2
MARKER_AREA_CUBES = 0.35
"""Less change than this, in square cubes, beside what stones and dice explain, is no marker and no card."""
MOST_DIE_LOOKS = 5
SWEEP_AFTER_S = 0.25
SEARCH_PAUSE_S = 1.0
SEARCH_AT_S = (3.0, 15.0)
"""Markers that a shadow or a child kept from being found are looked for again at these times."""
PAPER_TINT = 0.72
"""On paper, the weakest colour is at least this share of the strongest."""
PAPER_SHARE = 0.8
"""Of the places along a building line: with fewer that show paper, something lies there."""
COVERED_SHARE = 0.15
"""A plot with more of it under a hand is not in sight."""


class Observer:
    """`in_play` says that the first roll is past; `wants_cards` names the sheets on which to look for cards."""

    def __init__(self, recogniser: Recogniser, picture: Picture, t: float, resumed: bool = False) -> None:
        self.recogniser, self.size = recogniser, picture.shape
        self.in_play = resumed
        self.wants_cards: set[str] = set()
        self.changes = ChangeDetector(picture, t, recogniser.networks.find_people)
        self._sheets = SheetTracker(picture, self.changes, recogniser.box.cube_mm)
        self._table = Table(recogniser, self.changes, self._sheets)
        self._shown = Shown(recogniser, self.changes, self._sheets)
        self._complete = False
        self._seen_plots: set[str] = set()
        self._searched_at = self._peeked_at = self._swept_at = self._last_motion = t
        self._searches = [t + delay for delay in SEARCH_AT_S]

    @property
    def view(self) -> View:
        return self._sheets.view

    @property
    def detections(self) -> list[Detection]:
        return [track.detection for track in self._table.tracks]

    def observe(self, picture: Picture, t: float) -> Observation:
        changes = self.changes
        changes.update(picture, t)
        self._table.watch()
        self._table.buildings.flat = bool(self.wants_cards)
        if changes.upheaval and changes.steady:
            if (motion := self._sheets.follow_upheaval(picture)) is not None:
                self._table.tracker.warp(motion)
            self._table.take_stock()
        elif not changes.upheaval:
            if t >= self._searches[0]:
                self._searches = self._searches[1:] or [np.inf]
                self._look_for_sheets(picture)
            self._read_what_is_ready(picture)
            self._peek(picture)
            self._look_at_dice_again(picture)
            built_on = {track.place for track in self._table.tracks if track.place and track.built}
            self._shown.read_cards(picture, self.wants_cards, built_on)
        return self._observation(picture, t)

    def _read_what_is_ready(self, picture: Picture) -> None:
        changes, zones = self.changes, self._sheets.zones
        cube_px = self._sheets.cube_px
        patches, spent = changes.patches(PATCH_CUBES * cube_px), 0.0
        if not self._complete and not any(
            np.count_nonzero(p.cells & changes.unknown) * changes.cell_px**2 > 4 * cube_px**2 for p in patches
        ):
            self._first_reading_done()

        def urgency(patch: Patch) -> tuple[bool, bool]:
            # Dice first; then the supply, so that a stone is missed before it turns up.
            near = [name for name, zone in zones.items() if area(common(zone, patch.rect))]
            return MEADOW not in near, bool(near)

        for patch in sorted(patches, key=urgency):
            if spent > FRAME_BUDGET_CUBES * cube_px**2:
                return
            patch = self._with_dice(patch, cube_px)
            waiting = patch.cells & (changes.changed | changes.unknown) & ~changes.restless
            if np.count_nonzero(waiting) < LEAST_CELLS:
                continue
            if self._is_trifle(patch, waiting):
                changes.accept(patch, [seen.box for seen in self.detections], ())
            elif not self._is_a_child(patch):
                spent += area(grown(self._read(picture, patch, cube_px), cube_px))

    def _is_trifle(self, patch: Patch, waiting: Cells) -> bool:
        """A small change that can be no stone or die: a stone's shadow, creeping light, or the table's far corner."""
        changes, part = self.changes, self.changes.part(patch.rect)
        if np.count_nonzero(waiting) * changes.cell_px**2 > SLIVER_CUBES * self._sheets.cube_px**2:
            return False
        if changes.unknown[patch.cells].any():
            return not self._concerns_the_game(patch)
        if changes.t - changes.last_moved(patch.rect) > CREEP_S or not self._concerns_the_game(patch):
            return True
        repainted = other_colour(changes.features[part], changes.reference_features[part]) & waiting[part]
        on_stone = any(holds(seen.box, middle(patch.rect)) for seen in self.detections)
        may_be_die = changes.tumbled(patch.rect) or self._table.dice_near(patch.rect, self._sheets.cube_px)
        return not (on_stone or may_be_die or np.count_nonzero(repainted) >= LEAST_CELLS // 2)

    def _concerns_the_game(self, patch: Patch) -> bool:
        rects = *self._sheets.zones.values(), *(seen.box for seen in self.detections)
        return any(area(common(rect, patch.rect)) for rect in rects) or self.changes.tumbled(patch.rect)

    def _with_dice(self, patch: Patch, cube_px: float) -> Patch:
        """Dice come and go together, and a pale one may change too little to be noticed by itself."""
        changes, meadow = self.changes, self._sheets.zones.get(MEADOW)
        on_meadow = meadow is not None and holds(meadow, middle(patch.rect))
        if not on_meadow and not self._table.dice_near(patch.rect, 0):
            return patch
        cells, rects = patch.cells.copy(), [patch.rect, *self._table.dice_near(patch.rect, DICE_REACH_CUBES * cube_px)]
        if changes.tumbled(patch.rect):
            rects.append(changes.tumbling_area(meadow if meadow and on_meadow else patch.rect))
        rect = around(np.reshape(rects, (-1, 2)))
        part = changes.part(rect)
        cells[part] |= changes.changed[part] & ~changes.restless[part]
        return Patch(rect, cells)

    def _peek(self, picture: Picture) -> None:
        """A stone or die right beside a child who keeps still passes for part of that child. If one is missed, look."""
        table, zones, t = self._table, self._sheets.zones, self.changes.t
        if not self.changes.people.any() or t - self._peeked_at < PEEK_EVERY_S:
            return
        self._peeked_at, cube_px = t, self._sheets.cube_px
        colours = {stone.colour for stone in table.transit.in_hand(t, PEEK_AFTER_S)}
        names = [name for name in zones if name.isdigit() and colours - {"blue"}]
        names += [name for name in (KOBOLD, MEADOW) if name in zones and "blue" in colours]
        names += [MEADOW] if MEADOW in zones and table.dice_short and t - table.lifted_at < DICE_MISSED_S else []
        for name in dict.fromkeys(names):
            site = around(
                np.reshape([zones[name], *(s.detection.box for s in table.tracks if s.place == name)], (-1, 2))
            )
            if patch := self.changes.peek((site[0], site[1] - 1.5 * cube_px, *site[2:]), SLIVER_CUBES * cube_px**2):
                self._read(picture, patch, cube_px)

    def _is_a_child(self, patch: Patch) -> bool:
        """What changes beside a child, away from the game, is mostly that child, and gone before it is read."""
        changes = self.changes
        beside_child = changes.covered[changes.part(grown(patch.rect, self._sheets.cube_px))].any()
        waited = changes.t - changes.last_moved(grown(patch.rect, -changes.cell_px))
        return bool(beside_child and self._complete and waited < BESIDE_CHILD_S and not self._concerns_the_game(patch))

    def _read(self, picture: Picture, patch: Patch, cube_px: float, closely: bool = False) -> Rect:
        """Returns the region that was read."""
        changes, table, recogniser = self.changes, self._table, self.recogniser
        region = grown(patch.rect, REACH_CUBES * cube_px)
        touched = {name for name, zone in self._sheets.zones.items() if area(common(zone, patch.rect))}
        building = table.extent(patch.rect)
        on_site = bool(touched - {MEADOW}) or any(
            s.place == KOBOLD and area(common(s.detection.box, region)) for s in table.tracks
        )
        on_site |= building != patch.rect
        region = region if building == patch.rect else grown(building, 0.2 * cube_px)
        view = self._sheets.lit(grown(region, cube_px))
        zoom = 1.0 if on_site or closely or not self._complete else LOOSE_ZOOM
        cleared = not on_site and not closely and not patch.peek and changes.is_bare(patch.rect)
        region = patch.rect if cleared else region
        found = [] if cleared else recogniser.glance(picture, region, view, zoom, margin_cubes=MARGIN_CUBES)
        found = [seen for seen in found if patch.peek or changes.sample(changes.covered, seen.box).mean() < 0.8]
        if on_site and self._complete and KOBOLD not in touched and not patch.peek:
            fresh = [
                seen for seen in found if changes.sample(patch.cells, seen.box).mean() > 0.2 and not self._known(seen)
            ]
            found = recogniser.second_opinion(picture, found, fresh, view)
        detections = recogniser.examined(picture, [seen for seen in found if seen.score > DOUBT_ABOVE], view)

        def still_shows(stone: Detection) -> bool:
            return recogniser.palette.name(paint_of(picture, stone, view.whites.at(stone.centre)))[0] == stone.colour

        def table_shows() -> Cells:
            return changes.shows_bare_table() | self._paper(middle(region))

        in_hand = table.transit.in_hand(changes.t)
        reading = Reading(
            region, detections, changes, self.in_play or table.thrown, in_hand, table_shows, still_shows, patch.peek
        )
        update = table.take(reading, patch)
        if any(track.arrived for track in update.came) or update.went or update.moved:
            self._last_motion = changes.t
        if patch.peek:
            changes.accept_peek(patch, [track.detection.box for track in update.came])
            return region
        unexplained = self._unexplained(patch, update, cube_px)
        for name in touched:
            self._shown.disturbed(name, patch.rect if unexplained else None)
        changes.accept(patch, [seen.box for seen in self.detections], update.postponed)
        if unexplained and not self._sheets.in_place(picture, grown(patch.rect, MARKER_REACH_CUBES * cube_px)):
            self._searches[0] = min(self._searches[0], self._searched_at + SEARCH_PAUSE_S)
        return region

    def _known(self, seen: Detection) -> bool:
        return any(overlap(seen.box, other.box) > 0.8 for other in self.detections)

    def _unexplained(self, patch: Patch, update: Update, cube_px: float) -> bool:
        rest = patch.cells & self.changes.changed
        for track in update.tracks:
            rest[self.changes.part(grown(track.detection.box, 0.4 * track.detection.size))] = False
        return bool(np.count_nonzero(rest) * self.changes.cell_px**2 > MARKER_AREA_CUBES * cube_px**2)

    def _paper(self, near: tuple[float, float], part: tuple[slice, slice] = (slice(None), slice(None))) -> Cells:
        shade = self.changes.small[part] / self.view.whites.at(near).astype(np.float32)
        blue, green, red = shade[..., 0], shade[..., 1], shade[..., 2]
        weakest = np.minimum(np.minimum(blue, green), red)
        return np.asarray((weakest > 0.25) & (weakest > PAPER_TINT * np.maximum(np.maximum(blue, green), red)))

    def _look_for_sheets(self, picture: Picture) -> None:
        self._searched_at, before = self.changes.t, dict(self._sheets.zones)
        for name in self._sheets.look_for_sheets(picture):
            zone = self._sheets.zones[name]
            for place in filter(None, (zone, before.get(name))):
                self.changes.forget_bare_table(place)
            strays = [t for t in self._table.tracks if t.place is None and holds(grown(zone, 40), t.detection.centre)]
            self._table.buildings.settle(strays, self._table.tracks, self.view)
            self._table.take_stock()

    def _look_at_dice_again(self, picture: Picture) -> None:
        """A die that could not be read gets a few more frames, and a throw that lacks one a second, closer look."""
        changes, meadow = self.changes, self._sheets.zones.get(MEADOW)
        landed = max((track.since for track in self._table.tracks if track.tumbled), default=-np.inf)
        if meadow and self._swept_at < landed <= changes.t - SWEEP_AFTER_S:
            self._swept_at, cells = changes.t, np.zeros_like(changes.changed)
            cube_px = self.view.cube_px(middle(meadow))
            if self._table.dice_short:
                self._read(picture, Patch(grown(meadow, cube_px / 2), cells), cube_px, closely=True)
        for track in self._table.tracks:
            die = track.detection
            unread = die.is_die and die.top == "unsure" and track.looks < MOST_DIE_LOOKS and track.since < changes.t
            if unread and not changes.restless[changes.part(die.box)].any():
                track.looks += 1
                view = self._sheets.lit(grown(die.box, die.size))
                track.detection = self.recogniser.read_die(picture, die, view) or die

    def _first_reading_done(self) -> None:
        self._complete, recogniser = True, self.recogniser
        recogniser.learn_palette(self.detections)
        self._sheets.view = measured(recogniser, self.view, self.detections)
        for track in self._table.tracks:
            if not track.detection.is_die:
                track.detection = recogniser.gauged(recogniser.named(track.detection), self.view)
        self._table.take_stock()

    def _in_sight(self, sheet: str) -> bool:
        """An empty sheet must be seen to be empty: a hand or a toy may have lain on it from the start."""
        changes, zone = self.changes, self._sheets.zones[sheet]
        if changes.unknown[changes.part(zone)].mean() >= COVERED_SHARE:
            return False
        line = self._sheets.building_line(sheet)
        paper = [self._paper(middle(zone), changes.part(grown((x, y, x, y), changes.cell_px))).all() for x, y in line]
        return sheet == MEADOW or np.mean(paper) >= PAPER_SHARE or any(t.place == sheet for t in self._table.tracks)

    def _observation(self, picture: Picture, t: float) -> Observation:
        changes, table, zones = self.changes, self._table, self._sheets.zones
        covered = []
        if changes.people.any():
            covered = [
                name for name, zone in zones.items() if changes.covered[changes.part(zone)].mean() > COVERED_SHARE
            ]
            self._last_motion = t if covered and changes.stirred else self._last_motion
        if self._complete and changes.compared:
            self._seen_plots |= {name for name in zones.keys() - self._seen_plots if self._in_sight(name)}
        survey = self.view.survey
        return Observation(
            t,
            tuple(zones),
            self._complete,
            self._last_motion,
            table.dice(),
            self._shown.meadow(picture, table.tracks),
            {name: cards for name, cards in self._shown.cards.items() if name in self.wants_cards},
            {plot: house for plot, house in table.houses.items() if str(plot) in self._seen_plots},
            table.tower if KOBOLD in self._seen_plots or (self._complete and KOBOLD not in zones) else None,
            table.supply if self._complete else None,
            tuple(plot for plot in table.houses if survey and survey.sheets[str(plot)].edge_on),
            tuple(int(name) for name in covered if name.isdigit()),
            tuple(table.arms.presence.tolist()),
            table.lifted_by,
            table.lifted_at,
            table.supply_changed_at,
        )


def read_as_in_a_game(recogniser: Recogniser, picture: Picture) -> TableReading:
    """Shows an observer the same picture until it has read it: at one scale, where `look_over` may search seven."""
    observer = Observer(recogniser, picture, 0)
    for frame in count():
        if observer.observe(picture, frame / 100).complete:
            break
    return TableReading(picture, replace(observer.view, survey=None), observer.detections, [], [])
