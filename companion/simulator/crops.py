"""Small random scenes to learn from, varied far beyond any one table."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.simulator import room
from companion.simulator.arrange import Floor, random_facade, stood
from companion.simulator.pieces import COLOUR_FACES, USUAL_SIZES, DiceSet, StoneSet, dropped, pick, with_symbol
from companion.simulator.scene import Body, Scene, Viewpoint, lift, shift, stretch, turn
from companion.simulator.textures import hsv

CUBE_MM = 25.0
SHAPES = tuple(USUAL_SIZES)
SHAPE_WEIGHTS = (3, 3, 1.4, 1.5, 1.2, 1.4)
DIE_TOPS = (*COLOUR_FACES, *"0123456", "kobold")
DIE_TOP_WEIGHTS = (1, 1, 1, 1, 1, 2, 2, 2.5, 2.5, 2.5, 2, 2, 2, 2.5)
ODD_SIZES: dict[str, list[tuple[float, float, float]]] = {
    "cube": [(1, 1, 1)],
    "brick": [(2, 0.5, 1), (3, 0.5, 1), (3, 1, 1), (4, 0.5, 1), (1.6, 1, 1), (3, 0.75, 0.75), (2, 0.75, 1.25)],
    "triangle": [(2, 1, 0.5), (1.4, 1.2, 1), (1, 1, 1), (2, 1.5, 1), (3, 1, 1)],
    "cylinder": [(1, 2, 1), (1, 1.5, 1), (0.75, 2, 1), (1.25, 2.5, 1), (1.25, 0.75, 1)],
    "half_round": [(1.25, 0.625, 1), (2, 1, 0.5), (1.5, 0.75, 1)],
    "arch": [(3, 1, 1), (2, 1, 0.5), (3, 1.5, 1)],
}


class _Crop:
    """One scene in the making."""

    def __init__(self, rng: Generator, size: int, cube_px: float, elevation: float) -> None:
        self.rng, self.floor = rng, Floor()
        self.bodies: list[Body] = []
        stones = StoneSet.random(rng)
        strange = {f"hue{i}": hsv(rng.uniform(0, 360), rng.uniform(0.45, 1), rng.uniform(0.3, 0.95)) for i in range(3)}
        bare = {"wood": hsv(rng.uniform(28, 42), rng.uniform(0.25, 0.5), rng.uniform(0.7, 0.92))}
        self.stones = replace(stones, palette=stones.palette | strange | bare)
        self.half_width = size / cube_px * CUBE_MM / 2
        self.half_depth = self.half_width / max(np.sin(np.radians(elevation)), 0.45)
        distance = max(rng.uniform(250, 1100), self.half_width * 3.2)
        roll = rng.uniform(0, 360) if elevation > 68 else rng.normal(0, 7)
        target = (0.0, 0.0, CUBE_MM * 0.6)
        aside = (rng.uniform(-0.58, 0.58), rng.uniform(-0.25, 0.25) * (elevation > 38))
        focal = cube_px * distance / CUBE_MM
        self.viewpoint = Viewpoint(target, distance, elevation, focal, (size, size), 0, roll, aside)

    def anywhere(self) -> NDArray[np.float64]:
        return self.rng.uniform(-0.95, 0.95, 2) * (self.half_width, self.half_depth)

    def colour(self) -> str:
        return pick(self.rng, [*COLOUR_FACES[:5], "hue0", "hue1", "hue2", "wood"], [3, 3, 3, 3, 3, 1, 1, 1, 0.5])

    def add_building(self) -> None:
        rng, tower = self.rng, self.rng.random() < 0.33
        shapes = (
            ["cube"] * 4 + ["brick", "brick", "cylinder"]
            if tower
            else [pick(rng, SHAPES, SHAPE_WEIGHTS) for _ in range(7)]
        )
        colour, loyalty = ("blue", 1.0) if tower and rng.random() < 0.7 else (self.colour(), tower + rng.random())
        crooked, bodies = rng.random() ** 2, []
        for row in range(2 if rng.random() < 0.1 else 1):
            widest = int(rng.integers(1 if tower else 2, 5))
            count = int(rng.integers(3, min(13, widest * 5 + 1)) if tower else rng.integers(2, widest + 5))
            for spot in random_facade(rng, count, [*shapes, "cube"], widest):
                stone = self.stones.stone(spot[0], colour if rng.random() < loyalty else self.colour(), spot[3:])
                placed = stood(rng, stone, spot, CUBE_MM, crooked)
                bodies.append(placed.moved(shift(-widest * CUBE_MM / 2, row * CUBE_MM * 1.15)))
        facing = turn("z", rng.normal(0, 18))
        if bodies:
            tallest = max(body.corners()[:, 2].max() for body in bodies)
            below = (0, min(tallest * 0.4, self.half_depth * 0.6))
            self.bodies += self.floor.place([b.moved(facing) for b in bodies], lambda: self.anywhere() * 0.8 - below)

    def loose_stone(self, colour: str, odd: bool) -> Body:
        rng, shape = self.rng, pick(self.rng, SHAPES, SHAPE_WEIGHTS)
        if not odd:
            return dropped(rng, self.stones.stone(shape, colour))
        width, height, depth = ODD_SIZES[shape][rng.integers(len(ODD_SIZES[shape]))]
        stone = self.stones.stone(shape, colour, (width, height), depth, float(rng.random() < 0.25))
        return dropped(rng, stone.moved(stretch(*[rng.uniform(0.7, 1.3)] * 3)))

    def add_supply(self, count: int) -> None:
        rng, colour = self.rng, self.colour()
        loyalty, oddness = rng.choice([0, 0.3, 1], p=[0.5, 0.3, 0.2]), rng.choice([0, 0.7], p=[0.72, 0.28])
        centre, spread = self.anywhere() * 0.5, rng.uniform(0.45, 1.1)
        for _ in range(count):
            stone = self.loose_stone(colour if rng.random() < loyalty else self.colour(), rng.random() < oddness)
            placed = self.floor.place([stone], lambda: centre + self.anywhere() * spread)
            if not placed and rng.random() < 0.08:
                heaped = stone.moved(turn("x", rng.normal(0, 15))).resting(CUBE_MM * 0.9)
                placed = [heaped.moved(shift(*centre + self.anywhere() * spread * 0.6))]
            self.bodies += placed

    def add_dice(self, count: int, edge_mm: float) -> None:
        rng = self.rng
        for _ in range(count):
            top = pick(rng, DIE_TOPS, DIE_TOP_WEIGHTS)
            any_body = top in "123456" and rng.random() < 0.2
            dice = DiceSet.random(rng, edge_mm * rng.uniform(0.9, 1.1), self.stones.palette, any_body)
            self.bodies += self.floor.place([dice.die(rng, top)], lambda: self.anywhere() * 0.9)

    def add_shown_stone(self) -> None:
        rng = self.rng
        stone = self.stones.stone(pick(rng, ["cube", "brick", "cylinder"], [3, 1, 1]), "blue")
        stone = with_symbol(rng, stone) if rng.random() < 0.6 else stone
        self.bodies += self.floor.place([stone.moved(turn("z", rng.uniform(0, 360))).resting()], self.anywhere)

    def add_arm(self, stock: room.Stock) -> None:
        rng = self.rng
        cloth = room.one_of(rng, stock.surfaces) if rng.random() < 0.35 else None
        along = rng.choice([0, rng.uniform(0, 350)])
        pose = lift(self.anywhere(), rng.uniform(25, 90)) @ turn("z", rng.uniform(0, 360)) @ shift(along, 0)
        self.bodies += [body.moved(pose) for body in room.arm(rng, cloth)]

    def add_clutter(self, stock: room.Stock, count: int) -> None:
        for _ in range(count):
            self.bodies += self.floor.place(room.clutter(self.rng, stock), self.anywhere, tries=3)

    def scene(self, stock: room.Stock, papers: int) -> Scene:
        rng, surface = self.rng, room.one_of(self.rng, stock.surfaces)
        ground = [room.tabletop(rng, surface, rng.uniform(200, 700))]
        for layer in range(papers):
            width, white = rng.uniform(110, 280), rng.uniform(0.85, 0.97)
            sheet = room.printed(room.one_of(rng, stock.papers), width, width * 0.8, 0.2 + 0.2 * layer, white)
            ground.append(sheet.moved(shift(*self.anywhere()) @ turn("z", rng.normal(0, 25))))
        lighting = room.random_lighting(rng, surface, brightness=rng.uniform(0.6, 1.35))
        return Scene(ground + self.bodies, lighting, self.viewpoint, self.half_depth * 1.6 + 40)


def _elevation(rng: Generator, usual: float) -> float:
    return float(
        rng.uniform(36, 60)
        if rng.random() < usual
        else rng.uniform(15, 36)
        if rng.random() < 0.15
        else rng.uniform(60, 90)
    )


def detector_scene(rng: Generator, stock: room.Stock, size: int) -> Scene:
    """Buildings, a supply, dice or just clutter, at a cube edge of 13 to 75 px."""
    kind = pick(rng, ["buildings", "supply", "dice", "clutter"], [50, 32, 9, 9])
    cube_px = float(np.clip(np.exp(rng.normal(np.log(31), 0.2 if kind == "buildings" else 0.36)), 13, 75))
    crop = _Crop(rng, size, cube_px, _elevation(rng, 0.95 if kind == "buildings" else 0.55))
    room_for = (size / cube_px) ** 2
    crop.add_clutter(stock, int(rng.integers(5, 14)) if kind == "clutter" else int(rng.poisson(0.5)))
    if kind == "buildings":
        for _ in range(int(room_for / 15) + 1):
            crop.add_building()
    if kind == "dice":
        crop.add_dice(int(rng.integers(3, 10)), rng.uniform(15, 30))
        crop.add_shown_stone()
    elif rng.random() < 0.25:
        crop.add_dice(int(rng.integers(1, 4)), rng.uniform(15, 24))
    crop.add_supply(min(40, int(room_for * rng.uniform(0.12, 0.5))) if kind == "supply" else int(rng.integers(4)))
    if rng.random() < (0.5 if kind == "clutter" else 0.12):
        crop.add_arm(stock)
    return crop.scene(stock, int(rng.integers(4) if kind == "buildings" else rng.integers(3) * rng.integers(2)))


def reader_scene(rng: Generator, stock: room.Stock, size: int) -> Scene:
    """Many dice and a few shown stones, close up, for the face reader."""
    crop = _Crop(rng, size, rng.uniform(36, 52), max(_elevation(rng, 0.6), 27))
    for _ in range(3):
        crop.add_shown_stone()
    crop.add_clutter(stock, int(rng.poisson(2)))
    crop.add_supply(2)
    crop.add_dice(20, 18)
    return crop.scene(stock, int(rng.integers(4)))
