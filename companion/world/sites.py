"""Finds the buildings of a bare table where they arise, and gives each a lot, as a sheet would."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from companion.geometry.rects import meet, overlap
from companion.rules.box import Card
from companion.world.buildings import JOINING_COST, Buildings
from companion.world.cards import CardTracker
from companion.world.lying_card import LyingCard
from companion.world.newcomers import SHIFTED_IOU
from companion.world.observation import Site
from companion.world.sheets import SheetTracker
from companion.world.supply import SupplyPlaces, on_table
from companion.world.tracks import Track, touching

AT_CARD_CUBES, NEAR_CARD_CUBES = 3.0, 4.0
"""Distances from a card's edge: a stone within the first is its house's, and within the second unless it is supply."""
NEIGHBOUR_CUBES, WAITING_CUBES = 1.6, 3.2
"""Distances from a building's nearest stone: to one that is part of it, and to one that waits beside it."""
APART_CUBES = 4.5
FURTHER_CUBES = 2.0
HEAP_STONES = 2
CARD_TO_HOUSE_CUBES = 3.0
"""A house usually stands this far from its card's middle, towards the middle of the table."""
PAIR_LENGTHS = 1.9
"""In card lengths: a child's cards lie nearer to each other. One that lies alone from the start is the pile."""
RESETTLE_CUBES = 8
"""A card that is found may be that of the stones this near to it."""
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

    def follow_cards(self, tracks: Sequence[Track]) -> list[Track]:
        """Gives each card but the pile a lot. Returns the stones that may be another lot's, now that one has a card."""
        lying, changed = self._cards.lying, list[tuple[complex, float]]()
        self._pile = self._likeliest_pile(lying, tracks)
        for lot in self._lots.values():
            if lot.card and (lot.card not in lying or lot.card is self._pile):
                changed += [(lot.at, -np.inf)] * (lot.card is self._pile)
                lot.card = None
        for card in lying:
            if card is self._pile or any(lot.card is card for lot in self._lots.values()):
                continue
            if bare := self._nearest([lot for lot in self._lots.values() if not lot.card], card):
                bare.card = card
            else:
                self._open(card, self._before(card))
            changed.append((self._cards.flat(card).centre, -np.inf if card.came_after is None else card.came_after))
        return [
            stone
            for stone in (tracks if changed else ())
            if stone.is_stone and stone.detection.colour != "blue"
            if any(
                abs(on_table(stone.detection, self._sheets.view) - at) < RESETTLE_CUBES * self._cube_mm
                and (stone.since > laid_after or not stone.place)
                for at, laid_after in changed
            )
        ]

    def place_of(self, card: LyingCard) -> str | None:
        return next((name for name, lot in self._lots.items() if lot.card is card), None)

    def cards_at(self, name: str) -> tuple[Card, ...]:
        lying = self._lots[name].card if name in self._lots else None
        return self._cards.houses_of(lying) if lying else ()

    def recall(self, card: LyingCard | None, stones: Sequence[Track]) -> None:
        """After a restart: a card and the stones that were built at it."""
        if card or stones:
            name = self._open(card, self._before(card) if card else on_table(stones[0].detection, self._sheets.view))
            for stone in stones:
                stone.place = name

    def settle(self, stone: Track, tracks: Sequence[Track]) -> None:
        """Gives a stone of the building colours its lot, if it has one."""
        if self._buildings.flat or not stone.waits:
            self._place(stone, tracks)
        if stone.waits and stone.place and not self._has_room(stone, tracks):
            stone.place, stone.beside = None, False

    def _has_room(self, stone: Track, tracks: Sequence[Track]) -> bool:
        """Only its card can say that a stone which may be laid ready belongs where it lies."""
        cards, shape = self.cards_at(stone.place or ""), stone.detection.kind
        alike = sum(track.place == stone.place and track.detection.kind == shape for track in tracks)
        return any(alike <= sum(piece.shape == shape for piece in card.stones) for card in cards)

    def _place(self, stone: Track, tracks: Sequence[Track]) -> None:
        view, built = self._sheets.view, [track for track in tracks if track.built]
        at = on_table(stone.detection, view)
        with_supply, neighbours = self._supply.near(at, view), self._neighbours(at)
        stone.place = self._buildings.joined(stone, built, JOINING_COST * (1 if with_supply else 2), neighbours)
        if stone.place:
            return
        to_house = {name: self._to_house(name, at, built) for name in self._lots}
        name = min(to_house.keys() - neighbours, key=lambda name: (to_house[name], name), default="")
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
        if stone.place is None and not stone.waits and not with_supply:
            stone.place = self._building_beneath(stone, at, tracks)
        if stone.place is None and not stone.waits:
            self._found_with_another(stone, at, tracks)

    def _building_beneath(self, stone: Track, at: complex, tracks: Sequence[Track]) -> str | None:
        """A stone high on a house seems to lie far behind it, and fits nowhere if one that carries it is misread."""
        x0, _, x1, bottom = stone.detection.box
        below = x0 + (x1 - x0) / 4, bottom, x1 - (x1 - x0) / 4, bottom + stone.detection.size / 2
        beneath = [track for track in tracks if track.built and meet(track.detection.box, below)]
        return beneath[0].place if beneath and not self._loose_beside(stone, at, tracks) else None

    def adopt(self, stone: Track, tracks: Sequence[Track]) -> None:
        """A stone that was not seen to come, and stands against a building and not in a heap, is its front row."""
        at, built = on_table(stone.detection, self._sheets.view), [track for track in tracks if track.built]
        against = [track for track in built if overlap(track.detection.box, stone.detection.box) > SHIFTED_IOU]
        if against and len(self._loose_beside(stone, at, tracks)) < HEAP_STONES:
            stone.place = against[0].place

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
        corners = tuple((round(across), round(down)) for across, down in card.corners.tolist())
        known = card.fits, card.drawn, card.laid_by, corners, card.laid, card.maybe_drawn, card.fantasy
        return Site((round(x), round(y)), spot / self._cube_mm, bearing, True, *known)

    def _open(self, card: LyingCard | None, at: complex) -> str:
        self._lots[name := str(next(self._numbers))] = _Lot(card, at)
        self._sheets.set_plots({name: lot.at for name, lot in self._lots.items()})
        return name

    def _before(self, card: LyingCard) -> complex:
        assert self._sheets.view.survey
        camera, centre = self._sheets.view.survey.camera, self._cards.flat(card).centre
        inwards = complex(*camera.locate(np.divide(camera.size, 2))) - centre
        return centre + inwards / max(abs(inwards), 1) * CARD_TO_HOUSE_CUBES * self._cube_mm

    def _likeliest_pile(self, lying: Sequence[LyingCard], tracks: Sequence[Track]) -> LyingCard | None:
        """Of the cards that nobody was seen to lay, a lone one where no child sits: near the camera."""
        flats = {card: self._cards.flat(card) for card in lying}
        built = [lot.card for name, lot in self._lots.items() if any(t.place == name and t.arrived for t in tracks)]

        def could_be(card: LyingCard) -> bool:
            flat = flats[card]
            if self._pile and not self._cards.flat(self._pile).beyond(flat.centre) and card is not self._pile:
                return True  # its top card has been taken
            reach = PAIR_LENGTHS * max(flat.w, flat.h)
            others = (other for other in lying if other is not card and not other.laid)
            lone = all(abs(flats[other].centre - flat.centre) > reach for other in others)
            return lone and card not in built and (card is self._pile or not card.laid)

        def has_house(card: LyingCard) -> bool:
            stones = (on_table(t.detection, self._sheets.view) for t in tracks if t.is_stone and t.in_play)
            return card.is_read and any(flats[card].beyond(at) < AT_CARD_CUBES * self._cube_mm for at in stones)

        candidates = [card for card in lying if could_be(card) and not (card is not self._pile and has_house(card))]
        return min(candidates, key=lambda card: (card.is_read, abs(flats[card].centre.imag)), default=None)

    def _nearest(self, lots: Sequence[_Lot], card: LyingCard) -> _Lot | None:
        flat = self._cards.flat(card)
        near = [lot for lot in lots if flat.beyond(lot.at) < AT_CARD_CUBES * self._cube_mm]
        return min(near, key=lambda lot: abs(lot.at - flat.centre), default=None)

    def _neighbours(self, at: complex) -> set[str]:
        """The lots whose card is plainly further from a place than another card, before which it lies."""
        flats = {name: self._cards.flat(lot.card) for name, lot in self._lots.items() if lot.card}
        own = min(flats.values(), key=lambda flat: abs(flat.centre - at), default=None)
        if own is None or own.beyond(at) > AT_CARD_CUBES * self._cube_mm:
            return set()
        reach = abs(own.centre - at) + FURTHER_CUBES * self._cube_mm
        return {name for name, flat in flats.items() if abs(flat.centre - at) > reach}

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
        """Far from any card, one stone is only put aside. Two that are carried to one place are a building."""
        view = self._sheets.view

        def carried(track: Track) -> bool:
            there = on_table(track.detection, view)
            pushed = track.before and abs(on_table(track.before, view) - there) < WAITING_CUBES * self._cube_mm
            return track.arrived and track.in_play and not pushed and not self._supply.near(there, view)

        for other in self._loose_beside(stone, at, tracks) if carried(stone) else ():
            if carried(other) and not other.waits and (stone.proven or other.proven):
                stone.place = other.place = name = self._open(None, on_table(other.detection, view))
                stone.beside = other.beside = True
                if self._pile and self._nearest([self._lots[name]], self._pile):
                    self._lots[name].card = self._pile
                return
