"""What the world model makes of the children's doings, with its misses."""

import random
from cmath import rect
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from math import inf, radians
from typing import Any

from companion.perception.cards import Drawing
from companion.rules.box import BUILDING_COLOURS, PLOT_COUNT, SHAPES, Box, Card, Piece, Stock
from companion.rules.houses import Stone
from companion.rules.state import Kind
from companion.world.observation import SECTORS, Arm, Die, HouseView, MeadowView, Observation, Site, TowerView

# The pipeline's lasting misses, each as a share of the things that it names. No later frame puts them right.
ROLL_UNSEEN = 0.01
DIE_UNREADABLE = 0.01
ARM_UNKNOWN = 0.15  # half of these show no arm, and half a second child's too
ARM_MISTAKEN = 0.01
CARD_UNREAD = 0.02
STONE_LATE, LATE_S = 0.02, 10.0
STONE_UNSEEN = 0.005
STONE_IMAGINED = 0.005  # one that was there all along, or lies by the house, seems to come
SHAPE_MISREAD, COLOUR_UNCLEAR = 0.01, 0.1
TOWER_STONE_ONLY_COUNTED = 0.05
TOWER_STONE_UNSEEN = 0.02
UNDERSIDE_UNREAD = 0.02
LOOSE_STONE_UNSEEN = 0.02

SITS_IN_VIEW = 0.7
BEARING_NOISE_DEG, SLEEVE_NOISE = 8.0, 0.015
"""Standard deviations of one child's arm from reach to reach."""
RADIUS_CUBES = 16
"""From the table's middle to the first cards."""

PLOTS = range(1, PLOT_COUNT + 1)
SHEETS = ("meadow", "kobold", *map(str, PLOTS))
Houses = Mapping[int, Sequence["Built"]]


@dataclass(frozen=True, eq=False)
class Built:
    """A stone on a plot, and how and from when the camera sees it. The dice did not allow a `slip`."""

    stone: Stone
    read_as: Stone
    seen_from: float
    slip: bool = False


def presence(bearings: Iterable[float]) -> tuple[float, ...]:
    """The picture's rim with a body at each bearing."""
    sectors = {(int(bearing / 360 * SECTORS) + step) % SECTORS for bearing in bearings for step in (-1, 0, 1)}
    return tuple(0.8 * (sector in sectors) for sector in range(SECTORS))


def site(bearing: float, radius: float = RADIUS_CUBES, **card: Any) -> Site:
    point = rect(radius, radians(bearing))
    return Site((round(1150 + 45 * point.real), round(650 + 30 * point.imag)), point.conjugate(), bearing % 360, **card)


class Camera:
    """Over sheets. It has its own chance, so a rate changes no game."""

    def __init__(self, seed: int, players: int, box: Box) -> None:
        self.rng = rng = random.Random(f"camera {seed}")
        first, gap = rng.uniform(0, 360), 300 / players
        self.seats = {
            player: Arm(first + gap * player + rng.uniform(-8, 8), tuple(rng.uniform(0.2, 0.45) for _ in range(3)))
            for player in range(1, players + 1)
        }
        self.in_view = [player for player in self.seats if self.chance(SITS_IN_VIEW)]
        self.houses = dict.fromkeys(PLOTS, HouseView((), 0.0))
        self.arrivals: dict[int, list[tuple[Built, tuple[Arm, ...]]]] = {plot: [] for plot in PLOTS}
        self.ghosts: dict[int, Stone] = {}
        """What passes for a stone of a house for a while."""
        self.tower, self.overlooked, self.serials = TowerView(0, 0), Counter[Kind](), count()
        self.dice: tuple[Die, ...] = ()
        self.undersides: tuple[str, ...] = ()
        self.cards: tuple[Drawing, ...] = ()
        self.unread_cards = {card.id for card in box.cards if self.chance(CARD_UNREAD)}
        self.lifted_by: tuple[Arm, ...] = ()
        self.supply: tuple[Stock, ...] = ()
        self.lifted_at = self.supply_changed_at = 0.0

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def arm(self, player: int) -> Arm:
        seat, noise = self.seats[player], self.rng.gauss
        return Arm(noise(seat.bearing, BEARING_NOISE_DEG) % 360, tuple(noise(v, SLEEVE_NOISE) for v in seat.sleeve))

    def arms(self, player: int) -> tuple[Arm, ...]:
        other = self.rng.choice([seat for seat in self.seats if seat != player])
        if self.chance(ARM_UNKNOWN):
            both = self.arm(player), self.arm(other)
            return self.rng.choice([(), both, (), both[::-1]])
        return (self.arm(other if self.chance(ARM_MISTAKEN) else player),)

    def die(self, top: str, arms: tuple[Arm, ...]) -> Die:
        read_as = "unsure" if self.chance(DIE_UNREADABLE) else top
        return Die(next(self.serials), read_as, 9 * self.rng.random(), 6 * self.rng.random(), arms=arms)

    def laid_loose(self, kinds: Iterable[Kind]) -> None:
        self.overlooked += Counter(kind for kind in kinds if self.chance(LOOSE_STONE_UNSEEN))

    def taken(self, kind: Kind, out_of: int) -> None:
        self.overlooked[kind] -= self.chance(self.overlooked[kind] / out_of)

    def built(self, t: float, plot: int, stone: Stone, player: int, slip: bool) -> Built:
        read_as = replace(stone, colour_clear=not self.chance(COLOUR_UNCLEAR))
        if self.chance(SHAPE_MISREAD):
            shape = self.rng.choice([shape for shape in SHAPES if shape != stone.piece.shape])
            read_as = replace(read_as, piece=replace(stone.piece, shape=shape), clear=self.chance(0.5), certain=False)
        if self.chance(STONE_UNSEEN):
            return Built(stone, read_as, inf, slip)
        late = self.chance(STONE_LATE)
        built = Built(stone, read_as, t + LATE_S * late, slip)
        if not late or self.chance(0.5):  # otherwise it is only noticed, and not seen to come
            self.arrivals[plot].append((built, () if late else self.arms(player)))
        return built

    def imagined(self, t: float, plot: int, player: int) -> Built | None:
        if not self.chance(STONE_IMAGINED):
            return None
        stone = Stone(self.rng.choice(BUILDING_COLOURS), Piece("cube", 3, 0, 1, 1), certain=self.chance(0.5))
        self.ghosts, self.houses[plot] = {plot: stone}, replace(self.houses[plot], arrived_at=t, arms=self.arms(player))
        return Built(stone, stone, t)

    def tower_grew(self) -> None:
        if self.chance(TOWER_STONE_ONLY_COUNTED):
            self.tower = replace(self.tower, count=self.tower.count + 1)
        elif not self.chance(TOWER_STONE_UNSEEN):
            self.tower = replace(self.tower, count=self.tower.count + 1, touches=self.tower.touches + 1)

    def restart(self, houses: Houses) -> None:
        """A new observer has seen nothing arrive."""
        self.dice = tuple(replace(die, arrived=False, tumbled=False, arms=()) for die in self.dice)
        self.houses, self.arrivals = dict.fromkeys(houses, HouseView((), 0.0)), {plot: [] for plot in PLOTS}
        self.tower, self.lifted_by = TowerView(self.tower.count, 0), ()

    def observe(
        self, t: float, houses: Houses, loose: Counter[Kind], away: int | None, covered: tuple[int, ...]
    ) -> Observation:
        for plot in houses.keys() - covered:
            view = self.houses[plot]
            for built, arms in [arrival for arrival in self.arrivals[plot] if arrival[0].seen_from <= t]:
                self.arrivals[plot].remove((built, arms))
                view = replace(view, arrived_at=t + 0.1, arms=arms) if built in houses[plot] else view
            stones = tuple(built.read_as for built in houses[plot] if built.seen_from <= t)
            stones += (self.ghosts[plot],) if plot in self.ghosts else ()
            self.houses[plot] = view if stones == view.stones else replace(view, stones=stones)
        supply = tuple(Stock(*kind, number) for kind, number in sorted((loose - self.overlooked).items()))
        if supply != self.supply:
            self.supply, self.supply_changed_at = supply, t
        return Observation(
            t,
            SHEETS,
            last_motion=t,
            dice=self.dice,
            meadow=MeadowView(self.undersides),
            cards={"meadow": self.cards},
            houses=dict(self.houses),
            tower=self.tower,
            supply=self.supply,
            covered=covered,
            presence=presence(self.seats[player].bearing % 360 for player in self.in_view if player != away),
            lifted_by=self.lifted_by,
            lifted_at=self.lifted_at,
            supply_changed_at=self.supply_changed_at,
        )

    def flickering(self, seen: Observation) -> Observation:
        """Misreadings that the next frame puts right."""
        dice = tuple(replace(die, top="unsure") if self.chance(0.1) else die for die in seen.dice)
        house = seen.houses.get(plot := self.rng.choice(PLOTS))
        short = {plot: replace(house, stones=house.stones[:-1])} if house else {}
        return replace(seen, dice=dice, houses=seen.houses | short)


class BareCamera(Camera):
    def __init__(self, seed: int, players: int, box: Box) -> None:
        super().__init__(seed, players, box)
        self.sites: dict[int, Site] = {}
        self._recognised: dict[int, tuple[str, float]] = {}

    def card_laid(self, t: float, plot: int, bearing: float, radius: float, card: Card | None, player: int) -> None:
        self.sites[plot] = site(bearing, radius, has_card=True, laid=True, laid_by=self.arms(player))
        if card and card.id not in self.unread_cards:
            self._recognised[plot] = card.id, t + self.rng.choice([0, 0, 1, 6])

    def restart(self, houses: Houses) -> None:
        super().restart(houses)
        self.sites = {plot: replace(old, laid=False, laid_by=()) for plot, old in self.sites.items()}

    def observe(
        self, t: float, houses: Houses, loose: Counter[Kind], away: int | None, covered: tuple[int, ...]
    ) -> Observation:
        seen = super().observe(t, houses, loose, away, covered)
        known = {plot: (card,) for plot, (card, since) in self._recognised.items() if since <= t}
        sites = {plot: replace(laid, fits=known.get(plot, ())) for plot, laid in self.sites.items()}
        views = {plot: seen.houses.get(plot, HouseView((), 0.0)) for plot in sites}
        return replace(seen, sheets=(), cards={}, sites=sites, houses=views)
