"""Tests whether a building that cannot be made out by itself could be the one that its card shows.

Seen from its side, a house's stones hide each other and many arrangements give the same picture. The card's is taken
only if it explains the boxes about as well as the best of them.
"""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from companion.geometry.building import DEPTH_ERROR, HEADINGS, Options
from companion.rules.box import Piece

ALONG_ERROR = 0.3
"""In cube edges: how exactly a child sets a stone where the card has it."""
SAME_SIZE = 0.3
MOST_STONES = 7
"""Every order of the stones is tried."""


def fit_plan(stones: Sequence[Options], plan: Sequence[Piece], line: complex) -> tuple[float, tuple[Piece, ...]]:
    """Returns the cost, as `fit_building` counts it, and each stone's place in the plan."""
    best: tuple[float, tuple[Piece, ...]] = np.inf, ()
    if len(stones) != len(plan) or len(plan) > MOST_STONES:
        return best
    options = [{piece: _option(stone, piece) for piece in plan} for stone in stones]
    for order in permutations(plan):
        chosen = [own[piece] for own, piece in zip(options, order, strict=True)]
        if None in chosen:
            continue
        costs = sum(stone.costs[:, option] for stone, option in zip(stones, chosen, strict=True))
        places = np.array([stone.places[:, option] for stone, option in zip(stones, chosen, strict=True)])
        middles = np.array([[piece.x + piece.w / 2] for piece in order])
        for side in (1, -1):
            off = places / (HEADINGS * line) - side * middles
            off -= off.mean(axis=0)
            total = costs + ((off.real / ALONG_ERROR) ** 2 + (off.imag / DEPTH_ERROR) ** 2).sum(axis=0)
            best = min(best, (float(total.min()), order), key=lambda fit: fit[0])
    return best


def _option(stone: Options, piece: Piece) -> int | None:
    misfit = np.maximum.reduce([abs(stone.w - piece.w), abs(stone.h - piece.h), abs(stone.level - piece.y)])
    misfit[np.array(stone.shapes) != piece.shape] = np.inf
    return int(misfit.argmin()) if misfit.min() < SAME_SIZE else None
