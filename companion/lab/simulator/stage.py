"""A whole table as a family would set it up, on which things can be put and taken."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.lab.simulator import room, textures
from companion.lab.simulator.arrange import Floor, stood
from companion.lab.simulator.children import Point, seats
from companion.lab.simulator.illustration import illustrated_card
from companion.lab.simulator.pieces import DiceSet, StoneSet, dropped, with_symbol
from companion.lab.simulator.scene import Body, Rgb, Scene, Viewpoint, shift, turn
from companion.lab.simulator.styles import deck_style
from companion.lab.simulator.textures import Picture, hsv
from companion.layout import KOBOLD, MEADOW, SHEETS
from companion.rules.box import BUILDING_COLOURS, Box, Card, Piece
from companion.setup.kit.raster import CARD_MM, SIGN_MM, card_picture, sheet_picture, sign_picture

SIZE = (1536, 864)
"""Smaller than a Pi's frame, but from nearer, so that a cube has as many pixels."""
LIGHTS: dict[str, tuple[Rgb, float]] = {
    "daylight": ((1.0, 1.0, 1.0), 0.95),
    "window": ((0.88, 0.96, 1.1), 0.9),
    "warm lamp": ((1.12, 0.92, 0.55), 0.8),
    "dim": ((1.05, 0.92, 0.7), 0.22),
}
SURFACES = ("oak", "checked cloth", "walnut", "white")
PLAIN_SURFACES = ("plain white", "plain oak")
"""The first is as white as a card's border, and the second nearly the colour of wooden dice."""
CARD_PAPER = 0.915
PRINT_PX_PER_MM = 3.0
SUPPLY = (-285.0, -195.0, 25.0, -25.0)
BLUE_PILE = (-340.0, 0.0, -235.0, 115.0)
MOST_ASKEW_DEG = 60
SMALL_TABLE_PLOTS = 7
LARGE_SIZE = (2304, 1296)
LARGE_SUPPLY = (-310.0, -250.0, 40.0, -20.0)
LARGE_BLUE_PILE = (-450.0, -170.0, -345.0, -20.0)


def _rgba(picture: NDArray[np.uint8]) -> Picture:
    return np.asarray(cv2.cvtColor(np.maximum(picture, 28), cv2.COLOR_BGR2RGBA), np.uint8)


def _plain_oak(rng: np.random.Generator) -> Picture:
    fibres = 1 + 0.02 * textures.clouds(rng, 512, 6, 170) + 0.015 * textures.clouds(rng, 512, 3, 12)
    return textures.opaque(fibres[..., None] * hsv(rng.uniform(32, 40), rng.uniform(0.3, 0.42), 0.82))


@cache
def printed_sheet(name: str) -> Picture:
    return _rgba(sheet_picture(name, PRINT_PX_PER_MM))


class Stage:
    """Four plots, or up to seven with a second row. More make it a whole game's table, in a Pi's full frame.
    `things` holds every group of bodies under a name."""

    def __init__(
        self, seed: int, light: str = "daylight", surface: str = "oak", plots: int = 4, sheets: bool = True
    ) -> None:
        self.seed = seed
        self.rng = rng = np.random.default_rng([seed, 2])
        self.stones = StoneSet.random(rng, rng.uniform(20, 27))
        self.dice = DiceSet.random(rng, rng.uniform(16, 20), self.stones.palette)
        self._cloth = {
            "oak": lambda: textures.wood(rng, 512, hsv(34, 0.5, 0.76)),
            "walnut": lambda: textures.wood(rng, 512, hsv(24, 0.55, 0.36)),
            "white": lambda: textures.opaque(np.full((8, 8, 3), 0.88)),
            "plain white": lambda: textures.opaque(np.full((8, 8, 3), CARD_PAPER)),
            "plain oak": lambda: _plain_oak(rng),
            "checked cloth": lambda: textures.checks(rng, 512, 8, hsv(rng.choice([3, 210]), 0.7, 0.78)),
        }[surface]()
        self._table = room.tabletop(rng, self._cloth, 450)
        self.light(light)
        elevation, roll = rng.uniform(45, 55), rng.normal(0, 1.5)
        self.viewpoint = Viewpoint((0, 45, 0), 770, elevation, 0.77 * SIZE[0], SIZE, 0, roll)
        self.things: dict[str, list[Body]] = {}
        self.poses: dict[str, NDArray[np.float64]] = {}
        self.printed, self.style = sheets, deck_style(seed)
        self.sites: dict[str, NDArray[np.float64]] = {}
        """How a building stands on its sheet, if not straight on the line."""
        self._count = 0
        self._supply, self._blue_pile = SUPPLY, BLUE_PILE
        self._spread = 1.25 if plots > SMALL_TABLE_PLOTS else 1.05
        """How much further out than usual the children sit."""
        if plots > SMALL_TABLE_PLOTS:
            self._lay_large_table(plots)
            return
        self.put_sheet(MEADOW, 180, -110, rng.normal(0, 3))
        self.put_sheet(KOBOLD, 290, 235, rng.normal(0, 5))
        for plot in range(1, plots + 1):
            x, y = (-150 + 145 * (plot - 1), 70) if plot <= 4 else (-255 + 160 * (plot - 5), 250)
            self.put_sheet(str(plot), x, y, rng.normal(0, 4))

    def _lay_large_table(self, plots: int) -> None:
        rng, self._supply, self._blue_pile = self.rng, LARGE_SUPPLY, LARGE_BLUE_PILE
        distance = rng.uniform(880, 960)
        self.viewpoint = replace(self.viewpoint, distance=distance, focal_px=0.77 * LARGE_SIZE[0], size=LARGE_SIZE)
        self.put_sheet(MEADOW, 200, -130, rng.normal(0, 3))
        self.put_sheet(KOBOLD, 460, 265, rng.normal(0, 5))
        for plot in range(plots):
            row, column = divmod(plot, 6)
            self.put_sheet(str(plot + 1), -345 - 55 * row + 138 * column, 65 + 190 * row, rng.normal(0, 5))

    def seats(self, count: int) -> list[Point]:
        return [seat * self._spread for seat in seats(count)]

    def site_of(self, sheet: str) -> NDArray[np.float64]:
        """Where the middle of the sheet's building is."""
        return np.asarray(self._site(sheet)[:2, 3])

    def set_site(self, sheet: str, degrees: float, aside_mm: float = 0, back_mm: float = 0) -> None:
        """Moves what is built there already."""
        before = self._site(sheet)
        self.sites[sheet] = shift(aside_mm, back_mm) @ turn("z", degrees)
        for key in self.on(sheet):
            self.move(key, self._site(sheet) @ np.linalg.inv(before))

    def _site(self, sheet: str) -> NDArray[np.float64]:
        return self.poses[sheet] @ shift(0, SHEETS[sheet].building_line_y or 0) @ self.sites.get(sheet, np.eye(4))

    def lay_illustrated_card(self, card: Card, x: float, y: float, degrees: float) -> None:
        """At a child's place, to stay there."""
        printed = room.printed(illustrated_card(card, self.style), *self.style.size_mm, 0.9, 0.93)
        self.things[f"card {card.id}"] = [printed.moved(shift(x, y) @ turn("z", degrees))]

    def light(self, name: str) -> None:
        self.lighting = room.random_lighting(self.rng, self._cloth, *LIGHTS[name])

    def scene(self, extra: Sequence[Body] = ()) -> Scene:
        bodies = [body for group in self.things.values() for body in group]
        return Scene([self._table, *bodies, *extra], self.lighting, self.viewpoint, 520)

    def put_sheet(self, name: str, x: float, y: float, degrees: float) -> None:
        """Moves a sheet that is there already, with what stands on it."""
        pose = shift(x, y) @ turn("z", degrees)
        for key in self.on(name):
            self.move(key, pose @ np.linalg.inv(self.poses[name]))
        self.poses[name] = pose
        if self.printed:
            self.things[f"sheet {name}"] = [
                room.printed(printed_sheet(name), *SHEETS[name].size, 0.3, 0.93).moved(pose)
            ]

    def on(self, place: str) -> list[str]:
        return [key for key, (body, *_) in self.things.items() if body.label and body.label.place == place]

    def spot(self, place: str, x: float = 0, y: float = 0) -> NDArray[np.float64]:
        return np.asarray((self.poses[place] @ (x, y, 0, 1))[:2])

    def move(self, key: str, motion: NDArray[np.float64]) -> None:
        self.things[key] = [body.moved(motion) for body in self.things[key]]

    def take(self, *keys: str) -> None:
        for key in keys:
            del self.things[key]

    def add(self, body: Body, place: str) -> str:
        self._count += 1
        self.things[key := f"thing {self._count}"] = [
            replace(body, label=body.label and replace(body.label, place=place))
        ]
        return key

    def find(self, place: str, colour: str, shape: str | None = None) -> str | None:
        labels = {key: self.things[key][0].label for key in self.on(place)}
        return next(
            (key for key, has in labels.items() if has and has.colour == colour and shape in (None, has.kind)), None
        )

    def drop(self, colour: str, shape: str, heaped: bool = False) -> str:
        """Into the supply or onto the blue pile. A stone for which there is no room lies on the others."""
        x0, y0, x1, y1 = self._blue_pile if colour == "blue" else self._supply
        stone, floor = dropped(self.rng, self.stones.stone(shape, colour)), Floor()
        for key in self.on("supply"):
            floor.claim(self.things[key][0].corners())

        def anywhere() -> NDArray[np.float64]:
            return self.rng.uniform((x0, y0), (x1, y1))

        placed = floor.place([stone], anywhere, 2 if heaped else 200)
        return self.add(placed[0] if placed else stone.resting(self.stones.cube_mm).moved(shift(*anywhere())), "supply")

    def spread_stones(self, box: Box) -> None:
        """Those that the box's cards need, in all colours, and the blue ones."""
        shapes = [piece.shape for card in box.cards for piece in card.stones]
        for index, shape in enumerate(self.rng.permutation(shapes).tolist()):
            self.drop(BUILDING_COLOURS[index % len(BUILDING_COLOURS)], shape)
        for _ in range(box.blue_stones):
            self.drop("blue", self.stones.blue_shape)

    def stack(
        self, sheet: str, colour: str, piece: Piece, width: float = 2, back: float = 0, crooked: float = 0.5
    ) -> str:
        """Builds a stone into a house that is `width` cubes wide, or `back` cubes behind it."""
        cube, spot = self.stones.cube_mm, (piece.shape, piece.x - width / 2, piece.y, piece.w, piece.h)
        stone = stood(self.rng, self.stones.stone(piece.shape, colour, (piece.w, piece.h)), spot, cube, crooked)
        return self.add(stone.moved(self._site(sheet) @ shift(0, back * cube)), sheet)

    def lay_blue(self, symbol: bool, x: float = -70, y: float = 0) -> str:
        stone = self.stones.stone(self.stones.blue_shape, "blue")
        stone = with_symbol(self.rng, stone) if symbol else stone
        return self.add(
            stone.moved(shift(*self.spot(MEADOW, x, y)) @ turn("z", self.rng.uniform(0, 90))).resting(), MEADOW
        )

    def throw(self, tops: Sequence[str]) -> list[str]:
        floor = Floor()
        for key in self.on("dice") + self.on(MEADOW):
            floor.claim(self.things[key][0].corners())

        def anywhere() -> NDArray[np.float64]:
            return self.spot(MEADOW, *self.rng.uniform((-40, -60), (80, 60)))

        return [self.add(floor.place([self.dice.die(self.rng, top)], anywhere, 200)[0], "dice") for top in tops]

    def lay_cards(self, cards: Sequence[Card | str | NDArray[np.uint8]], sheet: str = MEADOW) -> None:
        """A picture card is given by its name, or as its picture. With no cards, takes them away."""
        self.things.pop("cards", None)
        for index, card in enumerate(cards):
            if isinstance(card, Card):
                picture, size = card_picture(card, 4), CARD_MM
            else:
                picture, size = sign_picture(card, 4) if isinstance(card, str) else card, SIGN_MM
            pose = self.poses[sheet] @ shift((index - (len(cards) - 1) / 2) * 86, 0) @ turn("z", self.rng.normal(0, 4))
            self.things.setdefault("cards", []).append(room.printed(_rgba(picture), *size, 0.9, 0.93).moved(pose))
