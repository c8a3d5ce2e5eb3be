"""Small copies of a frame, and how two of them are compared.

Cells are compared by chromaticity and by fine edges, so a shadow or a swing of exposure is no difference.
"""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.geometry.rects import Picture
from companion.perception.people import PEOPLE_WIDTH_PX, log_light

Cells = NDArray[np.bool_]
Shares = NDArray[np.float32]
Part = tuple[slice, slice]
COLUMNS = 2 * PEOPLE_WIDTH_PX
"""Cells along the frame's longer side. A cube's edge is about seven."""
NOISE_LEVELS = (11, 11, 9)
"""Differences that count as none: in the share of blue, in red against green, and in edges (9 is a tenth)."""
SHAKE_SHARE = 0.3
"""A shaking table moves edges by up to this share of a cell, so that much of the local contrast is let pass."""
OTHER_COLOUR_LEVELS = 19
"""A difference of chromaticity that another lamp does not make."""
DARK_LEVELS = 5
"""Added to each colour, so that black has the chromaticity of grey and not that of its noise."""
GREY_RED = 110
"""The level of red against green where both are equal."""
COLOUR_BIN_LEVELS, RARE_SHARE = 4, 0.05
"""A dozen cards cover less of the picture with any one colour."""
LEAST_NEIGHBOURS = 3
"""If fewer cells differ in a square of three by three, they are noise."""


def spread(cells: Cells, by: int) -> Cells:
    return np.asarray(cv2.dilate(cells.view(np.uint8), np.ones((2 * by + 1,) * 2, np.uint8))).view(np.bool_)


def grid_size(picture: Picture) -> tuple[int, int]:
    """Columns and rows, in fours."""
    columns, rows = (4 * max(round(side * COLUMNS / max(picture.shape) / 4), 1) for side in picture.shape[1::-1])
    return columns, rows


def shrunk(picture: Picture, size: tuple[int, int]) -> Picture:
    # Averaging four of each cell's pixels quietens the noise, for a fraction of the cost of averaging all.
    return halved(
        np.asarray(cv2.resize(picture, (2 * size[0], 2 * size[1]), interpolation=cv2.INTER_NEAREST), np.uint8)
    )


def features_of(small: Picture) -> Picture:
    """Three planes: the share of blue, red against green, and fine edges."""
    blue, green, red = cv2.split(small)
    grey = cv2.addWeighted(cv2.addWeighted(blue, 0.5, green, 0.5, 0), 2 / 3, red, 1 / 3, DARK_LEVELS)
    blueness = cv2.divide(cv2.add(blue, (DARK_LEVELS, 0, 0, 0)), grey, scale=85)
    redness = cv2.addWeighted(cv2.divide(red, grey, scale=85), 0.7, cv2.divide(green, grey, scale=85), -0.7, GREY_RED)
    light = log_light(np.asarray(grey))
    edges = cv2.addWeighted(light, 1, cv2.blur(light, (5, 5)), -1, 128)
    return np.asarray(cv2.merge([blueness, redness, edges]), np.uint8)


def tolerance_of(features: Picture) -> Picture:
    contrast = cv2.morphologyEx(features, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return np.asarray(cv2.transform(contrast, np.column_stack([np.eye(3) * SHAKE_SHARE, NOISE_LEVELS])), np.uint8)


def differs(one: Picture, other: Picture, tolerance: Picture) -> Cells:
    beyond = cv2.inRange(cv2.subtract(cv2.absdiff(one, other), tolerance), (0, 0, 0), (0, 0, 0)) == 0
    return np.asarray(beyond & (cv2.boxFilter(beyond.view(np.uint8), -1, (3, 3), normalize=False) >= LEAST_NEIGHBOURS))


def other_colour(one: Picture, other: Picture) -> Cells:
    return np.asarray(cv2.inRange(cv2.absdiff(one, other), (0, 0, 0), (OTHER_COLOUR_LEVELS,) * 2 + (255,)) == 0)


def rare_colours(features: Picture, open_cells: Cells) -> Cells:
    """The cells whose chromaticity little else in the picture has. They show no table, cloth or floor."""
    bins = features[..., :2] // COLOUR_BIN_LEVELS
    count = 256 // COLOUR_BIN_LEVELS
    shares = cv2.calcHist([bins], [0, 1], open_cells.view(np.uint8), [count, count], [0, count, 0, count])
    shares = cv2.boxFilter(np.asarray(shares / max(float(shares.sum()), 1), np.float32), -1, (3, 3), normalize=False)
    return np.asarray((shares < RARE_SHARE).take(bins[..., 0].astype(np.uint16) * count + bins[..., 1]))


def halved(picture: Picture) -> Picture:
    return np.asarray(cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)


def blobs(cells: Cells) -> Iterator[tuple[Part, Cells]]:
    """Each connected group of cells: the rows and columns around it, and which cells there are its own."""
    for contour in cv2.findContours(cells.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, width, height = cv2.boundingRect(contour)
        own = np.zeros((height, width), np.uint8)
        cv2.drawContours(own, [contour], 0, (1,), cv2.FILLED, offset=(-x, -y))
        yield (slice(y, y + height), slice(x, x + width)), own.view(np.bool_)
