"""Tells which stone a cell of a drawing shows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.perception.drawing.cells import WIDEST_LINE_MM
from companion.perception.drawing.pixels import (
    Array,
    filled,
    rotation,
)

_GRID = 24
"""The edge, in samples, of the templates that a cell's shape is compared with."""
_TRIANGLE_FULLNESS = 1.06
"""Above 1, because blur rounds a triangle's tips and so makes it fill more of its box."""
_ARCH_OPENINGS = (0.5, 0.65, 0.8)
"""In half widths: arches are drawn with openings of various sizes."""
_MITRE_MM = 0.5
"""A triangle's mitred corners stick out this far."""
_LEAST_SHAPE_IOU = 0.78
"""A cell that fits no template this well is no stone."""
_TALLEST_HALF_ROUND = 0.8
"""Height over width; a taller one is a roof that has run into its wall."""
_SLOPE_ROWS = (5, 19)
"""The template's rows in which a triangle's sides are straight, clear of its blurred ends."""
_LEAST_TAPER = 0.5
"""Bounds a triangle's height where its sides seem almost parallel."""
_TRIANGLE_SIDE_LINES = 2.4
"""In half line widths: how far a 45 degree corner's outline lies beyond its inside."""
_TRIANGLE_TIP_LINES = 1.4
"""The same for the right angle at the top."""
_TRIANGLE_SIDE_PX = 1.4
"""Added at a triangle's sides for the pixels that a contour loses in a corner."""
_TRIANGLE_TIP_PX = 0.7
"""The same at its top."""
_LINE_CORE_SHARE = 0.12
"""Samples within this share of a profile's range from its darkest are the line's core."""
_LINE_CORE_PX = 3
"""Only so many of them count, as a dark neighbour prolongs the core."""
_FACE_INSET = 0.2
"""The share of a face that is left out on each side, where the outline darkens it."""
_HOLLOW_DEPTH = 0.06
"""In log brightness: a deeper dip inside a face is a faint seam or a die's dot."""
_BRICK_ASPECT = 1.35
"""From this ratio of sides on, a wall is a brick."""
_FLAT_SHADE = 0.035
"""In log brightness per cube edge: a face with less shading is flat."""
_ROUND_SHADE = 0.085
"""With this much more shading than the ground beside it, a face is surely a cylinder's."""
_LIKELY_ROUND_SHADE = 0.055
"""With more shading, a cylinder is the likelier reading."""
_LIKELY_ROUND_LEAD = 0.03
"""For that, the shading must also exceed the ground's by this much."""
_SHADOW_REACH = 1.2
"""In stone sizes: ground this near shares a stone's light."""


@dataclass(frozen=True)
class DrawnStone:
    """A box in pixels, y downwards. A shape with a top points there after `turn` quarter turns of the picture."""

    shape: str
    turn: int
    left: float
    top: float
    right: float
    bottom: float

    def turned(self, turns: int) -> "DrawnStone":
        box = (self.left, self.top, self.right, self.bottom)
        for _ in range(turns % 4):
            box = (box[1], -box[2], box[3], -box[0])
        return DrawnStone(self.shape, (self.turn - turns) % 4, *box)


def _templates() -> tuple[list[tuple[str, int]], Array]:
    y, x = np.meshgrid(1 - (np.arange(_GRID) + 0.5) / _GRID, (np.arange(_GRID) + 0.5) * 2 / _GRID - 1, indexing="ij")
    upright = [("triangle", abs(x) + y < _TRIANGLE_FULLNESS), ("half_round", np.hypot(x, y) < 1)]
    upright += [("arch", np.hypot(x, y) > opening) for opening in _ARCH_OPENINGS]
    masks = [np.ones_like(x), *(np.rot90(mask, -turn) for _, mask in upright for turn in range(4))]
    names = [("cube", 0), *((shape, turn) for shape, _ in upright for turn in range(4))]
    return names, np.array(masks, np.float32).reshape(len(masks), -1)


_SHAPES, _MASKS = _templates()


def without_openings(stones: Sequence[DrawnStone]) -> list[DrawnStone]:
    """Returns the stones less the arches' openings, which look like small half rounds in a line drawing."""

    def holds(arch: DrawnStone, stone: DrawnStone) -> bool:
        x, y = (stone.left + stone.right) / 2, (stone.top + stone.bottom) / 2
        return arch.shape == "arch" and arch.left < x < arch.right and arch.top < y < arch.bottom

    return [one for one in stones if one.shape != "half_round" or not any(holds(other, one) for other in stones)]


def classify(cell: Array) -> DrawnStone | None:
    low, high = cell.min(0), cell.max(0)
    fine = filled([(cell - low) / np.maximum(high - low, 1) * (2 * _GRID - 1)], (2 * _GRID, 2 * _GRID))
    mask = cv2.resize(fine, (_GRID, _GRID), interpolation=cv2.INTER_AREA).ravel() / np.float32(255)
    shared = _MASKS @ mask
    fits = shared / (_MASKS.sum(1) + mask.sum() - shared)
    shape, turn = _SHAPES[int(fits.argmax())]
    w, h = (high - low)[:: -1 if turn % 2 else 1]
    if fits.max() < _LEAST_SHAPE_IOU or (shape == "half_round" and h > _TALLEST_HALF_ROUND * w):
        return None
    stone = DrawnStone(shape, turn, *low.tolist(), *high.tolist())
    if shape != "triangle":
        return stone
    # Blur takes off the tips. The slopes still tell where they were.
    widths = np.rot90(mask.reshape(_GRID, _GRID), turn).mean(1)[::-1]
    slope, base = np.polyfit((np.arange(*_SLOPE_ROWS) + 0.5) / _GRID, widths[slice(*_SLOPE_ROWS)], 1)
    box, wider, height = stone.turned(turn), (base - 1) * w / 2, base / max(-slope, _LEAST_TAPER) * h
    return DrawnStone(shape, 0, box.left - wider, box.bottom - height, box.right + wider, box.bottom).turned(-turn)


def grown_to_outline(stone: DrawnStone, ink: Array, px_per_mm: float) -> DrawnStone:
    """Grows a cell to the middle of its outline, where its neighbour begins."""
    sides = np.clip((stone.left, stone.top, stone.right, stone.bottom), 0, np.tile(ink.shape[::-1], 2) - 1)
    left, top, right, bottom = (round(side) for side in sides)
    reach = round(WIDEST_LINE_MM * px_per_mm)
    rows, columns = ink[:, left : right + 1].mean(1), ink[top : bottom + 1].mean(0)
    outwards = (rows[bottom:], columns[left::-1], rows[top::-1], columns[right:])
    down, west, up, east = gaps = [_darkest(profile[:reach]) for profile in outwards]
    if stone.shape in ("cube", "arch"):
        return DrawnStone(stone.shape, stone.turn, left - west, top - up, right + east, bottom + down)
    # Of a roof only the base lies along the box. Its tips reach further than the line is thick.
    base, roof = gaps[-stone.turn], stone.turned(stone.turn)
    side = tip = base
    if stone.shape == "triangle":
        side, tip = _TRIANGLE_SIDE_LINES * base + _TRIANGLE_SIDE_PX, _TRIANGLE_TIP_LINES * base + _TRIANGLE_TIP_PX
    roof = DrawnStone(roof.shape, 0, roof.left - side, roof.top - tip, roof.right + side, roof.bottom + base)
    return roof.turned(-stone.turn)


def _darkest(profile: Array) -> float:
    dark = profile <= profile.min() + _LINE_CORE_SHARE * (profile.max() - profile.min())
    return float(np.flatnonzero(dark)[:_LINE_CORE_PX].mean())


def outline_of(stone: DrawnStone, px_per_mm: float) -> Array:
    box = stone.turned(stone.turn)
    middle, half, height = (box.left + box.right) / 2, (box.right - box.left) / 2, box.bottom - box.top
    if stone.shape == "half_round":
        angles = np.linspace(0, math.pi, 17)
        points = np.column_stack([middle + half * np.cos(angles), box.bottom - height * np.sin(angles)])
    elif stone.shape == "triangle":
        tip = _MITRE_MM * px_per_mm
        points = np.array([(box.left - tip, box.bottom), (middle, box.top - tip), (box.right + tip, box.bottom)])
    else:
        points = np.array([(box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)])
    return np.asarray(points @ rotation(-stone.turn * math.pi / 2))


def possible_shapes(stone: DrawnStone, colours: Array, around: tuple[Array, Array]) -> tuple[str, ...]:
    """Returns the possible shapes, likeliest first. A cylinder is shaded on one axis; a shadow hits the ground too."""
    if stone.shape != "cube":
        return (stone.shape,)
    w, h = stone.right - stone.left, stone.bottom - stone.top
    inset = _FACE_INSET * min(w, h)
    rows = slice(round(stone.top + inset), round(stone.bottom - inset) + 1)
    face = colours[rows, round(stone.left + inset) : round(stone.right - inset) + 1, 1]
    across, upward = face.mean(0), face.mean(1)
    hollow = max(min(profile[0], profile[-1]) - profile.min() for profile in (across, upward))
    if hollow > _HOLLOW_DEPTH:
        return ()
    # Per cube edge, or the light's slope along a brick would count.
    shade = abs(np.ptp(across) / w - np.ptp(upward) / h) * min(w, h)
    plain = "cube" if max(w, h) < _BRICK_ASPECT * min(w, h) else "brick"
    if shade < _FLAT_SHADE:
        return (plain,)
    near = np.hypot(around[0] - stone.top - h / 2, around[1] - stone.left - w / 2) < _SHADOW_REACH * max(w, h)
    light = np.sort(colours[around[0][near], around[1][near], 1]) if near.any() else np.zeros(1)
    uneven = light[len(light) * 9 // 10] - light[len(light) // 10]
    if shade > _ROUND_SHADE + uneven:
        return ("cylinder",)
    likely_round = shade > max(_LIKELY_ROUND_SHADE, _LIKELY_ROUND_LEAD + uneven)
    return ("cylinder", plain) if likely_round else (plain, "cylinder")
