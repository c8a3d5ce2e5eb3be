"""Puts stones where children would: spread out, heaped up, or stacked."""

from collections.abc import Callable, Mapping, Sequence

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from companion.lab.simulator.scene import Body, shift, turn
from companion.rules.box import USUAL_SIZES

Spot = tuple[str, float, float, float, float]
"""A stone of a facade: shape, x, y, width and height, in cube edges."""
Size = tuple[float, float]
CARRIERS = ("cube", "brick", "cylinder", "arch")


def _outline(points: ArrayLike) -> cv2.typing.RotatedRect:
    return cv2.minAreaRect(np.asarray(points, dtype=np.float32)[:, :2].copy())


class Floor:
    """Keeps what stands on the table from overlapping."""

    def __init__(self) -> None:
        self._taken: list[cv2.typing.RotatedRect] = []

    def is_free(self, points: ArrayLike) -> bool:
        outline = _outline(points)
        return not any(cv2.rotatedRectangleIntersection(outline, other)[0] for other in self._taken)

    def take(self, points: ArrayLike) -> None:
        self._taken.append(_outline(points))

    def claim(self, points: ArrayLike) -> bool:
        """Takes the place if it is free."""
        if free := self.is_free(points):
            self.take(points)
        return free

    def place(self, bodies: Sequence[Body], where: Callable[[], ArrayLike], tries: int = 12) -> list[Body]:
        """Moves the bodies together to the first free spot that `where` suggests; none if there is no room."""
        corners = np.vstack([body.corners()[:, :2] for body in bodies])
        footprint = cv2.boxPoints(cv2.minAreaRect(corners.astype(np.float32)))
        for _ in range(tries):
            x, y = np.asarray(where())
            if self.claim(footprint + (x, y)):
                return [body.moved(shift(x, y)) for body in bodies]
        return []


def random_facade(
    rng: Generator, count: int, shapes: Sequence[str], widest: int, sizes: Mapping[str, Size] = USUAL_SIZES
) -> list[Spot]:
    """Stones that really stand: each is carried beneath its middle, or at both ends. Widths are multiples of 0.5."""
    heights = np.zeros(2 * widest)
    carries = np.ones(2 * widest, bool)
    spots: list[Spot] = []
    for _ in range(count * 12):
        shape = str(rng.choice(shapes))
        if shape not in CARRIERS and len(spots) < count - 2 and rng.random() < 0.85:
            continue
        width, height = sizes[shape]
        if shape == "brick" and (rng.random() < 0.45 or widest == 1):
            width, height = height, width
        if width > widest:
            continue
        halves = round(2 * width)
        left = int(rng.integers(2 * widest - halves + 1))
        span = slice(left, left + halves)
        level = heights[span].max()
        beneath = (heights[span] == level) & carries[span]
        if (beneath[(halves - 1) // 2] and beneath[halves // 2]) or (beneath[0] and beneath[-1]):
            spots.append((shape, left / 2, float(level), width, height))
            heights[span], carries[span] = level + height, shape in CARRIERS
        if len(spots) == count:
            break
    return spots


def stood(rng: Generator, stone: Body, spot: Spot, cube_mm: float, crooked: float) -> Body:
    """The stone in its spot, set down by a hand that is `crooked` from 0 to 1."""
    _, x, y, width, height = spot
    aside, back = rng.normal(0, 0.05 * crooked), rng.normal(0, 0.08 * crooked)
    centre = np.array([(x + width / 2) * (1 + 0.06 * crooked) + aside, back, y + height / 2]) * cube_mm
    return stone.moved(shift(*centre) @ turn("z", rng.normal(0, 6 * crooked)))
