"""A cheap wide lens, which bends straight lines outwards."""

from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.lab.simulator.textures import Picture

Points = NDArray[np.float64]


def bent(picture: Picture, barrel: float) -> Picture:
    """The corners stay where they are, and the middle is enlarged by the share `barrel`."""
    return np.asarray(cv2.remap(picture, *_maps(picture.shape[1::-1], barrel), cv2.INTER_LINEAR), np.uint8)


def bent_pixel(pixel: Points, size: tuple[int, int], barrel: float) -> Points:
    """Where a pixel of the straight picture comes to be."""
    guess = pixel
    for _ in range(5):
        guess = guess + pixel - _straight(guess, size, barrel)
    return guess


def _straight(pixels: Points, size: tuple[int, int], barrel: float) -> Points:
    middle = np.divide(size, 2)
    out = ((pixels - middle) ** 2).sum(axis=-1, keepdims=True) / (middle @ middle)
    return np.asarray(middle + (pixels - middle) * (1 - barrel * (1 - out)))


@lru_cache(maxsize=1)
def _maps(size: tuple[int, int], barrel: float) -> tuple[cv2.typing.MatLike, cv2.typing.MatLike]:
    sources = _straight(np.dstack(np.meshgrid(*map(np.arange, size))).astype(float), size, barrel).astype(np.float32)
    return cv2.convertMaps(sources[..., 0], sources[..., 1], cv2.CV_16SC2)
