"""A picture to paint on, in millimetres from its lower left corner."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.lab.simulator.scene import Rgb
from companion.lab.simulator.textures import ink

Points = NDArray[np.float64]
SUBPIXEL_BITS = 4


def oval(x: float, y: float, across: float, up: float, degrees: tuple[float, float] = (0, 360)) -> Points:
    angles = np.radians(np.linspace(*degrees, 25))
    return np.column_stack([x + across * np.cos(angles), y + up * np.sin(angles)])


def oblong(x: float, y: float, width: float, height: float) -> Points:
    return np.array([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], np.float64)


def mixed(first: Rgb, second: Rgb, share: float) -> Rgb:
    red, green, blue = np.add(first, np.subtract(second, first) * share).tolist()
    return red, green, blue


class Canvas:
    def __init__(self, size_mm: tuple[float, float], px_per_mm: float) -> None:
        self._px_per_mm = px_per_mm
        self.picture = np.full((round(size_mm[1] * px_per_mm), round(size_mm[0] * px_per_mm), 4), 255, np.uint8)

    def wash(self, top: Rgb, bottom: Rgb) -> None:
        self.picture[:] = np.linspace(ink(top), ink(bottom), len(self.picture))[:, None]

    def fill(self, points: ArrayLike, colour: Rgb) -> None:
        cv2.fillPoly(self.picture, [self._pixels(points)], ink(colour), cv2.LINE_AA, SUBPIXEL_BITS)

    def stroke(self, points: ArrayLike, colour: Rgb, width_mm: float, closed: bool = False) -> None:
        width = max(1, round(width_mm * self._px_per_mm))
        cv2.polylines(self.picture, [self._pixels(points)], closed, ink(colour), width, cv2.LINE_AA, SUBPIXEL_BITS)

    def _pixels(self, points: ArrayLike) -> NDArray[np.int32]:
        pixels = np.multiply(points, (self._px_per_mm, -self._px_per_mm)) + (-0.5, len(self.picture) - 0.5)
        return np.asarray((pixels * 2**SUBPIXEL_BITS).round(), np.int32)
