"""What stands on the table: takes each look into the tracks, and gives each stone its place."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.geometry.rects import Floats, overlap
from companion.layout import KOBOLD, MEADOW
from companion.perception.placing import FIELD_MARGIN_MM
from companion.perception.recogniser import Recogniser
from companion.rules.box import Stock
from companion.world.blue import BlueStones
from companion.world.buildings import Buildings
from companion.world.cards import CardTracker
from companion.world.dice import Dice
from companion.world.falls import Falls
from companion.world.handfuls import done_waiting, note_handful
from companion.world.hands import Hands
from companion.world.memory import Memory
from companion.world.newcomers import CHANGED_SHARE, SHIFTED_IOU
from companion.world.observation import Arm, HouseView
from companion.world.recall import exchanged, recalled
from companion.world.scan import Scan
from companion.world.sheets import SheetTracker
from companion.world.sites import Sites
from companion.world.stocktaking import Stocktaking
from companion.world.supply import SupplyPlaces, on_table
from companion.world.tower import Tower
from companion.world.tracker import Look, Tracker, Update
from companion.world.tracks import SURE_PRESENCE, Track
from companion.world.transit import CARRY_S, OWED_S, Transit
from companion.world.unseen import UnseenStones

CUBE_DRIFT = 0.025
"""A measured cube that differs by less is not worth placing everything again."""


class Table:
    def __init__(self, recogniser: Recogniser, scan: Scan, sheets: SheetTracker) -> None:
        self._box, self._scan, self._sheets = recogniser.box, scan, sheets
        self._supply, self.transit = SupplyPlaces(), Transit()
        self.tracker, self.hands = Tracker(scan, self.transit), Hands(scan, sheets)
        self.buildings = Buildings(recogniser.box, sheets, self._supply)
        self.cards = CardTracker(recogniser.box, scan, sheets, self.hands)
        self.sites = Sites(sheets, self.cards, self.buildings, self._supply)
        self.dice, self.tower = Dice(scan, sheets, self.hands), Tower(scan, recogniser.box.blue_stones)
        self.blue = BlueStones(sheets, self._supply)
        self._unseen = UnseenStones(recogniser, scan, sheets, self.hands, self.tracker, self.transit)
        self._arrivals: dict[str, tuple[float, tuple[Arm, ...]]] = {}
        self._falls, self._stocktaking = Falls(), Stocktaking(scan)
        self._stock_of: object = None
        self.houses: dict[int, HouseView] = {}
        self.edge_on: tuple[int, ...] = ()
        self.supply: tuple[Stock, ...] = ()
        self.supply_changed_at = scan.t

    @property
    def tracks(self) -> list[Track]:
        """Those that are believed."""
        return [track for track in self.tracker.tracks if track.believed]

    def take(self, look: Look, t: float) -> Update:
        update = self.tracker.update(look, t)
        for track in update.went:
            if track.is_stone and track.detection.colour == "blue":
                self.tower.went(track)
            if track.detection.is_die:
                self.dice.went(track)
            elif track.is_stone and (track.place != KOBOLD or self.tower.view.count == 1):
                self.blue.went(track, t)
                if track.emptied and (track.proven or (track.before and track.built)):
                    self.transit.left(t, track, self.hands.that_took(track), self._scan.last_there(track.detection))
        for track in update.outdone:
            if track in update.came:
                update.came.remove(track)
            else:
                self.transit.left(t, track)
        stones = [track for track in (*update.came, *update.renamed) if not track.detection.is_die]
        brought = [track for track in stones if not track.before and self._was_brought(track, t)]
        for track in brought:
            self.transit.arrived(t, track)
        self._falls.note(update.went, brought, t)
        ready = [other for track in brought for other in note_handful(track, self.tracks, self.transit, t)]
        unplaced = [track for track in stones if not track.built or track.detection.colour == "blue"]
        self.settle(list(dict.fromkeys(unplaced + ready)))
        for track in brought:
            self._stone_came(track, t)
        for track in (track for track in update.came if track.arrived and track.detection.is_die):
            self.dice.came(track)
        return update

    def review(self, symbols: Sequence[Track], in_play: bool) -> None:
        """After each scan: what follows from all the tracks together. `symbols` lie with theirs up."""
        t, view = self._scan.t, self._sheets.view
        self.tracker.forget_unproven(t)
        if view.survey is None:
            return
        for stone in exchanged(self.tracks) if self.buildings.flat else ():
            self.tracker.tracks.remove(stone)
        self.settle(built := [stone for stone in done_waiting(self.tracks, t) if not stone.place])
        for stone in built:
            self._stone_came(stone, t)
        if not self._sheets.has_plots:
            self.settle(self.sites.follow_cards(self.tracks))
        blue = self.blue.among(self.tracks)
        if in_play and KOBOLD not in self._sheets.printed and all(track.place != KOBOLD for track in blue):
            for stone in (tower := self.blue.tower(blue, symbols, self._scan)):
                stone.place = KOBOLD
            if tower:
                self._sheets.set_tower(on_table(max(tower, key=lambda track: track.detection.box[3]).detection, view))
        elif KOBOLD not in self._sheets.printed:
            for stone in self.blue.joining(blue, symbols, self._scan):
                stone.place = KOBOLD
        self._stocktaking.update(self.tracks, [missed.stone for missed in self.transit.in_hand(t)])
        counted = self._unseen.count(self.buildings.flat) if in_play else []
        for stone in counted:
            self._stone_came(stone, t)
        on_tower = any(stone.place == KOBOLD for stone in counted)
        for _ in range(self.tower.update([s for s in blue if s.proven or s.place == KOBOLD], on_tower)):
            self.transit.put_away(t, "blue")

    def settle(self, tracks: Sequence[Track]) -> None:
        """Gives each stone its place anew: in the order of their coming, or else from the picture's bottom up."""
        sheets = self._sheets
        stones = [track for track in tracks if track.is_stone and track.why != "counted" and not track.recalled]
        for stone in stones:
            stone.place, stone.beside = None, False
            self._supply.forget(stone)
            stone.in_play &= stone.arrived or not self._supply.lay_there_before(stone.detection)
        stones.sort(key=lambda track: (track.since if track.arrived else -1, -track.detection.box[3]))
        for stone in stones if sheets.view.survey else ():
            self.buildings.settle(stone, self.tracks)
            if stone.place is None and stone.in_play and not self._on_meadow(stone):
                if stone.detection.colour == "blue" and KOBOLD not in sheets.printed:
                    self.blue.settle(stone, self.tracks)
                elif stone.detection.colour != "blue" and not sheets.has_plots:
                    self.sites.settle(stone, self.tracks)
        for stone in stones if sheets.view.survey and not sheets.has_plots else ():
            if not stone.place and stone.in_play and not stone.arrived and stone.detection.colour != "blue":
                self.sites.adopt(stone, self.tracks)
        for stone in stones:
            if stone.place is None and not (stone.in_play and stone.arrived):
                self._supply.note(stone)

    def recall(self, memory: Memory) -> None:
        """Once the table has been read for the first time: takes up what the game knew of it before."""
        bare, tracker = memory.bare and not self._sheets.has_plots, self.tracker
        for house in (house for house in memory.houses if bare or str(house.plot) in self._sheets.printed):
            stones, replaced = recalled(house, tracker.tracks, self._scan)
            tracker.tracks = [track for track in tracker.tracks if track not in replaced] + stones
            if bare:
                self.sites.recall(self.cards.recall(house), stones)
        self._stocktaking.recall(memory)
        self.tower.recall(memory.tower, memory.blue_in_pile)
        self.blue.tower_box, self._supply.before_gap = memory.tower_box, memory.supply

    def warp(self, motion: Floats) -> None:
        """Follows a knocked camera."""
        for part in (self.tracker, self.cards, self._supply):
            part.warp(motion)

    def take_stock(self) -> None:
        """Brings the houses and the supply up to date with the tracks."""
        view, t = self._sheets.view, self._scan.t
        tracks = [track for track in self.tracks if track not in self._stocktaking.surplus]
        # A stone on its way to a house still counts, or its die would seem to have lapsed.
        loose = [track.detection for track in self._of_the_box(tracks) if not track.built and track.place != KOBOLD]
        loose += [missed.stone for missed in self.transit.in_hand(t) if t - missed.at < CARRY_S]
        kinds = Counter((stone.colour, stone.kind) for stone in loose)
        if (supply := tuple(Stock(*kind, number) for kind, number in sorted(kinds.items()))) != self.supply:
            self.supply, self.supply_changed_at = supply, t
        built = [track for track in tracks if track.built and not self._is_surplus(track, tracks)]
        stones = [(track.detection, track.place, track.why, track.beside) for track in built]
        cards = [(card, id(card.corners), card.fits, card.drawn) for card in self.cards.lying]
        if (now := (stones, cards, view, self.buildings.flat)) != self._stock_of:
            self._fit_houses(built)
            self._stock_of = *now[:2], self._sheets.view, now[3]

    def _of_the_box(self, tracks: Sequence[Track]) -> list[Track]:
        """Once all the box's stones are accounted for, a faint one more is a picture on its lid, or a toy."""
        stones = [track for track in tracks if track.is_stone]
        sure = [s for s in stones if s.presence > SURE_PRESENCE or s.built or s.place == KOBOLD]
        blue = sum(stone.detection.colour == "blue" for stone in sure)
        whole = {True: blue >= self._box.blue_stones, False: len(sure) - blue >= self._box.stones}
        return [stone for stone in stones if stone in sure or not whole[stone.detection.colour == "blue"]]

    def _is_surplus(self, stone: Track, tracks: Sequence[Track]) -> bool:
        """A faint stone that nobody brought is mostly a shadow. Against its own colour it may be another stone, cut a
        second way, and on the free side no card would show that."""
        if stone.before or not stone.arrived:
            return False
        seen = stone.detection
        alike = (s.detection for s in tracks if s.built and s.since < stone.since and s.detection.colour == seen.colour)
        return not stone.proven or (
            not self.buildings.flat and any(overlap(seen.box, s.box) > SHIFTED_IOU for s in alike)
        )

    def _fit_houses(self, built: Sequence[Track]) -> None:
        view, before, self.houses = self._sheets.view, self.houses, {}
        for name in filter(str.isdigit, self._sheets.zones):
            stones = self.buildings.stones(name, built, self.sites.card_at(name))
            house = HouseView(stones, *self._arrivals.get(name, (0.0, ())), self._falls.last(name))
            # The same object for as long as nothing changes, which spares the referee the comparing.
            self.houses[int(name)] = before[int(name)] if before.get(int(name)) == house else house
        self.edge_on = tuple(plot for plot in self.houses if self.buildings.edge_on(str(plot)))
        if view.survey and not self._sheets.has_plots:
            self.sites.take_stock(self.tracks)
            self.houses = {plot: house for plot, house in self.houses.items() if plot in self.sites.seen}
        if abs((scale := self.buildings.cube_scale()) - 1) > CUBE_DRIFT:
            self._sheets.view = replace(self._sheets.view, cube_mm=view.cube_mm * scale)

    def _was_brought(self, stone: Track, t: float) -> bool:
        """A toy passes for a faint stone now and then, though it has stood there all along."""
        new = stone.proven or self._scan.lately(stone.detection, t - OWED_S)[0] > CHANGED_SHARE
        return stone.arrived and t - stone.since < OWED_S and new

    def _stone_came(self, stone: Track, t: float) -> None:
        if stone.place and stone.built:
            stone.arms = self.hands.that_built(stone, taken_by=stone.arms)
            self._arrivals[stone.place] = t, stone.arms

    def _on_meadow(self, stone: Track) -> bool:
        return MEADOW in self._sheets.printed and self._sheets.beyond_meadow(stone.detection.centre) < FIELD_MARGIN_MM
