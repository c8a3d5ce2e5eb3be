"""Turns frames into observations, and spends nothing on what has not changed."""

import numpy as np

from companion.geometry.rects import Picture, Rect, area, common, grown, holds, middle, overlap
from companion.layout import KOBOLD, MEADOW
from companion.perception.colour import paint_of
from companion.perception.detection import Detection
from companion.perception.overview import measured
from companion.perception.recogniser import DOUBT_ABOVE, Recogniser
from companion.perception.view import View
from companion.world.change import LEAST_CELLS, Cells, ChangeDetector, Patch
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
LOOSE_ZOOM = 0.85
"""Dice and loose stones are easy to find, and tops are read at full size anyway."""
SLIVER_CUBES = 0.6
"""In square cubes: a smaller change away from the sheets and from every stone is no stone or die."""
BESIDE_CHILD_S = 1.5
PEEK_AFTER_S, PEEK_EVERY_S = 1.5, 0.5
"""How long a stone must have been missed before it is looked for beside a child, and how often."""
MARKER_REACH_CUBES = 2.2
MARKER_AREA_CUBES = 0.35
"""Less change than this, in square cubes, beside what stones and dice explain, is no marker and no card."""
MOST_DIE_LOOKS = 5
SEARCH_PAUSE_S = 1.0
SEARCH_AT_S = (2.0, 6.0, 20.0)
SEARCH_EVERY_S = 90.0
"""Markers that a shadow or a child kept from being found are looked for again: soon after the start, then seldom."""
PAPER_TINT = 0.72
"""On paper, the weakest colour is at least this share of the strongest."""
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
        self._searched_at = self._peeked_at = self._last_motion = t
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
                self._searches = self._searches[1:] or [t + SEARCH_EVERY_S]
                self._look_for_sheets(picture)
            self._read_what_is_ready(picture)
            self._peek(picture)
            self._look_at_dice_again(picture)
            built_on = {track.place for track in self._table.tracks if track.place and track.built}
            self._shown.read_cards(picture, self.wants_cards, built_on)
        return self._observation(picture, t)

    def _read_what_is_ready(self, picture: Picture) -> None:
        changes, zones = self.changes, self._sheets.zones
        cube_px = self.view.cube_px((picture.shape[1] / 2, picture.shape[0] / 2))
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
            size = np.count_nonzero(patch.cells & (changes.changed | changes.unknown) & ~changes.restless)
            matters = any(
                area(common(rect, patch.rect)) for rect in (*zones.values(), *(s.box for s in self.detections))
            )
            if not matters and size * changes.cell_px**2 < SLIVER_CUBES * cube_px**2:
                changes.accept(patch, (), ())
            elif size >= LEAST_CELLS and (matters or self._worth_reading(patch, cube_px)):
                spent += area(grown(self._read(picture, patch, cube_px), cube_px))

    def _peek(self, picture: Picture) -> None:
        """A stone or die right beside a child who keeps still passes for part of that child. If one is missed, look."""
        table, zones, t = self._table, self._sheets.zones, self.changes.t
        if not self.changes.people.any() or t - self._peeked_at < PEEK_EVERY_S:
            return
        self._peeked_at, cube_px = t, self.view.cube_px((picture.shape[1] / 2, picture.shape[0] / 2))
        colours = {stone.colour for stone in table.transit.in_hand(t, PEEK_AFTER_S)}
        names = [name for name in zones if name.isdigit() and colours - {"blue"}]
        names += [name for name in (KOBOLD, MEADOW) if name in zones and "blue" in colours]
        names += [MEADOW] if MEADOW in zones and table.dice_missing else []
        for name in dict.fromkeys(names):
            site = table.extent(zones[name])
            if patch := self.changes.peek((site[0], site[1] - 1.5 * cube_px, *site[2:]), SLIVER_CUBES * cube_px**2):
                self._read(picture, patch, cube_px)

    def _worth_reading(self, patch: Patch, cube_px: float) -> bool:
        """What changes beside a child, away from the game, is mostly that child, and gone before it is read."""
        changes = self.changes
        beside_child = changes.covered[changes.part(grown(patch.rect, cube_px))].any()
        waited = changes.t - changes.last_moved(grown(patch.rect, -changes.cell_px))
        return not beside_child or not self._complete or changes.tumbled(patch.rect) or waited > BESIDE_CHILD_S

    def _read(self, picture: Picture, patch: Patch, cube_px: float) -> Rect:
        """Returns the region that was read."""
        changes, table, recogniser = self.changes, self._table, self.recogniser
        region = grown(patch.rect, REACH_CUBES * cube_px)
        touched = {name for name, zone in self._sheets.zones.items() if area(common(zone, patch.rect))}
        building = table.extent(patch.rect)
        on_site = bool(touched - {MEADOW}) or building != patch.rect
        region = region if building == patch.rect else grown(building, 0.2 * cube_px)
        view = self._sheets.lit(grown(region, cube_px))
        zoom = 1.0 if on_site or not self._complete else LOOSE_ZOOM
        found = recogniser.glance(picture, region, view, zoom, margin_cubes=MARGIN_CUBES)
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
        reading = Reading(region, detections, changes, self.in_play, in_hand, table_shows, still_shows, patch.peek)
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
        """A die that could not be read gets a few more frames."""
        for track in self._table.tracks:
            die = track.detection
            if die.is_die and die.top == "unsure" and track.looks < MOST_DIE_LOOKS and track.since < self.changes.t:
                if not self.changes.restless[self.changes.part(die.box)].any():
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

    def _observation(self, picture: Picture, t: float) -> Observation:
        changes, table, zones = self.changes, self._table, self._sheets.zones
        covered = []
        if changes.people.any():
            covered = [
                name for name, zone in zones.items() if changes.covered[changes.part(zone)].mean() > COVERED_SHARE
            ]
            self._last_motion = t if covered and changes.stirred else self._last_motion
        for name in zones.keys() - self._seen_plots:
            part = changes.part(zones[name])
            if self._complete and changes.unknown[part].mean() < COVERED_SHARE:
                self._seen_plots.add(name)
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
