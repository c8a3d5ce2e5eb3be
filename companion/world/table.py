"""What stands on the table: takes each reading into the tracks, the buildings and the tower."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from companion.geometry.rects import Floats, Rect, common, grown, meet, middle, spanning
from companion.layout import KOBOLD, MEADOW
from companion.perception.detection import Detection
from companion.perception.recogniser import Recogniser
from companion.rules.box import DIE_COLOURS, Stock
from companion.world.arms import ArmTracker
from companion.world.blue import BlueStones
from companion.world.buildings import Buildings
from companion.world.cards import CardTracker
from companion.world.change import ChangeDetector, Patch
from companion.world.ledger import Ledger
from companion.world.observation import Arm, Die, HouseView, TowerView
from companion.world.sheets import SheetTracker
from companion.world.sites import Sites
from companion.world.supply import SupplyPlaces, on_table
from companion.world.tower import Tower
from companion.world.tracker import Tracker
from companion.world.tracks import Reading, Track, Update, touching
from companion.world.transit import Transit

NEAR_MEADOW_MM = 60
"""Dice further from the meadow count only if they were seen to tumble."""
SUPPLY_SCORE = 0.6
"""A patch of cloth that passes faintly for a stone must neither be hinted at nor keep the supply from emptying."""
UNMISTAKABLE_SCORE = 0.89
"""The checks on a shirt never score this."""
REMEMBERED_DICE, THROWING_MARGIN_CUBES = 12, 2.5
CARRY_S = 3.0
"""The time that a hand takes from the supply to a house."""
CUBE_DRIFT = 0.025
"""A measured cube that differs by less is not worth placing everything again."""
THROW_S, THROW_REACH_CUBES = 0.65, 11
"""How long before dice begin to tumble, and how far from them, the hand lets go."""
RELEASE_S, OTHER_ARM_DEG = 0.15, 60
"""An arm that is near in this last moment is another child's if it comes from that far round the table."""
GRASP_S, GRASP_REACH_CUBES = 1.5, 2.5
"""The same for a hand that takes something or puts it down."""
PROVEN_S, UNPROVEN_S, UNCHANGED_SHARE = 1.2, 20.0, 0.25
"""No sleeve keeps still for the first time. What has not done so by the second is no stone."""
FREE_HOUSE_STONES = 7
"""On the free side, such a building earns a new card."""
LIFT_REACH_CUBES = 4
"""One hand gathers dice that lie far apart."""


class Table:
    def __init__(self, recogniser: Recogniser, changes: ChangeDetector, sheets: SheetTracker, flat: bool) -> None:
        self._recogniser, self._changes, self._sheets = recogniser, changes, sheets
        self._supply = SupplyPlaces()
        self.tracker, self.buildings, self.arms = (
            Tracker(),
            Buildings(recogniser.box, flat, sheets, self._supply),
            ArmTracker(changes),
        )
        self.cards = CardTracker(recogniser.box, changes, sheets)
        self.sites = Sites(sheets, self.cards, self.buildings, self._supply)
        self._blue = BlueStones(sheets, self._supply)
        self.transit = Transit()
        self._tower = Tower(self.transit, changes)
        self._ledger = Ledger(self.transit, recogniser, changes, sheets)
        self._dice: dict[Track, Die] = {}
        self._doubtful: list[Track] = []
        self._landings: deque[Rect] = deque(maxlen=REMEMBERED_DICE)
        self._serials = count()
        self._arrivals: dict[str, tuple[float, tuple[Arm, ...]]] = {}
        self.houses: dict[int, HouseView] = {}
        self.edge_on: tuple[int, ...] = ()
        self.supply: tuple[Stock, ...] = ()
        self._loose: list[Detection] = []
        self._carried: list[Detection] = []
        self.supply_changed_at = changes.t
        self.lifted_by: tuple[Arm, ...] = ()
        self.lifted_at = changes.t
        self.in_play = False
        """Dice have been thrown, whether or not they could be read. What lay on a sheet before is only supply."""

    @property
    def tracks(self) -> list[Track]:
        return self.tracker.tracks

    @property
    def boxes(self) -> list[Rect]:
        return [track.detection.box for track in self.tracks]

    @property
    def tower(self) -> TowerView:
        return self._tower.view

    @property
    def dice_short(self) -> bool:
        """Fewer colour dice are seen than the box has, and not the Kobold's in their place."""
        tops = [track.detection.top for track in self.tracks if track.detection.is_die]
        return len(tops) < self._recogniser.box.colour_dice and all(
            top in (*DIE_COLOURS, "0", "unsure") for top in tops
        )

    @property
    def throwing_area(self) -> Rect | None:
        """The meadow, or else where the last dice have landed."""
        if MEADOW in self._sheets.zones or not self._landings:
            return self._sheets.zones.get(MEADOW)
        return grown(spanning(self._landings), THROWING_MARGIN_CUBES * self._sheets.cube_px)

    def watch(self) -> None:
        """For every frame."""
        self.arms.note()
        self._tower.watch()
        if not self.in_play:
            self.cards.expect()
        if self._carried and self._carried != self._on_the_way():
            self._count_supply()
        if self._ledger.clear_hidden_house(self.tracks):
            self.take_stock()

    def extent(self, rect: Rect) -> Rect:
        """The rectangle, widened to the whole of each house that it touches."""
        places = {track.place for track in self.tracks if meet(track.detection.box, rect)} - {None, KOBOLD}
        places &= self._sheets.zones.keys()
        return spanning([rect, *(track.detection.box for track in self.tracks if track.place in places)])

    def take(self, reading: Reading, patch: Patch) -> Update:
        update, t = self.tracker.update(reading), self._changes.t
        for track in update.went:
            self._blue.went(track, t)
        self._ledger.name_the_pale(update.came)
        self.settle(update.came)
        self._tower.update(update, self.tracks, patch)
        self._ledger.balance(update, self.tracks, patch)
        for track in (track for track in update.came if track.arrived):
            if track.detection.is_die:
                self._note_throw(track)
            elif track.place and track.built:
                until = min(t, self._changes.last_moved(track.detection.box))
                self._arrivals[track.place] = (
                    t,
                    self._arms_at(track.detection.centre, until, GRASP_S, GRASP_REACH_CUBES),
                )
        for die in (track.detection for track in update.went if track.detection.is_die):
            # Another child may be pointing at one of them, so every hand that was near any counts.
            until = min(t, self._changes.last_moved(die.box))
            earlier = self.lifted_by if t - self.lifted_at < GRASP_S else ()
            arms = self._arms_at(die.centre, until, GRASP_S, LIFT_REACH_CUBES, True)
            self.lifted_by, self.lifted_at = earlier + arms, t
        self.take_stock()
        if any(self._may_be_done(track.place) for track in update.came if track.built and track.place):
            self.cards.expect()
        return update

    def _may_be_done(self, plot: str) -> bool:
        card, stones = self.sites.card_at(plot), sum(track.place == plot for track in self.tracks)
        return stones >= (len(card.stones) if card else 0 if self.buildings.flat else FREE_HOUSE_STONES)

    def settle(self, newcomers: Sequence[Track]) -> None:
        """Gives each its place, from the bottom of the picture up."""
        sheets, stones = self._sheets, [track for track in newcomers if track.is_stone]
        for stone in sorted(stones, key=lambda track: -track.detection.box[3]) if sheets.view.survey else ():
            self.buildings.settle(stone, self.tracks)
            blue = stone.detection.colour == "blue"
            if stone.place is None and stone.in_play and not self._on_meadow(stone):
                if blue and KOBOLD not in sheets.printed:
                    self._blue.settle(stone, self.tracks)
                elif not blue and not sheets.has_plots and not self._may_be_a_sleeve(stone):
                    self.sites.settle(stone, self.tracks)
            if stone.place is None and not (stone.in_play and stone.arrived):
                self._supply.note(stone.detection)

    def _may_be_a_sleeve(self, stone: Track) -> bool:
        """Beside a child or the picture's edge, a stone that is not missed anywhere has to prove itself."""
        changes, seen = self._changes, stone.detection
        missed = stone.accounted or any(other.colour == seen.colour for other in self.transit.in_hand(changes.t))
        if self.sites.behind_the_cards(stone):
            return not missed or seen.score < UNMISTAKABLE_SCORE
        if missed:
            return False
        around = grown(seen.box, seen.size)
        at_edge = common(around, changes.bounds(np.ones_like(changes.covered))) != around
        doubtful = (at_edge or changes.covered[changes.part(around)].any()) and (
            changes.t - stone.since < PROVEN_S or changes.share(changes.stirring(PROVEN_S), seen.box) > 0
        )
        if doubtful and stone not in self._doubtful:
            self._doubtful.append(stone)
        return bool(doubtful)

    def settle_the_proven(self) -> None:
        changes = self._changes
        waiting = [track for track in self._doubtful if track in self.tracks and track.place is None]
        due = [track for track in waiting if changes.t - track.since >= PROVEN_S]
        due = [t for t in due if changes.share(changes.changed | changes.restless, t.detection.box) < UNCHANGED_SHARE]
        self._doubtful = [track for track in waiting if track not in due and changes.t - track.since < UNPROVEN_S]
        self.settle(due)
        if built := [track.place for track in due if track.place]:
            self._arrivals |= dict.fromkeys(built, (changes.t, ()))
            self.take_stock()

    def _on_meadow(self, stone: Track) -> bool:
        return MEADOW in self._sheets.printed and self._sheets.beyond_meadow(stone.detection.centre) < 0

    def find_tower(self, symbols: Sequence[Track], at_first_sight: bool = False) -> None:
        """With no Kobold sheet. `symbols` are the blue stones that lie with theirs up."""
        if self.in_play and self._sheets.view.survey and KOBOLD not in self._sheets.printed:
            blue, t = self._blue, self._changes.t
            if (
                stones := blue.standing_tower(self.tracks)
                if at_first_sight
                else blue.new_tower(self.tracks, symbols, t)
            ):
                for stone in stones:
                    stone.place = KOBOLD
                lowest = max(stones, key=lambda track: track.detection.box[3])
                self._sheets.set_tower(on_table(lowest.detection, self._sheets.view))
                self._tower.begin(stones)
                self.take_stock()

    def follow_cards(self) -> None:
        """After a card has come or gone. What was drawn on it is no stone, and stones beside it are its house."""
        for card in self.cards.lying:
            on_card = [
                track for track in self.tracks if not track.accounted and self.cards.shows(card, track.detection)
            ]
            real = [track.detection for track in self.tracks if track not in on_card]
            for track in (track for track in on_card if track.detection.score < UNMISTAKABLE_SCORE):
                if not any(touching(track.detection, stone) for stone in real):
                    self.tracks.remove(track)
                    self._changes.adopt_box(track.detection.box)
        self.sites.follow_cards(self.tracks)
        self.settle([track for track in self.tracks if track.place is None and track.in_play])
        self.take_stock()

    def warp(self, motion: Floats) -> None:
        """Follows a knocked camera."""
        for part in (self.tracker, self.cards, self._supply):
            part.warp(motion)

    def arms_that_laid(self, rect: Rect) -> tuple[Arm, ...]:
        until = min(self._changes.t, self._changes.last_moved(grown(rect, -2 * self._changes.cell_px)))
        return self._arms_at(middle(rect), until, GRASP_S, LIFT_REACH_CUBES)

    def take_stock(self) -> None:
        """Brings the houses and the supply up to date with the tracks."""
        view = self._sheets.view
        before, self.houses = self.houses, {}
        for name in filter(str.isdigit, self._sheets.zones):
            stones = self.buildings.stones(name, self.tracks, self.sites.card_at(name))
            house = HouseView(stones, *self._arrivals.get(name, (0.0, ())))
            # The same object for as long as nothing changes, which spares the referee the comparing.
            self.houses[int(name)] = before[int(name)] if before.get(int(name)) == house else house
        self.edge_on = tuple(plot for plot in self.houses if self.buildings.edge_on(str(plot)))
        if view.survey and not self._sheets.has_plots:
            self.sites.take_stock(self.tracks)
            self.houses = {plot: house for plot, house in self.houses.items() if plot in self.sites.seen}
        if abs((scale := self.buildings.cube_scale()) - 1) > CUBE_DRIFT:
            self._sheets.view = replace(self._sheets.view, cube_mm=view.cube_mm * scale)
        loose = [track for track in self.tracks if track.is_stone and not track.built and track.place != KOBOLD]
        self._loose = [track.detection for track in loose if not self._is_no_supply(track)]
        self._count_supply()

    def _is_no_supply(self, stone: Track) -> bool:
        """The pattern on a shirt, or a building's shadow."""
        if stone.accounted or stone.detection.score > UNMISTAKABLE_SCORE:
            return False
        buildings = (track.detection for track in self.tracks if track.built or track.place == KOBOLD)
        shaded = stone.in_play and any(touching(stone.detection, other) for other in buildings)
        return shaded or self.sites.behind_the_cards(stone)

    def _on_the_way(self) -> list[Detection]:
        t = self._changes.t
        return [stone for stone in self.transit.in_hand(t) if stone not in self.transit.in_hand(t, CARRY_S)]

    def _count_supply(self) -> None:
        """A stone on its way to a house still counts, or its die would seem to have lapsed."""
        self._carried = self._on_the_way()
        kinds = Counter(
            (stone.colour, stone.kind) for stone in self._loose + self._carried if stone.score >= SUPPLY_SCORE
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
        die.tumbled = self._changes.tumbled(grown(die.detection.box, die.detection.size / 2))
        self.in_play |= die.tumbled and self._sheets.beyond_meadow(die.detection.centre) < 0
        began = self._changes.tumble_began(grown(die.detection.box, die.detection.size))
        die.arms = self._arms_at(
            die.detection.centre, began, THROW_S if die.tumbled else GRASP_S, THROW_REACH_CUBES, die.tumbled
        )
        if die.tumbled:
            self._landings.append(die.detection.box)
            # A pointing hand may have been nearer a moment ago, while the thrower's was still swinging back.
            last = self._arms_at(die.detection.centre, began, RELEASE_S, THROW_REACH_CUBES, True)
            die.arms = _with_others(die.arms, last)

    def _arms_at(
        self, pixel: tuple[float, float], until: float, within_s: float, reach_cubes: float, rivals: bool = False
    ) -> tuple[Arm, ...]:
        view = self._sheets.view
        reach_px, white = reach_cubes * view.cube_px(pixel), view.whites.colours.mean(axis=0)
        return self.arms.nearest(pixel, until - within_s, until, reach_px, white, rivals)


def _with_others(arms: tuple[Arm, ...], more: Sequence[Arm]) -> tuple[Arm, ...]:
    def apart(one: Arm, other: Arm) -> bool:
        return abs((one.bearing - other.bearing + 180) % 360 - 180) > OTHER_ARM_DEG

    return arms + tuple(arm for arm in more if all(apart(arm, known) for known in arms))
