"""Where the supply has lain. A stone that is put down there is not built."""

from functools import lru_cache
from math import dist

import cv2
import numpy as np

from companion.geometry.pose import CameraPose
from companion.geometry.rects import Floats
from companion.perception.detection import Detection
from companion.perception.view import View
from companion.world.tracks import Track

REACH_CUBES = 1.6
"""A stone this near a place where the supply has lain lies with the supply."""
UNMOVED_SIZES = 0.3


class SupplyPlaces:
    """Kept as pixels, which stay true while the camera's pose is refined."""

    def __init__(self) -> None:
        self._pixels: dict[int, tuple[float, float]] = {}
        self.before_gap: tuple[tuple[int, int], ...] = ()

    def lay_there_before(self, stone: Detection) -> bool:
        return any(dist(pixel, stone.centre) < UNMOVED_SIZES * stone.size for pixel in self.before_gap)

    def note(self, stone: Track) -> None:
        self._pixels[stone.serial] = stone.detection.centre

    def forget(self, stone: Track) -> None:
        self._pixels.pop(stone.serial, None)

    def near(self, at: complex, view: View, cubes: float = REACH_CUBES) -> bool:
        places = _camera(view).locate(np.reshape(list(self._pixels.values()), (-1, 2)), view.cube_mm / 2) @ (1, 1j)
        return bool((abs(places - at) < cubes * view.cube_mm).any())

    def warp(self, motion: Floats) -> None:
        for serial, pixel in self._pixels.items():
            x, y = cv2.perspectiveTransform(np.array([[pixel]], float), motion)[0, 0].tolist()
            self._pixels[serial] = x, y


def on_table(stone: Detection, view: View) -> complex:
    """Where a stone is, if it stands on no other."""
    return _located(_camera(view), stone.centre, view.cube_mm / 2)


@lru_cache(maxsize=256)
def _located(camera: CameraPose, pixel: tuple[float, float], z: float) -> complex:
    return complex(*camera.locate(pixel, z))


def _camera(view: View) -> CameraPose:
    assert view.survey
    return view.survey.camera
