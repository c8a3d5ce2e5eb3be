"""Takes each look into the tracks, and gives each stone its place."""

from collections.abc import Sequence

from companion.geometry.rects import Floats
from companion.layout import KOBOLD, MEADOW
from companion.perception.placing import FIELD_MARGIN_MM
from companion.perception.recogniser import Recogniser
from companion.world.blue import BlueStones
from companion.world.buildings import Buildings
from companion.world.cards import CardTracker
from companion.world.contents import Contents
from companion.world.dice import Dice
from companion.world.handfuls import done_waiting, note_handful
from companion.world.hands import Hands
from companion.world.memory import Memory
from companion.world.newcomers import CHANGED_SHARE
from companion.world.recall import exchanged, recalled
from companion.world.scan import Scan
from companion.world.sheets import SheetTracker
from companion.world.sites import Sites
from companion.world.stocktaking import Stocktaking
from companion.world.supply import SupplyPlaces, on_table
from companion.world.tower import Tower
from companion.world.tracker import Look, Tracker, Update
from companion.world.tracks import Track
from companion.world.transit import OWED_S, Transit
from companion.world.unseen import UnseenStones


class Table:
    def __init__(self, recogniser: Recogniser, scan: Scan, sheets: SheetTracker) -> None:
        self._recogniser, self._scan, self._sheets = recogniser, scan, sheets
        self._supply, self.transit = SupplyPlaces(), Transit()
        self.tracker, self.hands = Tracker(scan, self.transit), Hands(scan, sheets)
        self.buildings = Buildings(recogniser, sheets, self._supply)
        self.cards = CardTracker(recogniser.box, recogniser.networks.card_reader, scan, sheets, self.hands)
        self.sites = Sites(sheets, self.cards, self.buildings, self._supply)
        self.dice, self.tower = Dice(scan, sheets, self.hands), Tower(scan, recogniser.box.blue_stones)
        self.blue = BlueStones(sheets, self._supply)
        self._unseen = UnseenStones(recogniser, scan, sheets, self.hands, self.tracker, self.transit)
        self._stocktaking = Stocktaking(scan)
        self.contents = Contents(recogniser.box, scan, sheets, self.transit, self.buildings, self.cards, self.sites)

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
        self.contents.falls.note(update.went, brought, t)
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
            self._recogniser.learn_sizes([card.drawn for card in self.cards.lying if card.drawn])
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
        counted = self._unseen.count(self.buildings.flat, self.contents.falls) if in_play else []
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
        tracks = self.tracks
        stones = self.blue.among(tracks)
        toys = [
            track for track in tracks if track.detection.colour == "blue" and track.is_stone and track not in stones
        ]
        self.contents.update(tracks, [*self._stocktaking.surplus, *toys])

    def _was_brought(self, stone: Track, t: float) -> bool:
        """A toy passes for a faint stone now and then, though it has stood there all along."""
        new = stone.proven or self._scan.lately(stone.detection, t - OWED_S)[0] > CHANGED_SHARE
        return stone.arrived and t - stone.since < OWED_S and new

    def _stone_came(self, stone: Track, t: float) -> None:
        if stone.place and stone.built:
            stone.arms = self.hands.that_built(stone, taken_by=stone.arms)
            self.contents.arrivals[stone.place] = t, stone.arms

    def _on_meadow(self, stone: Track) -> bool:
        return MEADOW in self._sheets.printed and self._sheets.beyond_meadow(stone.detection.centre) < FIELD_MARGIN_MM
