"""Measures the stones that lie in the supply: a box's may be flat, long or tall, and no card need show it."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from companion.geometry.pose import CameraPose
from companion.geometry.rects import Floats
from companion.geometry.solids import lying_outlines
from companion.perception.detection import Detection
from companion.perception.size_prior import BOX_ERROR, ODD_SIZE_PROB
from companion.rules.box import USUAL_SIZES, Size

WIDTHS, HEIGHTS = (1, 1.5, 2, 2.5, 3, 3.5, 4), (0.5, 1, 1.5, 2, 3)
"""In cube edges."""
LEAST_SCORE = 0.7
"""The box of a fainter stone is partly guessed."""
LEAST_STONES, LEAST_GAIN = 4, 0.5
"""Another size counts if it explains at least so many stones better, on average by this much in log probability."""


def other_sizes(
    stones: Sequence[Detection], before: Sequence[Size], camera: CameraPose, cube_mm: float
) -> tuple[Size, ...]:
    """The sizes that each shape may have, where that is plainly not the usual one. With too few stones, as `before`."""
    found = []
    for shape, usual in (item for item in USUAL_SIZES.items() if item[0] != "cube"):
        own = [s for s in stones if s.kind == shape and s.score > LEAST_SCORE]
        if len(own) < LEAST_STONES:
            found += [size for size in before if size.shape == shape]
            continue
        fits = {size: _fits(size, own, camera, cube_mm).mean() for size in _possible(shape)}
        least = max(max(fits.values()) - LEAST_GAIN, fits[Size(shape, *usual)] + LEAST_GAIN)
        found += [size for size, fit in fits.items() if fit > least]
    return tuple(found)


def _possible(shape: str) -> list[Size]:
    if shape == "cylinder":
        return [Size(shape, 1, h) for h in HEIGHTS]
    return [Size(shape, w, h) for w, h in product(WIDTHS, HEIGHTS) if w > h or (w == h and shape == "triangle")]


def _fits(size: Size, stones: Sequence[Detection], camera: CameraPose, cube_mm: float) -> Floats:
    """The log probability of each stone's box, however it lies."""
    poses, fits = lying_outlines(size.shape, size.w, size.h) * cube_mm, []
    for stone in stones:
        expected = np.ptp(camera.project(poses + (*camera.locate(stone.centre, cube_mm / 2), cube_mm / 2)), axis=1)
        error = camera.px_per_mm(stone.centre) * cube_mm * BOX_ERROR
        misfit = (((expected - np.subtract(stone.box[2:], stone.box[:2])) / error) ** 2).sum(axis=1)
        fits.append(np.exp(-misfit / 2).mean())
    return np.asarray(np.log(np.add(fits, ODD_SIZE_PROB / len(poses))))
