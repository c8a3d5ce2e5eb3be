"""Proposes a card's stones with the card reader, and says whether a game may rely on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from companion.geometry.rects import Floats, Picture, area, overlap
from companion.perception.classes import CARD_CLASSES, CARD_PX, CARD_STRIDE
from companion.perception.illustration.stacking import DrawnStone, House, is_buildable, on_grid
from companion.perception.sessions import open_model
from companion.rules.box import SHAPES, USUAL_SIZES

SURE, POSSIBLE = 0.9, 0.15
"""Probabilities: of a shape or a way up that may be relied on, and of a shape that is still to be reckoned with."""
SAME_STONE_IOU = 0.6
LEAST_SUPPORT, FULL_SUPPORT = 0.4, 0.7
"""Shares of a stone's cells that find it."""
MOST_STRAY = 0.5
"""Stray cells that would fill this share of the smallest stone may be one more."""
LEAST_STONES = 2
"""A single outline may be any mark on a card."""
_SIDES = slice(1 + len(SHAPES), 5 + len(SHAPES))
_UPRIGHT, _NO_HOUSE = (_SIDES.stop + CARD_CLASSES.index(name) for name in ("upright", "no_house"))
_MIRRORED = [*range(_SIDES.start), *(_SIDES.start + side for side in (2, 1, 0, 3)), *range(_SIDES.stop, _NO_HOUSE + 1)]


@dataclass(frozen=True)
class Proposal:
    """`np.rot90(card, turns)` is upright. There are no `stones` if no house was found. `others` are less likely
    houses, and a `fantasy` picture surely shows none."""

    stones: House
    turns: int
    certain: bool
    others: tuple[House, ...] = ()
    fantasy: bool = False


class CardReader:
    def __init__(self, folder: Path | None = None) -> None:
        self._session = open_model("card", folder, 1)

    def read(self, card: Picture, turns: int | None = None) -> Proposal:
        """`card` is a BGR picture of one card alone, from above. Without `turns`, it may be any of four ways up."""
        square, ways = _squared(card), range(4) if turns is None else [turns]
        outputs = self._run([np.rot90(square, way) for way in ways])
        best = int(outputs[:, _UPRIGHT, 0, 0].argmax())
        mirrored = self._run([np.rot90(square, ways[best])[:, ::-1]])[0]
        cells, rivals = (outputs[best] + mirrored[_MIRRORED, :, ::-1]) / 2, np.delete(outputs, best, 0)
        stones, whole = _stones(cells)
        pieces, neat = on_grid(stones) if len(stones) >= LEAST_STONES else ((), False)
        if cells[_NO_HOUSE, 0, 0] > 1 / 2 or not pieces or not is_buildable(pieces):
            return Proposal((), ways[best], False, fantasy=bool(outputs[:, _NO_HOUSE, 0, 0].mean() > SURE))
        upright = turns is not None or cells[_UPRIGHT, 0, 0] - rivals[:, _UPRIGHT, 0, 0].max() > 1 / 2
        plain = all(stone.probs.max() > SURE for stone in stones) and cells[_NO_HOUSE, 0, 0] < 1 - SURE
        others = tuple(map(_lowest_first, _other_shapes(pieces, stones)))
        return Proposal(_lowest_first(pieces), ways[best], bool(whole and neat and upright and plain), others)

    def _run(self, squares: Sequence[Picture]) -> Floats:
        pixels = np.stack(squares).transpose(0, 3, 1, 2).astype(np.float32, order="C")
        return np.asarray(self._session.run(None, {"pixels": pixels})[0], np.float64)


def _squared(card: Picture) -> Picture:
    across, down = (
        min(round(CARD_PX * (1 - side / max(card.shape[:2])) / 2), CARD_PX // 3) for side in card.shape[1::-1]
    )
    small = cv2.resize(card, (CARD_PX - 2 * across, CARD_PX - 2 * down), interpolation=cv2.INTER_AREA)
    return np.pad(np.asarray(small, np.uint8), ((down, down), (across, across), (0, 0)), constant_values=128)


def _stones(cells: Floats) -> tuple[list[DrawnStone], bool]:
    """The cells of each stone vote on its box and shape. Returns too whether they leave nothing open."""
    rows, columns = np.nonzero(cells[0] < 1 / 2)
    sides, probs = cells[_SIDES, rows, columns].T, cells[1 : _SIDES.start, rows, columns].T
    middles = np.column_stack([columns, rows]) + 0.5
    boxes = np.hstack([middles - sides[:, :2], middles + sides[:, 2:]]) * CARD_STRIDE
    worth = probs.sum(axis=1) * (np.minimum(sides[:, :2], sides[:, 2:]).clip(0.05) / sides.max(initial=1)).prod(axis=1)
    stones, supports, stray, left = [], [], 0, np.ones(len(boxes), bool)
    while left.any():
        best = int(np.argmax(worth * left))
        voters = left & np.array([overlap(tuple(boxes[best]), tuple(box)) > SAME_STONE_IOU for box in boxes])
        voters[best] = True
        x0, y0, x1, y1 = np.average(boxes[voters], axis=0, weights=worth[voters]).tolist()
        inside = ((middles * CARD_STRIDE > (x0, y0)) & (middles * CARD_STRIDE < (x1, y1))).all(axis=1)
        support = voters.sum() * CARD_STRIDE**2 / max(area((x0, y0, x1, y1)), 2 * CARD_STRIDE**2)
        if support >= LEAST_SUPPORT:
            shapes = np.average(probs[voters], axis=0, weights=worth[voters])
            stones.append(DrawnStone((x0, y0, x1, y1), shapes / shapes.sum()))
            supports.append(support)
            left &= ~inside
        else:
            stray += voters.sum()
        left &= ~voters
    smallest = min((area(stone.box) for stone in stones), default=0) / CARD_STRIDE**2
    return stones, min(supports, default=0) >= FULL_SUPPORT and stray < MOST_STRAY * smallest


def _other_shapes(pieces: House, stones: Sequence[DrawnStone]) -> Iterator[House]:
    """One stone at a time, as another shape that its outline allows."""
    for index, (piece, stone) in enumerate(zip(pieces, stones, strict=True)):
        for shape, prob in zip(SHAPES, stone.probs, strict=True):
            fits = shape != "cube" or (piece.w, piece.h) == USUAL_SIZES[shape]
            if shape != piece.shape and prob > POSSIBLE and fits:
                yield *pieces[:index], replace(piece, shape=shape), *pieces[index + 1 :]


def _lowest_first(pieces: House) -> House:
    return tuple(sorted(pieces, key=lambda piece: (piece.y, piece.x)))
