"""A patch of sun that falls through a window onto the table."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from companion.lab.simulator.scene import Viewpoint, lift, turn
from companion.lab.simulator.textures import Picture

ADDED_LIGHT = (0.45, 0.6, 0.7)
"""To blue, green and red, as shares of what is there."""
PANE_MM, BAR_MM = (150, 115), 18
FADE_S = 1.0
SPELL_S = (6, 30)
"""How long the sun stays, and how long it stays away."""


def sunny_spells(rng: Generator, start: float) -> list[tuple[float, float]]:
    """When the sun comes and when it goes, for some hours from `start`."""
    changes = (start + np.cumsum([0, *rng.uniform(*SPELL_S, 999)])).tolist()
    return list(zip(changes[::2], changes[1::2], strict=True))


class SunPatch:
    """Four panes around `middle`, a point on the table. They light whatever the camera sees there."""

    def __init__(self, rng: Generator, view: Viewpoint, middle: ArrayLike, spells: Sequence[tuple[float, float]]):
        self._spells = spells
        pose, mask = lift(middle, 0) @ turn("z", rng.uniform(0, 180)), np.zeros(view.size[::-1], np.uint8)
        pane = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * PANE_MM + BAR_MM / 2
        for quarter in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            corners = (pane * quarter) @ pose[:3, :2].T + pose[:3, 3]
            cv2.fillConvexPoly(mask, view.project(corners).round().astype(np.int32), 255)
        blurred = cv2.blur(mask, (view.size[0] // 200 + 1,) * 2)
        x, y, width, height = cv2.boundingRect(blurred)
        self._part = slice(y, y + height), slice(x, x + width)
        self._added = (blurred[self._part][..., None] * np.array(ADDED_LIGHT)).astype(np.uint8)

    def strength(self, t: float) -> float:
        """From 0 to 1."""
        inside = max(min(t - start, end - t) for start, end in self._spells)
        return float(np.clip(inside / FADE_S, 0, 1))

    def lit(self, picture: Picture, t: float) -> Picture:
        if not (strength := self.strength(t)) or not self._added.size:
            return picture
        picture, part = picture.copy(), picture[self._part]
        picture[self._part] = cv2.add(part, cv2.multiply(part, self._added, scale=strength / 255))
        return picture
