"""A stone or die in the picture."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.geometry.rects import Floats, Rect, area, middle
from companion.perception.classes import DETECTOR_CLASSES


@dataclass(frozen=True, eq=False)
class Detection:
    """`box` includes hidden parts; `mask` says where in it the object is in sight. `rgb` is white-balanced."""

    box: Rect
    score: float
    probs: Floats
    mask: NDArray[np.float32]
    rgb: tuple[float, float, float] = (0.0, 0.0, 0.0)
    colour: str = "other"
    colour_clear: bool = False
    top: str = "unsure"
    contested: bool = False
    """Its house could be parted into stones another way."""

    @cached_property
    def kind(self) -> str:
        return DETECTOR_CLASSES[int(self.probs.argmax())]

    @cached_property
    def is_die(self) -> bool:
        return self.kind == "die"

    @property
    def centre(self) -> tuple[float, float]:
        return middle(self.box)

    @cached_property
    def size(self) -> float:
        return float(np.sqrt(area(self.box)))

    def sight_of(self, rect: Rect, cells: int = 8) -> NDArray[np.float32]:
        """The mask, sampled on a grid over another rectangle."""
        own, other = np.reshape(self.box, (2, 2)), np.reshape(rect, (2, 2))
        per_px = len(self.mask) / np.maximum(own[1] - own[0], 1)
        step = (other[1] - other[0]) / cells * per_px
        start = (other[0] - own[0]) * per_px + step / 2 - 0.5
        warp = np.array([[step[0], 0, start[0]], [0, step[1], start[1]]])
        return np.asarray(
            cv2.warpAffine(self.mask, warp, (cells, cells), flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR)
        )


def known_stone(colour: str, shape: str, box: Rect, score: float) -> Detection:
    """One that the game knows of, and that no look has shown."""
    probs = np.array([kind == shape for kind in DETECTOR_CLASSES], float)
    return Detection(box, score, probs, np.ones((6, 6), np.float32), colour=colour, colour_clear=True)
