"""Turns frames into observations, and spends nothing on what has not changed."""

import time
from dataclasses import replace

from companion.geometry.rects import Picture, Rect, area, common, grown, whole
from companion.layout import KOBOLD, MEADOW
from companion.perception.cards import Drawing
from companion.perception.colour import paint_of
from companion.perception.detection import Detection
from companion.perception.overview import cards_on, measured
from companion.perception.placing import PlacedStone
from companion.perception.recogniser import Recogniser
from companion.perception.view import View
from companion.world.anchor import Anchor
from companion.world.memory import Kept, Look, Memory
from companion.world.observation import Observation
from companion.world.second_look import second_look, unchanged, worth_a_look
from companion.world.stocktaking import Stocktaking
from companion.world.watcher import Cells, Watcher

PATCH_CUBES = 11
"""The largest patch that one frame reads; the rest waits for the next frames, so that the dice never wait long."""
REACH_CUBES = 0.7
SMALL_PATCHES_A_FRAME = 4
MEADOW_ZOOM, MEADOW_MARGIN_CUBES = 0.82, 1.1
"""Dice are small and easy to find, and their tops are read at full size anyway."""
MOST_TRIES = 4
SURVEY_PAUSE_S = 1.0


class Observer:
    """`in_play` says that the first roll is past; `wants_cards` names the sheets on which to look for cards."""

    def __init__(self, recogniser: Recogniser, picture: Picture, t: float, resumed: bool = False) -> None:
        self.recogniser, self.size = recogniser, picture.shape
        self.in_play = resumed
        self.wants_cards: set[str] = set()
        self._watcher = Watcher(picture, t)
        self._anchor = Anchor(picture, recogniser.box.cube_mm)
        self._memory = Memory()
        self._stock = Stocktaking(recogniser)
        self._complete = False
        self._surveyed_at = t
        self._cards: dict[str, tuple[Drawing, ...]] = {}
        self._cards_stale = set(self._zones())
        self._undersides: dict[Kept, str] = {}
        self._last: Observation | None = None
        self._last_wanted: set[str] = set()
        self._idle = False
        self.readings: list[tuple[set[str], float]] = []
        """For the benchmark: the sheets that each reading of the last frame concerned, and its seconds."""

    @property
    def view(self) -> View:
        return self._anchor.view

    @property
    def detections(self) -> list[Detection]:
        return [kept.detection for kept in self._memory.kept]

    def observe(self, picture: Picture, t: float) -> Observation:
        watcher = self._watcher
        watcher.update(picture, t)
        self.readings = []
        if watcher.upheaval:
            self._survey(picture, anew=True)
        busy = self._read_what_is_ready(picture) | self._look_again(picture)
        if not self._complete and not watcher.unknown.any():
            self._first_reading_done()
        was_idle, self._idle = self._idle, not watcher.unsettled(None) and not watcher.reached_into(None)
        if self._last and was_idle and self._idle and not busy and self._last_wanted == self.wants_cards:
            self._last = replace(self._last, t=t)
        else:
            self._last, self._last_wanted = self._observation(picture, t), self.wants_cards
        return self._last

    def _zones(self) -> dict[str, Rect]:
        return self._stock.zones(self.view)

    def _read_what_is_ready(self, picture: Picture) -> bool:
        watcher, spent = self._watcher, 0.0
        for count in range(SMALL_PATCHES_A_FRAME):
            zones = self._zones()
            ready = watcher.ready(zones.get(MEADOW, whole(picture)))
            if ready is None:
                return count > 0
            cube_px = self.view.cube_px((picture.shape[1] / 2, picture.shape[0] / 2))
            if spent > (PATCH_CUBES * cube_px) ** 2 / 3:
                return True
            first = [zones[name] for name in sorted(zones, key=lambda name: name != MEADOW)]
            rect, patch = watcher.next_patch(ready, first, PATCH_CUBES * cube_px)
            spent += area(grown(rect, 2 * cube_px))
            began, region = time.perf_counter(), grown(rect, REACH_CUBES * cube_px)
            touched = {name for name, zone in zones.items() if area(common(zone, rect))}
            in_place = self._anchor.in_place(picture, grown(rect, 2.2 * cube_px))
            if not in_place and watcher.t - self._surveyed_at > SURVEY_PAUSE_S and self._survey(picture, anew=False):
                return True
            self._read(picture, region, patch, touched)
            self.readings.append((touched, time.perf_counter() - began))
        return True

    def _survey(self, picture: Picture, anew: bool) -> bool:
        """Returns whether everything is now to be read anew."""
        self._surveyed_at = self._watcher.t
        motion = self._anchor.survey_again(picture, None if anew else self._watcher.gain)
        if motion is not None:
            self._memory.warp(motion)
        if anew or motion is not None:
            self._watcher.start_again(picture)
        self._stock.take(self._memory.kept, self.view)
        return anew or motion is not None

    def _read(self, picture: Picture, region: Rect, patch: Cells, touched: set[str]) -> None:
        watcher, view = self._watcher, self._anchor.lit(self._watcher.gain)
        if touched == {MEADOW} and self._complete:
            glance = self.recogniser.glance(picture, region, view, MEADOW_ZOOM, margin_cubes=MEADOW_MARGIN_CUBES)
        else:
            glance = self.recogniser.glance(picture, region, view)
        watcher.mark_arms(patch, glance.arms)
        found = glance.detections
        changed = [
            detection for detection in found if watcher.changes.sample(watcher.changed, detection.box).mean() > 0.25
        ]
        if touched - {MEADOW} and self._complete:
            found = self.recogniser.second_opinion(picture, found, changed, view)
        detections = self.recogniser.examined(
            picture, [detection for detection in found if detection.score > 0.2], view
        )

        def still_shows(stone: Detection) -> bool:
            paint = paint_of(picture, stone, view.whites.at(stone.centre))
            return self._stock.on_a_sheet(stone) and self.recogniser.palette.name(paint)[0] == stone.colour

        wary = watcher.holds_arm(patch)
        plots = [name for name in touched if name.isdigit() and self._complete and self.in_play and not wary]
        before = {plot: self._stock.built_on(plot) for plot in plots}
        came, went = self._memory.update(Look(region, detections, watcher.changes, wary, self.in_play, still_shows))
        for kept in came:
            kept.tumbled = kept.detection.is_die and watcher.tumbled(
                grown(kept.detection.box, 0.5 * kept.detection.size)
            )
        self._stock.take(self._memory.kept, self.view)
        for plot, stones in before.items():
            came, went = self._check_house(picture, view, plot, stones, came, went)
        here = replace(watcher.changes, changed=patch & watcher.changed)
        self._stock.count_arrivals(came, went, here if self._complete and not wary else None)
        if any(kept.arrived and not kept.detection.is_die for kept in came):
            self._anchor.view = self._stock.with_better_cube(self._memory.kept, self.view)
        dice = [grown(k.detection.box, 0.7 * k.detection.size) for k in came + went if k.detection.is_die]
        only_a_roll = any(k.detection.is_die for k in came) and not watcher.changed_beside(patch, dice)
        # Looking for cards would add a third to the time that a roll takes.
        self._cards_stale |= touched - {MEADOW} if only_a_roll and not self._cards.get(MEADOW) else touched
        watcher.accept(patch, [kept.detection.box for kept in came + went] if wary else None)

    def _check_house(
        self, picture: Picture, view: View, plot: str, before: list[PlacedStone], came: list[Kept], went: list[Kept]
    ) -> tuple[list[Kept], list[Kept]]:
        """Returns what came and went after all."""
        changes, stock, house = self._watcher.changes, self._stock, self._stock.built_on(plot)
        zone = self._zones()[plot]
        if not worth_a_look(before, house) or self._watcher.moves(zone) or changes.sample(changes.covered, zone).any():
            return came, went
        settled = unchanged(before, changes, view)
        lacking, wrong = second_look(self.recogniser, picture, view, stock.placed, house, settled)
        found = [Kept(detection, True, True) for detection in lacking]
        self._memory.kept = [kept for kept in self._memory.kept if kept not in wrong] + found
        stock.take(self._memory.kept, self.view)
        return [k for k in came if k not in wrong] + found, went + [k for k in wrong if k not in came]

    def _look_again(self, picture: Picture) -> bool:
        """A die that could not be read gets a few more frames."""
        doubtful = [
            k for k in self._memory.kept if k.detection.is_die and k.detection.top == "unsure" and k.tries < MOST_TRIES
        ]
        for kept in doubtful:
            kept.tries += 1
            if kept.tries > 1 and not self._watcher.unsettled(kept.detection.box):
                kept.detection = (
                    self.recogniser.read_die(picture, kept.detection, self._anchor.lit(self._watcher.gain))
                    or kept.detection
                )
        return bool(doubtful)

    def _first_reading_done(self) -> None:
        self._complete = True
        self.recogniser.learn_palette(self.detections)
        self._anchor.view = measured(self.recogniser, self.view, self.detections)
        for kept in self._memory.kept:
            kept.detection = (
                kept.detection
                if kept.detection.is_die
                else self.recogniser.gauged(self.recogniser.named(kept.detection), self.view)
            )
        self._stock.take(self._memory.kept, self.view)

    def _observation(self, picture: Picture, t: float) -> Observation:
        watcher, stock, zones = self._watcher, self._stock, self._zones()
        view = self._anchor.lit(watcher.gain)
        clear = {name for name, zone in zones.items() if not watcher.unsettled(zone) and not watcher.reached_into(zone)}
        for name in clear & self._cards_stale & self.wants_cards:
            built_on = name != MEADOW and stock.houses[int(name)].stones
            self._cards[name] = () if built_on else tuple(cards_on(picture, view, name))
            self._cards_stale.discard(name)
        calm = self._complete and not watcher.unsettled(None) and not watcher.reached_into(None)
        meadow = None
        if MEADOW in clear or (calm and MEADOW not in zones):
            self._undersides = {
                kept: self._undersides.get(kept) or self.recogniser.read_underside(picture, kept.detection, view.whites)
                for kept in stock.shown
            }
            meadow = stock.meadow(tuple(self._undersides.values()), self._anchor.signs, view)
        houses = {
            plot: house
            for plot, house in stock.houses.items()
            if str(plot) in clear and self._complete and (house.stones or stock.shows_paper(str(plot), watcher, view))
        }
        return Observation(
            t,
            tuple(zones),
            self._complete,
            watcher.last_motion,
            stock.dice(self._memory.kept, view),
            meadow,
            {name: cards for name, cards in self._cards.items() if name in clear & self.wants_cards},
            houses,
            stock.tower if self._complete and (KOBOLD in clear or (calm and KOBOLD not in zones)) else None,
            stock.supply if calm else None,
            stock.edge_on,
        )
