"""Finds where the outline of a stone lies along a picture's lines."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from companion.perception.drawing.pixels import Array
from companion.perception.illustration.lines import DIRECTIONS, FULL_SUPPORT, Lines

_ALONG_SIDE = np.linspace(0.16, 0.84, 5)
"""Where a side is tried. Corners are left out, as lines have no direction there."""
_RIM_PX = 6
"""A line this near the picture's edge is the card's own."""
_LEAST_SIDE, _LEAST_MEAN = 0.4, 0.72
"""Shares of full support. An outline with less is not even a rival."""
_PLAIN_ARCH = 0.78
"""With this mean support an arch may lack a side, behind a dwarf or against a hill: nothing else has its opening."""
_MOST_OF_A_FORM = 16
"""More outlines of one form are a pattern."""
_ARCH_OPENING = 0.53
"""Its radius in cube edges."""


@dataclass(frozen=True, eq=False)
class Form:
    """A way to draw a stone. `sides` are points on its outline in cube edges, from its lower left corner, y upwards."""

    shape: str
    w: int
    h: int
    sides: tuple[Array, ...]


@dataclass(frozen=True)
class Outline:
    """A form at a place. `left`, `bottom` and `cube` are pixels; `weakest` and `mean` are its sides' support, to 1."""

    form: Form
    left: float
    bottom: float
    cube: float
    weakest: float
    mean: float

    @property
    def right(self) -> float:
        return self.left + self.form.w * self.cube

    @property
    def top(self) -> float:
        return self.bottom - self.form.h * self.cube

    @property
    def is_roof(self) -> bool:
        return self.form.shape in ("triangle", "half_round")

    @property
    def is_plain_arch(self) -> bool:
        return self.form.shape == "arch" and self.mean > _PLAIN_ARCH

    def shared_width(self, other: "Outline") -> float:
        return (min(self.right, other.right) - max(self.left, other.left)) / self.cube

    def shared_height(self, other: "Outline") -> float:
        return (min(self.bottom, other.bottom) - max(self.top, other.top)) / self.cube


def _path(*corners: complex) -> tuple[Array, ...]:
    return tuple(start + (end - start) * _ALONG_SIDE for start, end in zip(corners, corners[1:], strict=False))


def _arc(radius: float, parts: int) -> tuple[Array, ...]:
    return tuple(1 + radius * np.exp(1j * math.pi * (part + _ALONG_SIDE) / parts) for part in range(parts))


WALLS = (
    Form("cube", 1, 1, _path(0, 1, 1 + 1j, 1j, 0)),
    Form("brick", 2, 1, _path(0, 1, 2, 2 + 1j, 1 + 1j, 1j, 0)),
    Form("brick", 1, 2, _path(0, 1, 1 + 1j, 1 + 2j, 2j, 1j, 0)),
    Form("arch", 2, 1, _path(2, 2 + 1j, 1 + 1j, 1j, 0) + _arc(_ARCH_OPENING, 2)),
)
FORMS = (
    *WALLS,
    Form("half_round", 2, 1, _path(0, 1, 2) + _arc(1, 3)),
    *(Form("triangle", 2, 1, _path(0, 1, 2, 1 + height * 1j, 0)) for height in (0.8, 1, 1.25)),
)


def find_outlines(lines: Lines, cube: float, forms: Sequence[Form]) -> list[Outline]:
    """Returns every place where a form fits better than nearby. They may overlap."""
    return [outline for form in forms for outline in _places(lines, cube, form)]


def _places(lines: Lines, cube: float, form: Form) -> list[Outline]:
    samples, height = _samples(form, cube)
    rows, columns = np.subtract(lines.support.shape[1:], (height + 2 * _RIM_PX, round(form.w * cube) + 2 * _RIM_PX))
    if min(rows, columns) < 1:
        return []
    weakest, total = np.full((rows, columns), 255, np.uint8), np.zeros((rows, columns), np.uint16)
    full = FULL_SUPPORT * len(_ALONG_SIDE)
    for side in samples:
        support = np.zeros((rows, columns), np.uint8)
        for direction, x, y in side:
            support += lines.support[direction, y : y + rows, x : x + columns]
        np.minimum(weakest, support, out=weakest)
        total += support
    fit = total if form.shape == "arch" else total * (weakest > _LEAST_SIDE * full)
    if fit.max() <= (least := _LEAST_MEAN * full * len(samples)):
        return []
    found: list[Outline] = []
    reach = round(cube / 3)
    while len(found) < _MOST_OF_A_FORM and (peak := cv2.minMaxLoc(fit))[1] > least:
        x, y = peak[3]
        supports = float(weakest[y, x]) / full, peak[1] / full / len(samples)
        found.append(Outline(form, x + _RIM_PX, y + _RIM_PX + height, cube, *supports))
        fit[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1] = 0
    return found


@cache
def _samples(form: Form, cube: float) -> tuple[list[list[tuple[int, int, int]]], int]:
    """Returns each side's directions and pixels when the form lies in the top left corner, and the form's height."""
    height = round(cube * max(side.imag.max() for side in form.sides))
    sides = []
    for side in form.sides:
        pixels = side.conj() * cube + _RIM_PX + 1j * (height + _RIM_PX)
        normals = np.round(np.angle(1j * np.gradient(pixels)) / math.pi * DIRECTIONS).astype(int) % DIRECTIONS
        sides.append([(int(k), round(at.real), round(at.imag)) for k, at in zip(normals, pixels, strict=True)])
    return sides, height
