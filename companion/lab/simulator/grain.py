"""The noise of a small sensor, new in every frame."""

import cv2
import numpy as np
from numpy.random import Generator

from companion.lab.simulator.textures import Picture

SPARE_PX = 64
"""Each frame cuts its noise from one larger sheet, which is far quicker than drawing it anew."""
SPECK_PX = 3
"""As after a camera's own denoising. Finer grain makes a video several times as large."""


class Grain:
    """`levels` is the noise's standard deviation, of 255. Most of it is in brightness, and a little in colour."""

    def __init__(self, rng: Generator, size: tuple[int, int], levels: float) -> None:
        self._rng, shape = rng, ((size[1] + SPARE_PX) // SPECK_PX + 1, (size[0] + SPARE_PX) // SPECK_PX + 1)
        grey, colour = (rng.standard_normal((*shape, channels), dtype=np.float32) for channels in (1, 3))
        noise = cv2.resize(0.97 * grey + 0.25 * colour, None, fx=SPECK_PX, fy=SPECK_PX, interpolation=cv2.INTER_CUBIC)
        self._sheet = (noise * (levels / noise.std())).round().clip(-127, 127).astype(np.int8)

    def added_to(self, picture: Picture) -> Picture:
        (y, x), (height, width) = self._rng.integers(SPARE_PX, size=2), picture.shape[:2]
        return np.asarray(cv2.add(picture, self._sheet[y : y + height, x : x + width], dtype=cv2.CV_8U), np.uint8)
