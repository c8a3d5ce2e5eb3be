"""Small random scenes to learn from, varied far beyond any one table."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.lab.simulator import room
from companion.lab.simulator.arrange import Floor, Spot, random_facade, stood
from companion.lab.simulator.decoys import decoy
from companion.lab.simulator.pieces import (
    COLOUR_FACES,
    DiceSet,
    StoneSet,
    any_sizes,
    dropped,
    pastel,
    pick,
    with_symbol,
)
from companion.lab.simulator.scene import Body, Scene, Viewpoint, lift, shift, stretch, turn
from companion.lab.simulator.stage import printed_sheet
from companion.lab.simulator.textures import hsv
from companion.layout import SHEETS
from companion.rules.box import SHAPES

CUBE_MM = 25.0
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

    def __init__(self, rng: Generator, size: int, cube_px: float, elevation: float, seamless: float = 0.4) -> None:
        self.rng, self.floor = rng, Floor()
        self.bodies: list[Body] = []
        stones = StoneSet.random(rng)
        strange = {f"hue{i}": hsv(rng.uniform(0, 360), rng.uniform(0.45, 1), rng.uniform(0.3, 0.95)) for i in range(3)}
        bare = {"wood": hsv(rng.uniform(28, 42), rng.uniform(0.25, 0.5), rng.uniform(0.7, 0.92))}
        # Sharp edges in even light leave hardly a seam: then only the outline tells a brick from two cubes.
        self.seamless = rng.random() < seamless
        bevel = float(rng.choice([0.01, 0.015, 0.025])) if self.seamless else stones.bevel
        paints = pastel(rng, stones.palette) if rng.random() < 0.15 else stones.palette
        self.stones = replace(stones, palette=paints | strange | bare, bevel=bevel)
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

    def building(self, tower: bool) -> tuple[list[Body], list[Spot]]:
        """Around the origin, and the spots of its front row. Each spot's x is where its stone's middle came to be."""
        rng = self.rng
        shapes = (
            ["cube"] * 4 + ["brick", "brick", "cylinder"]
            if tower
            else ["brick", "cube", *(pick(rng, SHAPES, SHAPE_WEIGHTS) for _ in range(6))]
        )
        colour, loyalty = ("blue", 1.0) if tower and rng.random() < 0.7 else (self.colour(), tower + rng.random())
        crooked, bodies = rng.random() ** 2 * (0.6 if self.seamless else 1), []
        front: list[Spot] = []
        for row in range(2 if rng.random() < (0.25 if tower else 0.06) else 1):
            widest = int(rng.integers(1, 5) if tower else rng.choice([2, 2, 2, 3, 3, 4]))
            widest = max(widest, math.ceil(self.stones.sizes["brick"][0]) * (not tower))
            count = int(rng.integers(3, min(13, widest * 5 + 1)) if tower else rng.integers(2, widest + 4))
            for spot in random_facade(rng, count, [*shapes, "cube"], widest, self.stones.sizes):
                stone = self.stones.stone(spot[0], colour if rng.random() < loyalty else self.colour(), spot[3:])
                placed = stood(rng, stone, spot, CUBE_MM, crooked)
                bodies.append(placed.moved(shift(-widest * CUBE_MM / 2, row * CUBE_MM * 1.15)))
                front += [] if row else [(spot[0], bodies[-1].pose[0, 3] / CUBE_MM, *spot[2:])]
        return bodies, front

    def add_building(self) -> None:
        rng = self.rng
        bodies, _ = self.building(tower=rng.random() < (0.1 if self.seamless else 0.3))
        facing = turn("z", rng.normal(0, rng.choice([12, 25, 70], p=[0.4, 0.35, 0.25])))
        if bodies:
            tallest = max(body.corners()[:, 2].max() for body in bodies)
            below = (0, min(tallest * 0.4, self.half_depth * 0.6))
            self.bodies += self.floor.place([b.moved(facing) for b in bodies], lambda: self.anywhere() * 0.88 - below)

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

    def add_dice(self, count: int, edge_mm: float, numerals: bool = False) -> None:
        rng = self.rng
        centre, spread = (self.anywhere() * 0.5, 0.4) if count < 12 and rng.random() < 0.5 else (np.zeros(2), 0.9)
        for _ in range(count):
            top = pick(rng, ("1", "2", "3")) if numerals else pick(rng, DIE_TOPS, DIE_TOP_WEIGHTS)
            any_body = top in "123456" and rng.random() < 0.2
            dice = DiceSet.random(rng, edge_mm * rng.uniform(0.9, 1.1), self.stones.palette, any_body)
            dice = dice.of_another_box(rng) if rng.random() < 0.45 else dice
            dice = replace(dice, numerals=True) if numerals else dice
            self.bodies += self.floor.place([dice.die(rng, top)], lambda: centre + self.anywhere() * spread)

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
            thing = decoy(self.rng) if self.rng.random() < 0.5 else room.clutter(self.rng, stock)
            self.bodies += self.floor.place(thing, self.anywhere, tries=3)

    def scene(self, stock: room.Stock, papers: int) -> Scene:
        rng, surface = self.rng, room.one_of(self.rng, stock.surfaces)
        ground = [room.tabletop(rng, surface, rng.uniform(200, 700))]
        for layer in range(papers):
            width, white = rng.uniform(110, 280), rng.uniform(0.85, 0.97)
            paper = room.one_of(rng, stock.papers)
            if rng.random() < 0.4:
                name = pick(rng, list(SHEETS))
                paper, width = printed_sheet(name), SHEETS[name].size[0] * rng.uniform(0.8, 1.25)
            depth = width * min(paper.shape[0] / paper.shape[1], 1.2) * rng.uniform(0.85, 1)
            sheet = room.printed(paper, width, depth, 0.2 + 0.2 * layer, white)
            ground.append(sheet.moved(shift(*self.anywhere()) @ turn("z", rng.normal(rng.choice([0, 180]), 25))))
        lighting = room.random_lighting(rng, surface, brightness=rng.uniform(0.6, 1.35))
        if self.seamless:
            lighting = room.evened(lighting, rng.uniform(0, 0.55))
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
    kind = pick(rng, ["buildings", "supply", "dice", "clutter"], [52, 26, 12, 10])
    cube_px = float(np.clip(np.exp(rng.normal(np.log(33), 0.18 if kind == "buildings" else 0.36)), 13, 75))
    crop = _Crop(rng, size, cube_px, _elevation(rng, 0.95 if kind == "buildings" else 0.55))
    crop.stones = replace(crop.stones, sizes=any_sizes(rng)) if rng.random() < 0.25 else crop.stones
    room_for = (size / cube_px) ** 2
    crop.add_clutter(stock, int(rng.integers(5, 14)) if kind == "clutter" else int(rng.poisson(0.8)))
    if kind == "buildings":
        for _ in range(int(room_for / 15) + 1):
            crop.add_building()
    if kind == "dice":
        crop.add_dice(int(rng.integers(4, 12)), rng.uniform(15, 30))
        crop.add_shown_stone()
    crop.add_supply(min(40, int(room_for * rng.uniform(0.12, 0.5))) if kind == "supply" else int(rng.integers(5)))
    if kind != "dice" and rng.random() < 0.4:  # last, so that they land between and behind the stones
        crop.add_dice(int(rng.integers(1, 5)), rng.uniform(15, 24))
    if rng.random() < (0.5 if kind == "clutter" else 0.12):
        crop.add_arm(stock)
    return crop.scene(stock, int(rng.integers(4) if kind == "buildings" else rng.integers(3) * rng.integers(2)))


def facade_scene(rng: Generator, stock: room.Stock, size: int) -> tuple[Scene, list[Spot], NDArray[np.float64]]:
    """One building in the middle, its front's spots, and the pose of that front, which is measured in cube edges."""
    crop = _Crop(rng, size, rng.uniform(28, 50), rng.uniform(38, 60), seamless=0.55)
    bodies, spots = crop.building(tower=rng.random() < 0.15)
    facing = turn("z", rng.normal(0, rng.choice([8, 22])))
    crop.bodies += crop.floor.place([body.moved(facing) for body in bodies], lambda: (0, 0)) if bodies else []
    crop.viewpoint = replace(crop.viewpoint, target=(0, 0, 1.9 * CUBE_MM), roll_deg=rng.normal(0, 3))
    for _ in range(rng.choice([0, 1, 2], p=[0.6, 0.3, 0.1])):
        colour = bodies[0].label.colour if bodies and bodies[0].label and rng.random() < 0.4 else crop.colour()
        stone = crop.stones.stone(pick(rng, SHAPES, SHAPE_WEIGHTS), colour)
        stone = dropped(rng, stone) if rng.random() < 0.5 else stone.resting()
        away = rng.uniform(-2.5, 2.5), rng.choice([-1, 1]) * rng.uniform(1.2, 3.5)
        crop.bodies += crop.floor.place([stone.moved(facing @ shift(*np.multiply(away, CUBE_MM)))], lambda: (0, 0), 1)
    if rng.random() < 0.2 and (behind := crop.building(tower=rng.random() < 0.3)[0]):
        crop.bodies += crop.floor.place(behind, lambda: rng.uniform((-4, 3), (4, 7)) * CUBE_MM)
    front = facing @ shift(0, -CUBE_MM / 2) @ stretch(CUBE_MM, CUBE_MM, CUBE_MM)
    return crop.scene(stock, int(rng.integers(1, 4))), spots, front


def reader_scene(rng: Generator, stock: room.Stock, size: int) -> Scene:
    """Many dice and a few shown stones, close up, for the face reader."""
    crop = _Crop(rng, size, rng.uniform(36, 52), max(_elevation(rng, 0.6), 27))
    for _ in range(3):
        crop.add_shown_stone()
    crop.add_clutter(stock, int(rng.poisson(2)))
    crop.add_supply(2)
    crop.add_dice(5, 18, numerals=True)
    crop.add_dice(18, 18)
    return crop.scene(stock, int(rng.integers(4)))
