"""What the people segmenter is shown. Training and seeing must agree on it."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.geometry.rects import Picture

PEOPLE_WIDTH_PX = 192
PEOPLE_STRIDE = 16
DARK_OFFSET = 16
"""Added before the logarithm, so that noise in the dark does not count as change."""
LOG_STEPS = 255 / np.log((255 + DARK_OFFSET) / DARK_OFFSET)
"""Levels to one unit of the natural logarithm; a tenth more light is about 8.6 levels."""
_LOG = (np.log1p(np.arange(256) / DARK_OFFSET) * LOG_STEPS).round().astype(np.uint8)


def log_light(picture: Picture) -> Picture:
    """In logarithms a shadow or a change of exposure is one offset, whatever lies beneath."""
    return np.asarray(cv2.LUT(picture, _LOG), np.uint8)


def people_planes(now: Picture, table: Picture) -> NDArray[np.float32]:
    """Six planes: a frame and the table as last seen, both small, in `log_light` and equally lit."""
    height, width = now.shape[:2]
    padding = 0, -height % PEOPLE_STRIDE, 0, -width % PEOPLE_STRIDE
    planes = [
        plane for part in (now, table) for plane in cv2.split(cv2.copyMakeBorder(part, *padding, cv2.BORDER_REPLICATE))
    ]
    return np.array(planes, np.float32)
