"""Finds the card around a drawn house, and whether all of it is in view."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.perception.drawing.pixels import (
    LIKE_PAPER,
    PAPER,
    Array,
    filled,
    log_colours,
    square_kernel,
    unlike,
    warped,
)
from companion.perception.drawing.shapes import (
    DrawnStone,
    outline_of,
)
from companion.rules.box import Piece

_LARGEST_CARD_MM = (105.0, 135.0)
"""Plain ground that is wider or higher is more than one card."""
_SEARCH_STEP_MM = 1.5
"""The resolution at which a card's edges are sought."""
_SEARCH_ORIGIN = (60, 84)
"""The column of the house's middle and the row of its floor, with room for any card around them."""
_SEARCH_SIZE = (242, 260)
"""The searched area, in half steps."""
_PLAIN_GROUND = 1.2
"""In units of `unlike`: the ground varies this much across a card."""
_STRIP_END = 2
"""In units of `unlike`: this much change ends the strip beneath a house, even short of paper."""
_SAME_STRIP = 1.5
"""In units of `unlike`: the strip varies this much along its length."""
_STRIP_WIDTH_SHARE = 0.75
"""A strip spans more of the card than this, or else more than the house and a cube."""
_STRIP_LIKE_PAPER = 0.8
"""In units of `unlike`: a strip nearer to white is paper that lies on the card."""
_HIGHEST_STRIP_MM = 30
"""A higher strip is a sleeve."""
_SHORTEST_CARD_MM = 40
"""Plain ground with a shorter side is no card."""
_WHOLE_FILL = 0.85
"""A whole card's ground fills more of its box than this."""
_WHOLE_OFF_CENTRE_CUBES = 0.3
"""A house further from the card's middle shows that a side is covered."""
_WHOLE_ASPECT = 0.6
"""Width over height; a narrower card is partly covered."""


@dataclass(frozen=True, eq=False)
class DrawnHouse:
    """`ways` has the stones of each possible reading, likeliest first. `whole` is true if no part is covered."""

    ways: tuple[tuple[Piece, ...], ...]
    middle: Array
    corners: Array | None
    whole: bool


def find_card(
    flat: Array, stones: Sequence[DrawnStone], cube: float, ground: Array, axes: Array, origin: Array, px_per_mm: float
) -> DrawnHouse | None:
    """Finds the card around an upright house. None if what lies there is no card."""
    left, right = min(stone.left for stone in stones), max(stone.right for stone in stones)
    top, floor = min(stone.top for stone in stones), max(stone.bottom for stone in stones)
    mm, (middle, floor_row) = _SEARCH_STEP_MM, _SEARCH_ORIGIN
    step = mm * px_per_mm
    start = np.array([(left + right) / 2 - middle * step, floor - floor_row * step])
    colours = log_colours(
        cv2.blur(warped(flat, axes * step / 2, origin + axes @ start, np.array(_SEARCH_SIZE)), (2, 2))[::2, ::2]
    )
    house = filled([(outline_of(stone, px_per_mm) - start) / step for stone in stones], colours.shape)
    paper = log_colours(np.full(3, PAPER))
    to_ground = unlike(colours, ground)
    plain = (to_ground < _PLAIN_GROUND) & ((to_ground < unlike(colours, paper)) | (unlike(ground, paper) < LIKE_PAPER))
    mask = cv2.morphologyEx(
        (plain | (cv2.dilate(house, square_kernel(3)) > 0)).astype(np.uint8), cv2.MORPH_OPEN, square_kernel(3)
    )
    _, labels, regions, _ = cv2.connectedComponentsWithStats(mask, connectivity=4)
    x, y, w, h, area = regions[np.bincount(labels[house > 0]).argmax()].tolist()
    bottom = y + h
    below = np.median(colours[floor_row + 2 :, middle - 4 : middle + 5], axis=1)
    if unlike(below[0], ground) > 1:
        # A strip of ground is narrow and printed. A sleeve or a sheet of paper over the house's foot is not.
        ends = np.flatnonzero(unlike(below, below[0]) > np.minimum(unlike(below, paper), _STRIP_END))
        strip = np.sum(unlike(colours[floor_row + 2, x : x + w], below[0]) < _SAME_STRIP)
        spans = strip > min(_STRIP_WIDTH_SHARE * w, (right - left + cube) / step)
        if (
            unlike(below[0], paper) < _STRIP_LIKE_PAPER
            or not spans
            or not len(ends)
            or ends[0] * mm > _HIGHEST_STRIP_MM
        ):
            return None
        bottom = floor_row + 2 + int(ends[0])
    if min(w, bottom - y) * mm < _SHORTEST_CARD_MM:
        return None
    house_middle = (middle, floor_row - (floor - top) / step / 2)
    points = np.array([(x, y), (x + w, y), (x + w, bottom), (x, bottom), house_middle])
    points = np.asarray((start + (points - 0.5) * step) @ axes.T + origin, np.float32)
    alone = w * mm <= _LARGEST_CARD_MM[0] and (bottom - y) * mm <= _LARGEST_CARD_MM[1]
    centred = abs(x + w / 2 - middle) * step < _WHOLE_OFF_CENTRE_CUBES * cube
    whole = alone and area > _WHOLE_FILL * w * h and centred and w > _WHOLE_ASPECT * (bottom - y)
    return (
        DrawnHouse((), points[:4].mean(0), points[:4], bool(whole)) if alone else DrawnHouse((), points[4], None, False)
    )
