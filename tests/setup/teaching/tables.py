"""Easy, well-lit tables, laid out as the lessons ask."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from companion.geometry.rects import Picture
from companion.lab.simulator import room
from companion.lab.simulator.film import shared_renderer
from companion.lab.simulator.scene import shift, turn
from companion.lab.simulator.stage import Stage
from companion.lab.simulator.textures import hsv
from companion.layout import KOBOLD, MEADOW
from companion.perception.networks import Networks
from companion.rules.box import BUILDING_COLOURS, Card, Piece

A_COLOUR = ("cube",) * 4 + ("brick",) * 3 + ("triangle",) * 2 + ("cylinder",)
WHOLE = [(colour, shape) for colour in BUILDING_COLOURS for shape in A_COLOUR] + [("blue", "cube")] * 12
HOUSE = (Piece("brick", 0, 0, 2, 1), Piece("cube", 2, 0, 1, 1), Piece("triangle", 0, 1, 2, 1))
HUES = {"red": -2, "orange": 27, "yellow": 52, "purple": 280, "blue": 215}


@cache
def networks() -> Networks:
    return Networks(threads=1)


def table(seed: int = 1, plots: int = 0, hues: dict[str, int] = HUES, light: str = "daylight") -> Stage:
    stage = Stage(seed, light, "white", plots)
    stage.take(f"sheet {KOBOLD}")
    paints = {colour: hsv(hue, 0.85, 0.65 if hue > 180 else 0.88) for colour, hue in hues.items()}
    stage.stones = replace(stage.stones, palette=stage.stones.palette | paints)
    stage.dice = replace(stage.dice, palette=stage.stones.palette)
    return stage


def bare(stage: Stage) -> Stage:
    stage.take(f"sheet {MEADOW}")
    return stage


def photo(stage: Stage) -> Picture:
    return shared_renderer().render(stage.scene()).picture


def lay_out(stage: Stage, stones: Sequence[tuple[str, str]]) -> Stage:
    spots = [(x, y) for y in range(-170, 300, 68) for x in range(-300, 310, 66) if y > 20 or x < 10]
    for index, (x, y) in zip(stage.rng.permutation(len(stones)), spots, strict=False):
        colour, shape = stones[index]
        stone = stage.stones.stone(shape, colour).moved(shift(x, y) @ turn("z", stage.rng.uniform(-35, 35)))
        stage.add(stone.resting(), "supply")
    return stage


def build(stage: Stage, pieces: Sequence[Piece] = HOUSE, plot: str = "2") -> Stage:
    for index, piece in enumerate(pieces):
        stage.stack(plot, BUILDING_COLOURS[index % 4], piece, max(p.x + p.w for p in pieces))
    return stage


def lay_painting(stage: Stage, seed: int, x: float = 0, degrees: float = 5) -> Stage:
    """A card with soft blots of colour, and no outline to read."""
    blots = np.random.default_rng(seed).uniform((30, 90, 120), (110, 190, 230), (5, 4, 3)).astype(np.uint8)
    painting = cv2.cvtColor(cv2.resize(blots, (288, 368), interpolation=cv2.INTER_CUBIC), cv2.COLOR_RGB2RGBA)
    pose = stage.poses[MEADOW] @ shift(x, 0) @ turn("z", degrees)
    stage.things["cards"] = [room.printed(painting, 72, 92, 0.9, 0.93).moved(pose)]
    return stage


@cache
def cards_photo(*cards: Card, seed: int = 1) -> Picture:
    stage = table(seed)
    stage.lay_cards(cards)
    return photo(stage)


@cache
def dice_photo(*tops: str, printed: bool = True) -> Picture:
    stage = table()
    for index, top in enumerate(tops):
        stage.add(stage.dice.die(stage.rng, top).moved(shift(*stage.spot(MEADOW, 45 * index - 45, 0))), "dice")
    return photo(stage if printed else bare(stage))


@cache
def blue_photo(symbol: bool) -> Picture:
    stage = table()
    stage.lay_blue(symbol, 0)
    return photo(stage)


@cache
def stones_photo(*lost: tuple[str, str], seed: int = 1) -> Picture:
    stones = list(WHOLE)
    for stone in lost:
        stones.remove(stone)
    return photo(lay_out(table(seed), stones))


@cache
def house_photo() -> Picture:
    return photo(lay_painting(build(table(plots=2)), 1))
