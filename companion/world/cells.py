"""Small copies of a frame, and how two of them are compared.

Cells are compared by chromaticity and by fine edges, so a shadow or a swing of exposure is no difference.
"""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.geometry.rects import Picture
from companion.perception.scouting import SCOUT_PX, log_light

Cells = NDArray[np.bool_]
Shares = NDArray[np.float32]
Part = tuple[slice, slice]
COLUMNS = SCOUT_PX // 2
"""Cells along the frame's longer side. A cube's edge is about seven."""
NOISE_LEVELS = (11, 11, 9)
"""Differences that count as none: in the share of blue, in red against green, and in edges (9 is a tenth)."""
SHAKE_SHARE = 0.3
"""A shaking table moves edges by up to this share of a cell, so that much of the local contrast is let pass."""
OTHER_COLOUR_LEVELS = 19
"""A difference of chromaticity that another lamp does not make."""
DARK_LEVELS = 5
"""Added to each colour, so that black has the chromaticity of grey and not that of its noise."""
LEAST_NEIGHBOURS = 3
"""If fewer cells differ in a square of three by three, they are noise."""


def spread(cells: Cells, by: int) -> Cells:
    return np.asarray(cv2.dilate(cells.view(np.uint8), np.ones((2 * by + 1,) * 2, np.uint8))).view(np.bool_)


def opened(cells: Cells, side: int = 2) -> Cells:
    """Without the specks and lines that hold no square of this side."""
    square = np.ones((side, side), np.uint8)
    return np.asarray(
        cv2.dilate(cv2.erode(cells.view(np.uint8), square, anchor=(0, 0)), square, anchor=(side - 1,) * 2)
    ).view(np.bool_)


def grid_size(picture: Picture) -> tuple[int, int]:
    """Columns and rows."""
    columns, rows = (max(round(side * COLUMNS / max(picture.shape)), 8) for side in picture.shape[1::-1])
    return columns, rows


def shrunk(picture: Picture, size: tuple[int, int]) -> Picture:
    # Averaging four of each cell's pixels quietens the noise, for a fraction of the cost of averaging all.
    return halved(
        np.asarray(cv2.resize(picture, (2 * size[0], 2 * size[1]), interpolation=cv2.INTER_NEAREST), np.uint8)
    )


def halved(picture: Picture) -> Picture:
    return np.asarray(cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)


def features_of(small: Picture) -> Picture:
    """Three planes: the share of blue, red against green, and fine edges."""
    blue, green, red = cv2.split(small)
    grey = cv2.addWeighted(cv2.addWeighted(blue, 0.5, green, 0.5, 0), 2 / 3, red, 1 / 3, DARK_LEVELS)
    blueness = cv2.divide(cv2.add(blue, (DARK_LEVELS, 0, 0, 0)), grey, scale=85)
    redness = cv2.addWeighted(cv2.divide(red, grey, scale=85), 0.7, cv2.divide(green, grey, scale=85), -0.7, 110)
    light = log_light(np.asarray(grey))
    edges = cv2.addWeighted(light, 1, cv2.blur(light, (5, 5)), -1, 128)
    return np.asarray(cv2.merge([blueness, redness, edges]), np.uint8)


def tolerance_of(features: Picture, noise: ArrayLike = NOISE_LEVELS) -> Picture:
    contrast = cv2.morphologyEx(features, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return np.asarray(cv2.transform(contrast, np.column_stack([np.eye(3) * SHAKE_SHARE, noise])), np.uint8)


def differs(one: Picture, other: Picture, tolerance: Picture) -> Cells:
    beyond = cv2.inRange(cv2.subtract(cv2.absdiff(one, other), tolerance), (0, 0, 0), (0, 0, 0)) == 0
    return np.asarray(beyond & (cv2.boxFilter(beyond.view(np.uint8), -1, (3, 3), normalize=False) >= LEAST_NEIGHBOURS))


def other_colour(one: Picture, other: Picture) -> Cells:
    return np.asarray(cv2.inRange(cv2.absdiff(one, other), (0, 0, 0), (OTHER_COLOUR_LEVELS,) * 2 + (255,)) == 0)


def blobs(cells: Cells) -> Iterator[tuple[Part, Cells]]:
    """Each connected group of cells: the rows and columns around it, and which cells there are its own."""
    for contour in cv2.findContours(cells.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(contour)
        own = np.zeros((height, width), np.uint8)
        cv2.drawContours(own, [contour], 0, (1,), cv2.FILLED, offset=(-x, -y))
        yield (slice(y, y + height), slice(x, x + width)), own.view(np.bool_)
