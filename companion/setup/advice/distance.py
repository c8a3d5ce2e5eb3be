"""Whether the picture shows enough of the table for a game."""

import numpy as np

from companion.geometry.pose import CameraPose

LEAST_VIEW_CUBES = (35, 19)
"""The picture's width and height, in cubes at its middle. Less leaves no room around the stones for cards, houses and
dice. A Camera Module 3 at 60 cm shows about 40 by 22."""


def narrow_view(camera: CameraPose, cube_mm: float) -> str | None:
    """Returns the fault's name if the picture shows too little of the table."""
    cubes = np.divide(camera.size, cube_mm * camera.px_per_mm(np.divide(camera.size, 2)))
    if (cubes >= LEAST_VIEW_CUBES).all():
        return None
    return "portrait" if (cubes[::-1] >= LEAST_VIEW_CUBES).all() else "too_close"
