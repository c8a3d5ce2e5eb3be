"""The arithmetic of rectangles in a picture."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
Floats = NDArray[np.float64]
Rect = tuple[float, float, float, float]
"""x0, y0, x1, y1 in pixels."""


def area(rect: Rect) -> float:
    return max(rect[2] - rect[0], 0) * max(rect[3] - rect[1], 0)


def middle(rect: Rect) -> tuple[float, float]:
    return (rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2


def common(a: Rect, b: Rect) -> Rect:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def overlap(a: Rect, b: Rect) -> float:
    """Intersection over union."""
    both = area(common(a, b))
    return both / (area(a) + area(b) - both) if both else 0.0


def grown(rect: Rect, margin: float) -> Rect:
    return rect[0] - margin, rect[1] - margin, rect[2] + margin, rect[3] + margin


def joined(rects: list[Rect]) -> list[Rect]:
    """Returns the rectangles, with those that overlap merged into one."""
    result: list[Rect] = []
    for rect in rects:
        while touching := [other for other in result if area(common(rect, other))]:
            result = [other for other in result if other not in touching]
            rect = spanning([rect, *touching])
        result.append(rect)
    return result


def holds(rect: Rect, point: tuple[float, float]) -> bool:
    return rect[0] <= point[0] < rect[2] and rect[1] <= point[1] < rect[3]


def around(points: Floats) -> Rect:
    (x0, y0), (x1, y1) = points.min(axis=0), points.max(axis=0)
    return float(x0), float(y0), float(x1), float(y1)


def spanning(rects: Sequence[Rect]) -> Rect:
    return around(np.reshape(rects, (-1, 2)))


def whole(picture: NDArray[np.generic]) -> Rect:
    return 0, 0, picture.shape[1], picture.shape[0]


def meet(one: Rect, other: Rect) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def pixels_of(rect: Rect, picture: NDArray[np.generic]) -> tuple[slice, slice]:
    """Returns the rows and columns of the part of `rect` that is in the picture; at least one pixel."""
    height, width = picture.shape[:2]
    x0, y0 = min(max(int(rect[0]), 0), width - 1), min(max(int(rect[1]), 0), height - 1)
    return slice(y0, min(max(round(rect[3]), y0 + 1), height)), slice(x0, min(max(round(rect[2]), x0 + 1), width))


def rounded(rect: Rect) -> tuple[int, int, int, int]:
    x0, y0, x1, y1 = map(round, rect)
    return x0, y0, x1, y1
