"""A house's front as seen from straight ahead."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.geometry.pose import CameraPose, Sheet
from companion.geometry.rects import Floats, Picture
from companion.geometry.solids import outline
from companion.perception.classes import FACADE_CUBE_PX, FACADE_STEPS
from companion.perception.placing import PlacedStone
from companion.perception.tiling import Tile

STEEPEST_SLANT = 3.2
"""Shift per unit of depth. Seen from further above or aside, too little of a front is left to read."""
MARGIN_CUBES = 1.5
"""Room on both sides of a house for stones that the detector missed."""
HEADROOM_CUBES = 2
"""Room above a house for stones that the detector missed."""
LEAST_CUBES = 5
"""The width and height of the fronts that the reader learned from."""
SLANT_HEIGHT_CUBES = 1.5
"""The slant varies over a front, and is measured at about a house's middle height."""


@dataclass(frozen=True)
class FrontPlane:
    """An upright plane. `origin` is its lower left corner as the camera sees it, and `along` is one cube edge."""

    camera: CameraPose
    origin: complex
    along: complex
    width: int
    levels: int

    @classmethod
    def of(cls, house: Sequence[PlacedStone], sheet: Sheet, camera: CameraPose, cube_mm: float) -> "FrontPlane":
        from_behind = (complex(house[0].x, house[0].y) / sheet.heading).imag < 0
        along = sheet.heading * (-cube_mm if from_behind else cube_mm)
        middles = np.array([complex(stone.x, stone.y) for stone in house]) / along
        halves = np.array([stone.w / 2 for stone in house])
        left, right = (middles.real - halves).min(), (middles.real + halves).max()
        width = max(math.ceil(right - left + 2 * MARGIN_CUBES), LEAST_CUBES)
        levels = max(math.ceil(max(stone.level + stone.h for stone in house)) + HEADROOM_CUBES, LEAST_CUBES)
        depth = np.average(middles.imag, weights=[1 / (1 + stone.cost) / (1 + stone.level) for stone in house])
        return cls(camera, complex((left + right - width) / 2, depth - 0.5) * along, along, width, levels)

    def on_table(self, points: ArrayLike) -> Floats:
        points = np.asarray(points, np.float64)
        flat = self.origin + (points[:, 0] + 1j * points[:, 1]) * self.along
        return np.column_stack([flat.real, flat.imag, points[:, 2] * abs(self.along)])

    def project(self, points: ArrayLike) -> Floats:
        return self.camera.project(self.on_table(points))

    def tile_of(self, stone: PlacedStone) -> Tile:
        left = round((self._place_of(stone).real - stone.w / 2) * FACADE_STEPS)
        return Tile(stone.as_placed.kind, left, round(stone.level), round(stone.w), round(stone.h))

    def hull_of(self, tile: Tile) -> Floats:
        return self.project(outline(tile.shape, tile.w, tile.h) + tile.middle)

    def _place_of(self, stone: PlacedStone) -> complex:
        return (complex(stone.x, stone.y) - self.origin) / self.along


def straightened(
    picture: Picture, project: Callable[[ArrayLike], Floats], width: int, levels: int
) -> tuple[Picture, NDArray[np.float32]]:
    """Returns the rectified front, bottom row first, and how far one cube's depth shifts a point in it.

    `project` maps points to pixels. They are in cube edges: along the front, behind it and above the table.
    """
    corners = np.array([(0, -0.5), (width, -0.5), (width, levels + 0.5), (0, levels + 0.5)])
    flat = ((corners + (0, 0.5)) * FACADE_CUBE_PX).astype(np.float32)
    warp = cv2.getPerspectiveTransform(project(np.insert(corners, 1, 0, axis=1)).astype(np.float32) - 0.5, flat - 0.5)
    size = width * FACADE_CUBE_PX, (levels + 1) * FACADE_CUBE_PX
    probe = project([(width / 2, 0, SLANT_HEIGHT_CUBES), (width / 2, 1, SLANT_HEIGHT_CUBES)])
    near, far = cv2.perspectiveTransform(probe[None], warp)[0]
    front = cv2.warpPerspective(picture, warp, size, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(front, np.uint8), ((far - near) / FACADE_CUBE_PX).astype(np.float32)
