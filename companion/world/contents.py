"""The houses and the supply, as the tracks have them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.geometry.rects import overlap
from companion.layout import KOBOLD
from companion.rules.box import Box, Stock
from companion.world.buildings import Buildings
from companion.world.cards import CardTracker
from companion.world.falls import Falls
from companion.world.newcomers import SHIFTED_IOU
from companion.world.observation import Arm, HouseView
from companion.world.scan import Scan
from companion.world.sheets import SheetTracker
from companion.world.sites import Sites
from companion.world.tracks import SURE_PRESENCE, Track
from companion.world.transit import CARRY_S, Transit

CUBE_DRIFT = 0.025
"""A measured cube that differs by less is not worth placing everything again."""


class Contents:
    """`arrivals` has, for each building, when its last stone came and by which arms."""

    def __init__(
        self,
        box: Box,
        scan: Scan,
        sheets: SheetTracker,
        transit: Transit,
        buildings: Buildings,
        cards: CardTracker,
        sites: Sites,
    ) -> None:
        self._box, self._scan, self._sheets, self._transit = box, scan, sheets, transit
        self._buildings, self._cards, self._sites = buildings, cards, sites
        self._stock_of: object = None
        self.arrivals: dict[str, tuple[float, tuple[Arm, ...]]] = {}
        self.falls = Falls()
        self.houses: dict[int, HouseView] = {}
        self.edge_on: tuple[int, ...] = ()
        self.supply: tuple[Stock, ...] = ()
        self.supply_changed_at = scan.t

    def update(self, believed: Sequence[Track], surplus: Sequence[Track]) -> None:
        tracks = [track for track in believed if track not in surplus]
        view, t = self._sheets.view, self._scan.t
        # A stone on its way to a house still counts, or its die would seem to have lapsed.
        loose = [track.detection for track in self._of_the_box(tracks) if not track.built and track.place != KOBOLD]
        loose += [missed.stone for missed in self._transit.in_hand(t) if t - missed.at < CARRY_S]
        kinds = Counter((stone.colour, stone.kind) for stone in loose)
        if (supply := tuple(Stock(*kind, number) for kind, number in sorted(kinds.items()))) != self.supply:
            self.supply, self.supply_changed_at = supply, t
        built = [track for track in tracks if track.built and not self._is_surplus(track, tracks)]
        stones = [(track.detection, track.place, track.why, track.beside, track.waits) for track in built]
        cards = [(c, id(c.corners), c.fits, c.drawn, c.maybe_drawn, c.fantasy) for c in self._cards.lying]
        if (now := (stones, cards, view, self._buildings.flat)) != self._stock_of:
            self._fit_houses(built, believed)
            self._stock_of = *now[:2], self._sheets.view, now[3]

    def _of_the_box(self, tracks: Sequence[Track]) -> list[Track]:
        """Once all the box's stones are accounted for, a faint one more is a picture on its lid, or a toy. So is
        one that has come, and that nobody misses."""
        stones = [s for s in tracks if s.is_stone and (s.proven or s.before or not s.arrived)]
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
            not self._buildings.flat and any(overlap(seen.box, s.box) > SHIFTED_IOU for s in alike)
        )

    def _fit_houses(self, built: Sequence[Track], tracks: Sequence[Track]) -> None:
        view, before, self.houses = self._sheets.view, self.houses, {}
        for name in filter(str.isdigit, self._sheets.zones):
            stones = self._buildings.stones(name, built, self._sites.cards_at(name))
            house = HouseView(stones, *self.arrivals.get(name, (0.0, ())), self.falls.last(name))
            # The same object for as long as nothing changes, which spares the referee the comparing.
            self.houses[int(name)] = before[int(name)] if before.get(int(name)) == house else house
        self.edge_on = tuple(plot for plot in self.houses if self._buildings.edge_on(str(plot)))
        if view.survey and not self._sheets.has_plots:
            self._sites.take_stock(tracks)
            self.houses = {plot: house for plot, house in self.houses.items() if plot in self._sites.seen}
        if abs((scale := self._buildings.cube_scale()) - 1) > CUBE_DRIFT:
            self._sheets.view = replace(self._sheets.view, cube_mm=view.cube_mm * scale)
