"""Tests whether a building that cannot be made out by itself could be the one that its card shows.

Seen from its side, a house's stones hide each other and many arrangements give the same picture. The card's is taken
only if it explains the boxes about as well as the best of them.
"""

from collections.abc import Sequence

import numpy as np

from companion.geometry.building import DEPTH_ERROR, HEADINGS, Options
from companion.rules.box import Piece

ALONG_ERROR = 0.3
"""In cube edges: how exactly a child sets a stone where the card has it."""
SAME_SIZE = 0.3
BEAM = 200
"""Stones are given their places one by one, and so many ways are kept."""


def fit_plan(stones: Sequence[Options], plan: Sequence[Piece], line: complex) -> tuple[float, tuple[Piece, ...]]:
    """Returns the cost, as `fit_building` counts it, and each stone's place in the plan."""
    options = [{piece: _option(stone, piece) for piece in plan} for stone in stones]

    def cost(order: tuple[Piece, ...]) -> float:
        chosen = [(stone, own[piece]) for stone, own, piece in zip(stones, options, order, strict=False)]
        places = np.array([stone.places[:, option] for stone, option in chosen]) / (HEADINGS * line)
        off = places - np.multiply.outer((1, -1), [[piece.x + piece.w / 2] for piece in order])
        off -= off.mean(axis=1, keepdims=True)
        misplaced = ((off.real / ALONG_ERROR) ** 2 + (off.imag / DEPTH_ERROR) ** 2).sum(axis=1)
        return float((sum(stone.costs[:, option] for stone, option in chosen) + misplaced).min())

    orders: list[tuple[Piece, ...]] = [()] if len(stones) == len(plan) > 0 else []
    for own in options:
        longer = [
            (*order, piece) for order in orders for piece in plan if own[piece] is not None and piece not in order
        ]
        orders = sorted(longer, key=cost)[:BEAM]
    return (cost(orders[0]), orders[0]) if orders else (np.inf, ())


def _option(stone: Options, piece: Piece) -> int | None:
    misfit = np.maximum.reduce([abs(stone.w - piece.w), abs(stone.h - piece.h), abs(stone.level - piece.y)])
    misfit[np.array(stone.shapes) != piece.shape] = np.inf
    return int(misfit.argmin()) if misfit.min() < SAME_SIZE else None
