"""Rectangles that lie flat on the table, and how they look from above."""

from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.geometry.pose import CORNERS, CameraPose
from companion.geometry.rects import Floats


@dataclass(frozen=True)
class Flat:
    """In the table's millimetres. `heading` points along the width."""

    centre: complex
    heading: complex
    w: float
    h: float

    @classmethod
    def seen_at(cls, corners: Floats, camera: CameraPose) -> "Flat":
        a, b, c, d = (camera.locate(corners) @ (1, 1j)).tolist()
        across, up = (b - a + c - d) / 2, (a - d + b - c) / 2
        return cls((a + b + c + d) / 4, across / abs(across), abs(across), abs(up))

    def corners(self, camera: CameraPose) -> Floats:
        """In pixels, clockwise from the upper left."""
        points = (CORNERS * (self.w, self.h)) @ (1, 1j) * self.heading + self.centre
        return camera.project(np.column_stack([points.real, points.imag, np.zeros(4)]))

    def grown(self, margin: float) -> "Flat":
        return replace(self, w=self.w + 2 * margin, h=self.h + 2 * margin)

    def turned(self, angle: float) -> "Flat":
        return replace(self, heading=self.heading * complex(np.exp(1j * angle)))

    def part(self, left: float, top: float, w: float, h: float) -> "Flat":
        """The rectangle whose upper left corner is that far from this one's."""
        offset = complex(left + (w - self.w) / 2, (self.h - h) / 2 - top)
        return Flat(self.centre + offset * self.heading, self.heading, w, h)

    def beyond(self, point: complex) -> float:
        """How far the point lies outside."""
        local = (point - self.centre) / self.heading
        return float(np.hypot(max(abs(local.real) - self.w / 2, 0), max(abs(local.imag) - self.h / 2, 0)))


def from_above(image: NDArray[Any], corners: Floats, size: tuple[int, int], outside: float = 0) -> NDArray[Any]:
    """Returns the part of the image within the corners as an upright rectangle of this width and height."""
    flat = np.array([(0, 0), (size[0], 0), size, (0, size[1])], np.float32)
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32) - 0.5, flat - 0.5)
    return cv2.warpPerspective(image, warp, size, borderValue=(outside,) * 3)
