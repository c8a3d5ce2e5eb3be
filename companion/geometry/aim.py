"""Judges whether the camera stands where it can follow a game."""

from typing import Literal

import numpy as np

from companion.geometry.pose import CameraPose

Misaim = Literal["too_steep", "too_flat", "too_far"]

PITCH_DEG = (36, 64)
"""From lower down, houses hide each other; from higher up, their fronts are too foreshortened. 45 to 55 is best."""
LEAST_CUBE_PX = 28
"""Smaller cubes lose their seams, and dice their pips. A Camera Module 3 at 85 cm gives about 38."""


def misaim(camera: CameraPose, cube_mm: float) -> Misaim | None:
    """Returns the one fault to mend first. The tilt comes before the distance, since mending it moves the camera."""
    if tilt := mistilt(camera):
        return tilt
    cube_px = cube_mm * camera.px_per_mm(np.divide(camera.size, 2))
    return "too_far" if cube_px < LEAST_CUBE_PX else None


def mistilt(camera: CameraPose) -> Literal["too_steep", "too_flat"] | None:
    # A fit may give an upside-down camera as one that is tilted past the vertical.
    pitch = np.degrees(np.arcsin(np.sin(camera.pitch)))
    if pitch > PITCH_DEG[1]:
        return "too_steep"
    return "too_flat" if pitch < PITCH_DEG[0] else None
