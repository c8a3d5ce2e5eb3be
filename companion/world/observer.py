"""Turns frames into observations, and spends nothing on what has not changed."""

from dataclasses import replace

import numpy as np

from companion.geometry.rects import Picture, area, grown, holds
from companion.layout import KOBOLD, MEADOW
from companion.perception.colour import paint_of
from companion.perception.detection import Detection
from companion.perception.overview import measured
from companion.perception.recogniser import SURE_SCORE, Recogniser
from companion.perception.view import View
from companion.world.attention import Attention
from companion.world.calibration import SelfCalibration
from companion.world.cells import Cells
from companion.world.change import ChangeDetector, Patch
from companion.world.observation import Observation
from companion.world.reading import read_patch
from companion.world.sheets import SheetTracker
from companion.world.shown import Shown
from companion.world.table import Table
from companion.world.tracks import Update

FRAME_BUDGET_CUBES = 70
"""In square cubes: once a frame has read this much, the rest waits for the next, so that dice never wait long."""
SHADOW_SIZES = 0.4
"""A stone's or die's own shadow reaches this far beyond its box."""
PRINT_CUBES = 0.35
"""In square cubes: less change than this, beside what stones and dice explain, is no marker and no card."""
MARKER_REACH_CUBES = 2.2
"""A marker that a change touches lies within this of it."""
MOST_DIE_LOOKS = 5
"""A die that cannot be read gets this many more frames, as noise and shadows pass."""
SEARCH_AT_S = (3.0, 15.0)
"""Markers that a shadow or a child kept from being found are looked for again at these times."""
SEARCH_PAUSE_S = 1.0
"""A search of the whole frame is dear, and a sheet that is being moved would ask for one in every frame."""
COVERED_SHARE = 0.15
"""A sheet with more of it under a hand, or never seen, is not in sight."""


class Observer:
    """`wants_cards` names the sheets on which to look for cards."""

    def __init__(self, recogniser: Recogniser, picture: Picture, t: float, exact: bool = True) -> None:
        """On the cards' `exact` side, houses are one row deep."""
        self.recogniser, self.size = recogniser, picture.shape
        self.wants_cards: set[str] = set()
        self.changes = ChangeDetector(picture, t, recogniser.networks.find_people)
        self._sheets = SheetTracker(picture, self.changes, recogniser.box.cube_mm)
        self._table = Table(recogniser, self.changes, self._sheets, exact)
        self._attention = Attention(self.changes, self._sheets, self._table)
        self._shown = Shown(recogniser, self.changes, self._sheets)
        self._calibration = SelfCalibration(self.changes, self._sheets)
        self._complete = False
        self._seen_sheets: set[str] = set()
        self._searched_at = self._last_motion = t
        self._searches = [t + delay for delay in SEARCH_AT_S]

    @property
    def view(self) -> View:
        return self._sheets.view

    @property
    def complete(self) -> bool:
        return self._complete

    @property
    def hidden(self) -> Cells:
        return self.changes.covered

    @property
    def sees_mirrored_cards(self) -> bool:
        return self._table.cards.mirrored

    @property
    def detections(self) -> list[Detection]:
        return [track.detection for track in self._table.tracks]

    def stones_at(self, place: str) -> list[Detection]:
        return [track.detection for track in self._table.tracks if track.place == place and track.is_stone]

    def expect_side(self, exact: bool) -> None:
        """For a game that finds out its side as it goes."""
        self._table.buildings.flat = exact

    def observe(self, picture: Picture, t: float, in_play: bool = False) -> Observation:
        """`in_play` says that the first roll is past."""
        changes, table = self.changes, self._table
        table.in_play |= in_play
        changes.update(picture, t)
        table.watch()
        if changes.blind or (changes.upheaval and not changes.steady):
            return self._observation(picture, t)
        if changes.upheaval:
            if (motion := self._sheets.follow_upheaval(picture)) is not None:
                table.warp(motion)
            self._calibration.follow_upheaval(motion)
            table.sites.follow_camera()
            table.take_stock()
            return self._observation(picture, t)
        if t >= self._searches[0]:
            self._searches = self._searches[1:] or [np.inf]
            self._look_for_sheets(picture)
        budget = FRAME_BUDGET_CUBES * self._sheets.cube_px**2
        for patch in self._attention.patches():
            if (budget := budget - self._read(picture, patch)) < 0:
                break
        if self._attention.first_reading_done and not self._complete:
            self._calibrate()
        if self._complete:
            self._follow_bare_table(picture)
        self._read_dice_again(picture)
        self._shown.read_cards(picture, self.wants_cards, {t.place for t in table.tracks if t.place and t.built})
        return self._observation(picture, t)

    def _read(self, picture: Picture, patch: Patch) -> float:
        """Returns the area that was read."""
        changes, sheets, table = self.changes, self._sheets, self._table
        reading = read_patch(picture, patch, self.recogniser, changes, sheets, table)
        update = table.take(reading, patch)
        if any(track.arrived for track in update.came) or update.went or update.moved:
            self._last_motion = changes.t
        for track in (track for track in update.came if track.arrived):
            if track.is_stone:
                self._calibration.stone_came(picture, track.detection)
        if patch.peek:
            changes.accept_peek(patch, [track.detection.box for track in update.came])
        else:
            printed = self._may_be_print(patch, update)
            for name in sheets.touched_by(patch.rect):
                self._shown.disturbed(name, patch.rect if printed else None)
            first_seen = patch.cells & changes.unknown
            changes.accept(patch, table.boxes, update.postponed)
            if not sheets.has_plots:
                self._suspect_a_card(patch, first_seen, printed)
            if printed and not sheets.in_place(picture, grown(patch.rect, MARKER_REACH_CUBES * sheets.cube_px)):
                self._searches[0] = min(self._searches[0], self._searched_at + SEARCH_PAUSE_S)
        return area(grown(reading.region, sheets.cube_px))

    def _suspect_a_card(self, patch: Patch, first_seen: Cells, printed: bool) -> None:
        table = self._table
        table.cards.first_seen(first_seen)
        if first_seen.any():
            table.cards.suspect(patch.rect, None, table.tracks)
        elif printed and table.cards.suspect(patch.rect, lambda: table.arms_that_laid(patch.rect), table.tracks):
            table.follow_cards()

    def _follow_bare_table(self, picture: Picture) -> None:
        table, sheets, had_pose = self._table, self._sheets, self.view.survey is not None
        stones = [] if self.view.markers else [track.detection for track in table.tracks if track.is_stone]
        if self._calibration.check_due:
            self._learn_new_light(picture)
        if new_pose := self._calibration.find_pose(picture, stones, table.in_play):
            table.sites.follow_camera()
            if not table.in_play or not had_pose:
                self._learn_stones()
        bare = self.view.survey and not sheets.has_plots
        if bare and (table.cards.look(picture, table.tracks, MEADOW in self.wants_cards) or new_pose):
            table.follow_cards()
        if new_pose and not had_pose:
            table.settle([track for track in table.tracks if not track.in_play])
        table.settle_the_proven()
        table.find_tower(self._shown.symbols, new_pose and not had_pose)

    def _may_be_print(self, patch: Patch, update: Update) -> bool:
        rest = patch.cells & self.changes.changed
        for track in update.tracks:
            rest[self.changes.part(grown(track.detection.box, SHADOW_SIZES * track.detection.size))] = False
        return bool(np.count_nonzero(rest) * self.changes.cell_px**2 > PRINT_CUBES * self._sheets.cube_px**2)

    def _look_for_sheets(self, picture: Picture) -> None:
        self._searched_at, before, table = self.changes.t, dict(self._sheets.zones), self._table
        had_plots, found = self._sheets.has_plots, self._sheets.look_for_sheets(picture)
        if self._sheets.has_plots and not had_plots:
            table.sites.clear()
            for track in (track for track in table.tracks if track.built):
                track.place = None
        for name in found:
            zone = self._sheets.zones[name]
            for place in filter(None, (zone, before.get(name))):
                self.changes.forget_bare_table(place)
            reach = grown(zone, self._sheets.cube_px)
            strays = [track for track in table.tracks if track.place is None and holds(reach, track.detection.centre)]
            table.settle(strays)
            table.take_stock()

    def _read_dice_again(self, picture: Picture) -> None:
        changes = self.changes
        for track in self._table.tracks:
            die = track.detection
            unread = die.is_die and die.top == "unsure" and track.looks < MOST_DIE_LOOKS and track.since < changes.t
            if unread and not changes.restless[changes.part(die.box)].any():
                track.looks += 1
                view = self._sheets.lit(grown(die.box, die.size))
                track.detection = self.recogniser.read_die(picture, die, view) or die

    def _calibrate(self) -> None:
        self._complete = True
        self._sheets.view = measured(self.recogniser, self.view, self.detections)
        self._learn_stones()
        self._table.find_tower([], at_first_sight=True)

    def _learn_stones(self) -> None:
        """The stones on the table show their colours."""
        recogniser, tracks = self.recogniser, [track for track in self._table.tracks if not track.detection.is_die]
        gains = self._calibration.find_white(
            [track.detection for track in tracks if track.detection.score > SURE_SCORE]
        )
        for track in tracks:
            red, green, blue = (gains * track.detection.rgb).tolist()
            track.detection = replace(track.detection, rgb=(red, green, blue))
        recogniser.learn_palette(self.detections, on_paper=bool(self.view.markers))
        for track in tracks:
            if not (track.place and track.accounted):
                track.detection = recogniser.gauged(recogniser.named(track.detection), self.view)
        self._table.take_stock()

    def _learn_new_light(self, picture: Picture) -> None:
        """With no paper to show white, the loose stones show what has become of each colour."""
        changes, stones = self.changes, list[Detection]()
        for stone in (track.detection for track in self._table.tracks if track.is_stone and not track.place):
            if not (changes.restless | changes.changed)[changes.part(stone.box)].all():
                white = self.view.whites.at(stone.centre) / changes.gain
                stones.append(replace(stone, rgb=paint_of(picture, stone, white)))
        self.recogniser.follow_light(stones)

    def _in_sight(self, sheet: str) -> bool:
        """An empty sheet must be seen to be empty: a hand or a toy may have lain on it from the start."""
        if self.changes.share(self.changes.unknown, self._sheets.zones[sheet]) >= COVERED_SHARE:
            return False
        if sheet == MEADOW or sheet not in self._sheets.printed:
            return True
        return any(t.place == sheet for t in self._table.tracks) or self._sheets.is_clear(sheet)

    def _observation(self, picture: Picture, t: float) -> Observation:
        changes, table, zones, survey = self.changes, self._table, self._sheets.zones, self.view.survey
        covered = list(zones) if changes.blind else []
        if changes.people.any():
            covered = [name for name in zones if changes.share(changes.covered, zones[name]) > COVERED_SHARE]
            self._last_motion = t if covered and changes.stirred else self._last_motion
        if self._complete and changes.compared:
            self._seen_sheets |= {name for name in zones.keys() - self._seen_sheets if self._in_sight(name)}
        return Observation(
            t,
            sheets=self._sheets.printed,
            complete=self._complete,
            last_motion=self._last_motion,
            dice=table.dice(),
            meadow=self._shown.meadow(picture, table.tracks),
            cards={name: cards for name, cards in self._shown.cards.items() if name in self.wants_cards},
            houses={plot: house for plot, house in table.houses.items() if str(plot) in self._seen_sheets},
            tower=table.tower
            if KOBOLD in self._seen_sheets or (self._complete and KOBOLD not in self._sheets.printed)
            else None,
            supply=table.supply if self._complete else None,
            edge_on=table.edge_on,
            covered=tuple(int(name) for name in covered if name.isdigit()),
            presence=tuple(table.arms.presence.tolist()),
            lifted_by=table.lifted_by,
            lifted_at=table.lifted_at,
            supply_changed_at=table.supply_changed_at,
            sites=table.sites.seen if survey and not self._sheets.has_plots else None,
            misaim=self._calibration.misaim,
        )
