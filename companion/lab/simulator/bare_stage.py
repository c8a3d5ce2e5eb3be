"""A table with the box alone: cards lie at the children's places, and everything else finds room where it can."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle

import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.lab.simulator import household, meshes, room, textures
from companion.lab.simulator.arrange import Floor
from companion.lab.simulator.children import SEAT_RADII_MM, TABLE_CENTRE, Point
from companion.lab.simulator.illustration import fantasy_side, illustrated_card
from companion.lab.simulator.lens import bent_pixel
from companion.lab.simulator.pieces import dropped, with_symbol
from companion.lab.simulator.scene import Body, lift, shift, stretch, turn
from companion.lab.simulator.stage import LARGE_SIZE, MOST_ASKEW_DEG, SIZE, Stage
from companion.lab.simulator.styles import deck_style, paled
from companion.layout import KOBOLD, MEADOW
from companion.rules.box import Card

Pose = NDArray[np.float64]

SEAT_SPREAD = 1.14
TABLE_RADII_MM = SEAT_RADII_MM * SEAT_SPREAD - 70
SUPPLY = (-270.0, -150.0, 100.0, 35.0)
BLUE_PILE = (165.0, -45.0, 255.0, 95.0)
PILE = (255.0, -145.0)
OPEN_AREA = (-190.0, 70.0, 190.0, 260.0)
"""For the dice, the tower and a blue stone that is turned over. Half of the tables mirror all of these."""
HEAP = (-120.0, -30.0, 120.0, 110.0)
HEAP_BLUE_PILE = (195.0, -20.0, 275.0, 110.0)
ROUND_THE_HEAP = (-260.0, -170.0, 260.0, 300.0)
"""These three take the place of the supply, the blue pile and the open area when the stones lie in the middle."""
LENSES = {"usual": (0.77, 1.0), "wide": (0.56, 0.86), "narrow": (1.0, 1.28)}
"""The focal length in picture widths, and how far off the camera stands, as a share of its usual distance."""
CARD_FROM_SEAT_MM = 238
CARD_GAP_MM = 38
SITE_MM = 80
"""The side of the square that a building needs."""
HOUSE_MM = 90
"""The height up to which a building is in the picture."""
BESIDE_PROB = 0.25
"""That a child builds to the left or right of a card, and not beyond it."""
CARD_THICKNESS_MM = 0.9
FOOT_BOX_CUBES = 1.9
"""How far a building's true box reaches from the middle of its foot."""
TRIES = 3000


class TableFull(ValueError):
    pass


@dataclass(frozen=True, eq=False)
class Place:
    """Where a card lies, and the middle of its building."""

    card: Pose
    site: Point


def _oblong(width: float, depth: float, pose: Pose) -> Point:
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width / 2, depth / 2)
    return np.asarray(corners @ pose[:2, :2].T + pose[:2, 3])


def _square(middle: ArrayLike, side: float) -> Point:
    return _oblong(side, side, lift(middle, 0))


class BareStage(Stage):
    """Plots are numbered from 1 as cards are laid. MEADOW is where the dice landed last, KOBOLD the tower's place.

    The children sit clockwise. With `first_seat` 0, the first of them is the leftmost. With `heap`, the supply is a
    tight heap in the middle, and the tower stands just behind it.
    """

    def __init__(
        self,
        seed: int,
        light: str = "daylight",
        surface: str = "oak",
        children: int = 2,
        side: str = "exact",
        style: str | int | None = None,
        size: tuple[int, int] = SIZE,
        first_seat: int = 0,
        card_from_seat_mm: float = CARD_FROM_SEAT_MM,
        *,
        lens: str = "usual",
        pale_cards: bool = False,
        other_box: bool = False,
        heap: bool = False,
        barrel: float = 0,
    ) -> None:
        super().__init__(seed, light, surface, plots=0, sheets=False)
        rng, self.side, self.style = self.rng, side, deck_style(seed if style is None else style)
        self.stones, self.dice = (
            replace(self.stones, cube_mm=rng.uniform(22.5, 25)),
            replace(self.dice, edge_mm=rng.uniform(16.5, 19)),
        )
        self.barrel = barrel
        if pale_cards:
            self.style = paled(self.style)
        if other_box:
            maker = np.random.default_rng([seed, 11])
            self.stones, self.dice = self.stones.of_another_box(maker), self.dice.of_another_box(maker)
            self.dice = replace(self.dice, palette=self.stones.palette)
            width, height = np.multiply(self.style.size_mm, maker.uniform(0.72, 1.2)).round().tolist()
            self.style = replace(self.style, size_mm=(width, height))
        focal, further = LENSES[lens]
        distance, ahead = (rng.uniform(860, 920), 100) if size[0] >= LARGE_SIZE[0] else (820, 85)
        self.viewpoint = replace(
            self.viewpoint, target=(0, ahead, 0), distance=distance * further, focal_px=focal * size[0], size=size
        )
        self._card_from_seat_mm = card_from_seat_mm
        self._furnish()
        self._mirror = int(rng.choice([-1, 1]))
        self._supply, self._blue_pile = map(self._mirrored, (HEAP, HEAP_BLUE_PILE) if heap else (SUPPLY, BLUE_PILE))
        self._heap, self._open_area = heap, ROUND_THE_HEAP if heap else OPEN_AREA
        self.pile_spot = np.multiply(PILE, (self._mirror, 1))
        self.pile: list[Card] = []
        self._seats = np.roll(self._random_seats(children), -first_seat, axis=0)
        self._kept_free = [_square(self.pile_spot, 105)]
        for x0, y0, x1, y1 in (self._supply, self._blue_pile):
            self._kept_free.append(_oblong(x1 - x0 + 50, y1 - y0 + 50, shift((x0 + x1) / 2, (y0 + y1) / 2)))
        if heap:
            self._keep_for_tower(np.array([rng.uniform(-40, 40), HEAP[3] + 70]))
        self._first_places = [
            [self._keep_place(self._first_place(seat, hand)) for hand in (-1, 1)] for seat in self._seats
        ]
        self._laid = 0
        if not heap:
            self._keep_for_tower(self._free_spot(SITE_MM + 50))
        self.set_site(KOBOLD, self._askew())
        self.choose_dice_area()
        self._dice_area = _square(self.spot(MEADOW), 150)

    @property
    def children(self) -> int:
        return len(self._seats)

    def seats(self, count: int) -> list[Point]:
        return list(self._seats[:count])

    def resize(self, size: tuple[int, int]) -> None:
        """The same view in more or fewer pixels. Call it before filming."""
        view = self.viewpoint
        self.viewpoint = replace(view, size=size, focal_px=view.focal_px * size[0] / view.size[0])

    def take(self, *keys: str) -> None:
        super().take(*keys)
        if self._heap:
            self._let_heap_sink()

    def put_pile(self, cards: Sequence[Card], side: str | None = None) -> None:
        """The last card lies on top, with that side up: unless told, the one that is not played."""
        self.pile, side = list(cards), side or ("free" if self.side == "exact" else "exact")
        degrees = self.rng.uniform(-25, 25)
        for level, card in enumerate(cards):
            pose = lift(self.pile_spot + self.rng.normal(0, 0.8, 2), level * CARD_THICKNESS_MM)
            pose = pose @ turn("z", degrees + self.rng.normal(0, 1.5))
            self.things[f"pile {card.id}"] = [self._card_body(card, side).moved(pose)]

    def draw(self, card: Card) -> None:
        """Takes the card out of the pile."""
        self.pile.remove(card)
        self.take(f"pile {card.id}")

    def next_place(self, child: int) -> Place:
        """One of the two before that child, and then the nearest that has room. Children count from 0."""
        if self._first_places[child]:
            return self._first_places[child].pop(0)
        return self._keep_place(self._later_place(self._seats[child]))

    def lay_at(self, card: Card, place: Place, degrees: float | None = None) -> int:
        """Returns the plot of the card's building, which will stand so many degrees askew to the camera."""
        self._laid += 1
        self.things[f"card {card.id}"] = [self._card_body(card, self.side).moved(place.card)]
        self.poses[str(self._laid)] = self._facing_camera(place.site)
        self.set_site(str(self._laid), self._askew() if degrees is None else degrees)
        return self._laid

    def foot_px(self, plot: int | str) -> Point:
        """The middle of a building's foot in the picture."""
        straight = self.viewpoint.project([np.append(self.site_of(str(plot)), 0)])[0]
        return bent_pixel(straight, self.viewpoint.size, self.barrel)

    def foot_box(self, plot: int | str) -> list[int]:
        """The pixels within which a building's place counts as right."""
        reach = FOOT_BOX_CUBES * self.stones.cube_mm * self.viewpoint.focal_px / self.viewpoint.distance
        return [round(edge + side * reach) for side in (-1, 1) for edge in self.foot_px(plot)]

    def choose_dice_area(self) -> None:
        self.poses[MEADOW] = lift(self._free_spot(110, 70, 40), 0)

    def spot_near(self, point: ArrayLike, *sides: float) -> Point:
        """The middle of a free square in view, with the first of these sides that fits near that point."""
        return self._free_spot(*sides, where=self._widening(point, 25, 130))

    def before(self, child: int, mm: float) -> Point:
        """So far from the child's seat towards the middle."""
        way = TABLE_CENTRE - self._seats[child]
        return np.asarray(self._seats[child] + way * mm / np.linalg.norm(way))

    def keep_spot(self, side: float, near: ArrayLike, hanging_over: bool = False) -> Point:
        """Returns the middle of a square that cards and dice now stay off. With `hanging_over`, only that middle
        need be on the table and in view."""
        floor, where = self._floor([*self._kept_free, self._dice_area]), self._widening(near, 30, 400, TRIES)
        for _ in range(TRIES):
            square = _square(spot := where(), side)
            if floor.is_free(square) and self._in_view(_square(spot, 1) if hanging_over else square):
                self._kept_free.append(square)
                return spot
        raise TableFull("The table has no free place left. Put fewer things on it.")

    def release_spot(self, spot: Point) -> None:
        self._kept_free = [outline for outline in self._kept_free if not np.allclose(outline.mean(axis=0), spot)]

    def scatter(self, keys: Sequence[str]) -> None:
        """The stones fall, mostly to one side, and lie there: on cards too, but not on other stones."""
        stones, floor = {key: self.things.pop(key)[0] for key in keys}, Floor()
        for body, *_ in self.things.values():
            if body.label:
                floor.take(body.corners())
        foot, push = np.mean([stone.pose[:2, 3] for stone in stones.values()], axis=0), self.rng.normal(0, 0.6, 2)
        for key, stone in stones.items():
            lying = dropped(self.rng, stone.moved(shift(*-stone.pose[:3, 3]))).resting(CARD_THICKNESS_MM)
            where = self._widening(foot + push * stone.pose[2, 3], 18, 90)
            self.things[key] = floor.place([lying], where, TRIES // 10) or [lying.moved(lift(foot, 0))]

    def throw(self, tops: Sequence[str]) -> list[str]:
        def near() -> Point:
            return np.asarray(self.spot(MEADOW) + self.rng.normal(0, (48, 34)))

        return [
            self.add(self.dice.die(self.rng, top).moved(lift(self._free_spot(36, where=near), 0)), "dice")
            for top in tops
        ]

    def spot_for_blue(self, child: int) -> Point:
        """Returns a spot beside the blue pile, beside the tower, or on the way to that child."""
        x0, y0, x1, y1 = self._blue_pile
        starts = [np.array([x0 + x1, y0 + y1]) / 2, self.site_of(KOBOLD), (self._seats[child] + TABLE_CENTRE) / 2]
        start = starts[self.rng.integers(len(starts))]
        return self._free_spot(55, where=lambda: np.asarray(start + self.rng.normal(0, 90, 2)))

    def turn_over_blue(self, symbol: bool, spot: ArrayLike) -> str:
        stone = self.stones.stone(self.stones.blue_shape, "blue")
        stone = with_symbol(self.rng, stone) if symbol else stone
        return self.add(stone.moved(lift(spot, 0) @ turn("z", self.rng.uniform(0, 90))).resting(), MEADOW)

    def put_toy(self, spot: ArrayLike | None = None) -> None:
        """A duck or a car in one of the stones' colours."""
        rng = self.rng
        palette = self.stones.palette
        paint = palette[str(rng.choice(["red", "yellow", "blue"]))]
        duck, car = household.duck(paint, palette["orange"]), household.car(paint)
        if spot is None:
            spot = self._free_spot(90, where=lambda: rng.uniform((-420, -180), (420, 480)), avoid=[self._dice_area])
        self._kept_free.append(_square(spot, 75))
        pose = lift(spot, 0) @ turn("z", rng.uniform(0, 360))
        self.things["toy"] = [body.moved(pose) for body in (duck if rng.random() < 0.5 else car)]

    def _keep_for_tower(self, spot: Point) -> None:
        self.poses[KOBOLD] = self._facing_camera(spot)
        self._kept_free.append(_square(spot, SITE_MM + 30))

    def _let_heap_sink(self) -> None:
        """A stone that lay on others comes down once they are gone."""
        floor = Floor()
        for key in sorted(self.on("supply"), key=lambda key: self.things[key][0].corners()[:, 2].min()):
            corners = self.things[key][0].corners()
            if floor.claim(corners) and corners[:, 2].min() > 1:
                self.things[key] = [self.things[key][0].resting()]

    def _widening(self, middle: ArrayLike, least: float, most: float, tries: int = TRIES // 10) -> Callable[[], Point]:
        """Suggests spots ever further from the middle, and begins again after so many tries."""
        spreads = cycle(np.linspace(least, most, tries))
        return lambda: self.rng.normal(np.asarray(middle, float), next(spreads))

    def _site(self, sheet: str) -> Pose:
        return self.poses[sheet] @ self.sites.get(sheet, np.eye(4))

    def _furnish(self) -> None:
        """An oval table on a carpet."""
        across, deep = 2 * TABLE_RADII_MM
        board = meshes.lathe(((0, 0), (0.5, 0), (0.5, 1), (0.499, 1), (0, 1)), 64)
        cloth = replace(self._table.material, repeat=across / 450)
        carpet = textures.opaque(
            (0.4 + 0.04 * textures.clouds(self.rng, 128, 64, 64))[..., None] * self.rng.uniform(0.8, 1.1, 3)
        )
        self._table = room.tabletop(self.rng, carpet, 400).moved(shift(0, 0, -300))
        self.things["table"] = [Body(board, cloth, lift(TABLE_CENTRE, -20) @ stretch(across, deep, 20), None, False)]

    def _mirrored(self, area: tuple[float, float, float, float]) -> tuple[float, float, float, float]:
        x0, y0, x1, y1 = area
        return area if self._mirror > 0 else (-x1, y0, -x0, y1)

    def _random_seats(self, count: int) -> Point:
        """Nobody sits where the camera stands."""
        slots = np.linspace(188, -8, max(count, 4))
        angles = np.radians(
            -np.sort(-self.rng.choice(slots, count, replace=False))
            + self.rng.uniform(-1, 1, count) * (2 if count > 4 else 8)
        )
        return np.asarray(
            TABLE_CENTRE + SEAT_SPREAD * SEAT_RADII_MM * np.column_stack([np.cos(angles), np.sin(angles)])
        )

    def _facing_camera(self, spot: Point) -> Pose:
        x, y = spot - self.viewpoint.pose()[:2, 3]
        return lift(spot, 0) @ turn("z", np.degrees(np.arctan2(-x, y)))

    def _askew(self) -> float:
        return float(self.rng.uniform(-1, 1) * MOST_ASKEW_DEG * self.rng.choice([0.4, 1]))

    def _card_body(self, card: Card, side: str) -> Body:
        picture = (illustrated_card if side == "exact" else fantasy_side)(card, self.style)
        return room.printed(picture, *self.style.size_mm, CARD_THICKNESS_MM, 0.93)

    def _place(self, seat: Point, aside: float, ahead: float, hand: int) -> Place:
        """So far to the child's right and towards the middle. `hand` is the side on which the child may build."""
        x, y = TABLE_CENTRE - seat
        width, depth = self.style.size_mm
        card = lift(seat, 0) @ turn("z", np.degrees(np.arctan2(-x, y))) @ shift(aside, ahead)
        card = card @ shift(*self.rng.normal(0, 4, 2)) @ turn("z", self.rng.normal(0, 9))
        site = np.array([self.rng.normal(0, 7), (depth + SITE_MM) / 2 + self.rng.uniform(0, 8)])
        if self.rng.random() < BESIDE_PROB:
            site = np.array([hand * ((width + SITE_MM) / 2 + self.rng.uniform(0, 8)), self.rng.uniform(0, 25)])
        return Place(card, (card @ (*site, 0, 1))[:2])

    def _first_place(self, seat: Point, hand: int) -> Iterator[Place]:
        aside = hand * (self.style.size_mm[0] + CARD_GAP_MM) / 2
        for tried in range(TRIES):
            aside_by, ahead_by = self.rng.normal(0, tried / 10, 2)
            yield self._place(seat, aside + aside_by, self._card_from_seat_mm + ahead_by, hand)

    def _later_place(self, seat: Point) -> Iterator[Place]:
        dice = self._floor([self._dice_area], with_things=False)
        for tried in range(TRIES):
            aside, ahead = self.rng.uniform((-1, -0.15), (1, 0.3 + tried / TRIES)) * (170 + tried / 5)
            place = self._place(seat, aside, self._card_from_seat_mm + ahead, int(self.rng.choice([-1, 1])))
            if all(dice.is_free(outline) for outline in self._outlines(place)):
                yield place

    def _outlines(self, place: Place) -> list[Point]:
        width, depth = self.style.size_mm
        return [_oblong(width + 10, depth + 10, place.card), _square(place.site, SITE_MM)]

    def _keep_place(self, places: Iterator[Place]) -> Place:
        floor = self._floor(self._kept_free)
        for place in places:
            card, site = self._outlines(place)
            if floor.is_free(card) and floor.is_free(site) and self._in_view(card) and self._in_view(site, HOUSE_MM):
                self._kept_free += [card, site]
                return place
        raise TableFull("The table has no room for another card. Lay fewer.")

    def _floor(self, outlines: Sequence[Point], with_things: bool = True) -> Floor:
        """What is taken: those outlines, each stone and die, and what a stone hides from the camera."""
        floor, eye = Floor(), self.viewpoint.pose()[:3, 3]
        for outline in outlines:
            floor.take(outline)
        for body, *_ in self.things.values() if with_things else ():
            if body.label:
                corners = body.corners()
                floor.take(np.vstack([corners, eye + (corners - eye) * eye[2] / (eye[2] - corners[:, 2:])]))
        return floor

    def _in_view(self, outline: Point, height: float = 0) -> bool:
        corners = np.vstack([np.insert(outline, 2, z, axis=1) for z in (0, height)])
        shares = self.viewpoint.project(corners) / self.viewpoint.size
        on_table = np.linalg.norm((outline - TABLE_CENTRE) / TABLE_RADII_MM, axis=1) < 1
        return bool(on_table.all() and (np.abs(shares - 0.5) < 0.49).all())

    def _free_spot(self, *sides: float, where: Callable[[], Point] | None = None, avoid: Sequence[Point] = ()) -> Point:
        """The middle of a free square with the first of these sides that fits; unless told, in the open area."""
        floor = self._floor([*self._kept_free, *avoid])
        for side in (*sides, 25):
            for _ in range(TRIES // 10):
                spot = where() if where else self.rng.uniform(self._open_area[:2], self._open_area[2:])
                if floor.is_free(_square(spot, side)) and self._in_view(_square(spot, side)):
                    return spot
        raise TableFull("The table has no free place left. Put fewer things on it.")
