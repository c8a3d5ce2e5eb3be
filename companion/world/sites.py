"""Finds the buildings of a bare table where they arise, and gives each a lot, as a sheet would."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from companion.rules.box import Card
from companion.world.buildings import JOINING_COST, Buildings
from companion.world.card_sight import LyingCard
from companion.world.cards import CardTracker
from companion.world.observation import Site
from companion.world.sheets import SheetTracker
from companion.world.supply import SupplyPlaces, on_table
from companion.world.tracks import Track, touching

AT_CARD_CUBES, NEAR_CARD_CUBES = 2.5, 4.0
"""Distances from a card's edge: a stone within the first is its house's, and within the second unless it is supply."""
NEIGHBOUR_CUBES, WAITING_CUBES = 1.6, 3.2
"""Distances from a building's nearest stone: to one that is part of it, and to one that waits beside it."""
APART_CUBES = 4.5
CARD_TO_HOUSE_CUBES = 3.0
"""A house usually stands this far from its card's middle, towards the middle of the table."""
PAIR_CUBES = 8.0
"""A child's first two cards lie nearer to each other. A card that lies alone from the start is the pile."""
SAME_PLACE_CUBES = 1.2


@dataclass(eq=False)
class _Lot:
    card: LyingCard | None
    at: complex


class Sites:
    def __init__(self, sheets: SheetTracker, cards: CardTracker, buildings: Buildings, supply: SupplyPlaces) -> None:
        self._sheets, self._cards, self._buildings, self._supply = sheets, cards, buildings, supply
        self._lots: dict[str, _Lot] = {}
        self._numbers = count(1)
        self._pile: LyingCard | None = None
        self.seen: dict[int, Site] = {}

    @property
    def _cube_mm(self) -> float:
        return self._sheets.view.cube_mm

    def follow_cards(self, tracks: Sequence[Track]) -> None:
        """After a card has come or gone."""
        lying = self._cards.lying
        for lot in self._lots.values():
            lot.card = lot.card if lot.card in lying else None
        if self._pile in lying and self._pile and self._paired(self._pile, [card for card in lying if not card.laid]):
            self._pile = None  # it was only found before its neighbour
        for card in lying:
            if card is self._pile or any(lot.card is card for lot in self._lots.values()):
                continue
            if self._is_pile(card, tracks):
                self._pile = card
            elif bare := self._nearest([lot for lot in self._lots.values() if not lot.card], card):
                bare.card = card
            else:
                self._open(card, self._before(card))
                self._release_strays(card, tracks)

    def behind_the_cards(self, stone: Track) -> bool:
        """On the child's side of the nearest card, where bodies are and houses seldom."""
        if not (cards := [lot.card for lot in self._lots.values() if lot.card]):
            return False
        at = on_table(stone.detection, self._sheets.view)
        card = min(cards, key=lambda card: abs(self._cards.flat(card).centre - at))
        centre = self._cards.flat(card).centre
        return ((at - centre) / (self._before(card) - centre)).real < 0

    def card_at(self, name: str) -> Card | None:
        lying = self._lots[name].card if name in self._lots else None
        return self._cards.house_of(lying) if lying else None

    def settle(self, stone: Track, tracks: Sequence[Track]) -> None:
        """Gives a stone of the building colours its lot, if it has one."""
        view, built = self._sheets.view, [track for track in tracks if track.built]
        at = on_table(stone.detection, view)
        with_supply = self._supply.near(at, view)
        stone.place = self._buildings.joined(stone, built, JOINING_COST * (1 if with_supply else 2))
        if stone.place:
            return
        to_house = {name: self._to_house(name, at, built) for name in self._lots}
        name = min(to_house, key=to_house.__getitem__, default="")
        if name and to_house[name] < NEIGHBOUR_CUBES and stone.arrived and not self._crowded(stone, at, tracks):
            stone.place = name
        elif name := min(self._lots, key=lambda name: self._distance(self._lots[name], at), default=""):
            card = self._lots[name].card
            to_card = self._cards.flat(card).beyond(at) / self._cube_mm if card else np.inf
            # Far from the house that this card has already, it begins one whose card has not been seen.
            to_card = np.inf if APART_CUBES < to_house[name] < np.inf else to_card
            if to_card < AT_CARD_CUBES and not (stone.arrived and with_supply and self._crowded(stone, at, tracks)):
                stone.place, stone.beside = name, WAITING_CUBES < to_house[name] < np.inf
            elif stone.arrived and not with_supply and (to_card < NEAR_CARD_CUBES or to_house[name] < WAITING_CUBES):
                stone.place, stone.beside = name, True
        if stone.place is None and stone.arrived and not with_supply:
            self._found_with_another(stone, at, tracks)

    def take_stock(self, tracks: Sequence[Track]) -> None:
        """After the buildings have been fitted. A lot follows its building."""
        built = {track.place for track in tracks if track.built}
        self._lots = {name: lot for name, lot in self._lots.items() if lot.card or name in built}
        self.seen = {}
        for name, lot in self._lots.items():
            foot = self._buildings.foot(name)
            if foot is not None and abs(foot - lot.at) > SAME_PLACE_CUBES * self._cube_mm:
                lot.at = foot
            self.seen[int(name)] = self._site(lot, foot)
        self._sheets.set_plots({name: lot.at for name, lot in self._lots.items()})

    def follow_camera(self) -> None:
        """After the table's coordinates have changed."""
        for name, lot in self._lots.items():
            lot.at = self._sheets.lot(name)

    def clear(self) -> None:
        """Sheets have been laid."""
        self._lots, self.seen = {}, {}

    def _site(self, lot: _Lot, foot: complex | None) -> Site:
        assert self._sheets.view.survey
        camera, card = self._sheets.view.survey.camera, lot.card
        spot = self._cards.flat(card).centre if card else foot or lot.at
        (x, y), own = camera.project([(place.real, place.imag, 0) for place in (foot or spot, spot)]).tolist()
        bearing = float(np.degrees(np.angle(complex(*own) - complex(*camera.size) / 2)) % 360)
        if card is None:
            return Site((round(x), round(y)), spot / self._cube_mm, bearing)
        return Site((round(x), round(y)), spot / self._cube_mm, bearing, True, card.fits, card.drawn, card.laid_by)

    def _open(self, card: LyingCard | None, at: complex) -> str:
        self._lots[name := str(next(self._numbers))] = _Lot(card, at)
        self._sheets.set_plots({name: lot.at for name, lot in self._lots.items()})
        return name

    def _before(self, card: LyingCard) -> complex:
        assert self._sheets.view.survey
        camera, centre = self._sheets.view.survey.camera, self._cards.flat(card).centre
        inwards = complex(*camera.locate(np.divide(camera.size, 2))) - centre
        return centre + inwards / max(abs(inwards), 1) * CARD_TO_HOUSE_CUBES * self._cube_mm

    def _is_pile(self, card: LyingCard, tracks: Sequence[Track]) -> bool:
        flat, view = self._cards.flat(card), self._sheets.view
        if self._pile:  # its top card has been taken
            return self._pile not in self._cards.lying and not self._cards.flat(self._pile).beyond(flat.centre)
        stones = [on_table(track.detection, view) for track in tracks if track.is_stone and track.in_play]
        paired = self._paired(card, self._cards.lying)
        return not (card.laid or paired or any(flat.beyond(at) < AT_CARD_CUBES * self._cube_mm for at in stones))

    def _paired(self, card: LyingCard, cards: Sequence[LyingCard]) -> bool:
        others = [self._cards.flat(other).centre for other in cards if other is not card]
        return any(abs(other - self._cards.flat(card).centre) < PAIR_CUBES * self._cube_mm for other in others)

    def _release_strays(self, card: LyingCard, tracks: Sequence[Track]) -> None:
        """Stones that were built beside a card before it was seen have gone to the next lot."""
        centre = self._cards.flat(card).centre
        for name, lot in self._lots.items():
            left = sorted((t for t in tracks if t.place == name), key=lambda track: -track.detection.box[3])
            while left:
                group = [left.pop(0)]
                for member in group:
                    group += (near := [t for t in left if touching(member.detection, t.detection)])
                    left = [track for track in left if track not in near]
                at = on_table(group[0].detection, self._sheets.view)
                if lot.card and abs(centre - at) < self._distance(lot, at):
                    for track in group:
                        track.place, track.beside = None, False

    def _nearest(self, lots: Sequence[_Lot], card: LyingCard) -> _Lot | None:
        flat = self._cards.flat(card)
        near = [lot for lot in lots if flat.beyond(lot.at) < AT_CARD_CUBES * self._cube_mm]
        return min(near, key=lambda lot: abs(lot.at - flat.centre), default=None)

    def _distance(self, lot: _Lot, at: complex) -> float:
        if lot.card:
            return abs(self._cards.flat(lot.card).centre - at)
        return abs(lot.at - at) + CARD_TO_HOUSE_CUBES / 2 * self._cube_mm

    def _to_house(self, name: str, at: complex, built: Sequence[Track]) -> float:
        places = self._buildings.ground_plan(name) if any(track.place == name for track in built) else []
        return min((abs(place - at) for place in places), default=np.inf) / self._cube_mm

    def _loose_beside(self, stone: Track, at: complex, tracks: Sequence[Track]) -> list[Track]:
        view = self._sheets.view
        loose = [t for t in tracks if t is not stone and t.is_stone and not t.place and t.detection.colour != "blue"]
        return [
            track
            for track in loose
            if abs(on_table(track.detection, view) - at) < NEIGHBOUR_CUBES * self._cube_mm
            or touching(track.detection, stone.detection, 0)
        ]

    def _crowded(self, stone: Track, at: complex, tracks: Sequence[Track]) -> bool:
        """The supply still lies there."""
        return any(not (track.arrived and track.in_play) for track in self._loose_beside(stone, at, tracks))

    def _found_with_another(self, stone: Track, at: complex, tracks: Sequence[Track]) -> None:
        """Far from any card, one stone is only put aside. Two together are a building."""
        view = self._sheets.view
        for other in self._loose_beside(stone, at, tracks):
            there = on_table(other.detection, view)
            if other.arrived and other.in_play and not self._supply.near(there, view):
                stone.place = other.place = name = self._open(None, there)
                stone.beside = other.beside = True
                if self._pile in self._cards.lying and self._pile and self._nearest([self._lots[name]], self._pile):
                    self._lots[name].card, self._pile = self._pile, None
                return
