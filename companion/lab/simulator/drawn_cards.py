"""Single cards of any deck, for training the card reader."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from companion.lab.simulator import textures
from companion.lab.simulator.arrange import Size, random_facade
from companion.lab.simulator.illustration import Illustration
from companion.lab.simulator.styles import any_style
from companion.rules.box import SHAPES, USUAL_SIZES, Card, Piece

STORED_PX, PX_PER_MM = 112, 2.5
OTHER_SIZES: dict[str, tuple[Size, ...]] = {
    "brick": ((2, 0.5), (1.5, 1), (3, 1), (1, 0.5), (3, 0.5), (2.5, 1)),
    "triangle": ((1, 1), (3, 1.5), (2, 1.5), (2, 2), (1.5, 1), (1, 1.5), (3, 1)),
    "cylinder": ((1, 2), (1, 1.5), (1, 0.5)),
    "half_round": ((1, 0.5), (3, 1.5)),
    "arch": ((3, 1), (3, 1.5), (2, 1.5)),
}
SHAPE_SHARES = (0.3, 0.28, 0.15, 0.13, 0.07, 0.07)
TALLEST_CUBES = 5.5


@dataclass(frozen=True, eq=False)
class DrawnCard:
    """The `picture` is squeezed into a square, and `aspect` is its true width over its height. Each of the `stones`
    is the index of its shape, and its box in shares of the picture."""

    picture: textures.Picture
    aspect: float
    stones: list[tuple[float, ...]]


def any_house(rng: Generator) -> tuple[Piece, ...]:
    sizes: dict[str, Size] = dict(USUAL_SIZES)
    sizes |= {shape: own[rng.integers(len(own))] for shape, own in OTHER_SIZES.items() if rng.random() < 0.3}
    shapes = rng.choice(SHAPES, 12, p=SHAPE_SHARES).tolist()
    spots = random_facade(rng, int(rng.choice([2, 3, 3, 3, 4, 4, 5, 6, 8])), shapes, int(rng.integers(2, 5)), sizes)
    pieces = tuple(Piece(*spot) for spot in spots)
    return pieces if len(pieces) > 1 and max(p.y + p.h for p in pieces) <= TALLEST_CUBES else any_house(rng)


def any_card(rng: Generator) -> DrawnCard:
    """Mostly an exact side; else a free one, a bare background or a piece of cloth."""
    style, kind, stones = any_style(rng), rng.random(), list[tuple[float, ...]]()
    drawing, (width, height) = Illustration(Card(str(rng.random()), ()), style, PX_PER_MM), style.size_mm
    if kind < 0.86:
        (x, y), cube = drawing.house(house := any_house(rng))
        for p in house:
            across = (x + np.array([p.x, p.x + p.w]) * cube) / width
            down = 1 - (y + np.array([p.y + p.h, p.y]) * cube) / height
            stones.append((SHAPES.index(p.shape), across[0], down[0], across[1], down[1]))
    elif kind < 0.97:
        (drawing.fantasy if kind < 0.93 else drawing.doodle)()
    picture = drawing.finished()
    if kind > 0.98:
        side = int(rng.integers(40, 300))
        picture = textures.surface(rng)[:side, :side]
    square = cv2.resize(picture[..., 2::-1], (STORED_PX, STORED_PX), interpolation=cv2.INTER_AREA)
    return DrawnCard(np.asarray(square, np.uint8), width / height, stones)
