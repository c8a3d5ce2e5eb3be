"""Turns frames into observations: scans the whole table again and again, and reads it where the belief disagrees."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from companion.geometry.rects import Picture, Rect, grown
from companion.layout import KOBOLD, MEADOW
from companion.perception.colour import paint_of
from companion.perception.detection import Detection
from companion.perception.faces import UnknownFace
from companion.perception.markers import MarkerFinder
from companion.perception.recogniser import Recogniser
from companion.perception.view import View
from companion.world.attention import Attention
from companion.world.calibration import Calibration
from companion.world.cells import Cells, blobs, opened, spread
from companion.world.memory import Memory
from companion.world.observation import MeadowView, Observation, Thing
from companion.world.reading import read_region
from companion.world.scan import Scan
from companion.world.sheets import SheetTracker
from companion.world.shown import Shown
from companion.world.signs import Signs
from companion.world.table import Table
from companion.world.things import card_thing, thing_of
from companion.world.tracker import Look
from companion.world.tracks import Track

FLOOD_CUBES = 14
"""In square cubes. So many new stones at once were tipped out or uncovered, and not played."""
LONGEST_FIRST_READING_S = 3.0
CARDS_FOUND_S = 1.6
"""The cards that lie in sight are known at most this long after the camera's pose."""
PRINT_CUBES, MARKER_REACH_CUBES = 0.35, 2.2
"""A change of more square cubes that is no stone may be a marker within that reach of it."""
SEARCH_AT_S, SEARCH_PAUSE_S = (3.0, 15.0), 1.0
"""Markers that a child hid at the start are looked for at these times. A search of the whole frame is dear."""
UNSEEN_SHARE = 0.05
"""A sheet is called empty only once less than this much above it has never been seen: a house may stand there."""
COVERED_SHARE = 0.15
"""A sheet with more of it under a hand is not in sight."""


class Observer:
    """`wants_cards` names the sheets on which to look for cards."""

    def __init__(self, recogniser: Recogniser, picture: Picture, t: float, memory: Memory | None = None) -> None:
        self._memory = memory
        self.recogniser, self.size = recogniser, picture.shape
        self.wants_cards: set[str] = set()
        self.scan = scan = Scan(picture, t, recogniser.networks.scout)
        self._sheets = sheets = SheetTracker(picture, scan, recogniser.box.cube_mm)
        self._table = Table(recogniser, scan, sheets)
        self._attention = Attention(scan, self._table.tracker, recogniser.box.colour_dice)
        self._shown, self._signs = Shown(recogniser, scan, sheets), Signs(scan, sheets)
        self._calibration, self._markers = Calibration(recogniser, scan, sheets), MarkerFinder()
        self._undersides: dict[Track, str] = {}
        self._things: tuple[Thing, ...] = ()
        self._seen: Observation | None = None
        self._seen_sheets: set[str] = set()
        self._covered: list[str] = []
        self._searched_at = self._last_motion = self._scanned_at = t
        self._start_afresh(picture, t)

    @property
    def view(self) -> View:
        return self._sheets.view

    @property
    def hidden(self) -> Cells:
        """Where people are, on a grid over the frame."""
        return self.scan.hidden

    @property
    def turns(self) -> int:
        """How many quarter turns anticlockwise the picture is from upright."""
        return self._calibration.turns

    @property
    def sees_mirrored_cards(self) -> bool:
        return self._table.cards.namer.mirrored

    @property
    def detections(self) -> list[Detection]:
        return [track.detection for track in self._table.tracks]

    def stones_at(self, place: str) -> list[Detection]:
        return [track.detection for track in self._table.tracks if track.place == place and track.is_stone]

    def unknown_faces(self, picture: Picture, serials: Collection[int]) -> dict[int, UnknownFace]:
        """Of those dice, by their serials."""
        faces, palette = self.recogniser.faces, self.recogniser.palette
        dice = {track.serial: track.detection for track in self._table.tracks if track.serial in serials}
        found = {serial: faces.unknown_top(picture, die, self._lit(die), palette) for serial, die in dice.items()}
        return {serial: face for serial, face in found.items() if face}

    def unknown_undersides(self, picture: Picture) -> list[UnknownFace]:
        stones = [track.detection for track in self._undersides]
        found = (self.recogniser.faces.unknown_underside(picture, stone, self._lit(stone).whites) for stone in stones)
        return [face for face in found if face]

    def expect(self, exact: bool, blue_is_shown: bool) -> None:
        """For a game that finds out its side, and which game it is, as it goes."""
        self._table.buildings.flat, self._table.blue.are_shown = exact, blue_is_shown

    def observe(self, picture: Picture, t: float, in_play: bool = False) -> Observation:
        """`in_play` says that the first roll is past."""
        scan, table = self.scan, self._table
        self._in_play |= in_play
        if not scan.update(picture, t) and self._seen:
            return replace(self._seen, t=t)
        if scan.upheaval and scan.steady and not scan.blind:
            self._follow_upheaval(picture, t)
        if not (scan.blind or scan.upheaval):
            self._follow_scan(picture, t)
            for region in self._attention.regions(self._sheets.cube_px):
                self._read(picture, region, t)
            self._review(picture, t)
            table.take_stock()
        self._seen = self._observation(t)
        return self._seen

    def _lit(self, thing: Detection) -> View:
        return self._sheets.lit(grown(thing.box, thing.size))

    def _start_afresh(self, picture: Picture, t: float) -> None:
        """A start, another cloth and a box that is tipped out are one case: the belief is stale, so look."""
        self.complete = self._in_play = False
        """`_in_play`: dice have been thrown, whether or not they could be read. What lay there before is supply."""
        self._stale_at, self._read_at = t, np.inf
        self._searches = [t + delay for delay in SEARCH_AT_S]
        self._calibration.start_afresh(picture)
        self._table.cards.forget()
        self._signs.start_afresh(picture)

    def _read_anew(self, picture: Picture, t: float) -> None:
        """What was found at another scale may be half a stone, or two."""
        self._table.tracker.tracks.clear()
        self.scan.forget()
        self._start_afresh(picture, t)

    def _follow_upheaval(self, picture: Picture, t: float) -> None:
        if (motion := self.scan.realign()) is None:
            self.scan.forget()
            self._start_afresh(picture, t)
            self._searches[0] = t
        elif not np.allclose(motion, np.eye(3)):
            self._table.warp(motion)
            self._sheets.warp(picture, motion)
            self._calibration.warp(motion)
            self._table.sites.follow_camera()

    def _follow_scan(self, picture: Picture, t: float) -> None:
        table = self._table
        table.hands.arms.note()
        table.cards.watch()
        self._follow_print(picture, t)
        self._attention.compare(self._sheets.cube_px, bool(table.transit.in_hand(t)))
        if self._attention.new_cubes > FLOOD_CUBES and self._read_at < t:
            self._start_afresh(picture, t)

    def _read(self, picture: Picture, region: Rect, t: float) -> None:
        recogniser, view = self.recogniser, self._sheets.lit(grown(region, self._sheets.cube_px))

        def colour_at(stone: Detection) -> str:
            return recogniser.palette.name(paint_of(picture, stone, view.whites.at(stone.centre)))[0]

        look = Look(
            region,
            read_region(picture, region, view, recogniser, self.scan),
            colour_at,
            self._in_play,
            t < self._read_at,
        )
        update = self._table.take(look, t)
        if any(track.arrived for track in update.came) or update.went:
            self._last_motion = t
        for track in (track for track in update.came if track.arrived):
            self._in_play |= track.tumbled and self._sheets.beyond_meadow(track.detection.centre) < 0
            if track.is_stone:
                self._calibration.stone_came(picture, track.detection)

    def _review(self, picture: Picture, t: float) -> None:
        scan, table, sheets = self.scan, self._table, self._sheets
        first_reading = self._read_at > t
        if first_reading and self._attention.busy and t - self._stale_at < LONGEST_FIRST_READING_S:
            return
        if not self._in_play and self._calibration.finds_stones(picture, table.tracks):
            self._read_anew(picture, t)
            return
        self._read_at, had_pose = min(self._read_at, t), self.view.survey is not None
        if self._calibration.update(picture, table.tracks):
            table.sites.follow_camera()
        if self.turns:
            return
        if self._memory and self.view.survey:
            table.recall(self._memory)
            self._memory = None
        if first_reading or (self.view.survey and not had_pose):
            table.settle([track for track in table.tracks if not track.arrived])
        if bare := self.view.survey and not sheets.has_plots:
            table.cards.look(picture, MEADOW in self.wants_cards)
            table.cards.rule_out(self._signs.places)
        cards_open = any(not card.believed for card in table.cards.cards)
        self.complete |= not bare or t - self._read_at >= (CARDS_FOUND_S if cards_open else CARDS_FOUND_S / 4)
        shown = [track for track in table.tracks if track.place == MEADOW and track.proven]
        self._undersides = self._shown.undersides(picture, shown)
        table.review([track for track, top in self._undersides.items() if top == "symbol"], self._in_play)
        self._shown.read_cards(picture, self.wants_cards, {t.place for t in table.tracks if t.place and t.built})
        self._signs.check(picture)
        self._covered = [name for name, zone in sheets.zones.items() if scan.share(scan.hidden, zone) > COVERED_SHARE]
        self._last_motion = t if self._covered and scan.stirred else self._last_motion
        if self.complete:
            unseen = scan.unknown & scan.hidden
            self._seen_sheets |= {
                name
                for name, zone in sheets.zones.items()
                if scan.share(unseen, zone) < (UNSEEN_SHARE if name in sheets.printed else COVERED_SHARE)
            }
        self._things = (
            *(thing_of(track, scan) for track in table.tracker.tracks),
            *(card_thing(card, table.sites.place_of(card)) for card in table.cards.cards),
        )

    def _follow_print(self, picture: Picture, t: float) -> None:
        """Looks for markers where a change that was no stone has been read since the last scan."""
        scan, sheets, cube_px = self.scan, self._sheets, self._sheets.cube_px
        printed = (scan.changed_at >= self._scanned_at) & ~scan.shows.solid
        self._scanned_at = t
        for part, own in blobs(spread(opened(printed), 2)) if printed.any() else ():
            if np.count_nonzero(own & printed[part]) * (scan.cell_px / cube_px) ** 2 > PRINT_CUBES:
                rect = scan.rect(part)
                self._signs.note(found := self._markers.find(picture, grown(rect, MARKER_REACH_CUBES * cube_px)))
                if not sheets.in_place(found):
                    self._searches[0] = min(self._searches[0], self._searched_at + SEARCH_PAUSE_S)
        if t >= self._searches[0]:
            self._searches, self._searched_at, had_plots = self._searches[1:] or [np.inf], t, sheets.has_plots
            if sheets.look_for_sheets(picture):
                if sheets.has_plots and not had_plots:
                    self._table.sites.clear()
                self._table.settle([track for track in self._table.tracks if not (had_plots and track.place)])

    def _observation(self, t: float) -> Observation:
        table, sheets = self._table, self._sheets
        covered = list(sheets.zones) if self.scan.blind else self._covered
        tower_seen = KOBOLD in self._seen_sheets or (self.complete and KOBOLD not in sheets.printed)
        return Observation(
            t,
            sheets=sheets.printed,
            complete=self.complete,
            last_motion=self._last_motion,
            dice=table.dice.lying([track for track in table.tracker.tracks if track.detection.is_die]),
            meadow=MeadowView(tuple(self._undersides.values()), self._signs.shown),
            cards={name: cards for name, cards in self._shown.cards.items() if name in self.wants_cards},
            houses={plot: house for plot, house in table.contents.houses.items() if str(plot) in self._seen_sheets},
            tower=table.tower.view if tower_seen else None,
            supply=table.contents.supply if self.complete and sheets.view.survey else None,
            edge_on=table.contents.edge_on,
            covered=tuple(int(name) for name in covered if name.isdigit()),
            presence=tuple(table.hands.arms.presence.round(2).tolist()),
            lifted_by=table.dice.lifted_by,
            lifted_at=table.dice.lifted_at,
            supply_changed_at=table.contents.supply_changed_at,
            sites=table.sites.seen if self.view.survey and not sheets.has_plots else None,
            misaim=self._calibration.misaim,
            things=self._things,
        )
