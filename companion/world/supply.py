"""Where the supply has lain. A stone that is put down there is not built."""

import cv2
import numpy as np

from companion.geometry.pose import CameraPose
from companion.geometry.rects import Floats
from companion.perception.detection import Detection
from companion.perception.view import View

REACH_CUBES = 1.6
"""A stone this near a place where the supply has lain lies with the supply."""


class SupplyPlaces:
    """Kept as pixels, which stay true while the camera's pose is refined."""

    def __init__(self) -> None:
        self._pixels: Floats = np.zeros((0, 2))

    def note(self, stone: Detection) -> None:
        self._pixels = np.vstack([self._pixels, stone.centre])

    def near(self, at: complex, view: View, cubes: float = REACH_CUBES) -> bool:
        places = _camera(view).locate(self._pixels, view.cube_mm / 2) @ (1, 1j)
        return bool((abs(places - at) < cubes * view.cube_mm).any())

    def warp(self, motion: Floats) -> None:
        if len(self._pixels):
            self._pixels = np.asarray(cv2.perspectiveTransform(self._pixels[None], motion)[0], np.float64)


def on_table(stone: Detection, view: View) -> complex:
    """Where a stone is, if it stands on no other."""
    return complex(*_camera(view).locate(stone.centre, view.cube_mm / 2))


def _camera(view: View) -> CameraPose:
    assert view.survey
    return view.survey.camera
