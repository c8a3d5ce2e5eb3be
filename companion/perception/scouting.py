"""What the scout is shown, and what it answers. Training and seeing must agree on it."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.geometry.rects import Picture

SCOUT_PX = 640
"""The frame's longer side. A cube's edge is then about 13 px, and a die's 9."""
SCOUT_STRIDE = 32
DARK_OFFSET = 16
"""Added before the logarithm, so that noise in the dark does not count as change."""
LOG_STEPS = 255 / np.log((255 + DARK_OFFSET) / DARK_OFFSET)
"""Levels to one unit of the natural logarithm; a tenth more light is about 8.6 levels."""
_LOG = (np.log1p(np.arange(256) / DARK_OFFSET) * LOG_STEPS).round().astype(np.uint8)
SURROUND_PX = 61
_MOTION = (110 + 30 * np.log1p(np.arange(256) / 3)).round().astype(np.uint8)
"""A fidget then counts nearly as much as a swing."""


@dataclass(frozen=True, eq=False)
class Scouting:
    """For each cell of two by two pixels, the probability of each of SCOUT_CLASSES."""

    table: NDArray[np.float32]
    person: NDArray[np.float32]
    card: NDArray[np.float32]
    die: NDArray[np.float32]
    stone: NDArray[np.float32]

    @cached_property
    def solid(self) -> NDArray[np.bool_]:
        """Where a stone or a die shows. A lone cube may pass for either."""
        return self.stone + self.die > 0.5

    def with_stones(self, cells: NDArray[np.bool_]) -> "Scouting":
        """With a stone in these cells, unless a person covers them."""
        if not cells.any():
            return self
        table, card, die = (share * ~cells for share in (self.table, self.card, self.die))
        return Scouting(table, self.person, card, die, np.where(cells, 1 - self.person, self.stone))


def log_light(picture: Picture) -> Picture:
    """In logarithms a shadow or a change of exposure is one offset, whatever lies beneath."""
    return np.asarray(cv2.LUT(picture, _LOG), np.uint8)


def scout_planes(now: Picture, before: Picture) -> NDArray[np.float32]:
    """Four planes that exposure does not change: blue and red against green, brightness against that around it, and
    how much the frame differs from the one a moment before. Both are in `log_light`."""
    (blue, green, red), grey = cv2.split(now), cv2.cvtColor(now, cv2.COLOR_BGR2GRAY)
    pairs = (blue, green), (red, green), (grey, cv2.blur(grey, (SURROUND_PX, SURROUND_PX)))
    planes = [cv2.addWeighted(one, 1, other, -1, 128) for one, other in pairs]
    planes.append(cv2.LUT(cv2.cvtColor(cv2.absdiff(now, before), cv2.COLOR_BGR2GRAY), _MOTION))
    padding = 0, -now.shape[0] % SCOUT_STRIDE, 0, -now.shape[1] % SCOUT_STRIDE
    return np.array([cv2.copyMakeBorder(plane, *padding, cv2.BORDER_REPLICATE) for plane in planes], np.float32)
