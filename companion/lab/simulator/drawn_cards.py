"""Single cards of any deck, for training the card reader."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from companion.lab.simulator import textures
from companion.lab.simulator.arrange import Size, random_facade
from companion.lab.simulator.illustration import Illustration
from companion.lab.simulator.pieces import any_sizes
from companion.lab.simulator.styles import any_style
from companion.rules.box import SHAPES, Card, Piece
from companion.rules.houses import is_same_house

STORED_PX, PX_PER_MM = 112, 2.5
SHAPE_SHARES = (0.3, 0.28, 0.15, 0.13, 0.07, 0.07)
TALLEST_CUBES = 5.5


@dataclass(frozen=True, eq=False)
class DrawnCard:
    """The `picture` is squeezed into a square, and `aspect` is its true width over its height. Each of the `stones`
    is the index of its shape, and its box in shares of the picture."""

    picture: textures.Picture
    aspect: float
    stones: list[tuple[float, ...]]


def any_house(rng: Generator, sizes: Mapping[str, Size], count: int) -> tuple[Piece, ...]:
    """Of `count` stones or, where that many cannot stand, fewer."""
    shapes = rng.choice(SHAPES, 12, p=SHAPE_SHARES).tolist()
    pieces = tuple(Piece(*spot) for spot in random_facade(rng, count, shapes, int(rng.integers(2, 5)), sizes))
    stands = len(pieces) > 1 and max(p.y + p.h for p in pieces) <= TALLEST_CUBES
    return pieces if stands else any_house(rng, sizes, count)


def deck_for(rng: Generator, sizes: Mapping[str, Size], like: Sequence[Card]) -> tuple[Card, ...]:
    """As many cards, each of as many stones, and no two alike. Each house is of one piece."""
    deck: list[Card] = []
    while len(deck) < len(like):
        card = like[len(deck)]
        house = any_house(rng, sizes, len(card.stones))
        new = not any(is_same_house(house, other.stones) for other in deck)
        if new and len(house) == len(card.stones) and sum(piece.y == 0 for piece in house) == 1:
            deck.append(Card(card.id, tuple(sorted(house, key=lambda piece: piece.y))))
    return tuple(deck)


def any_card(rng: Generator) -> DrawnCard:
    """Mostly an exact side; else a free one, a bare background or a piece of cloth."""
    style, kind, stones = any_style(rng), rng.random(), list[tuple[float, ...]]()
    drawing, (width, height) = Illustration(Card(str(rng.random()), ()), style, PX_PER_MM), style.size_mm
    if kind < 0.86:
        house = any_house(rng, any_sizes(rng, 0.3), int(rng.choice([2, 3, 3, 3, 4, 4, 5, 6, 8])))
        (x, y), cube = drawing.house(house)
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
