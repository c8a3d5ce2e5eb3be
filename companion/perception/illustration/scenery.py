"""What lies around a drawn house: where the ground is, and whether a patch is mere background."""

from collections.abc import Sequence

import numpy as np

from companion.perception.drawing.pixels import Array
from companion.perception.illustration.lines import DIRECTIONS, FULL_SUPPORT, Lines
from companion.perception.illustration.outlines import Outline

Patch = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""

_EARTH = np.array([-0.5, -1, 0.3], np.float32)
"""In Lab: the ground is darker, greener and less blue than the sky."""
_EDGE_BAND = (0.06, 0.14)
"""The shares of a card's height between which its ground is sampled, clear of a white border."""
_BORDER_SHARE = 0.07
_HALO_PX = 4
"""An outline and its blur reach this far beyond a stone."""
_SAME_PAINT = 9.0
"""In Lab units, with lightness halved, as shadows and mottled paint change it."""
_PAINT_WEIGHTS = np.array([0.5, 1, 1], np.float32)
_BACKGROUND_SHARE = 0.15
"""A paint that fills this much of its row beside the house is background."""
_HORIZON_CUBES = (-0.2, 0.75)
"""The ground's edge runs between these heights above the house's foot."""


def earthiness(lines: Lines) -> float:
    """Returns how much more the bottom of the card looks like ground than its top, in Lab units."""
    return float(_bottom_less_top(lines) @ _EARTH)


def layering(lines: Lines) -> float:
    """Returns how much the card's top and bottom differ, in Lab units. Its two sides are alike."""
    return float(np.linalg.norm(_bottom_less_top(lines)))


def _bottom_less_top(lines: Lines) -> Array:
    return np.asarray(_first_rows(lines.lab[::-1]) - _first_rows(lines.lab))


def _first_rows(lab: Array) -> Array:
    rows, columns = lab.shape[:2]
    near, far = (round(share * rows) for share in _EDGE_BAND)
    return np.asarray(np.median(lab[near : far + 1, columns // 8 : columns - columns // 8 : 2], axis=(0, 1)))


def is_ground(lines: Lines, patch: Patch) -> bool:
    """Whether the patch has the paint of the card's bottom."""
    left, top, right, bottom = (max(round(side), 0) for side in patch)
    pixels = lines.lab[top : bottom + 1, left : right + 1]
    if not pixels.size:
        return False
    apart = (np.median(pixels, axis=(0, 1)) - _first_rows(lines.lab[::-1])) * _PAINT_WEIGHTS
    return bool(np.linalg.norm(apart) < _SAME_PAINT)


def horizon_share(lines: Lines, house: Sequence[Outline]) -> float:
    """Returns the share of the card's width beside the house along which a level line runs near its foot."""
    floor, cube = max(stone.bottom for stone in house), house[0].cube
    low, high = (max(round(floor - height * cube), 0) for height in _HORIZON_CUBES)
    beside = _outside(lines, house)[round(floor - cube / 2)]
    level = lines.support[DIRECTIONS // 2, high : low + 1].max(axis=0)[beside]
    return float(np.mean(level > FULL_SUPPORT / 2)) if len(level) else 0


def background_share(lines: Lines, patch: Patch, house: Sequence[Outline]) -> float:
    """Returns how much of the patch has the paint that lies beside the house at the same height."""
    outside = _outside(lines, house)
    left, top, right, bottom = np.clip(np.round(patch), 0, np.tile(outside.shape[::-1], 2) - 1).astype(int)
    outside[:, max(left - _HALO_PX, 0) : right + _HALO_PX] = False
    rows: Array = np.asarray(lines.lab[top : bottom + 1 : 3] * _PAINT_WEIGHTS)
    beside = outside[top : bottom + 1 : 3, None, ::3]
    alike: Array = np.square(rows[:, left : right + 1 : 3, None] - rows[:, None, ::3]).sum(axis=3) < _SAME_PAINT**2
    return float(np.mean((alike & beside).sum(axis=2) > _BACKGROUND_SHARE * beside.sum(axis=2)))


def _outside(lines: Lines, house: Sequence[Outline]) -> Array:
    outside: Array = np.zeros(lines.lab.shape[:2], bool)
    border = round(_BORDER_SHARE * outside.shape[1])
    outside[:, border : outside.shape[1] - border] = True
    for stone in house:
        left, top = (max(round(side) - _HALO_PX, 0) for side in (stone.left, stone.top))
        outside[top : round(stone.bottom) + _HALO_PX, left : round(stone.right) + _HALO_PX] = False
    return outside
