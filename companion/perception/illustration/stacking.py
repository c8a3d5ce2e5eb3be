"""Turns the boxes of drawn stones into a house that could stand, in cube edges."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.geometry.building import ROOFS
from companion.geometry.rects import Floats, Rect
from companion.rules.box import SHAPES, USUAL_SIZES, Piece

House = tuple[Piece, ...]
STEP = 0.5
"""In cube edges: sizes and places are multiples of it."""
SIZE_ERROR, SQUASH_ERROR = 0.08, 0.08
"""Of a box's side, in cube edges; and of the card's proportions, which come from the camera's pose."""
ODD_SIZE_COST = 5.0
"""For a size that is not the usual one, and again if neither side is a cube's."""
ON_GRID = 0.2
"""In cube edges: a stone further from its step may be meant either way."""
_CUBES_PX = np.geomspace(6, 30, 70)


@dataclass(frozen=True, eq=False)
class DrawnStone:
    """`box` is in the card reader's pixels, and `probs` are by shape."""

    box: Rect
    probs: Floats

    @property
    def shape(self) -> str:
        return SHAPES[int(self.probs.argmax())]


def on_grid(stones: Sequence[DrawnStone]) -> tuple[House, bool]:
    """Returns the pieces in the stones' order, and whether each lay near its step."""
    boxes = np.array([stone.box for stone in stones])
    boxes /= np.tile(_cube_px(stones, boxes[:, 2:] - boxes[:, :2]), 2)
    sizes, middles = _snapped(boxes[:, 2:] - boxes[:, :2]), (boxes[:, :2] + boxes[:, 2:]) / 2
    pieces: dict[int, Piece] = {}
    errors, floor = abs(boxes[:, 2:] - boxes[:, :2] - sizes).ravel().tolist(), boxes[:, 3].max()
    for index in np.argsort(-boxes[:, 3]).tolist():
        (w, h), x = sizes[index].tolist(), 0.0
        if pieces:  # measuring from a neighbour adds up no error
            near = min(pieces, key=lambda other: np.linalg.norm(middles[other] - middles[index]))
            x = pieces[near].x + (pieces[near].w - w) / 2 + middles[index, 0] - middles[near, 0]
        step = round(x / STEP) * STEP
        y = max((low.y + low.h for low in pieces.values() if low.x < step + w and step < low.x + low.w), default=0)
        errors += [abs(x - step), abs(floor - boxes[index, 3] - y) / 2]
        pieces[index] = Piece(stones[index].shape, step, y, w, h)
    left = min(piece.x for piece in pieces.values())
    return tuple(replace(piece, x=piece.x - left) for _, piece in sorted(pieces.items())), max(errors) < ON_GRID


def _snapped(lengths: Floats) -> Floats:
    return np.asarray(np.maximum(np.round(lengths / STEP), 1) * STEP)


def _cube_px(stones: Sequence[DrawnStone], sizes: Floats) -> Floats:
    """A cube's width and height, such that the stones have sizes on the grid, and the usual ones if possible."""
    cubes = np.stack(np.meshgrid(_CUBES_PX, _CUBES_PX), axis=2).reshape(-1, 2)
    costs = (np.log(cubes[:, 0] / cubes[:, 1]) / SQUASH_ERROR) ** 2
    for stone, size in zip(stones, sizes, strict=True):
        measured = size / cubes
        snapped = np.ones_like(measured) if stone.shape == "cube" else _snapped(measured)
        odd = (np.sort(snapped) != sorted(USUAL_SIZES[stone.shape])).any(axis=1) * (1 + (snapped != 1).all(axis=1))
        costs += (((measured - snapped) / SIZE_ERROR) ** 2).sum(axis=1) + ODD_SIZE_COST * odd
    return np.asarray(cubes[costs.argmin()])


def is_buildable(pieces: Sequence[Piece]) -> bool:
    """Whether each piece's middle lies over what carries it, and that is no roof."""
    for piece in (piece for piece in pieces if piece.y):
        below = [p for p in pieces if p.y + p.h == piece.y and p.x < piece.x + piece.w and piece.x < p.x + p.w]
        below, middle = [p for p in below if p.shape not in ROOFS], piece.x + piece.w / 2
        if not (any(p.x <= middle for p in below) and any(p.x + p.w >= middle for p in below)):
            return False
    return True
