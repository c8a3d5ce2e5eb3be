"""Finds the closed cells of a line drawing, and groups them into houses."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from companion.perception.drawing.pixels import (
    Array,
    square_kernel,
)

WIDEST_LINE_MM = 3.6
"""A dark band that is wider is a surface, not an outline."""
_LINE_BAR_MM = 4.4
"""The bar that bridges an outline along one axis; longer, as a slanting line is crossed obliquely."""
_LINE_SHARE = 0.88
"""An outline is darker than this share of its two sides."""
_LINE_NOISE_LEVELS = 2
"""It is darker by this much more, so that noise on a dark surface makes no line."""
_STEP_SHARE = 0.7
"""A pixel below this share of a bright neighbour counts as outline even with one bright side."""
_NEAR_LINE_MM = 2
"""The window in which a cell's border must find an outline."""
_DARK_NEIGHBOUR_SHARE = 0.66
"""A neighbour below this share of a cell's brightness can swallow its outline."""
_OUTLINED_SHARE = 0.9
"""More of a stone's border than this has an outline or a dark neighbour."""
_LEAST_CONTOUR_MM = 14
"""A shorter contour cannot hold a stone, and is dropped before its area is measured."""
_CELL_AREA_MM2 = (20, 1800)
"""The inner areas of the smallest stone and of the largest."""
_DISC_SHARE = 0.84
"""A cell that fills this much of its enclosing circle is a disc."""
_MOST_CELLS = 80
"""More cells than this are a texture, and would be slow to group."""
_WALL_FILL = 0.87
"""A cell that fills more of its rectangle is a wall, not a roof."""
_ROOF_TOLERANCE_PX = 1.5
"""Smooths the pixel steps of a roof's sides."""


def find_cells(ink: Array, px_per_mm: float) -> list[Array]:
    """Returns the contours of stone-sized patches that have an outline all around. A disc is a sun, not a stone."""
    window, bar = square_kernel(WIDEST_LINE_MM * px_per_mm), square_kernel(_LINE_BAR_MM * px_per_mm)[:1]
    # Closed along each axis apart, so that a line is still a valley where it meets a dark neighbour.
    banks = cv2.max(cv2.morphologyEx(ink, cv2.MORPH_CLOSE, bar), cv2.morphologyEx(ink, cv2.MORPH_CLOSE, bar.T))
    line = cv2.compare(ink, cv2.convertScaleAbs(banks, alpha=_LINE_SHARE, beta=-_LINE_NOISE_LEVELS), cv2.CMP_LT)
    # Blur melts an outline into a dark neighbour, and leaves only a step.
    step = cv2.compare(ink, cv2.convertScaleAbs(cv2.dilate(ink, window), alpha=_STEP_SHARE), cv2.CMP_LT)
    sealed = cv2.morphologyEx(cv2.max(line, step), cv2.MORPH_CLOSE, square_kernel(3))
    contours, tree = cv2.findContours(cv2.bitwise_not(sealed), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    near_line, darkest = cv2.dilate(line, square_kernel(_NEAR_LINE_MM * px_per_mm)), cv2.erode(ink, window)
    cells = []
    for index, contour in enumerate(contours):
        if len(contour) < _LEAST_CONTOUR_MM * px_per_mm or tree[0, index, 3] >= 0:
            continue
        area = cv2.contourArea(contour)
        sized = _CELL_AREA_MM2[0] < area / px_per_mm**2 < _CELL_AREA_MM2[1]
        if sized and area < _DISC_SHARE * math.pi * cv2.minEnclosingCircle(contour)[1] ** 2:
            x, y = contour[:, 0].T
            if np.mean((near_line[y, x] > 0) | (darkest[y, x] < _DARK_NEIGHBOUR_SHARE * ink[y, x])) > _OUTLINED_SHARE:
                cells.append(contour[:, 0].astype(np.float32))
    return cells if len(cells) < _MOST_CELLS else []


def touching_groups(cells: Sequence[Array], reach: float) -> list[list[Array]]:
    def touch(one: Array, other: Array) -> bool:
        if np.any(one.min(0) > other.max(0) + reach) or np.any(other.min(0) > one.max(0) + reach):
            return False
        return bool(((one[::3, None] - other[None, ::3]) ** 2).sum(2).min() < reach**2)

    groups: list[list[Array]] = []
    for cell in cells:
        joined, apart = [cell], []
        for group in groups:
            if any(touch(cell, other) for other in group):
                joined += group
            else:
                apart.append(group)
        groups = [*apart, joined]
    return sorted(groups, key=len, reverse=True)


def tilt_of(cells: Sequence[Array]) -> float:
    """Returns the house's angle in radians, up to quarter turns, from its walls and its roofs' longest sides."""
    votes = 0j
    for cell in cells:
        hull = cv2.convexHull(cell)
        _, (w, h), degrees = cv2.minAreaRect(hull)
        if cv2.contourArea(hull) > _WALL_FILL * w * h:
            votes += w * h * np.exp(4j * math.radians(degrees))
        else:
            corners = cv2.approxPolyDP(hull, _ROOF_TOLERANCE_PX, True)[:, 0] @ np.array([1, 1j])
            votes += np.exp(4j * np.angle(max(corners - np.roll(corners, 1), key=abs)))
    return float(np.angle(votes)) / 4
